"""`leafbench drift`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import get_args

from workbench.bench.train.numeric.updating_study import NUMERIC_REPEATS
from workbench.bench.train.updating_study import (
    PAPER_RATES,
    PAPER_REPEATS,
    REPEATS,
    Pick,
    Point,
    UpdatingStudy,
    updating_study,
)
from workbench.cli import numbers
from workbench.cli.data_options import (
    DATA_HELP,
    add_data_options,
    add_target_option,
    load_dataset,
    load_second_dataset,
)
from workbench.cli.output import Json, Output
from workbench.cli.recipe_options import add_recipe_options, recipe_of, validation_of
from workbench.cli.training_report import SIMULATED, effect_text, scores_json, span
from workbench.recipes.candidates import COMPARISONS
from workbench.recipes.regression import PLS
from workbench.validation.metrics import Scores

_FACTORS = ("recipe", "rate", "interaction")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help=f"earlier harvests: {DATA_HELP}")
    parser.add_argument("new", type=Path, metavar="NEW", help="the new harvest, likewise")
    add_recipe_options(parser, "nir-origin", PLS)
    add_target_option(parser, "the numeric columns to predict, instead of a class")
    add_data_options(parser)
    options = parser.add_argument_group("study")
    options.add_argument("--new-dataset", default="", metavar="NAME", help="where NEW is a project")
    options.add_argument(
        "--rates",
        type=_rates,
        default=PAPER_RATES,
        help="the per cent of the new samples to add, such as 0,10,50 (default: 0 to 60 by 10)",
    )
    options.add_argument(
        "--repeats",
        type=int,
        metavar="N",
        help=f"default: {REPEATS}; published: {PAPER_REPEATS}; with --target: {NUMERIC_REPEATS}",
    )
    options.add_argument(
        "--pick",
        choices=get_args(Pick),
        help="which new samples are labelled (default: proposed; published: random)",
    )
    options.add_argument(
        "--scale-by-batch", action="store_true", help="scale each harvest on its own"
    )
    options.add_argument(
        "--vary",
        choices=COMPARISONS,
        metavar="NAME",
        help="study each row of a comparison, such as classifiers",
    )
    options.add_argument("--seed", type=int, metavar="N", help="default: 0")
    parser.set_defaults(folds=None, split=None, hold_out=None)


def run(arguments: Namespace, output: Output) -> None:
    if arguments.target or arguments.recipe == PLS:
        numbers.drift(arguments, output)
        return
    validation, recipe = validation_of(arguments), recipe_of(arguments, output)
    recipes = COMPARISONS[arguments.vary].recipes(recipe) if arguments.vary else [recipe]
    old = load_dataset(arguments.old, arguments, recipe, output)
    new = load_second_dataset(arguments.new, arguments.new_dataset, old, arguments, recipe, output)
    study = updating_study(
        old,
        new,
        recipes,
        arguments.rates,
        repeats=arguments.repeats or (PAPER_REPEATS if arguments.published else REPEATS),
        pick=arguments.pick or ("random" if arguments.published else "proposed"),
        scale_by_batch=arguments.scale_by_batch,
        progress=output.progress,
        seed=validation.seed,
    )
    output.fail(*study.left_out)
    rows = [_described(point, study) for point in study.points]
    if output.as_json:
        output.json(rows)
    else:
        _print(rows, study, output)


def _rates(text: str) -> list[float]:
    try:
        rates = [float(rate.strip(" %")) for rate in text.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"write percentages such as 0,10,50, not {text!r}") from None
    return [int(rate) if rate.is_integer() else rate for rate in dict.fromkeys(rates)]


def _described(point: Point, study: UpdatingStudy) -> Json:
    two_way = study.two_way and dict(zip(_FACTORS, map(asdict, study.two_way), strict=True))
    return {
        "recipe": point.recipe,
        "rate": point.rate,
        "added": point.added,
        **scores_json(point.scores),
        "recall": point.scores.recall,
        "letters": point.letters,
        "anova": asdict(study.anova_by_recipe[point.recipe]),
        "two_way_anova": two_way,
        "simulated": study.simulated,
    }


def _print(rows: list[Json], study: UpdatingStudy, output: Output) -> None:
    if study.simulated:
        output.line(SIMULATED)
    output.table(
        ["Recipe", "Rate (%)", "Samples added", "Macro recall", "95 % interval", "Tukey"],
        (
            [r["recipe"], r["rate"], round(r["added"]), r[Scores.metric], span(r), r["letters"]]
            for r in rows
        ),
    )
    output.line()
    output.line("A recipe's rates that share no letter differ at 0.01.")
    for name, effect in study.anova_by_recipe.items():
        output.line(f"ANOVA of the rate, {name}: {effect_text(effect)}")
    for factor, effect in zip(_FACTORS, study.two_way or (), strict=False):
        output.line(f"Two-way ANOVA, {factor}: {effect_text(effect)}")

"""`leafbench compare`."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from workbench.bench.train.training import compare
from workbench.cli.output import Output
from workbench.cli.recipe_options import add_study_options, datasets_of, recipe_of, validation_of
from workbench.cli.training_report import SIMULATED, effect_text, print_ranking, ranks_json
from workbench.recipes.candidates import COMPARISONS


def configure(parser: ArgumentParser) -> None:
    add_study_options(parser)
    parser.add_argument(
        "--vary",
        choices=COMPARISONS,
        required=True,
        metavar="NAME",
        help="; ".join(f"{name}: {each.title}" for name, each in COMPARISONS.items()),
    )


def run(arguments: Namespace, output: Output) -> None:
    validation, recipe = validation_of(arguments), recipe_of(arguments, output)
    comparison = COMPARISONS[arguments.vary]
    recipes = comparison.recipes(recipe)
    dataset, test = datasets_of(arguments, recipe, output)
    ranking = compare(dataset, recipes, validation, test, output.progress)
    output.fail(*ranking.left_out)
    ranks, simulated = ranks_json(ranking.ranks), ranking.simulated
    if output.as_json:
        output.json(
            {
                "ranking": ranks,
                "anova": ranking.anova and asdict(ranking.anova),
                "validation": ranking.validation,
                "notes": ranking.notes,
                "simulated": simulated,
            }
        )
        return
    if simulated:
        output.line(SIMULATED)
    output.line(f"{dataset.name}: {ranking.validation}")
    print_ranking(comparison.title, ranks, output)
    output.line()
    if ranking.anova:
        output.line(
            f"ANOVA: {effect_text(ranking.anova)}. Rows that share no letter differ at 0.01."
        )
        output.line("The repeats share their samples, so go by the intervals for new ones.")
    for note in ranking.notes:
        output.line(f"Note: {note}")

"""`leafbench score --against`: saved models side by side."""

from argparse import Namespace

from instruments.errors import Problem
from workbench.bench.train.comparison import Contender, ModelComparison, Standing, compare_models
from workbench.cli.data_options import load_dataset, load_measured
from workbench.cli.model_options import model_of
from workbench.cli.output import Json, Output
from workbench.cli.training_report import SIMULATED, scores_json
from workbench.models.numeric_model import NumericModel
from workbench.recipes.feature_sets import InputKind
from workbench.validation.metrics import Scores

_LISTED = 20


def run(arguments: Namespace, output: Output) -> None:
    if arguments.table:
        raise Problem("--predictions writes those of one model, so it cannot go with --against.")
    files = [arguments.model, *arguments.against]
    if len({each.resolve() for each in files}) < len(files):
        raise Problem("A model is named twice.")
    short = len({each.name for each in files}) == len(files)
    models = {
        each.name if short else str(each): model_of(Namespace(**vars(arguments) | {"model": each}))
        for each in files
    }
    # Spectra are read as they are stored, unless every model wants only their colour.
    first = min(models.values(), key=lambda m: InputKind.REFLECTANCE in m.card.best_recipe.needs)
    if isinstance(first, NumericModel):
        card = first.card
        dataset = load_measured(arguments.data, arguments, card.recipe, card.names, output)
    else:
        dataset = load_dataset(arguments.data, arguments, first.card.best_recipe, output)
    comparison = compare_models(models, dataset, output.progress)
    output.fail(*comparison.left_out)
    if output.as_json:
        output.json(_json(comparison))
        return
    if comparison.simulated:
        output.line(SIMULATED)
    for note in comparison.notes:
        output.line(f"Note: {note}")
    for target, standing in comparison.targets.items():
        _print(f"{comparison.dataset}: {target}", standing, output)


def _json(comparison: ModelComparison) -> Json:
    return {
        "targets": {
            target: {
                "samples": len(standing.samples),
                "models": list(map(_contender_json, standing.contenders)),
                "disagreements": [
                    {
                        "name": standing.samples[at].name,
                        "truth": standing.truth[at],
                        "predicted": [each.answers[at] for each in standing.contenders],
                    }
                    for at in standing.disputed
                ],
            }
            for target, standing in comparison.targets.items()
        },
        "trained_on": comparison.trained_on,
        "notes": comparison.notes,
        "simulated": comparison.simulated,
    }


def _contender_json(contender: Contender) -> Json:
    scores, difference = contender.scores, contender.difference
    return {
        "name": contender.name,
        **(scores_json(scores) if isinstance(scores, Scores) else scores.model_dump()),
        "withheld": contender.withheld,
        "difference": difference and difference._asdict(),
    }


def _print(title: str, standing: Standing, output: Output) -> None:
    contenders, disputed = standing.contenders, standing.disputed
    metric = "Macro recall" if isinstance(contenders[0].scores, Scores) else "RMSE"
    output.section(
        f"{title}, on {len(standing.samples)} samples",
        ["Model", metric, "Withheld", "Less the first", "95 % interval"],
        map(_row, contenders),
    )
    more = f": the first {_LISTED}; --json lists all" if len(disputed) > _LISTED else ""
    output.section(
        f"They disagree on {len(disputed)} of the samples{more}",
        ["Sample", "Truth", *(each.name for each in contenders)],
        (
            [standing.samples[at].name, standing.truth[at], *(c.answers[at] for c in contenders)]
            for at in disputed[:_LISTED]
        ),
    )


def _row(contender: Contender) -> list[object]:
    scores, (difference, ends) = contender.scores, contender.difference or (None, None)
    score = scores.value if isinstance(scores, Scores) else scores.rmse
    interval = ends and "{:+.3f} to {:+.3f}".format(*ends)
    return [contender.name, score, contender.withheld, difference, interval]

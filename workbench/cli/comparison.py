"""`leafbench score --against`: saved models side by side."""

from argparse import Namespace

from instruments.errors import Problem
from workbench.bench.train.comparison import (
    ModelComparison,
    ModelScores,
    TargetComparison,
    compare_models,
)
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
    for target, result in comparison.targets.items():
        _print(f"{comparison.dataset}: {target}", result, output)


def _json(comparison: ModelComparison) -> Json:
    return {
        "targets": {
            target: {
                "samples": len(result.samples),
                "models": list(map(_model_json, result.models)),
                "disagreements": [
                    {
                        "name": result.samples[at].name,
                        "truth": result.truth[at],
                        "predicted": [each.answers[at] for each in result.models],
                    }
                    for at in result.disputed
                ],
            }
            for target, result in comparison.targets.items()
        },
        "trained_on": comparison.trained_on,
        "notes": comparison.notes,
        "simulated": comparison.simulated,
    }


def _model_json(model: ModelScores) -> Json:
    scores, difference = model.scores, model.difference
    return {
        "name": model.name,
        **(scores_json(scores) if isinstance(scores, Scores) else scores.model_dump()),
        "withheld": model.withheld,
        "difference": difference and difference._asdict(),
    }


def _print(title: str, result: TargetComparison, output: Output) -> None:
    models, disputed = result.models, result.disputed
    metric = "Macro recall" if isinstance(models[0].scores, Scores) else "RMSE"
    output.section(
        f"{title}, on {len(result.samples)} samples",
        ["Model", metric, "Withheld", "Less the first", "95 % interval"],
        map(_row, models),
    )
    more = f": the first {_LISTED}; --json lists all" if len(disputed) > _LISTED else ""
    output.section(
        f"They disagree on {len(disputed)} of the samples{more}",
        ["Sample", "Truth", *(each.name for each in models)],
        (
            [result.samples[at].name, result.truth[at], *(c.answers[at] for c in models)]
            for at in disputed[:_LISTED]
        ),
    )


def _row(model: ModelScores) -> list[object]:
    scores, (difference, ends) = model.scores, model.difference or (None, None)
    score = scores.value if isinstance(scores, Scores) else scores.rmse
    interval = ends and "{:+.3f} to {:+.3f}".format(*ends)
    return [model.name, score, model.withheld, difference, interval]

"""What a calibration found, as JSON and as text."""

from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.bench.train.numeric.updating_study import NumericPoint, NumericStudy
from workbench.cli.output import Json, Output
from workbench.cli.training_report import SIMULATED
from workbench.models.numeric_card import TargetCard
from workbench.validation.regression_metrics import RegressionScores
from workbench.verdicts import decimal_places

_LISTED = 10
_FIGURES = {"bias": "Bias", "sep": "SEP", "slope": "Slope", "r2": "R2", "rpd": "RPD"}


def numeric_json(evaluation: NumericEvaluation) -> Json:
    """Describe a scored model. A target's own figures are those of the second dataset, if any."""
    model, card = evaluation.model, evaluation.model.card
    return {
        "recipe": card.recipe.name,
        "version": card.version,
        "samples": card.samples,
        "simulated": card.simulated,
        "validation": f"tested on {card.tested_on}" if card.tested_on else card.validation,
        "targets": {
            each.name: _target_json(each)
            for each in card.targets
            if each.name in evaluation.predictions
        },
        "grades_nothing": model.why_nothing_is_graded or None,
        "warning": model.warning or None,
        "predictions": [
            {"name": evaluation.names[sample], "target": target, "truth": truth, "predicted": guess}
            for target, own in evaluation.predictions.items()
            for sample, truth, guess in zip(
                own.samples.tolist(), own.truth.tolist(), own.predicted.tolist(), strict=True
            )
        ],
        "outliers": [each.model_dump(exclude={"id"}) for each in card.outliers],
        "left_out": [{"name": each.name, "cause": each.cause} for each in evaluation.left_out],
        "notes": card.notes,
    }


def show_numeric_report(report: Json, output: Output) -> None:
    """Write what `numeric_json` returned, as JSON or for people."""
    if output.as_json:
        output.json(report)
        for name, target in report["targets"].items():
            if target["weakness"]:
                output.say(f"{name} is never given as a number. {target['weakness']}")
            elif target["disproof"]:
                output.say(f"{name}: {target['disproof']}")
        return
    if report["simulated"]:
        output.line(SIMULATED)
    output.line(f"{report['recipe']}, {report['samples']} samples: {report['validation']}")
    for note in report["notes"]:
        output.line(f"Note: {note}")
    old = report.get("old_model", {}).get("targets", {})
    for name, target in report["targets"].items():
        _print_target(name, target, old.get(name), output)
    output.section(
        "Gross spectral outliers. --put-back SAMPLE fits one after all",
        ["Sample", "Times the limit", ""],
        (
            [each["name"], each["distance"], "put back" if each["put_back"] else "kept out"]
            for each in report["outliers"]
        ),
    )


def show_numeric_study(study: NumericStudy, output: Output) -> None:
    if output.as_json:
        output.json([_point_json(point) | {"simulated": study.simulated} for point in study.points])
        return
    if study.simulated:
        output.line(SIMULATED)
    output.table(
        ["Target", "Rate (%)", "Samples added", "RMSEP", "95 % interval"],
        (
            [name, point.rate, round(point.added), *_error(point.scores[name])]
            for name in study.points[0].scores
            for point in study.points
        ),
    )


def _point_json(point: NumericPoint) -> Json:
    targets = {name: each.model_dump() for name, each in point.scores.items()}
    return {"rate": point.rate, "added": point.added, "targets": targets}


def _error(scores: RegressionScores) -> tuple[str, str]:
    written = f"{{:.{decimal_places(scores.rmse) + 1}f}}".format
    return written(scores.rmse), " to ".join(map(written, scores.intervals.get("rmse", ())))


def _target_json(target: TargetCard) -> Json:
    return target.scores.model_dump() | {
        "unit": target.unit,
        "rmsecv": target.cross_validation.rmse,
        "rmsep": target.test and target.test.rmse,
        "cross_validation": target.cross_validation.model_dump(),
        "range": target.range,
        "margin": target.margin,
        "weakness": target.weakness or None,
        "disproof": target.disproof or None,
        "regressors": [each.model_dump() for each in target.members],
        "correction": target.correction.model_dump(exclude={"digests"}),
        "doubtful": [each.model_dump() for each in target.doubtful],
    }


def _print_target(name: str, target: Json, old: Json | None, output: Output) -> None:
    places = decimal_places(target["rmse"]) + 1

    def row(title: str, scores: Json, key: str) -> list[str]:
        digits = places if key in ("rmse", "bias", "sep") else 3
        value, ends = scores[key], scores["intervals"].get(key)
        return [
            title,
            "" if value is None else f"{value: .{digits}f}",
            f"{ends[0]: .{digits}f} to {ends[1]:.{digits}f}" if ends else "",
        ]

    unit = f" {target['unit']}".rstrip()
    output.section(
        f"{name}, calibrated from {target['range'][0]:g} to {target['range'][1]:g}{unit}",
        [f"{target['samples']} samples", "Value", "95 % interval"],
        [
            row("RMSECV", target["cross_validation"], "rmse"),
            *([] if target["rmsep"] is None else [row("RMSEP", target, "rmse")]),
            *([row("RMSEP of the old model", old, "rmse")] if old else []),
            *(row(title, target, key) for key, title in _FIGURES.items()),
        ],
    )
    if target["weakness"]:
        output.line(f"Warning: {name} is never given as a number. {target['weakness']}")
    else:
        held = target["disproof"] or f"That held {target['coverage']:.1%} of these."
        output.line(f"Values are given as +/- {target['margin']:.{places}f}{unit}. {held}")
    output.section(
        f"The model of {name}",
        ["Regression", "Components", "Weight"],
        ([each["title"], each["components"], each["weight"]] for each in target["regressors"]),
    )
    doubtful = target["doubtful"]
    more = f": the first {_LISTED} of {len(doubtful)}" if len(doubtful) > _LISTED else ""
    output.section(
        f"Doubtful laboratory values of {name}, which are still fitted{more}",
        ["Sample", "Reference", "Predicted"],
        (list(each.values()) for each in doubtful[:_LISTED]),
    )

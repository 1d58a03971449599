"""What a training run found, as JSON and as text."""

from collections.abc import Sequence
from dataclasses import asdict

from workbench.bench.train.colour_study import ColourClass, ColourStudy, study_colour
from workbench.bench.train.evaluation import Evaluation
from workbench.bench.train.ranking import Rank
from workbench.bench.train.result import TrainingResult
from workbench.cli.output import Json, Output
from workbench.recipes.recipe import describe
from workbench.validation.metrics import Measures, Scores
from workbench.validation.predictions import ANYTHING_ELSE
from workbench.validation.statistics import Effect

SIMULATED = "SIMULATED: these figures come from simulated samples."

_LISTED = 10


def evaluation_json(evaluation: Evaluation, positive: str = "") -> Json:
    """Describe a scored model. The rice paper's measures are for `positive`, or for each class."""
    model, answers = evaluation.model, evaluation.predictions
    card, scores, workload = model.card, model.card.scores, model.workload
    return {
        "recipe": card.recipe.name,
        "picked_by_auto": card.picked_by_auto,
        "identity": card.is_identity,
        "samples": card.samples,
        "simulated": card.simulated,
        "validation": card.validation,
        **_errors_json(scores),
        "saved_model": _errors_json(card.saved_scores),
        "scale": card.scored_scale,
        "within_one_grade": card.within_one_grade,
        "weighted_kappa": card.weighted_kappa,
        "random_folds": card.random_scores and scores_json(card.random_scores),
        "measures": {
            name: scores.measures(name)._asdict()
            for name in scores.recall
            if positive in ("", name)
        },
        "chosen": card.choice,
        "threshold": card.threshold,
        "workload": asdict(workload) | {"needs_a_person": workload.needs_a_person},
        "grades_nothing": model.why_nothing_is_graded or None,
        "warning": model.warning or None,
        "checked": model.held_out.second and model.held_out.second.errors(card.threshold)[1],
        "unknown_held_back": model.held_back,
        "predictions": [
            {
                "name": evaluation.samples[sample].name,
                "truth": answers.classes[truth],
                "predicted": answers.classes[guess],
            }
            for sample, truth, guess in zip(
                answers.samples, answers.truth, answers.guesses, strict=True
            )
        ],
        "left_out": [{"name": each.name, "cause": each.cause} for each in evaluation.left_out],
        "notes": card.notes,
    }


def training_json(result: TrainingResult, positive: str = "") -> Json:
    """Describe a trained model, and what else its training found."""
    card = result.model.card
    return evaluation_json(result, positive) | {
        "choices": [
            {"settings": choice, **scores_json(rank.scores)}
            for choice, rank in zip(card.recipe.choices, result.choices, strict=True)
        ],
        "ranking": ranks_json(result.ranking.ranks) if card.picked_by_auto else [],
        "suspects": [
            {
                "name": each.sample.name,
                "label": each.sample.label,
                "guess": each.guess,
                "label_probability": each.label_probability,
            }
            for each in result.suspects
        ],
        "duplicates": [[sample.name for sample in same] for same in result.duplicates],
        "colour": (colour := study_colour(result.model)) and _colour_json(colour),
    }


def scores_json(scores: Scores) -> Json:
    return {
        scores.metric: scores.value,
        "interval": scores.interval,
        "accuracy": scores.accuracy,
    }


def ranks_json(ranks: Sequence[Rank]) -> list[Json]:
    return [
        {"recipe": rank.recipe.name, **scores_json(rank.scores), "letters": rank.letters}
        for rank in ranks
    ]


def show_report(report: Json, output: Output) -> None:
    """Write what `evaluation_json` or `training_json` returned, as JSON or for people."""
    if output.as_json:
        output.json(report)
        if report["warning"]:
            output.say(report["warning"])
        return
    _print_headline(report, output)
    if ANYTHING_ELSE in report["recall"] or not report["identity"]:
        _print_errors(report, output)
    if "ranking" in report:
        _print_search(report, output)


def _errors_json(scores: Scores) -> Json:
    return scores_json(scores) | {
        "classes": scores.classes,
        "recall": scores.recall,
        "confusion": scores.confusion,
    }


def _print_errors(report: Json, output: Output) -> None:
    saved = report["saved_model"]
    numbers = [str(position + 1) for position in range(len(saved["classes"]))]
    output.section(
        "Errors of this model: labels in rows, guesses in columns, over all repeats",
        ["Class", "Recall", *numbers],
        (
            [f"{number:>2} {name}", saved["recall"].get(name), *counts]
            for number, name, counts in zip(
                numbers, saved["classes"], saved["confusion"], strict=True
            )
        ),
    )
    if saved["confusion"] != report["confusion"]:
        output.line(
            f"Their mean recall is {saved[Scores.metric]:.3f}. The score at the top also counts "
            "the folds that picked another recipe or other settings."
        )
    output.section(
        "Each class against the rest",
        ["Class", *(name.replace("_", " ").capitalize() for name in Measures._fields)],
        ([name, *measures.values()] for name, measures in report["measures"].items()),
    )


def _print_search(report: Json, output: Output) -> None:
    print_ranking("Recipes tried", [] if report["identity"] else report["ranking"], output)
    output.section(
        "Settings tried. The best of these scores flatters; the one at the top does not",
        ["Settings", "Macro recall"],
        ([describe(each["settings"]), each[Scores.metric]] for each in report["choices"]),
    )
    output.section(
        _first_of("Labels that may be wrong", report["suspects"]),
        ["Sample", "Label", "Looks like", "Probability of its label"],
        (list(each.values()) for each in report["suspects"][:_LISTED]),
    )
    output.section(
        _first_of("Duplicates", report["duplicates"]),
        ["Samples"],
        ([", ".join(names)] for names in report["duplicates"][:_LISTED]),
    )
    if report["colour"]:
        _print_colour(report["colour"], output)


def print_ranking(title: str, ranks: Sequence[Json], output: Output) -> None:
    output.section(
        title,
        ["Recipe", "Macro recall", "95 % interval", "Accuracy", "Tukey"],
        (
            [rank["recipe"], rank[Scores.metric], span(rank), rank["accuracy"], rank["letters"]]
            for rank in ranks
        ),
    )


def span(scores: Json) -> str:
    return "{:.3f} to {:.3f}".format(*scores["interval"])


def effect_text(effect: Effect) -> str:
    return f"F({effect.df}, {effect.residual_df}) = {effect.f:.2f}, p = {effect.p:.2g}"


def _print_headline(report: Json, output: Output) -> None:
    if report["simulated"]:
        output.line(SIMULATED)
    picked = " (picked by auto)" if report["picked_by_auto"] else ""
    trained = f"trained on {report['samples']} samples"
    output.line(f"{report['recipe']}{picked}, {trained}: {report['validation']}")
    output.line()
    random, within, workload = (report[k] for k in ("random_folds", "within_one_grade", "workload"))
    only_own = report["identity"] and ANYTHING_ELSE not in report["recall"]
    old, held_back = report.get("old_model"), report["unknown_held_back"]
    wrong = f"; {workload['wrong_among_graded']:.1%} of the rest are wrong"
    if report["checked"] is not None:
        wrong = f"{wrong}, going by {report['checked']} with a label" if report["checked"] else ""
    facts = {
        "Recognised" if only_own else "Macro recall": _with_interval(report),
        "Old model": old and f"{_with_interval(old)}, on the same samples",
        "Accuracy": not only_own and f"{report['accuracy']:.3f}",
        "Within one grade": within is not None and f"{within:.3f}",
        "Weighted kappa": (kappa := report["weighted_kappa"]) is not None and f"{kappa:.3f}",
        "On random folds": random and f"{random[Scores.metric]:.3f}, which ignores the groups",
        "Needs a person": f"{workload['needs_a_person']:.1%} of held-out samples"
        + (wrong if workload["graded"] and not only_own else ""),
        "Warning": report["warning"],
        "An unknown class": held_back and workload["graded"] and _held_back_text(held_back),
        "Chosen by the data": describe(report["chosen"]),
    }
    for title, text in [*facts.items(), *(("Note", note) for note in report["notes"])]:
        if text:
            output.line(f"{title:<20}{text}")


def _with_interval(scores: Json) -> str:
    return f"{scores[Scores.metric]:.3f} (95 % interval {span(scores)})"


def _held_back_text(shares: dict[str, float]) -> str:
    worst = min(shares, key=shares.__getitem__)
    mean = sum(shares.values()) / len(shares)
    return f"{mean:.0%} held back on average; {shares[worst]:.0%} of {worst}, when left out"


def _first_of(title: str, items: Sequence[object]) -> str:
    more = f": the first {_LISTED} of {len(items)}; --json lists all"
    return title + (more if len(items) > _LISTED else "")


def _colour_json(study: ColourStudy) -> Json:
    def classes(found: Sequence[ColourClass]) -> list[Json]:
        return [
            {
                "name": each.name,
                "readings": each.readings,
                **dict(zip("XYZ", each.mean_xyz.tolist(), strict=True)),
                "variation": float(each.variation),
            }
            for each in found
        ]

    return {
        "experts": classes(study.experts),
        "clusters": classes(study.clusters),
        "steps": [asdict(step) for step in study.steps],
        "cluster_steps": [asdict(step) for step in study.cluster_steps],
        "with_clusters": {name: asdict(each) for name, each in study.with_clusters.items()},
        "seasons": {season: classes(found) for season, found in study.seasons.items()},
    }


def _print_colour(colour: Json, output: Output) -> None:
    for key, title in (("experts", "The experts' classes"), ("clusters", "Ward clusters")):
        output.section(
            title,
            ["Class", "Readings", "X", "Y", "Z", "CV of Y"],
            (list(each.values()) for each in colour[key]),
        )
    for key, title in (("steps", "the experts' classes"), ("cluster_steps", "the clusters")):
        output.section(
            f"Stepwise selection, for {title}",
            ["Variable", "Step", "Wilks' lambda", "F"],
            (
                [s["variable"], "entered" if s["entered"] else "removed", s["wilks_lambda"], s["f"]]
                for s in colour[key]
            ),
        )
    output.section(
        "Agreement with the clusters, as the paper reports it. Nothing is held out",
        ["Classifier", "Correct", "Frontier", "Error"],
        ([name, *shares.values()] for name, shares in colour["with_clusters"].items()),
    )
    means = {
        season: {each["name"]: each["Y"] for each in found}
        for season, found in colour["seasons"].items()
    }
    names = [each["name"] for each in colour["experts"]] if len(means) > 1 else []
    output.section(
        "Mean Y by season",
        ["Class", *means],
        ([name, *(season.get(name) for season in means.values())] for name in names),
    )

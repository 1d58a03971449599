"""What a training run found, as JSON and as text."""

from collections.abc import Sequence
from dataclasses import asdict

from workbench.bench.train.colour_study import ColourClass, study_colour
from workbench.bench.train.study import Rank, Study
from workbench.cli.output import Json, Output
from workbench.models.model import Model
from workbench.recipes.recipe import describe
from workbench.validation.metrics import Measures, Scores
from workbench.validation.statistics import Effect

SIMULATED = "SIMULATED: these figures come from simulated samples."

_LISTED = 10


def study_json(study: Study, positive: str = "") -> Json:
    """Describe a study. The rice paper's measures are for `positive`, or for each class in turn."""
    card, workload = study.model.card, study.model.workload
    scores, tuned = card.scores, card.recipe.choices
    return {
        "recipe": card.recipe.name,
        "picked_by_auto": card.picked_by_auto,
        "samples": card.samples,
        "simulated": card.simulated,
        "validation": card.validation,
        **scores_json(scores),
        "classes": scores.classes,
        "recall": scores.recall,
        "confusion": scores.confusion,
        "within_one_grade": card.within_one_grade,
        "random_folds": card.random_scores and scores_json(card.random_scores),
        "measures": {
            name: scores.measures(name)._asdict()
            for name in scores.recall
            if positive in ("", name)
        },
        "chosen": card.choice,
        "choices": [
            {"settings": choice, **scores_json(rank.scores)}
            for choice, rank in zip(tuned, study.choices, strict=True)
        ],
        "ranking": ranks_json(study.ranking) if card.picked_by_auto else [],
        "workload": asdict(workload) | {"needs_a_person": workload.needs_a_person},
        "suspects": [
            {
                "name": each.sample.name,
                "label": each.sample.label,
                "guess": each.guess,
                "label_probability": each.label_probability,
            }
            for each in study.suspects
        ],
        "duplicates": [[sample.name for sample in same] for same in study.duplicates],
        "left_out": [{"name": each.name, "cause": each.cause} for each in study.left_out],
        "notes": card.notes,
        "colour": _colour_json(study.model) if card.settled.grades_readings else None,
    }


def scores_json(scores: Scores) -> Json:
    return {
        "macro_recall": scores.macro_recall,
        "interval": scores.interval,
        "accuracy": scores.accuracy,
    }


def ranks_json(ranks: Sequence[Rank]) -> list[Json]:
    return [
        {"recipe": rank.recipe.name, **scores_json(rank.scores), "letters": rank.letters}
        for rank in ranks
    ]


def print_study(report: Json, output: Output) -> None:
    _print_headline(report, output)
    classes, numbers = report["classes"], [str(n + 1) for n in range(len(report["classes"]))]
    output.section(
        "Confusion: labels in rows, guesses in columns, over all repeats",
        ["Class", "Recall", *numbers],
        (
            [f"{number:>2} {name}", report["recall"].get(name), *counts]
            for number, name, counts in zip(numbers, classes, report["confusion"], strict=True)
        ),
    )
    output.section(
        "Each class against the rest",
        ["Class", *(name.replace("_", " ").capitalize() for name in Measures._fields)],
        ([name, *measures.values()] for name, measures in report["measures"].items()),
    )
    print_ranking("Recipes tried", report["ranking"], output)
    output.section(
        "Settings tried. The best of these scores flatters; the one at the top does not",
        ["Settings", "Macro recall"],
        ([describe(each["settings"]), each["macro_recall"]] for each in report["choices"]),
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
            [rank["recipe"], rank["macro_recall"], span(rank), rank["accuracy"], rank["letters"]]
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
    output.line(f"{report['recipe']}{picked}, {report['samples']} samples: {report['validation']}")
    output.line()
    random, within, workload = (report[k] for k in ("random_folds", "within_one_grade", "workload"))
    facts = {
        "Macro recall": f"{report['macro_recall']:.3f} (95 % interval {span(report)})",
        "Accuracy": f"{report['accuracy']:.3f}",
        "Within one grade": within is not None and f"{within:.3f}",
        "On random folds": random and f"{random['macro_recall']:.3f}, which ignores the groups",
        "Needs a person": f"{workload['needs_a_person']:.1%} of held-out training samples; "
        f"{workload['wrong_among_graded']:.1%} of the rest are wrong",
        "Chosen by the data": describe(report["chosen"]),
    }
    for title, text in [*facts.items(), *(("Note", note) for note in report["notes"])]:
        if text:
            output.line(f"{title:<20}{text}")


def _first_of(title: str, items: Sequence[object]) -> str:
    more = f": the first {_LISTED} of {len(items)}; --json lists all"
    return title + (more if len(items) > _LISTED else "")


def _colour_json(model: Model) -> Json:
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

    study = study_colour(model)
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

"""What a model of classes keeps in its file."""

from dataclasses import fields

import numpy as np

from instruments.readings import Floats
from workbench.estimators.runtime import RuntimeClassifier
from workbench.models.archive import Archive, Contents, probe_vectors
from workbench.models.card import Card
from workbench.models.class_limits import ClassLimits
from workbench.models.held_out import HeldOut
from workbench.models.migrations import from_version_1
from workbench.models.model import Model
from workbench.models.results import ClassResults
from workbench.recipes.fitted import FittedPipeline
from workbench.validation.thresholds import HeldOutVerdicts


def contents_of(model: Model) -> Contents:
    card, fitted = model.card, model.fitted
    results, answers = model.results.to_plain() if model.results else ({}, {})
    return Contents(
        {
            "card": card.model_dump(mode="json"),
            "probe_answers": probe_answers(model).tolist(),
            **results,
        },
        {
            **answers,
            **{f"limits/{name}": np.array(values) for name, values in vars(model.limits).items()},
            **{
                f"held-out/{part}/{name}": values
                for part, verdicts in vars(model.held_out).items()
                if verdicts
                for name, values in vars(verdicts).items()
            },
        },
        {
            **{f"set-{position}": chain for position, chain in enumerate(fitted.sets)},
            "joint": fitted.joint,
            "classifier": fitted.classifier,
        },
    )


def probe_answers(model: Model) -> Floats:
    card = model.card
    vectors = probe_vectors(model.probes, card.best_recipe, card.expects, model.table)
    return model.probabilities(vectors)


def model_in(archive: Archive) -> Model:
    description, arrays, chain = archive.description, archive.arrays, archive.chain
    table, probes = archive.table(), archive.probes()
    if description["version"] == 1:
        description["card"]["best_recipe"] = description["card"].pop("settled")
    card = Card.model_validate(description["card"])
    fitted = FittedPipeline(
        tuple(chain(f"set-{position}") for position in range(len(table.widths))),
        chain("joint"),
        RuntimeClassifier.from_plain(description["fitted"]["classifier"], arrays("classifier")),
    )
    if description["version"] == 1:
        model = from_version_1(card, fitted, table, arrays("record"), probes)
    else:
        records = {part.name: arrays(f"held-out/{part.name}") for part in fields(HeldOut)}
        held_out = HeldOut(**{part: HeldOutVerdicts(**own) for part, own in records.items() if own})
        limits = dict(arrays("limits"))
        shrinkage = float(limits.pop("shrinkage"))
        kept = description.get("results")
        results = ClassResults.from_plain(kept, arrays("results"), len(table)) if kept else None
        class_limits = ClassLimits(**limits, shrinkage=shrinkage)
        model = Model(card, fitted, table, class_limits, held_out, probes, results)
    if not _fits_together(model):
        raise ValueError("The model's parts do not fit together.")
    return model


def _fits_together(model: Model) -> bool:
    table, fitted, limits = model.table, model.fitted, model.limits
    return (
        set(fitted.classifier.classes) == set(table.labels) == set(model.card.classes)
        and all(
            limit.shape == (len(model.card.classes),) and bool((limit > 0).all())
            for limit in (limits.inner, limits.outer, limits.neighbour)
        )
        and 0 < limits.shrinkage <= 1
        and all(
            len({values.shape for values in vars(verdicts).values()}) == 1
            for verdicts in vars(model.held_out).values()
            if verdicts
        )
    )

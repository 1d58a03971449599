"""What a model of numbers keeps in its file."""

import numpy as np

from instruments.readings import Floats
from workbench.models.archive import Archive, Contents, probe_vectors
from workbench.models.numeric_card import NumericCard
from workbench.models.numeric_model import NumericModel
from workbench.models.results import NumericResults

NUMBERS = "numbers"


def contents_of(model: NumericModel) -> Contents:
    results, answers = model.results.to_plain() if model.results else ({}, {})
    return Contents(
        {
            "predicts": NUMBERS,
            "card": model.card.model_dump(mode="json"),
            "probe_answers": probe_answers(model).tolist(),
            **results,
        },
        {"values/references": model.references, "values/held_out": model.held_out, **answers},
        {
            _part(target, member): chain
            for target, chains in enumerate(model.chains)
            for member, chain in enumerate(chains)
        },
    )


def probe_answers(model: NumericModel) -> Floats:
    """Return the probes' values as multiples of the references' standard deviations."""
    vectors = probe_vectors(model.probes, model.card.recipe, model.card.expects, model.table)
    return model.predict(vectors) / np.nanstd(model.references, axis=0)


def model_in(archive: Archive) -> NumericModel:
    card, table = NumericCard.model_validate(archive.description["card"]), archive.table()
    chains = tuple(
        tuple(archive.chain(_part(at, member)) for member in range(len(target.members)))
        for at, target in enumerate(card.targets)
    )
    values = archive.arrays("values")
    references, held_out = (values[name].astype(float) for name in ("references", "held_out"))
    shapes = {(chain.inputs, chain.outputs()) for own in chains for chain in own}
    if not (
        all(chains)
        and shapes == {(sum(table.widths), 1)}
        and references.shape == held_out.shape == (len(table), len(card.targets))
        and np.isfinite(held_out).any(axis=0).all()
    ):
        raise ValueError("The model's parts do not fit together.")
    kept = archive.description.get("results")
    results = (
        NumericResults.from_plain(kept, archive.arrays("results"), len(table)) if kept else None
    )
    return NumericModel(card, chains, table, references, held_out, archive.probes(), results)


def _part(target: int, member: int) -> str:
    return f"target-{target}-{member}"

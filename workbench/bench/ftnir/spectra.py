"""The unit and kind of spectra from files, and their curves on a model's axis."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from instruments.conversion import Unstated, conform, stating
from instruments.errors import FileProblem
from instruments.readings import Channel, Floats, Kind, Unit
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel
    from workbench.recipes.input_spec import InputSpec


def with_quantities(sample: Sample, unit: Unit, kind: Kind) -> Sample:
    """Fill in what the sample's files left open."""
    spectra = [stating(each, unit, kind) for each in sample.spectra]
    return replace(sample, readings=(*spectra, *sample.photos))


def missing_quantities(sample: Sample, expects: InputSpec | None) -> tuple[bool, bool]:
    """Tell whether the unit, and the kind, have to be asked. Without a model, both matter."""
    if expects is None or not expects.axis:
        return (
            any(each.x_unit is Unit.UNKNOWN for each in sample.spectra),
            any(each.y_kind is Kind.UNKNOWN for each in sample.spectra),
        )
    for spectrum in sample.spectra:
        try:
            conform(spectrum, expects.x, expects.x_unit, expects.y_kind)
        except Unstated as question:
            return question.needs_unit, question.needs_kind
        except FileProblem:
            continue  # No answer would help, and the model will say why.
    return False, False


def conformed_curves(sample: Sample, expects: InputSpec) -> list[tuple[Floats, Floats]]:
    """Give the sample's curves as the model sees them, leaving out any that it cannot take."""
    curves, source = [], expects.channels.get(expects.points_channel or Channel.NIR)
    standardisation = source.standardisation if source else None
    for spectrum in sample.spectra if expects.axis else ():
        with suppress(FileProblem):
            seen = standardisation(spectrum) if standardisation else spectrum
            y = conform(seen, expects.x, expects.x_unit, expects.y_kind)
            curves.append((expects.x, y))
    return curves


def training_spectra(model: AnyModel) -> Floats:
    """Give (samples, points) over the axis of a model that learned from spectral points."""
    start = model.table.feature_names.index(f"{model.card.expects.axis[0]:.8g}")
    return model.table.vectors[:, start : start + len(model.card.expects.axis)]

"""A model without its training samples' photos and names, for whoever it is given to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from instruments.files.photos import encode_png, load_pixels
from instruments.readings import Photo, Pixels
from workbench.features.framing import size_before_enlarging
from workbench.models.model import Model
from workbench.models.numeric_card import DoubtfulValue, Outlier
from workbench.models.numeric_model import NumericModel
from workbench.models.results import ClassResults, NumericResults
from workbench.recipes.table import FeatureTable, pseudonym
from workbench.samples import Sample

Results = TypeVar("Results", ClassResults, NumericResults)


def anonymised(model: Model) -> Model:
    """Return a model that gives the same verdicts, and can still be updated.

    Samples are numbered, groups and batches get pseudonyms, and the previews go. The probes'
    photos become noise of the same colour and grain.
    """
    keep_size = not model.card.expects.framings
    probes = tuple(_stand_in(each, keep_size) for each in model.probes)
    results = _nameless_results(model.results, len(model.table))
    return replace(model, table=_nameless(model.table), probes=probes, results=results)


def anonymised_numeric(model: NumericModel) -> NumericModel:
    """Do the same for a model of numbers, whose card names its outliers and doubtful values."""
    table = _nameless(model.table)
    numbers = dict(zip(model.table.names.tolist(), table.names.tolist(), strict=True))

    def renamed(entries: Sequence[Outlier | DoubtfulValue]) -> tuple[object, ...]:
        return tuple(e.model_copy(update={"name": numbers.get(e.name, "unnamed")}) for e in entries)

    targets = tuple(
        each.model_copy(update={"doubtful": renamed(each.doubtful)}) for each in model.card.targets
    )
    model = model.with_card(targets=targets, outliers=renamed(model.card.outliers))
    probes = tuple(_stand_in(each, False) for each in model.probes)
    results = _nameless_results(model.results, len(table))
    return replace(model, table=table, probes=probes, results=results)


def _nameless(table: FeatureTable) -> FeatureTable:
    return replace(
        table,
        previews=(b"",) * len(table),
        names=np.array([f"#{number}" for number in range(1, len(table) + 1)]),
        groups=np.array([pseudonym(name) for name in table.groups]),
        batches=np.array([pseudonym(name) for name in table.batches]),
    )


def _nameless_results(results: Results | None, trained: int) -> Results | None:
    """Number a second dataset's samples too. Why one was left out may name it, so that goes."""
    if results is None:
        return None
    others = tuple(
        each._replace(name=f"#{number}", group=pseudonym(each.group), batch=pseudonym(each.batch))
        for number, each in enumerate(results.record.others, trained + 1)
    )
    record = results.record.model_copy(update={"others": others, "left_out": ()})
    return replace(results, record=record)


def _stand_in(probe: Sample, keep_size: bool) -> Sample:
    """With `keep_size`, enlarge the noise as the photo was: version 1 reads a least size there."""
    photos = []
    for photo in probe.photos:
        pixels = load_pixels(photo)
        side_px = len(pixels)
        if keep_size:
            width, height = size_before_enlarging(pixels)
            rows, columns = (np.linspace(0, side_px - 1, n).astype(int) for n in (height, width))
            pixels = pixels[np.ix_(rows, columns)]
        noise = Photo(photo.name, encode_png(_random_phase(pixels)))
        photos.append(Photo(photo.name, encode_png(load_pixels(noise, side_px))))
    return replace(probe, readings=(*probe.spectra, *photos))


def _random_phase(pixels: Pixels) -> Pixels:
    """Keep the amplitude of each spatial frequency, and draw its phase anew."""
    shape, axes = pixels.shape[:2], (0, 1)
    spectrum = np.fft.rfft2(pixels, axes=axes)
    grey_phase = np.angle(spectrum.sum(axis=2))
    turn = np.angle(np.fft.rfft2(np.random.default_rng(0).normal(size=shape))) - grey_phase
    turn[0, 0] = 0
    noise = np.fft.irfft2(spectrum * np.exp(1j * turn)[..., None], shape, axes=axes)
    return noise.round().clip(0, 255).astype(np.uint8)

"""The transfer samples: matched by name, checked, and brought to one axis."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import PurePath

import numpy as np

from instruments.conversion import conform
from instruments.errors import FileProblem, Problem
from instruments.readings import Channel, Floats, Kind, Origin, Spectrum, Unit
from workbench.bench.text_keys import loose_key
from workbench.recipes.input_spec import InputSpec, Source
from workbench.recipes.transfer import Resampling
from workbench.samples import Dataset, Sample
from workbench.verdicts import RefusedError

LEAST_PAIRS = 10
_LEAST_REACHED = 2 / 3
# A pair's difference is gross at this many times the distance from the usual one of 4 in 5 pairs.
_GROSS = 6.0
_LISTED_NAMES = 8


@dataclass(frozen=True, eq=False)
class Pairs:
    """The same samples on two instruments. `first` and `second` are (samples, points).

    `samples` are the first instrument's and `scans` the second's spectra, as they were read.
    """

    channel: Channel
    resampling: Resampling
    samples: tuple[Sample, ...]
    scans: tuple[Sequence[Spectrum], ...]
    first: Floats
    second: Floats
    sources: tuple[Source, Source]
    left_out: tuple[FileProblem, ...]
    notes: tuple[str, ...]

    def with_spectra(self, expects: InputSpec, values: Floats) -> list[Sample]:
        """Return the samples with (samples, points) for their spectra, and no instrument stated."""
        changed = []
        for sample, row in zip(self.samples, values, strict=True):
            own = expects.spectra_on(sample, self.channel)
            spectrum = replace(self.resampling.spectrum(own[0], row), origin=Origin())
            others = (each for each in sample.readings if each not in own)
            changed.append(replace(sample, readings=(spectrum, *others)))
        return changed


def pair_up(expects: InputSpec, first: Dataset, second: Dataset) -> Pairs:
    """Match the samples of two datasets by name. Samples of one name are replicates."""
    channel = _channel(expects, second)
    firsts, seconds = _matched(first, second)
    scans = {
        name: [each for sample in own for each in expects.spectra_on(sample, channel)]
        for name, own in seconds.items()
    }
    samples = {
        name: replace(own[0], readings=tuple(each for sample in own for each in sample.readings))
        for name, own in firsts.items()
    }
    notes = _unmatched(first, firsts, second, seconds)
    _require_enough(
        len(samples), " ".join([*notes, f"{first.name} and {second.name} have the same names for"])
    )
    resampling = _resampling(expects, channel, list(samples.values()), list(scans.values()))
    rows, left_out = {}, []
    for name, sample in samples.items():
        try:
            rows[name] = _means(expects, channel, resampling, sample, scans[name])
        except FileProblem as problem:
            left_out.append(FileProblem(sample.name, problem.cause))
        except RefusedError as refusal:
            left_out.append(FileProblem(sample.name, str(refusal)))
    if left_out:
        _require_enough(len(rows), f"{str(left_out[0]).rstrip('.')}. That leaves")
    values = np.array(list(rows.values()))
    if (values[:, 0] == values[:, 1]).all():
        raise Problem(
            f"{first.name} and {second.name} hold the very same scans. Those of {second.name} "
            "must come from the second instrument."
        )
    gross = _gross(values[:, 0] - values[:, 1])
    kept = [name for name, is_gross in zip(rows, gross, strict=True) if not is_gross]
    if gross.any():
        names = ", ".join(samples[name].name for name in rows if name not in kept)
        notes.append(f"Left out, as the two scans differ far more than the others do: {names}.")
        _require_enough(len(kept), f"{notes[-1]} That leaves")
    if resampling.lacking:
        notes.append(
            f"The second instrument does not reach {resampling.lacking} of the model's points, "
            "which are estimated from its last ones."
        )
    own = [each for name in kept for each in expects.spectra_on(samples[name], channel)]
    theirs = [each for name in kept for each in scans[name]]
    return Pairs(
        channel=channel,
        resampling=resampling,
        samples=tuple(samples[name] for name in kept),
        scans=tuple(scans[name] for name in kept),
        first=values[~gross, 0],
        second=values[~gross, 1],
        sources=(_source(own), _source(theirs)),
        left_out=tuple(left_out),
        notes=tuple(notes),
    )


def _channel(expects: InputSpec, second: Dataset) -> Channel:
    channels = [each for each in (expects.points_channel, expects.colour_channel) if each]
    if not channels:
        raise Problem("A transfer is for spectra, and this model takes only photos.")
    for channel in channels:
        if any(expects.spectra_on(sample, channel) for sample in second.samples):
            return channel
    raise Problem(f"{second.name} has no spectra of the kind that the model takes.")


def _matched(
    first: Dataset, second: Dataset
) -> tuple[dict[str, list[Sample]], dict[str, list[Sample]]]:
    """Take the strictest reading of the names that matches the most."""
    keys: tuple[Callable[[str], str], ...] = (str.strip, loose_key)
    ways = [
        (_named(first, bare, key), _named(second, bare, key))
        for key, bare in product(keys, (False, True))
    ]
    firsts, seconds = max(ways, key=lambda way: len(way[0].keys() & way[1].keys()))
    shared = [name for name in firsts if name in seconds]
    return {name: firsts[name] for name in shared}, {name: seconds[name] for name in shared}


def _named(
    dataset: Dataset, without_suffix: bool, key: Callable[[str], str]
) -> dict[str, list[Sample]]:
    named = defaultdict(list)
    for sample in dataset.samples:
        name = sample.name.strip().casefold()
        suffix = PurePath(name).suffix if without_suffix else ""
        named[key(name.removesuffix(suffix))].append(sample)
    return named


def _unmatched(
    first: Dataset,
    firsts: dict[str, list[Sample]],
    second: Dataset,
    seconds: dict[str, list[Sample]],
) -> list[str]:
    """Name what found no partner, unless one dataset is simply a part of the other."""
    lists = []
    for dataset, matched in ((first, firsts), (second, seconds)):
        paired = {sample for own in matched.values() for sample in own}
        names = list(dict.fromkeys(each.name for each in dataset.samples if each not in paired))
        if not names:
            return []
        more = f" and {len(names) - _LISTED_NAMES} more" if len(names) > _LISTED_NAMES else ""
        lists.append(f"Only {dataset.name} has {', '.join(names[:_LISTED_NAMES])}{more}.")
    return [" ".join(lists)]


def _require_enough(count: int, lead: str) -> None:
    if count < LEAST_PAIRS:
        raise Problem(
            f"{lead} {count} samples. A transfer needs at least {LEAST_PAIRS} that were scanned on "
            "both instruments under the same names, and 20 are better."
        )


def _resampling(
    expects: InputSpec, channel: Channel, samples: Sequence[Sample], scans: Sequence[list[Spectrum]]
) -> Resampling:
    axis, x_unit, y_kind = expects.x, expects.x_unit, expects.y_kind
    if channel is expects.colour_channel:
        # Colour takes all of a spectrum, whatever part of it the model has as points.
        own = [each for sample in samples for each in expects.spectra_on(sample, channel)]
        if not own:
            raise Problem("The first instrument's samples have no reflectance spectra.")
        axis, x_unit = np.sort(own[0].x), Unit.NM
        y_kind = y_kind if channel is expects.points_channel else Kind.REFLECTANCE
    spans = [_span(each, x_unit) for own in scans for each in own] or [(0.0, 0.0)]
    low, high = np.median(spans, axis=0)
    slack = np.diff(axis).min() / 10  # Exports round their axes.
    start, stop = np.searchsorted(axis, [low - slack, high + slack]).tolist()
    if stop - start < _LEAST_REACHED * len(axis):
        raise Problem(
            f"The second instrument covers {low:g} to {high:g}, and the model needs {axis[0]:g} "
            f"to {axis[-1]:g}. Check the unit, or train on the range that both cover."
        )
    return Resampling(axis=axis.tolist(), x_unit=x_unit, y_kind=y_kind, start=start, stop=stop)


def _span(spectrum: Spectrum, unit: Unit) -> tuple[float, float]:
    is_other = {spectrum.x_unit, unit} == set(Unit) - {Unit.UNKNOWN}
    x = 1e7 / np.maximum(spectrum.x, 1e-9) if is_other else spectrum.x
    return x.min(), x.max()


def _means(
    expects: InputSpec, channel: Channel, on: Resampling, sample: Sample, scans: list[Spectrum]
) -> Floats:
    """Return (2, points): the mean scan of each instrument."""
    if not scans:
        raise FileProblem(sample.name, "has no spectrum from the second instrument")
    axis = np.array(on.axis)
    own = [
        conform(each, axis, on.x_unit, on.y_kind) for each in expects.spectra_of(sample, channel)
    ]
    return np.array([np.mean(own, axis=0), np.mean(list(map(on.values, scans)), axis=0)])


def _gross(differences: Floats) -> np.ndarray:
    """Find the broken scans among (samples, points), by their size and by their largest jump."""
    offsets = differences - np.median(differences, axis=0)
    sizes = np.column_stack([np.linalg.norm(offsets, axis=1), np.abs(np.diff(offsets)).max(axis=1)])
    usual = np.quantile(sizes, 0.8, axis=0, method="lower")
    return (sizes > _GROSS * usual + 1e-5).any(axis=1)


def _source(spectra: Sequence[Spectrum]) -> Source:
    return Source.of([each.origin for each in spectra])

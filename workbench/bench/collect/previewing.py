"""An import before anything is stored: the files are read once, and labelled as often as wanted."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.files.photo_depth import SAY_DEPTH
from instruments.files.photos import load_pixels
from instruments.files.reflectance import SAY_KIND
from instruments.files.tables import NotUnicode, TableOptions, UnclearLayout
from instruments.readings import Floats, Kind, Photo, Reading, Unit
from workbench.bench.collect.labelling import spelled_alike, splits_for_classes
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import Loaded, load_samples
from workbench.bench.collect.reading import FileContent
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.project.datasets import StoredDataset
from workbench.samples import Sample

ENCODINGS = ("gb18030", "cp1252", "cp950", "cp932", "cp949", "cp1250", "cp1251")
"""The code pages in which Excel saves CSV. GB 18030 holds all of GBK."""
_MOST_CURVES = 1000


def decodings(problem: NotUnicode) -> dict[str, str]:
    """Give some of a table's words as each of `ENCODINGS` would read them."""
    return {encoding: problem.words.decode(encoding, "replace") for encoding in ENCODINGS}


@dataclass(frozen=True, eq=False)
class Curves:
    """Some of the `count` spectra that share the commonest axis: `y` (curves, points) over `x`."""

    x: Floats
    y: Floats
    x_unit: Unit
    y_kind: Kind
    labels: list[str]
    names: list[str]
    count: int
    on_other_axes: int


@dataclass(frozen=True)
class Preview:
    """What `options` make of the files, and what the files leave open."""

    options: LoadOptions
    loaded: Loaded
    needs_unit: bool
    needs_kind: bool
    curves: Curves | None

    @property
    def undecoded(self) -> list[NotUnicode]:
        """The tables that wait for their encoding."""
        return [each for each in self.loaded.problems if isinstance(each, NotUnicode)]

    @property
    def needs_layout(self) -> bool:
        return any(isinstance(each, UnclearLayout) for each in self.loaded.problems)

    @property
    def needs_depth(self) -> bool:
        return any(SAY_DEPTH in each.cause for each in self.loaded.problems)

    @property
    def obstacle(self) -> str:
        """Why the samples must not be stored as they are labelled, if so."""
        mistake = splits_for_classes(self.loaded.samples)
        return mistake and f"{mistake} Take the label from another subfolder, or import one part."


class ImportDraft:
    """Files on their way into `dataset`, whose spelling of labels, groups and batches they take."""

    def __init__(self, paths: Sequence[Path], dataset: StoredDataset | None) -> None:
        self._paths = paths
        self._dataset = dataset
        self._stated = Unit.UNKNOWN, Kind.UNKNOWN, TableOptions()
        self._bit_depth: int | None = None
        self._read: dict[Path, FileContent] = {}
        self._photo_faults: dict[Photo, str] = {}

    def preview(self, options: LoadOptions, progress: Progress = unwatched) -> Preview:
        if (stated := (options.unit, options.kind, options.table_options)) != self._stated:
            self._stated = stated
            self._read = {p: each for p, each in self._read.items() if _are_photos(each.readings)}
        if options.bit_depth != self._bit_depth:
            self._bit_depth, self._read = options.bit_depth, {}
        loaded = load_samples(self._paths, options, progress, self._read)
        self._drop_damaged_photos(loaded, progress)
        loaded.samples = spelled_alike(loaded.samples, self._known_spellings())
        return Preview(
            options,
            loaded,
            loaded.unit_unstated,
            loaded.kind_unstated or any(SAY_KIND in each.cause for each in loaded.problems),
            _curves(loaded.samples),
        )

    def _known_spellings(self) -> list[Sample]:
        if self._dataset is None:
            return []
        said = [(grade, "", "") for grade in self._dataset.scale]
        said += dict.fromkeys((row.label, row.group, row.batch) for row in self._dataset.rows())
        return [Sample("", (), *words) for words in said]

    def _drop_damaged_photos(self, loaded: Loaded, progress: Progress) -> None:
        faults = self._photo_faults
        unseen = [each for s in loaded.samples for each in s.photos if each not in faults]
        faults |= zip(unseen, in_parallel(_fault, unseen, progress, "Checking photos"), strict=True)
        sound = []
        for sample in loaded.samples:
            if causes := [faults[photo] for photo in sample.photos if faults[photo]]:
                loaded.problems.append(FileProblem(sample.name, causes[0]))
            else:
                sound.append(sample)
        loaded.samples = sound


def _curves(samples: Sequence[Sample]) -> Curves | None:
    by_axis = defaultdict(list)
    for sample in samples:
        for each in sample.spectra:
            ends = round(each.x[0]), round(each.x[-1])
            by_axis[len(each.x), ends, each.x_unit, each.y_kind].append((each, sample))
    if not by_axis:
        return None
    alike = max(by_axis.values(), key=len)
    drawn = alike[:: math.ceil(len(alike) / _MOST_CURVES)]
    y = np.array([each.y for each, _ in drawn])
    labels, names = [each.label for _, each in drawn], [each.name for _, each in drawn]
    first, others = drawn[0][0], sum(map(len, by_axis.values())) - len(alike)
    return Curves(first.x, y, first.x_unit, first.y_kind, labels, names, len(alike), others)


def _are_photos(readings: Sequence[Reading]) -> bool:
    return all(isinstance(reading, Photo) for reading in readings)


def _fault(photo: Photo) -> str:
    try:
        load_pixels(photo)
    except FileProblem as problem:
        return problem.cause
    return ""

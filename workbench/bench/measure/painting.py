"""Painting sound, injured and waste areas on a dataset's photos, and learning from them."""

import re
import threading
import zlib
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

import cv2
import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.files.photos import frame_size
from instruments.readings import Photo, Pixels
from workbench.bench.measure.masks import read_mask
from workbench.bench.measure.teaching import PaintedLeaf, Prediction, fit_injury, train_injury
from workbench.features.objects.calibrating import Rig, calibrate, whole_frame
from workbench.features.objects.calibration import ASSUMED_SRGB, Point
from workbench.features.objects.injury import (
    Labels,
    Tissue,
    pixel_features,
    share_percent,
    tissue_map,
)
from workbench.features.objects.rasters import reduced, resized
from workbench.models.injury import InjuryModel
from workbench.progress import Progress, unwatched
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.project.project import Project

_SHOWN_PX = 1600
_UNDO_STEPS = 100
_MASK_WORDS = re.compile(r"[\W_]*(mask|label|gt)s?[\W_]*$|^(mask|label)s?[\W_]+")


@dataclass(frozen=True)
class Stroke:
    """A brush's path in fractions of a `Sheet`'s sides, and its width in those of the sheet's."""

    tissue: Tissue
    points: tuple[Point, ...]
    width: float


@dataclass(frozen=True, eq=False)
class Sheet:
    """A leaf to paint on: the part of its photo that it fills, and the labels so far."""

    sample_id: str
    pixels: Pixels
    labels: Labels


class PaintingSession:
    """Each change is in the project when its call returns. Make changes from one thread.

    A leaf is found once. `fit`, `answer` and `validate` may run beside the changes.
    """

    def __init__(self, project: Project, dataset: StoredDataset) -> None:
        self.dataset = dataset
        self._paintings = project.paintings
        self._leaves: dict[str, PaintedLeaf] = {}
        self._lock = threading.RLock()
        self._earlier: dict[str, deque[bytes]] = defaultdict(lambda: deque(maxlen=_UNDO_STEPS))

    def rows(self) -> list[SampleRow]:
        return [row for row in self.dataset.rows() if row.photos and not row.excluded]

    def painted(self) -> set[str]:
        return self._paintings.painted(self.dataset.id)

    def sheet(self, sample_id: str) -> Sheet:
        """Raises a `Problem` if the photo shows no whole leaf."""
        pixels = whole_frame(self._photo(sample_id))
        box = self._leaf(sample_id, pixels).surface.box
        shown = reduced(pixels[box], _SHOWN_PX)
        labels = resized(self._labels(sample_id)[box], shown.shape, cv2.INTER_NEAREST)
        return Sheet(sample_id, shown, labels)

    def paint(self, sample_id: str, stroke: Stroke) -> None:
        labels, (rows, columns) = self._labels(sample_id), self._leaf(sample_id).surface.box
        size = columns.stop - columns.start, rows.stop - rows.start
        path = np.multiply([*stroke.points, stroke.points[-1]], size) - 0.5
        path = np.rint(path + np.array([columns.start, rows.start])).astype(np.int32)
        painted, thickness = labels.copy(), max(1, round(stroke.width * size[0]) - 1)
        cv2.polylines(painted, [path], False, int(stroke.tissue), thickness)
        self._change(sample_id, labels, painted)

    def undo(self, sample_id: str) -> None:
        """Take back this photo's last stroke or imported mask, if it has one."""
        if earlier := self._earlier[sample_id]:
            shape = self._labels(sample_id).shape
            self._keep(sample_id, np.frombuffer(zlib.decompress(earlier[-1]), "u1").reshape(shape))
            earlier.pop()

    def match_masks(self, files: Sequence[Path], shown: str = "") -> dict[Path, str]:
        """Give each mask the one sample of its name, or else "". A lone mask falls to `shown`."""
        ids = defaultdict(list)
        for row in self.rows():
            name = PurePath(row.name.replace("\\", "/").replace(":", "-"))
            for spelling in {name.name.casefold(), name.stem.casefold()}:
                ids[spelling].append(row.id)
        matches = {}
        for file in files:
            stem = file.stem.casefold()
            found = ids.get(stem) or ids.get(_MASK_WORDS.sub("", stem), [])
            matches[file] = found[0] if len(found) == 1 else shown * (len(files) == 1)
        return matches

    def import_masks(
        self, matches: dict[Path, str], progress: Progress = unwatched
    ) -> list[FileProblem]:
        """Lay each mask over its sample's strokes, and name those that could not be used."""
        problems = []
        for done, (file, sample_id) in enumerate(matches.items()):
            progress(done, len(matches), "Reading")
            try:
                if not sample_id:
                    raise FileProblem(file.name, "is not named after one photo of the dataset.")
                labels = self._labels(sample_id)
                mask = read_mask(file, labels.shape)
                self._change(sample_id, labels, np.where(mask > 0, mask, labels))
            except FileProblem as problem:
                problems.append(problem)
        return problems

    def leaves(self, progress: Progress = unwatched) -> tuple[list[PaintedLeaf], list[FileProblem]]:
        """Give the painted leaves, and the painted photos that show none."""
        painted, leaves, left_out = self.painted(), [], []
        rows = [row for row in self.rows() if row.id in painted]
        for done, row in enumerate(rows):
            progress(done, len(rows), "Reading")
            try:
                leaves.append(self._grouped(row))
            except Problem as problem:
                left_out.append(FileProblem(row.name, str(problem)))
        return [leaf for leaf in leaves if leaf.labels.any()], left_out

    def fit(self, progress: Progress = unwatched) -> InjuryModel:
        return fit_injury(self.leaves(progress)[0], self.dataset.name)

    def answer(self, model: InjuryModel, sample_id: str) -> tuple[Labels, float]:
        """Give a model's labels over a sample's `Sheet`, and the injured share of its surface."""
        surface = self._leaf(sample_id).surface
        tissue = tissue_map(surface, model.probabilities(pixel_features(surface)))
        return tissue, share_percent(surface, tissue)

    def validate(
        self, progress: Progress = unwatched
    ) -> tuple[InjuryModel, list[Prediction], list[FileProblem]]:
        """Give a model with its scores, each held-out leaf's answer, and what was left out."""
        leaves, left_out = self.leaves(progress)
        return *train_injury(leaves, self.dataset.name, progress=progress), left_out

    def _photo(self, sample_id: str) -> Photo:
        return self.dataset.sample(sample_id).photos[0]

    def _labels(self, sample_id: str) -> Labels:
        labels = self._paintings.get(self.dataset.id, sample_id)
        return (
            np.zeros(frame_size(self._photo(sample_id))[::-1], "u1") if labels is None else labels
        )

    def _leaf(self, sample_id: str, pixels: Pixels | None = None) -> PaintedLeaf:
        with self._lock:
            if sample_id not in self._leaves:
                photo = self._photo(sample_id)
                pixels = whole_frame(photo) if pixels is None else pixels
                # Injury is learned from the camera's own colours, so no chart need be fitted.
                rig = replace(Rig.of(photo.origin, photo.region), colour=ASSUMED_SRGB)
                self._leaves[sample_id] = PaintedLeaf.from_photo(
                    photo.name, pixels, self._labels(sample_id), calibrate(pixels, rig=rig)
                )
            return self._leaves[sample_id]

    def _grouped(self, row: SampleRow) -> PaintedLeaf:
        """Give the leaf as its row now describes it. One that is unchanged keeps its features."""
        with self._lock:
            leaf, group = self._leaf(row.id), row.group or row.batch
            if (leaf.name, leaf.group, leaf.simulated) != (row.name, group, row.simulated):
                leaf = replace(leaf, name=row.name, group=group, simulated=row.simulated)
                self._leaves[row.id] = leaf
            return leaf

    def _change(self, sample_id: str, before: Labels, after: Labels) -> None:
        self._keep(sample_id, after)
        self._earlier[sample_id].append(zlib.compress(before.tobytes(), 1))

    def _keep(self, sample_id: str, labels: Labels) -> None:
        self._paintings.set(self.dataset.id, sample_id, labels)
        with self._lock:
            if leaf := self._leaves.get(sample_id):
                self._leaves[sample_id] = leaf.repainted(labels)

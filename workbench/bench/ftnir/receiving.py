"""Turns the samples in files into pending ones, with each scan once and replicates together."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from instruments.readings import content_hash
from workbench.bench.ftnir.folder import ROLE, scans_per_sample, scans_per_sample_is_set
from workbench.bench.ftnir.scans import (
    in_other_format,
    is_export,
    numbered_alike,
    same_series,
    scan_of,
    series_of,
)
from workbench.project.ledger import Posting, Scan
from workbench.project.pending import Destination, Doubt, PendingSample, Tag
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.verdicts import Status


class Receiver:
    """Gathers one `posting` for the ledger. Nothing is saved until that is posted."""

    def __init__(self, project: Project) -> None:
        self.posting = Posting()
        self._project = project
        self._replicates = scans_per_sample(project)
        self._by_stem: dict[str, list[Scan]] = {}
        self._twins: dict[Path, list[Scan]] = {}

    def take_opened(self, samples: Sequence[Sample], destination: Destination) -> None:
        """Take samples from files that a person chose. One that was seen before is in doubt."""
        for sample in samples:
            self._take(sample, destination)

    def take_watched(
        self, path: Path, samples: Sequence[Sample], destination: Destination, replaces: bool
    ) -> None:
        """Take what is new in a watched file. `replaces` says that its name was in use.

        A file that was saved again, exported to another format or added to repeats nothing.
        """
        for fault in self._project.pending.all():
            if fault.id == _id_of_fault(path):  # It reads at last, or it was scanned again.
                self.posting.withdrawn.append(fault.id)
                replaces = False
                if fault.destination.lot_id != destination.lot_id and not destination.doubt:
                    destination = replace(destination, doubt=Doubt.LATE)
        known = {s for each in samples for s in each.spectra if self._is_resaved(scan_of(s))}
        if replaces and not (known or destination.doubt):
            destination = replace(destination, doubt=Doubt.OVERWRITTEN)
        for sample in samples:
            if fresh := tuple(each for each in sample.spectra if each not in known):
                self._take(replace(sample, readings=fresh), destination)

    def list_fault(self, path: Path, destination: Destination, cause: str) -> None:
        """List a file that gave no sample."""
        sample = Sample(path.name, (), id=_id_of_fault(path))
        self._add(sample, replace(destination, doubt=Doubt.UNREADABLE, tag=Tag()), detail=cause)

    def _take(self, sample: Sample, destination: Destination) -> None:
        scans = [scan_of(each) for each in sample.spectra]
        earlier = next(filter(None, map(self._earlier, scans)), None)
        for scan in scans:
            self.posting.scans.setdefault(scan.digest, scan)
            self._by_stem.setdefault(scan.stem, []).append(scan)
        if earlier:
            self._add(sample, replace(destination, doubt=Doubt.REPEAT), detail=earlier.path.name)
        elif len(scans) < self._replicates:
            self._join(sample, destination)
        elif first := self._first_replicate(scans[0], destination):
            self._add(sample, replace(destination, doubt=Doubt.REPLICATE), detail=first)
        else:
            self._add(sample, destination)

    def _first_replicate(self, scan: Scan, to: Destination) -> str:
        """Name the lot's sample that this may be a further scan of, while nobody has said.

        `Tea.0` and `Tea.1` may as well be two samples, so neither joining nor grading is safe.
        """
        project = self._project
        if to.doubt or to.tag.retake or scans_per_sample_is_set(project):
            return ""
        named = self._by_stem[scan.stem] + project.ledger.scans_named(scan.stem)
        if not any(numbered_alike(scan.path, each.path) for each in named):
            return ""
        graded = project.history.of_lot(to.lot_id) if to.lot_id else []
        pending = [*project.pending.all(), *(each for _, each in self.posting.pending.values())]
        names = [
            e.sample_name for e in graded if not e.void and e.verdict.status is not Status.REFUSED
        ]
        names += [p.name for p in pending if p.destination.lot_id == to.lot_id and not p.doubt]
        return next((name for name in names if numbered_alike(scan.path, Path(name))), "")

    def _join(self, sample: Sample, destination: Destination) -> None:
        """Add scans to those of the same sample that went the same way and are still too few."""
        series, waits = series_of(sample), destination.doubt or Doubt.INCOMPLETE
        stored = {each.id: each for each in self._project.pending.all()}
        for begun in (stored | {key: to for key, (_, to) in self.posting.pending.items()}).values():
            if (
                (begun.destination.lot_id, begun.doubt) == (destination.lot_id, waits)
                and begun.readings < self._replicates
                and same_series(begun.series, series)
            ):
                posted = self.posting.pending.get(begun.id)
                first = posted[0] if posted else self._project.pending.sample(begun.id)
                sample = replace(first, readings=first.readings + sample.readings)
                destination = replace(destination, tag=begun.destination.tag)
                break
        if len(sample.readings) < self._replicates:
            destination = replace(destination, doubt=waits)
        self._add(replace(sample, name=series), destination, series=series)

    def _add(self, sample: Sample, to: Destination, series: str = "", detail: str = "") -> None:
        count = len(sample.readings)
        pending = PendingSample(sample.id, sample.name, to, ROLE, series, detail, count)
        self.posting.pending[sample.id] = sample, pending

    def _earlier(self, scan: Scan) -> Scan | None:
        same = self.posting.scans.get(scan.digest) or self._project.ledger.scan(scan.digest)
        if same:
            return same
        if scan.path not in self._twins:
            named = self._by_stem.get(scan.stem, []) + self._project.ledger.scans_named(scan.stem)
            self._twins[scan.path] = [each for each in named if in_other_format(scan, each)]
        return next((each for each in self._twins[scan.path] if is_export(scan, each)), None)

    def _is_resaved(self, scan: Scan) -> bool:
        earlier = self._earlier(scan)
        if earlier is None:
            return False
        return earlier.path.name == scan.path.name or is_export(scan, earlier)


def _id_of_fault(path: Path) -> str:
    return content_hash(os.fsencode(path))[:32]

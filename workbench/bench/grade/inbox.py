"""What is on its way to a verdict: the next sample's tag, watched files and pending samples."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from instruments.errors import Problem
from workbench.bench.acquisition import Devices
from workbench.bench.ftnir.folder import ROLE as FTNIR
from workbench.bench.ftnir.folder import WatchedFolder, scans_per_sample, set_scans_per_sample
from workbench.bench.ftnir.intake import FolderIntake
from workbench.bench.ftnir.receiving import Receiver
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.rescue import Rescue
from workbench.project.entries import SampleDetails, Search
from workbench.project.pending import PART_NOTE, Destination, Doubt, PendingSample, Tag, UnclearScan
from workbench.project.placements import Retake
from workbench.samples import Sample

log = logging.getLogger(__name__)

_TAG_KEY = "next_sample"


class Due(NamedTuple):
    """A sample to be graded, in the session of its own lot and operator.

    With a `role`, it is what that instrument's files gave, and may be only a part.
    """

    session: GradingSession
    sample: Sample
    tag: Tag = Tag()
    role: str = ""


@dataclass(frozen=True)
class InboxState:
    """The inbox at one moment. Each of the `due` samples is in one state only."""

    tag: Tag = field(default_factory=Tag)
    pending: Sequence[PendingSample] = ()
    due: Sequence[Due] = ()
    watching: bool = False
    reachable: bool = True
    unclear: UnclearScan | None = None


class Inbox:
    """Belongs to the controller's worker. All that it holds is in the project."""

    def __init__(self, devices: Devices) -> None:
        self._project, self._station = devices.project, devices.station
        self._folder = devices.shared(WatchedFolder)
        self._rescue = Rescue(self._project)
        self._intake: FolderIntake | None = None
        self._handed_out: set[str] = set()

    def tag(self, session: GradingSession) -> Tag:
        """Return what is entered for the lot's next sample, unless a sample has taken it."""
        stored = self._stored()
        if not (session.lot and session.lot.is_open and stored.lot_id == session.lot.id):
            return Tag()
        taken = any(each.tag.id == stored.tag.id for each in self._coming())
        return Tag() if taken else session.usable(stored.tag)

    def tag_for(self, session: GradingSession, sample: Sample) -> Tag:
        """Return the tag of a sample just completed: the next one, unless its file took that."""
        part = sample.notes.get(PART_NOTE)
        taken = (each.destination.tag for each in self._project.pending.all() if each.id == part)
        return next((tag for tag in taken if tag.id), None) or self.tag(session)

    def retag(self, session: GradingSession, retake: Retake | None = None, **details: Any) -> None:
        """Change the next sample's `SampleDetails`. Another bale, or a retake, starts afresh."""
        self.intake.notice()
        old = self.tag(session)
        afresh = retake or (
            old.details.bale and details.get("bale") not in (None, old.details.bale)
        )
        base = Tag(retake=retake) if afresh else old
        unclear = None if details.get("bale") else base.unclear
        self._store(session, Tag.new(replace(base.details, **details), base.retake, unclear))

    def unweighed_bale(self, session: GradingSession) -> str:
        """Name the bale last measured in the lot, if it has no weight and no other is entered."""
        if not session.lot or self.tag(session).details.bale:
            return ""
        graded = self._project.history.search(Search(lot_id=session.lot.id), limit=1)
        measured = [each.details for each in graded if not each.void]
        measured += [to.tag.details for to in self._coming() if to.lot_id == session.lot.id]
        last = next((each for each in reversed(measured) if each.bale), SampleDetails())
        return last.bale if last.weight_kg is None else ""

    def clear_tag(self) -> None:
        self._project.values.set(_TAG_KEY, "{}")

    def set_aside(self, session: GradingSession, scan: UnclearScan) -> None:
        """Blank the tag until a person has decided, so that no sample takes a guess."""
        self._store(session, Tag.new(SampleDetails(), None, scan))

    def questioned(self, session: GradingSession) -> Tag:
        """Return the first tag with an unclear scan: a waiting file's, or the next sample's."""
        tags = [*(each.tag for each in self._coming()), self.tag(session)]
        return next((tag for tag in tags if tag.unclear), Tag())

    def answer(self, tag: Tag) -> None:
        """Put a tag in place of the questioned one of its id, wherever that has got to."""
        self.intake.replace_tag(tag)
        for each in self._project.pending.all():
            if each.destination.tag.id == tag.id:
                self._project.pending.redirect(each.id, replace(each.destination, tag=tag))
        if (stored := self._stored()).tag.id == tag.id:
            self._project.values.set(_TAG_KEY, replace(stored, tag=tag).cell())

    @property
    def intake(self) -> FolderIntake:
        if self._intake is None:
            self._intake = self._start()
        return self._intake

    def poll(self, session: GradingSession) -> InboxState:
        self.intake.poll()
        return self.follow(session)

    def follow(self, session: GradingSession) -> InboxState:
        """Send later files to this session's lot, and hand out the samples that are due."""
        intake, tag = self.intake, self.tag(session)
        destination = _destination(session, tag, otherwise=Doubt.NO_LOT)
        collecting, self._folder.has_lot = self._folder.collecting, not destination.doubt
        if collecting and not destination.doubt:
            destination = replace(destination, doubt=Doubt.COLLECTING)
        if intake.folder or FTNIR in session.roles:
            intake.watch(self._folder.path, destination)
        intake.hand_over(destination, skip=collecting and destination.lot_id is None)
        due = [found for each in self._project.pending.all() if (found := self._due(session, each))]
        self._handed_out |= {each.sample.id for each in due}
        watching = intake.folder is not None
        pending, unclear = self._project.pending.all(), self.questioned(session).unclear
        return InboxState(tag, pending, due, watching, intake.reachable, unclear)

    def receive(self, session: GradingSession, samples: Sequence[Sample]) -> None:
        """Store the samples of opened files. With no lot open, they wait for the next."""
        receiver = Receiver(self._project)
        receiver.take_opened(samples, _destination(session, self.tag(session)))
        self._project.ledger.post(receiver.posting)

    def send_to_lot(self, session: GradingSession, sample_ids: Sequence[str]) -> None:
        """End the doubt about pending samples: they are to be graded in the session's lot."""
        for each in self._project.pending.all():
            if each.id in sample_ids and each.doubt and each.readings:
                if each.doubt is Doubt.REPLICATE:  # So such names are samples of their own here.
                    set_scans_per_sample(self._project, scans_per_sample(self._project))
                own = each.destination.tag
                to = Destination(session.lot_id, session.operator, tag=own)
                self._project.pending.redirect(each.id, to if own.id else self._tagged(to, session))

    def dismiss(self, session: GradingSession, sample_ids: Sequence[str]) -> None:
        for sample_id in sample_ids:
            self._rescue.dismiss(sample_id)
            self._project.pending.dismiss(sample_id, session.operator)

    def keep_unsaved(self, due: Due) -> bool:
        """Store a sample whose verdict could not be saved, and say whether any disk took it."""
        session, sample = due.session, due.sample
        self._handed_out.add(sample.id)
        pending = PendingSample(sample.id, sample.name, _destination(session, due.tag))
        for place in (self._project.pending, self._rescue):
            with suppress(Problem):
                place.keep(sample, pending)
                return True
        return False

    def require_all_graded(self, session: GradingSession) -> None:
        """Refuse to go on while files of the session's lot are on their way to a verdict."""
        self.intake.notice()
        if any(to.lot_id == session.lot_id and not to.doubt for to in self._coming()):
            raise Problem("Scans of this lot are still to be graded. Close it when they are done.")

    def _coming(self) -> list[Destination]:
        return [each.destination for each in self._project.pending.all()] + self.intake.unread()

    def _stored(self) -> Destination:
        return Destination.from_cell(self._project.values.get(_TAG_KEY, "{}"))

    def _store(self, session: GradingSession, tag: Tag) -> None:
        self._project.values.set(_TAG_KEY, Destination(session.lot_id, tag=tag).cell())

    def _tagged(self, destination: Destination, session: GradingSession) -> Destination:
        return replace(destination, tag=self.tag(session))

    def _start(self) -> FolderIntake:
        try:
            self._rescue.bring_back()
        except Problem as problem:
            log.warning("Unsaved samples stay where they are for now: %s", problem)
        intake, current = FolderIntake(self._project, self._station), self._project.lots.current()
        if self._folder.graded_elsewhere:
            intake.distrust(Doubt.OTHER_PROJECT)
        elif self._folder.collected_unnoticed:
            self._folder.collected_unnoticed = False
            intake.distrust(Doubt.COLLECTING)
        elif current and intake.destination.lot_id not in (None, current.id):
            intake.distrust(Doubt.LATE)
        return intake

    def _due(self, session: GradingSession, pending: PendingSample) -> Due | None:
        to = pending.destination
        if to.doubt or to.tag.unclear or pending.id in self._handed_out:
            return None
        if to.lot_id is None:
            if not session.ready:
                return None
            to = _destination(session, Tag())
            self._project.pending.redirect(pending.id, to)
        lot = self._project.lots.get(to.lot_id or 0)
        own = replace(session, lot=lot, operator=to.operator or session.operator)
        if not lot.is_open:
            return self._doubt(pending, to, Doubt.LOT_CLOSED)
        if lot.product != session.product:
            own = own.with_product(lot.product).loaded()
            if own.lot is None or not own.ready or (pending.role and own.roles != (pending.role,)):
                return self._doubt(pending, to, Doubt.OTHER_PRODUCT)
        if not own.ready or (pending.role and self._is_on_bench(own, pending)):
            return None
        if pending.role and pending.role not in own.roles:
            return self._doubt(pending, to, Doubt.OTHER_PRODUCT)
        return Due(own, self._project.pending.sample(pending.id), to.tag, pending.role)

    def _is_on_bench(self, session: GradingSession, pending: PendingSample) -> bool:
        return len(session.roles) > 1 and pending.id == session.unfinished().pending_id

    def _doubt(self, pending: PendingSample, to: Destination, doubt: Doubt) -> Due | None:
        self._project.pending.redirect(pending.id, replace(to, doubt=doubt))
        return None


def _destination(session: GradingSession, tag: Tag, otherwise: Doubt | None = None) -> Destination:
    if session.lot and session.lot.is_open:
        return Destination(session.lot.id, session.operator, tag=tag)
    return Destination(doubt=otherwise)

"""Grading's side of the watched folder: every file is entered in the project's ledger.

A file belongs to the lot in force when it is first listed, and the folder is listed before each
change of lot. So no clock decides between two lots: a file's time can only put it in doubt.
"""

import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from instruments.errors import FileProblem
from instruments.ftnir.watch import FileSettler, Stamp, list_folder
from workbench.bench.ftnir.receiving import Receiver
from workbench.bench.ftnir.scans import read_scans, refuse_ambiguous
from workbench.project.ledger import Posting, Turn, WatchedFile
from workbench.project.pending import Destination, Doubt, Tag
from workbench.project.project import Project
from workbench.station import Station

# A file system's clock lags by a tick, and FAT and some shares round to two seconds.
_TICK_NS, _ROUNDING_NS = 20 * 10**6, 2 * 10**9
# So that a backlog does not hold up the grader's own commands.
_FILES_AT_ONCE = 20


class FolderIntake:
    """Lists and reads the watched folder's files into pending samples. For one thread."""

    def __init__(self, project: Project, station: Station) -> None:
        self.reachable = True
        self._project = project
        self._settler = FileSettler(
            lambda path: refuse_ambiguous(read_scans(path, station.settings.table_encoding))
        )
        self.folder: Path | None
        self.folder, self._turn = project.ledger.watched() or (None, Turn(Destination(), 0))
        self._files = project.ledger.files() if self.folder else {}
        self._listing: dict[Path, Stamp] | None = None
        self._skipping = False

    @property
    def destination(self) -> Destination:
        return self._turn.destination

    def unread(self) -> list[Destination]:
        """List where the files go that are listed and not yet read."""
        return [each.destination for each in self._files.values() if each.destination]

    def replace_tag(self, tag: Tag) -> None:
        """Give a tag to the unread files that have taken the one of its id."""
        posting = Posting()
        for path, file in self._files.items():
            if file.destination and file.destination.tag.id == tag.id:
                posting.files[path] = file._replace(destination=replace(file.destination, tag=tag))
        self._post(posting)

    def distrust(self, doubt: Doubt) -> None:
        """Put in doubt whatever is written before the next `hand_over`."""
        self._turn = self._turn._replace(destination=replace(self._turn.destination, doubt=doubt))

    def watch(self, folder: Path | None, destination: Destination) -> None:
        """Turn to another folder. What it holds already is left alone."""
        if folder == self.folder:
            return
        self._abandon_unread()
        self.folder, self._files, self._listing, self.reachable = None, {}, None, True
        if folder is None:
            self._project.ledger.end()
            return
        present = self._list(folder)
        self._turn = _turn_from_now(destination, listed=present is not None)
        self._project.ledger.begin(folder, self._turn, present or {})
        self.folder, self._files = folder, self._project.ledger.files()

    def hand_over(self, destination: Destination, *, skip: bool = False) -> None:
        """Send later files to another destination; with `skip`, leave them to Collect."""
        if self.folder and (destination, skip) != (self._turn.destination, self._skipping):
            turn = _turn_from_now(destination, listed=self.notice())
            if self.reachable and _same_way(destination, self._turn.destination):
                turn = turn._replace(since_ns=self._turn.since_ns)
            self._post(Posting(turn))
            self._turn = turn
        self._skipping = skip

    def notice(self) -> bool:
        """Enter new and changed files in the ledger, and say whether the folder was reached."""
        listing = self._list(self.folder) if self.folder else None
        if listing is None:
            return False
        gone = {path: self._files[path] for path in self._files.keys() - listing.keys()}
        moved = {file.stamp: path for path, file in gone.items()}
        receiver = Receiver(self._project)
        files = receiver.posting.files
        for path, stamp in listing.items():
            known = self._files.get(path)
            if known is None and stamp in moved:
                old_path = moved.pop(stamp)
                files[path], files[old_path] = gone.pop(old_path), None
            elif known is None or (known.stamp != stamp and not known.destination):
                files[path] = self._entry_for(path, stamp, known)
        for path, file in gone.items():
            if file.destination:
                receiver.list_fault(path, file.destination, "was removed before it could be read")
                files[path] = None
        self._post(receiver.posting)
        self._listing = listing
        return True

    def poll(self) -> None:
        """Notice new files, and make pending samples of those that are complete."""
        if not self.notice() or (listing := self._listing) is None:
            return
        unread = {path: file for path, file in self._files.items() if file.destination}
        receiver = Receiver(self._project)
        for found in self._settler.complete(unread, listing, _FILES_AT_ONCE):
            path, (_, destination, replaces) = found.path, unread[found.path]
            assert destination
            if found.content or not found.problem:
                receiver.take_watched(path, found.content, destination, replaces)
            if found.problem:
                receiver.list_fault(path, destination, found.problem.cause)
            receiver.posting.files[path] = WatchedFile(listing[path])
        self._post(receiver.posting)

    def _entry_for(self, path: Path, stamp: Stamp, known: WatchedFile | None) -> WatchedFile:
        if self._skipping:
            return WatchedFile(stamp)
        destination, since_ns = self._turn
        rounded = stamp.modified_ns % 10**9 == 0
        if stamp.modified_ns + rounded * _ROUNDING_NS < since_ns and not destination.doubt:
            destination = replace(destination, doubt=Doubt.LATE)
        was_removed = self._listing is not None and path not in self._listing
        return WatchedFile(stamp, destination, replaces=known is not None and not was_removed)

    def _abandon_unread(self) -> None:
        self.notice()
        receiver = Receiver(self._project)
        for path, file in self._files.items():
            if file.destination:
                receiver.list_fault(path, file.destination, "was not read before watching ended")
        self._post(receiver.posting)

    def _list(self, folder: Path) -> dict[Path, Stamp] | None:
        try:
            listing = list_folder(folder)
        except FileProblem:
            listing = None
        self.reachable = listing is not None
        return listing

    def _post(self, posting: Posting) -> None:
        if posting != Posting():
            self._project.ledger.post(posting)
            changed: Mapping[Path, WatchedFile | None] = self._files | posting.files
            self._files = {path: file for path, file in changed.items() if file}


def _turn_from_now(destination: Destination, listed: bool) -> Turn:
    """Where the folder could not be listed, only their times tell the files before from after."""
    return Turn(destination, time.time_ns() - listed * _TICK_NS)


def _same_way(first: Destination, second: Destination) -> bool:
    return (first.lot_id, first.doubt) == (second.lot_id, second.doubt)

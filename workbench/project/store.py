"""Files kept unchanged under the hash of their content."""

import hashlib
import io
import os
import re
import sys
import uuid
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, Self

from instruments.errors import FileProblem, unreadable
from instruments.readings import Content, content_hash
from workbench.files import sync_folder
from workbench.project.errors import ProjectProblem, Trouble, explaining

READINGS = "readings"
MODELS = "models"
INCOMING = "incoming"

_SYNCING_THREADS = 4
_CHUNK_BYTES = 2**18


class Store:
    """One folder of a project, with a subfolder for each first digit of a hash."""

    def __init__(self, project_folder: Path, name: str) -> None:
        self.project_folder = project_folder
        self.folder = project_folder / name

    def path(self, file_hash: str) -> Path:
        """Give the place of a file, whether or not it is there."""
        if not re.fullmatch("[0-9a-f]{64}", file_hash):
            raise ProjectProblem(Trouble.DAMAGED, self.project_folder)
        return self.folder.joinpath(file_hash[0], file_hash)


def is_intact(stored: Path) -> bool:
    """Tell whether a stored file is there and still has the hash that it is named after."""
    try:
        return content_hash(stored) == stored.name
    except FileProblem:
        return False


class Intake:
    """Files on their way into a store: `stage` each, `sync` them together, then `admit` them.

    A file gets its name only when it is whole on disk, and before the database mentions it.
    Whatever was not admitted is dropped at the end, or after a crash at the next opening.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self._drafts: dict[str, Path] = {}
        self._incoming = store.project_folder / INCOMING
        # Syncing overlaps the caller's work, and the file system serves many with one flush.
        self._pool = ThreadPoolExecutor(_SYNCING_THREADS)
        self._syncing: list[Future[None]] = []
        self._recent: set[str] = set()
        self._hashes: dict[tuple[str, int, int], str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        with explaining(self.store.project_folder):
            for draft in self._drafts.values():
                draft.unlink(missing_ok=True)

    def stage(self, content: Content) -> str:
        """Copy a file in, once however often it is named, and give its hash."""
        if isinstance(content, bytes):
            file_hash = self._draft(io.BytesIO(content))
        else:
            file_hash = self._draft_once(content)
        self._recent.add(file_hash)
        return file_hash

    def sync(self) -> set[str]:
        """Put on disk what was staged since the last call, and give its hashes."""
        with explaining(self.store.project_folder):
            for syncing in self._syncing:
                syncing.result()
        staged, self._recent, self._syncing = self._recent, set(), []
        return staged

    def admit(self, hashes: Iterable[str]) -> None:
        """Give staged files their place. A stored copy is replaced only if it is damaged."""
        folders: set[Path] = set()
        for file_hash in hashes:
            if draft := self._drafts.get(file_hash):
                target = self.store.path(file_hash)
                if (folder := target.parent) not in folders:
                    folder.mkdir(parents=True, exist_ok=True)
                    folders.add(folder)
                if target.exists() and is_intact(target):
                    draft.unlink()
                else:
                    draft.replace(target)
                del self._drafts[file_hash]
        if folders:
            folders |= {self.store.folder, self.store.project_folder}
            list(self._pool.map(sync_folder, folders))

    def _draft_once(self, path: Path) -> str:
        try:
            with path.open("rb", buffering=0) as source:
                status = os.fstat(source.fileno())
                version = (str(path), status.st_size, status.st_mtime_ns)
                if version not in self._hashes:
                    self._hashes[version] = self._draft(source)
        except OSError as error:
            raise unreadable(path.name, error) from error
        return self._hashes[version]

    def _draft(self, source: BinaryIO) -> str:
        draft, digest = self._incoming / uuid.uuid4().hex, hashlib.sha256()
        with explaining(self.store.project_folder):
            try:
                with draft.open("wb") as copy:
                    while chunk := source.read(_CHUNK_BYTES):
                        digest.update(chunk)
                        copy.write(chunk)
            except BaseException:
                draft.unlink(missing_ok=True)
                raise
            if (file_hash := digest.hexdigest()) in self._drafts:
                draft.unlink()
            else:
                self._drafts[file_hash] = draft
                self._syncing.append(self._pool.submit(_sync_file, draft))
        return file_hash


def _sync_file(path: Path) -> None:
    with path.open("r+b", buffering=0) as file:
        os.fsync(file.fileno())
        if sys.platform == "linux":
            # Or an import of gigabytes fills the memory with copies that nobody is about to read.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

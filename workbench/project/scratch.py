"""Hidden folders for backups and restores under way, which do not outlive a killed program long."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

BACKUP_NOTE = "backup-folder"
"""The file, among a project's incoming ones, that says where a backup is being written."""

_PATTERN = ".leafbench-*.part"
_LOCK = "in-use.lock"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a new folder in `parent`, having removed those that killed programs left there."""
    sweep(parent)
    # Short, since a whole project is unpacked in it and Windows' paths end at 260 characters.
    folder = parent / _PATTERN.replace("*", uuid.uuid4().hex[:8])
    folder.mkdir()
    try:
        with FileLock(folder / _LOCK):
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def abandoned(parent: Path) -> Iterator[Path]:
    """Yield the scratch folders that no running program holds."""
    for folder in parent.glob(_PATTERN):
        # A lock that is held is a Timeout, which is an OSError.
        with suppress(OSError):
            FileLock(folder / _LOCK, blocking=False).acquire().lock.release()
            yield folder


def sweep(parent: Path) -> None:
    for folder in abandoned(parent):
        shutil.rmtree(folder, ignore_errors=True)

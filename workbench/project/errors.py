"""What can go wrong with a project's storage, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from instruments.errors import Problem


class Trouble(StrEnum):
    """Why a project cannot be used. The window words these in the grader's language."""

    NO_PROJECT = "no_project"
    IN_USE = "in_use"
    TOO_NEW = "too_new"
    READ_ONLY = "read_only"
    DISK_FULL = "disk_full"
    DISK_FAILED = "disk_failed"
    DAMAGED = "damaged"
    FILE_LOST = "file_lost"


_ADVICE = {
    Trouble.NO_PROJECT: "is not a Leafbench project. Choose the folder that holds project.sqlite.",
    Trouble.IN_USE: "is in use by another Leafbench. Close it there first.",
    Trouble.TOO_NEW: "comes from a newer release of Leafbench. Install that release to open it.",
    Trouble.READ_ONLY: "is read-only or not open to you. Use a folder that you may write to.",
    Trouble.DISK_FULL: "could not be saved to: the disk is full. Free some space and try again.",
    Trouble.DISK_FAILED: "could not be read or written. Check that its disk is there and not full.",
    Trouble.DAMAGED: "has a damaged database. Restore the project from a backup.",
    Trouble.FILE_LOST: "is missing or damaged. Import it again, or restore a backup.",
}

_SQLITE_TROUBLES = {
    sqlite3.SQLITE_BUSY: Trouble.IN_USE,
    sqlite3.SQLITE_CANTOPEN: Trouble.DISK_FAILED,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_FULL: Trouble.DISK_FULL,
    sqlite3.SQLITE_IOERR: Trouble.DISK_FAILED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
}

_SYSTEM_TROUBLES: dict[int | None, Trouble] = {
    errno.EACCES: Trouble.READ_ONLY,
    errno.EDQUOT: Trouble.DISK_FULL,
    errno.ENOSPC: Trouble.DISK_FULL,
    errno.EPERM: Trouble.READ_ONLY,
    errno.EROFS: Trouble.READ_ONLY,
}


class ProjectProblem(Problem):
    """Trouble with `subject`: a project's folder, an archive, or a stored reading or model."""

    def __init__(self, trouble: Trouble, subject: Path | str) -> None:
        super().__init__(f"{subject} {_ADVICE[trouble]}")
        self.trouble = trouble
        self.subject = str(subject)


@contextmanager
def explaining(subject: Path) -> Iterator[None]:
    """Turn the failures of the disk and the database into problems; let our own faults pass."""
    try:
        yield
    except OSError as error:
        trouble = _SYSTEM_TROUBLES.get(error.errno, Trouble.DISK_FAILED)
        raise ProjectProblem(trouble, subject) from error
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code not in _SQLITE_TROUBLES:
            raise
        raise ProjectProblem(_SQLITE_TROUBLES[primary_code], subject) from error

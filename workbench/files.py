"""Writing files so that a crash leaves the old content or the new, never a part."""

import errno
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from instruments.errors import FileProblem


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path beside `target` to write to; it becomes `target` once it is on disk."""
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        try:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            _replace(draft, target)
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(target.name, f"could not be written: {error.strerror}") from error


def _replace(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        # Windows says only "Access is denied" of a table that is open in Excel.
        cause = "could not be written: it is open in another program, or protected"
        raise FileProblem(target.name, cause) from error


def try_writing(folder: Path) -> None:
    """Make and remove a file there, since on Windows `os.access` calls every folder writable."""
    # Not tempfile, which trusts `os.access` and would go on trying other names.
    probe = folder / f".{uuid.uuid4().hex}.part"
    probe.touch(exist_ok=False)
    with suppress(OSError):  # A virus scanner may be holding it.
        probe.unlink()


def is_writable(folder: Path) -> bool:
    try:
        try_writing(folder)
    except OSError as error:
        # A full disk is for the real write to report.
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)
    return True


def sync_folder(folder: Path) -> None:
    """Make the renames in `folder` survive a power cut. Windows cannot open a folder to do so."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

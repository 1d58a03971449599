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
            draft.replace(target)
            sync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(target.name, f"could not be written: {error.strerror}") from error


def is_writable(folder: Path) -> bool:
    """Try making a file there, since on Windows `os.access` calls every folder writable."""
    # Not tempfile, which trusts `os.access` and would go on trying other names.
    probe = folder / f".{uuid.uuid4().hex}.part"
    try:
        probe.touch(exist_ok=False)
    except OSError as error:
        # A full disk is for the real write to report.
        return error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS)
    with suppress(OSError):  # A virus scanner may be holding it.
        probe.unlink()
    return True


def sync_folder(folder: Path) -> None:
    """Make the renames in `folder` survive a power cut. Windows cannot open a folder to do so."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

"""A whole project as one ZIP archive, checked on the way out and on the way back."""

import json
import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from instruments.errors import FileProblem, Problem, unreadable
from instruments.readings import content_hash
from workbench.files import sync_folder
from workbench.progress import Progress, unwatched
from workbench.project.database import DATABASE_NAME
from workbench.project.errors import ProjectProblem, Trouble, explaining
from workbench.project.integrity import DAMAGED_DATABASE, Defect, stored_files
from workbench.project.project import Project, require_vacant
from workbench.project.reading_rows import forget_unused_readings, storable
from workbench.project.scratch import BACKUP_NOTE, abandoned, scratch_folder
from workbench.project.store import INCOMING, MODELS, READINGS

Purpose = Literal["backup", "export of settled samples"]

_VERSION = 1
_MANIFEST = "leafbench.json"
_CHECKED = "checked"
_MANIFEST_LIMIT_BYTES = 64 * 2**20
_STORED_FILE = re.compile(rf"({READINGS}|{MODELS})/[0-9a-f]/[0-9a-f]{{64}}")
# What zipfile and json raise on a file that is cut short, altered, encrypted or something else.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError)


def back_up(
    project: Project, archive: Path, progress: Progress = unwatched, purpose: Purpose = "backup"
) -> list[Defect]:
    """Write a project to an archive while work goes on, and list the files that it had lost.

    A lost file does not stop the rest being saved, but such a backup never replaces another,
    which may hold the last good copy.
    """
    if archive.resolve().is_relative_to(project.folder.resolve()):
        raise Problem("Choose a place outside the project's own folder.")
    defects = project.check(progress)
    if DAMAGED_DATABASE in defects:
        raise ProjectProblem(Trouble.DAMAGED, project.folder)
    if defects and archive.exists():
        raise Problem(f"{defects[0]} Keep {archive.name}, and back up under another name.")
    lost = {defect.path for defect in defects}

    with _scratch_beside(project, archive) as scratch:
        snapshot, draft = scratch / DATABASE_NAME, scratch / "archive"
        files = _take_snapshot(project, snapshot)
        manifest: dict[str, object] = {
            "purpose": purpose,
            "version": _VERSION,
            "lost": sorted(lost),
        }
        manifest |= {"name": storable(project.name), "database": content_hash(snapshot)}
        with ZipFile(draft, "w", strict_timestamps=False) as zipped:
            zipped.writestr(_MANIFEST, json.dumps(manifest))
            zipped.write(snapshot, DATABASE_NAME, ZIP_DEFLATED, compresslevel=1)
            snapshot.unlink()
            for done, path in enumerate(files, 1):
                if (name := path.relative_to(project.folder).as_posix()) not in lost:
                    zipped.write(path, name, ZIP_STORED)
                progress(done, len(files), "Backing up")
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(archive)
        sync_folder(archive.parent)
    return defects


def project_name(archive: Path) -> str:
    """Return the name of the project in a checked archive. Version 1 noted none."""
    with ZipFile(archive) as zipped:
        return str(json.loads(zipped.read(_MANIFEST)).get("name", archive.stem))


def restore(
    archive: Path, folder: Path, progress: Progress = unwatched, purpose: Purpose = "backup"
) -> list[Defect]:
    """Make a new project of an archive, and list the files that were lost before it was made.

    The folder becomes a project only when all of it has been checked.
    """
    with explaining(folder):
        _undo_killed_restore(folder)
        require_vacant(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder) as scratch:
            (draft := scratch / "unpacked").mkdir()
            lost = _unpack(archive, draft, progress, purpose)
            defects = _check_unpacked(archive, draft, progress)
            if unexpected := [defect for defect in defects if defect.path not in lost]:
                raise FileProblem(archive.name, f"is damaged. {unexpected[0]}")
            checked = draft.rename(scratch / _CHECKED)
            for entry in sorted(checked.iterdir(), key=lambda path: path.name == DATABASE_NAME):
                entry.replace(folder / entry.name)
            sync_folder(folder)
            sync_folder(folder.absolute().parent)
    return defects


def _undo_killed_restore(folder: Path) -> None:
    """The database moves last, so while it waits, the project's parts here came from a restore."""
    for scratch in abandoned(folder):
        if (scratch / _CHECKED / DATABASE_NAME).exists():
            for part in (READINGS, MODELS, INCOMING):
                shutil.rmtree(folder / part, ignore_errors=True)


@contextmanager
def _scratch_beside(project: Project, archive: Path) -> Iterator[Path]:
    """The project keeps a note of the place meanwhile, to clear it at its next opening."""
    note = project.folder / INCOMING / BACKUP_NOTE
    with suppress(OSError):
        note.write_bytes(os.fsencode(archive.absolute().parent))
    try:
        with scratch_folder(archive.parent) as scratch:
            yield scratch
    except OSError as error:
        raise FileProblem(archive.name, f"could not be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            note.unlink()


def _take_snapshot(project: Project, snapshot: Path) -> list[Path]:
    """Copy the database as it is at one moment, and list the files that it mentions.

    What was deleted stays behind: unused readings, and whatever lingers in free pages.
    """
    with explaining(snapshot.parent), closing(sqlite3.connect(snapshot)) as copy:
        with project.storage.database.reading() as db:
            db.backup(copy)
        with copy:
            forget_unused_readings(copy)
        copy.execute("VACUUM")
        return list(stored_files(copy, project.folder))


def _unpack(archive: Path, draft: Path, progress: Progress, purpose: Purpose) -> set[str]:
    """Unpack only the names that a project can hold, and give those known to be lost."""
    try:
        file = archive.open("rb")
    except OSError as error:
        raise unreadable(archive.name, error) from error
    try:
        with file, ZipFile(file) as zipped:
            with zipped.open(_MANIFEST) as text:
                manifest = json.loads(text.read(_MANIFEST_LIMIT_BYTES))
            if manifest["version"] > _VERSION:
                raise ProjectProblem(Trouble.TOO_NEW, archive)
            if manifest["purpose"] != purpose:
                raise FileProblem(archive.name, f"is no {purpose}, but another Leafbench archive")
            _extract(zipped, draft, progress)
            if content_hash(draft / DATABASE_NAME) != manifest["database"]:
                raise FileProblem(archive.name, f"is damaged. {DAMAGED_DATABASE}")
            return set(manifest["lost"]) - {DATABASE_NAME}
    except _UNREADABLE as error:
        raise FileProblem(archive.name, f"is damaged, or is no Leafbench {purpose}") from error


def _extract(zipped: ZipFile, draft: Path, progress: Progress) -> None:
    members = [zipped.getinfo(DATABASE_NAME)]
    members += [each for each in zipped.infolist() if _STORED_FILE.fullmatch(each.filename)]
    if sum(member.file_size for member in members) > shutil.disk_usage(draft).free:
        raise ProjectProblem(Trouble.DISK_FULL, draft.parent)
    for done, member in enumerate(members, 1):
        with Path(zipped.extract(member, draft)).open("r+b") as written:
            os.fsync(written.fileno())
        progress(done, len(members), "Unpacking")
    for folder in (*draft.glob("*/*/"), *draft.glob("*/"), draft):
        sync_folder(folder)


def _check_unpacked(archive: Path, draft: Path, progress: Progress) -> list[Defect]:
    try:
        with Project.open(draft) as project:
            return project.check(progress)
    except ProjectProblem as problem:
        raise ProjectProblem(problem.trouble, archive) from problem

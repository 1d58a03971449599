"""Finding what in a project is missing or damaged."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from workbench.progress import Progress
from workbench.project.database import DATABASE_NAME
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.reading_rows import ReadingLoader
from workbench.project.storage import Storage
from workbench.project.store import MODELS, READINGS, Store, is_intact


@dataclass(frozen=True)
class Defect:
    """A file that is missing or damaged: its path within the project, and its everyday name."""

    path: str
    name: str
    missing: bool = False

    def __str__(self) -> str:
        return f"{self.name} is {'missing' if self.missing else 'damaged'} ({self.path})."


DAMAGED_DATABASE = Defect(DATABASE_NAME, "The database")


def stored_files(db: Connection, folder: Path) -> dict[Path, str]:
    """Give the everyday name of every file that the database mentions."""
    readings, models = Store(folder, READINGS), Store(folder, MODELS)
    names: dict[Path, str] = {}
    for name, *hashes in db.execute("SELECT name, file, dark, white FROM readings"):
        names |= {readings.path(file): f"A file of the reading “{name}”" for file in hashes if file}
    for name, file in db.execute("SELECT name, hash FROM models"):
        names[models.path(file)] = f"The model “{name}”"
    return names


def find_defects(storage: Storage, progress: Progress) -> list[Defect]:
    """Check the database's structure, every spectrum's numbers and every file's hash."""
    try:
        with storage.loading() as loader:
            if not _database_is_sound(loader, progress):
                return [DAMAGED_DATABASE]
            return list(_file_defects(loader.db, storage.database.folder, progress))
    except ProjectProblem as problem:
        if problem.trouble is not Trouble.DAMAGED:
            raise
        return [DAMAGED_DATABASE]


def _database_is_sound(loader: ReadingLoader, progress: Progress) -> bool:
    db = loader.db
    if db.execute("PRAGMA integrity_check(1)").fetchall()[0][0] != "ok":
        return False
    if db.execute("PRAGMA foreign_key_check").fetchall():
        return False
    (total,) = db.execute("SELECT count(*) FROM readings WHERE axis IS NOT NULL").fetchone()
    for done, row in enumerate(db.execute("SELECT * FROM readings WHERE axis IS NOT NULL"), 1):
        loader.load(row)
        progress(done, total, "Checking spectra")
    return True


def _file_defects(db: Connection, folder: Path, progress: Progress) -> Iterator[Defect]:
    files = stored_files(db, folder)
    for done, (path, name) in enumerate(files.items(), 1):
        if not is_intact(path):
            yield Defect(path.relative_to(folder).as_posix(), name, missing=not path.exists())
        progress(done, len(files), "Checking files")

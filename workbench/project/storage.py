"""The database and the stored readings, changed together."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from workbench.project.database import Database
from workbench.project.reading_rows import ReadingLoader
from workbench.project.store import READINGS, Intake, Store


class Storage:
    """What every part of a project that keeps readings is built on."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.store = Store(database.folder, READINGS)

    def intake(self) -> Intake:
        """Begin to take in readings."""
        self.database.require_writer()
        return Intake(self.store)

    @contextmanager
    def writing(self, intake: Intake) -> Iterator[Connection]:
        """Run a transaction that commits once the staged files that it mentions are in place."""
        staged = intake.sync()
        with self.database.writing() as db:
            yield db
            query = "SELECT 1 FROM files WHERE hash = ?"
            intake.admit(file for file in staged if db.execute(query, (file,)).fetchone())

    @contextmanager
    def loading(self) -> Iterator[ReadingLoader]:
        """Load readings from one view of the database."""
        with self.database.reading() as db:
            yield ReadingLoader(db, self.store)

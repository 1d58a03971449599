"""One SQLite database, for any thread: writers take turns, and readers never wait."""

import os
import sqlite3
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryDirectory
from urllib.parse import quote

from instruments.errors import Problem
from workbench.files import is_writable
from workbench.project import schema
from workbench.project.errors import ProjectProblem, Trouble, explaining
from workbench.project.migrations import format_version, migrate

DATABASE_NAME = "project.sqlite"


def create_database(path: Path) -> None:
    """Write an empty database in format version 1. Opening it brings it up to date."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(
            # Large pages, since an infrared spectrum is some 32 kB.
            f"PRAGMA page_size = 16384; BEGIN; {schema.VERSION_1}"
            f" PRAGMA application_id = {schema.APPLICATION_ID};"
            " PRAGMA user_version = 1; COMMIT; PRAGMA journal_mode = WAL;"
        )


class Database:
    """The connections to a project's database. Whoever writes must hold the project's lock."""

    def __init__(self, folder: Path, *, read_only: bool) -> None:
        self.folder = folder
        self._path = folder / DATABASE_NAME
        self._scratch: TemporaryDirectory[str] | None = None
        self._idle_readers: deque[Connection] = deque()
        self._writer: Connection | None = None
        self._writers_turn = threading.Lock()
        self._closed = False
        try:
            version = self._checked_version()
            if not read_only:
                self._open_writer(version)
            elif version < format_version():
                self._read_from_migrated_copy(version)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Lend a connection that sees the project as it was at its first query."""
        self._require_open()
        with explaining(self.folder):
            try:
                db = self._idle_readers.pop()
            except IndexError:
                db = self._connect("mode=ro&immutable=1" if self._is_frozen() else "mode=ro")
            try:
                db.execute("BEGIN")
                yield db
            finally:
                db.rollback()
                self._idle_readers.append(db)
                if self._closed:
                    self._close_readers()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Run one transaction. When the block ends, all of it is on disk or none."""
        with self._writers_turn, explaining(self.folder):
            db = self.require_writer()
            try:
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.commit()
            finally:
                db.rollback()

    def rows(self, query: str, *parameters: object) -> list[Row]:
        """Run a query that stands alone."""
        with self.reading() as db:
            return db.execute(query, parameters).fetchall()

    def change(self, statement: str, *parameters: object) -> None:
        """Run a statement that stands alone."""
        with self.writing() as db:
            db.execute(statement, parameters)

    def require_writer(self) -> Connection:
        """Refuse unless the project is open for writing."""
        self._require_open()
        if self._writer is None:
            raise Problem(f"{self.folder} was opened for reading only.")
        return self._writer

    def close(self) -> None:
        """Wait for the write under way. The writer goes last, as it folds in the journal."""
        with self._writers_turn:
            self._closed = True
            self._close_readers()
            if self._writer:
                self._writer.close()
            if self._scratch:
                self._scratch.cleanup()

    def _close_readers(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()

    def _require_open(self) -> None:
        if self._closed:
            raise Problem(f"{self.folder} has been closed.")

    def _is_frozen(self) -> bool:
        """Tell a read-only folder with no writer, where SQLite cannot start its journal."""
        journal = self.folder / f"{DATABASE_NAME}-wal"
        return not journal.exists() and not is_writable(self.folder)

    def _connect(self, options: str) -> Connection:
        # Not Path.as_uri: it makes a host of a Windows share, and SQLite refuses hosts.
        path = quote(os.fsencode(self._path), safe="")
        db = sqlite3.connect(
            f"file:{path}?{options}", uri=True, isolation_level=None, check_same_thread=False
        )
        db.row_factory = Row
        return db

    def _checked_version(self) -> int:
        with self.reading() as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if application != schema.APPLICATION_ID or version < 1:
                raise ProjectProblem(Trouble.DAMAGED, self.folder)
            if version > format_version():
                raise ProjectProblem(Trouble.TOO_NEW, self.folder)
            db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        return version

    def _open_writer(self, version: int) -> None:
        with explaining(self.folder):
            self._writer = self._connect("mode=rw")
            self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            )
            migrate(self._writer, version)
            self._writer.executescript("PRAGMA foreign_keys = ON; PRAGMA recursive_triggers = ON;")

    def _read_from_migrated_copy(self, version: int) -> None:
        """A reader leaves an older project as it is, since an older release may still use it."""
        with explaining(self.folder):
            self._scratch = TemporaryDirectory(prefix="leafbench-", ignore_cleanup_errors=True)
            path = Path(self._scratch.name) / DATABASE_NAME
            with self.reading() as db, closing(sqlite3.connect(path, isolation_level=None)) as copy:
                db.backup(copy)
                migrate(copy, version)
        self._close_readers()
        self._path = path

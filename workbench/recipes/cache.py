"""Photo features kept from run to run, under the photo's content and the settings used."""

import logging
import marshal
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from instruments.readings import content_hash
from workbench import __version__
from workbench.home import user_folder

Entry = dict[str, bytes]
CacheLookup = Callable[[str, Callable[[], Entry]], Entry]
"""Gives the entry kept under a key, or else computes it."""

_MOST_ENTRIES = 60_000
_ENTRIES_A_WRITE = 64

_log = logging.getLogger(__name__)


def uncached(key: str, compute: Callable[[], Entry]) -> Entry:
    return compute()


@contextmanager
def feature_cache() -> Iterator[CacheLookup]:
    """Open the cache, for any thread. One that cannot be used costs time and nothing else."""
    folder = user_folder("cache")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(
            folder / "features.sqlite", isolation_level=None, check_same_thread=False
        )
    except (OSError, sqlite3.Error) as error:
        _log.info("The feature cache cannot be opened: %s", error)
        yield uncached
        return
    with closing(database):
        entries = _Cache(database)
        try:
            yield entries.lookup
        finally:
            entries.write()


class _Cache:
    """New photos seldom touch the database, where the measuring threads would have to queue."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._unwritten: dict[str, bytes] = {}
        self._value("PRAGMA journal_mode = WAL")
        self._value("PRAGMA synchronous = NORMAL")
        self._value("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, value BLOB)")
        self._value(
            "DELETE FROM features WHERE rowid <= (SELECT max(rowid) FROM features) - ?",
            _MOST_ENTRIES,
        )
        self._keys = set((self._value("SELECT group_concat(key) FROM features") or "").split(","))

    def lookup(self, key: str, compute: Callable[[], Entry]) -> Entry:
        key = content_hash(f"{_code_stamp()} {key}".encode())
        if key in self._keys:
            with self._lock, suppress(EOFError, TypeError, ValueError):
                unwritten = self._unwritten.get(key)
                return marshal.loads(
                    unwritten or self._value("SELECT value FROM features WHERE key = ?", key)
                )
        entry = compute()
        self._unwritten[key] = marshal.dumps(entry)
        self._keys.add(key)
        if len(self._unwritten) >= _ENTRIES_A_WRITE:
            self.write()
        return entry

    def write(self) -> None:
        with self._lock:
            # Taken one by one, since other threads go on adding.
            entries = [self._unwritten.popitem() for _ in range(len(self._unwritten))]
            if entries:
                rows = ", ".join(["(?, ?)"] * len(entries))
                self._value(f"REPLACE INTO features VALUES {rows}", *chain(*entries))

    def _value(self, statement: str, *values: object) -> Any:
        """Run a statement, and give the first value of its answer, if it has one."""
        try:
            row = self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            _log.info("The feature cache failed: %s", error)
            return None
        return row and row[0]


@cache
def _code_stamp() -> str:
    """Tell one state of the code that measures from another, also between two releases."""
    root = Path(__file__).parents[2]
    patterns = (
        "instruments/files/photo*.py",
        "instruments/camera/correction.py",
        "workbench/features/**/*.py",
        "workbench/recipes/feature_sets.py",
        "workbench/recipes/framing.py",
        "workbench/recipes/photo_features.py",
    )
    sources = [file for pattern in patterns for file in sorted(root.glob(pattern))]
    return content_hash(b"".join([__version__.encode(), *map(Path.read_bytes, sources)]))

"""Photo features kept from run to run, under the photo's content and the settings used."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from instruments.readings import content_hash
from workbench import __version__
from workbench.home import user_folder

Recall = Callable[[str, Callable[[], Any]], Any]
"""Gives the JSON value kept under a key, or else computes it."""

_MOST_ENTRIES = 60_000

_log = logging.getLogger(__name__)


def uncached(key: str, compute: Callable[[], Any]) -> Any:
    return compute()


@contextmanager
def feature_cache() -> Iterator[Recall]:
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
    lock = threading.Lock()

    def execute(statement: str, *values: object) -> Any:
        try:
            with lock:
                return database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            _log.info("The feature cache failed: %s", error)
            return None

    def recall(key: str, compute: Callable[[], Any]) -> Any:
        key = content_hash(f"{_code_stamp()} {key}".encode())
        if kept := execute("SELECT value FROM features WHERE key = ?", key):
            return from_json(kept[0])
        value = compute()
        execute("INSERT OR IGNORE INTO features VALUES (?, ?)", key, to_json(value))
        return value

    with closing(database):
        execute("PRAGMA journal_mode = WAL")
        execute("PRAGMA synchronous = NORMAL")
        execute("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, value BLOB)")
        execute(
            "DELETE FROM features WHERE rowid <= (SELECT max(rowid) FROM features) - ?",
            _MOST_ENTRIES,
        )
        yield recall


@cache
def _code_stamp() -> str:
    """Tell one state of the code that measures from another, also between two releases."""
    root = Path(__file__).parents[2]
    patterns = (
        "instruments/camera/photos.py",
        "instruments/camera/correction.py",
        "workbench/features/**/*.py",
        "workbench/recipes/feature_sets.py",
        "workbench/recipes/measuring.py",
    )
    sources = [file for pattern in patterns for file in sorted(root.glob(pattern))]
    return content_hash(b"".join([__version__.encode(), *map(Path.read_bytes, sources)]))

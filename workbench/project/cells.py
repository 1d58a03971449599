"""How values go into the database's cells and come out of them."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from instruments.errors import Problem

Json = Mapping[str, Any]


def to_json(value: object) -> str:
    """Write JSON, with NumPy's numbers and arrays as plain ones."""
    return json.dumps(value, default=lambda numbers: numbers.tolist(), separators=(",", ":"))


def timestamp(at: datetime | None = None) -> str:
    """Write a time, by default the present. One without a zone is local."""
    return (at or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def required(text: str, what: str) -> str:
    """Trim what a person typed, and refuse it if nothing is left."""
    if not text.strip():
        raise Problem(f"Enter {what}.")
    return text.strip()


def insert(db: Connection, table: str, **cells: object) -> int:
    """Add a row, and give its row id."""
    marks = ", ".join("?" * len(cells))
    statement = f"INSERT INTO {table} ({', '.join(cells)}) VALUES ({marks})"
    return db.execute(statement, tuple(cells.values())).lastrowid or 0


def update(db: Connection, table: str, row_id: int, cells: Json) -> None:
    """Set some cells of a row."""
    assignments = ", ".join(f"{column} = ?" for column in cells)
    db.execute(f"UPDATE {table} SET {assignments} WHERE rowid = ?", (*cells.values(), row_id))


def select_at_once(
    db: Connection, columns: Sequence[str], source: str, parameters: Sequence[object]
) -> list[Json]:
    """Run `SELECT columns FROM source` in a single step.

    sqlite3 gives up the interpreter lock for every row, and beside a busy thread each row then
    waits milliseconds to get it back: a long table would freeze the window.
    """
    listed = ", ".join(columns)
    query = f"SELECT json_group_array(json_array({listed})) FROM (SELECT {listed} FROM {source})"
    (table,) = db.execute(query, parameters).fetchone()
    return [dict(zip(columns, row, strict=True)) for row in json.loads(table)]

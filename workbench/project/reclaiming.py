"""Freeing the disk of readings that nothing can bring back."""

import json
from datetime import date, timedelta
from sqlite3 import Connection
from typing import Any

from workbench.project.cells import to_json
from workbench.project.reading_rows import forget_unused_readings
from workbench.project.storage import Storage
from workbench.project.undo import Action

REMOVAL_UNDOABLE_FOR = timedelta(days=30)

_REMOVALS_SEEN = "removals_seen"
# All readings below this id are known to be in use, so that opening need not look at them.
_IN_USE_BELOW = "readings_in_use_below"
_LOWER_ON_RELEASE = f"""
CREATE TEMP TRIGGER IF NOT EXISTS reading_released AFTER DELETE ON sample_readings BEGIN
    UPDATE project_values SET value = old.reading_id
    WHERE key = '{_IN_USE_BELOW}' AND old.reading_id < CAST(value AS INTEGER);
END
"""


def reclaim_space(storage: Storage, today: date) -> None:
    """Delete the removed samples that are past undoing, then the readings that nothing has.

    For the moment of opening, when no sample in memory can still point to a stored file.
    """
    storage.database.change(_LOWER_ON_RELEASE)
    with storage.database.writing() as db:
        _delete_removed_samples(db, _undoable_removals(db, today))
        freed = forget_unused_readings(db, first_id=_stored(db, _IN_USE_BELOW, 0))
        (next_id,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM readings").fetchone()
        _store(db, _IN_USE_BELOW, next_id)
    for file in freed:
        storage.store.path(file).unlink(missing_ok=True)


def _undoable_removals(db: Connection, today: date) -> list[int]:
    """List the recent steps that removed samples. A step is dated when it is first seen here."""
    known = dict(_stored(db, _REMOVALS_SEEN, []))
    steps = db.execute("SELECT id FROM undo_steps WHERE action = ?", (Action.REMOVE,))
    seen = {step: known.get(step, today.isoformat()) for (step,) in steps}
    if seen != known:
        _store(db, _REMOVALS_SEEN, list(seen.items()))
    oldest = today - REMOVAL_UNDOABLE_FOR
    return [step for step, day in seen.items() if date.fromisoformat(day) >= oldest]


def _delete_removed_samples(db: Connection, undoable: list[int]) -> None:
    doomed = (
        "SELECT key FROM samples WHERE dataset_id IS NOT NULL AND removed AND key NOT IN"
        " (SELECT sample_key FROM undo_values WHERE step_id IN (SELECT value FROM json_each(?)))"
    )
    steps = (to_json(undoable),)
    # A key is given out again, so no step of undo may go on naming it.
    if db.execute(f"DELETE FROM undo_values WHERE sample_key IN ({doomed})", steps).rowcount:
        db.execute("DELETE FROM undo_steps WHERE id NOT IN (SELECT step_id FROM undo_values)")
    db.execute(f"DELETE FROM samples WHERE key IN ({doomed})", steps)


def _stored(db: Connection, key: str, default: Any) -> Any:
    row = db.execute("SELECT value FROM project_values WHERE key = ?", (key,)).fetchone()
    return json.loads(row[0]) if row else default


def _store(db: Connection, key: str, value: object) -> None:
    db.execute("REPLACE INTO project_values VALUES (?, ?)", (key, to_json(value)))

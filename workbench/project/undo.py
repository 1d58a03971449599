"""A dataset's undo stack, kept in the database so that it outlives the program."""

import json
from enum import StrEnum
from sqlite3 import Connection, Row

from workbench.project.cells import Json, insert, to_json, update


class Action(StrEnum):
    """A change to a dataset that can be undone."""

    ADD = "add"
    ATTACH = "attach"
    RELABEL = "relabel"
    EDIT = "edit"
    EXCLUDE = "exclude"
    INCLUDE = "include"
    REMOVE = "remove"


class Step:
    """One action of the user's. It joins the stack with its first real change."""

    def __init__(self, dataset_id: int, action: Action) -> None:
        self._dataset_id = dataset_id
        self._action = action
        self._id = 0

    def change(self, db: Connection, sample: Row, cells: Json) -> None:
        """Set some cells of a sample's row, and remember what they were."""
        if earlier := {name: sample[name] for name in cells if sample[name] != cells[name]}:
            self.remember(db, sample["key"], earlier)
            update(db, "samples", sample["key"], cells)

    def remember(self, db: Connection, sample_key: int, earlier: Json) -> None:
        """Note the cells that undoing this step will put back."""
        # If the user did something else during a long import, the rest of it is a new step.
        top = last_step(db, self._dataset_id)
        if top is None or top["id"] != self._id:
            self._id = insert(db, "undo_steps", dataset_id=self._dataset_id, action=self._action)
        db.execute(
            "INSERT OR IGNORE INTO undo_values VALUES (?, ?, ?)",
            (self._id, sample_key, to_json(earlier)),
        )


def last_step(db: Connection, dataset_id: int) -> Row | None:
    """Give the top of a dataset's stack."""
    query = "SELECT * FROM undo_steps WHERE dataset_id = ? ORDER BY id DESC LIMIT 1"
    return db.execute(query, (dataset_id,)).fetchone()


def undo_last_step(db: Connection, dataset_id: int) -> Action | None:
    """Take back the top of a dataset's stack, and say what it was."""
    if (step := last_step(db, dataset_id)) is None:
        return None
    query = "SELECT sample_key, earlier FROM undo_values WHERE step_id = ?"
    for key, earlier in db.execute(query, (step["id"],)).fetchall():
        update(db, "samples", key, json.loads(earlier))
        db.execute(
            "DELETE FROM sample_readings WHERE sample_key = :key"
            " AND position >= (SELECT spectra + photos FROM samples WHERE key = :key)",
            {"key": key},
        )
    db.execute("DELETE FROM undo_steps WHERE id = ?", (step["id"],))
    return Action(step["action"])

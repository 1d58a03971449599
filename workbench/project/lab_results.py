"""What a laboratory found, later, in samples that have their verdicts.

The log of acts is their only store. So each has its author and time, an earlier result stays on
record, and they reach the office with their lot.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from workbench.project.acts import Act, Signature, log_act
from workbench.project.database import Database
from workbench.project.entries import Search, entry_row
from workbench.samples import Property, changed_properties, find_property

Changes = Mapping[str, Property | None]
"""A sample's results by name. None withdraws one."""


class Named(NamedTuple):
    """A sample that counts, by the names that a laboratory may know it by."""

    sample_id: str
    bale: str
    name: str
    lot_name: str


class LabResults:
    """A result changes no verdict, so a closed lot's samples take them too."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def enter(self, results: Mapping[str, Changes], by: Signature, reason: str = "") -> int:
        """Save results by sample id, all or none. Return the number of samples that changed."""
        with self._database.writing() as db:
            return sum(_enter(db, key, each, by, reason) for key, each in results.items())

    def found_by(self, search: Search) -> dict[str, dict[str, Property]]:
        """Return the results in force by sample id, in the order in which those were graded."""
        condition, parameters = search.condition()
        with self._database.reading() as db:
            return _in_force(db, condition, *parameters)

    def samples(self, search: Search) -> list[Named]:
        """List the samples found that are neither void nor refused, newest first."""
        condition, parameters = search.condition()
        query = f"SELECT sample_id, bale, sample_name, lot_name FROM entries WHERE {condition}"
        rows = self._database.rows(f"{query} AND counts ORDER BY id DESC", *parameters)
        return [Named(*row) for row in rows]


def _enter(db: Connection, sample_id: str, changes: Changes, by: Signature, reason: str) -> bool:
    row, old = entry_row(db, sample_id), _in_force(db, "sample_id = ?", sample_id)[sample_id]
    pairs = {name: (find_property(old, name), new) for name, new in changes.items()}
    pairs = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
    if pairs:
        # A revision made in the office would hide the bench's next one from a merge.
        (merged,) = db.execute("SELECT bench FROM lots WHERE id = ?", [row["lot_id"]]).fetchone()
        lot_id = None if merged else row["lot_id"]
        log_act(
            *(db, Act.ENTER_LAB_RESULT, by, reason, lot_id, row["id"]),
            before={name: str(was or "") for name, (was, _) in pairs.items()},
            after={name: str(new or "") for name, (_, new) in pairs.items()},
            results={name: new and (new.value, new.unit) for name, (_, new) in pairs.items()},
        )
    return bool(pairs)


def _in_force(
    db: Connection, condition: str, *parameters: object
) -> defaultdict[str, dict[str, Property]]:
    rows = db.execute(
        f"SELECT sample_id, details FROM (SELECT id, sample_id FROM entries WHERE {condition}) e"
        " JOIN acts a ON a.verdict_id = e.id WHERE act = ? ORDER BY e.id, a.at, a.id",
        (*parameters, Act.ENTER_LAB_RESULT),
    )
    found: defaultdict[str, dict[str, Property]] = defaultdict(dict)
    for sample_id, details in rows:
        results = json.loads(details)["results"].items()
        changes = {name: pair and Property(*pair) for name, pair in results}
        found[sample_id] = changed_properties(found[sample_id], changes)
    return found

"""A verdict, its scheme and its factors to rows and back."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from sqlite3 import Connection, Row
from typing import Any

from pydantic import TypeAdapter

from instruments.errors import Problem
from workbench.grading.assessment import Assessment
from workbench.grading.factors import Factor, Source
from workbench.grading.scheme_kinds import read_scheme
from workbench.grading.schemes import Scheme
from workbench.project.cells import Json, insert, to_json
from workbench.project.reading_rows import storable
from workbench.verdicts import Cause, Verdict

_VERDICT = TypeAdapter(Verdict)


def verdict_cells(verdict: Verdict) -> dict[str, str]:
    """Split a verdict into the cells that are searched and the rest."""
    answer = _fields(verdict)
    return {"status": answer.pop("status"), "grade": answer.pop("grade"), "answer": to_json(answer)}


def read_verdict(row: Json | Row) -> Verdict:
    searched = {"status": row["status"], "grade": row["grade"]}
    return _VERDICT.validate_python(json.loads(row["answer"]) | searched)


def write_scheme(db: Connection, scheme: Scheme) -> int:
    """Return the id of a scheme's row, adding the row unless the very same is there."""
    definition = scheme.model_dump_json()
    known = db.execute("SELECT id FROM schemes WHERE definition = ?", (definition,)).fetchone()
    return known["id"] if known else insert(db, "schemes", definition=definition)


def write_factors(db: Connection, verdict_id: int, factors: Iterable[Factor]) -> None:
    for position, factor in enumerate(factors):
        insert(
            db,
            "factors",
            verdict_id=verdict_id,
            position=position,
            name=storable(factor.name),
            source=factor.source,
            value=storable(factor.value) if isinstance(factor.value, str) else float(factor.value),
            unit=storable(factor.unit),
            model_id=_model_id(db, factor.model) if factor.model else None,
            prediction=factor.prediction and to_json(_fields(factor.prediction)),
            low=factor.low,
            high=factor.high,
            doubt=factor.doubt,
        )


def load_assessment(db: Connection, row: Row) -> Assessment:
    """Make an assessment of a row of the verdicts table."""
    query = "SELECT definition FROM schemes WHERE id = ?"
    (definition,) = db.execute(query, (row["scheme_id"],)).fetchone()
    factors = db.execute(
        "SELECT factors.*, hash FROM factors LEFT JOIN models ON id = model_id"
        " WHERE verdict_id = ? ORDER BY position",
        (row["id"],),
    )
    return Assessment(read_scheme(definition), tuple(map(_factor, factors)), read_verdict(row))


def _fields(verdict: Verdict) -> dict[str, Any]:
    return asdict(replace(verdict, probabilities=dict(verdict.probabilities)))


def _model_id(db: Connection, file_hash: str) -> int:
    if row := db.execute("SELECT id FROM models WHERE hash = ?", (file_hash,)).fetchone():
        return row["id"]
    raise Problem("That model is not in the project.")


def _factor(row: Row) -> Factor:
    prediction = row["prediction"] and _VERDICT.validate_python(json.loads(row["prediction"]))
    source, model = Source(row["source"]), row["hash"] or ""
    certainty = row["low"], row["high"], row["doubt"] and Cause(row["doubt"])
    return Factor(row["name"], source, row["value"], row["unit"], model, prediction, *certainty)

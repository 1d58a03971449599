"""The steps from format version 1 to the one that this release writes."""

import json
import math
from sqlite3 import Connection

from workbench.project.cells import to_json
from workbench.project.schema import append_only

# Version 2: samples have typed properties, and a verdict has a scheme and factors in place of one
# model. SQLite cannot change a column's constraints, so the verdicts are copied to a new table.
_TO_VERSION_2 = f"""
ALTER TABLE samples ADD COLUMN properties TEXT NOT NULL DEFAULT '{{}}';
DROP TRIGGER samples_never_update;
UPDATE samples SET properties = moisture_property(notes), notes = other_notes(notes)
WHERE notes LIKE '%"moisture"%';
{append_only("samples", "EXISTS (SELECT 1 FROM verdicts WHERE sample_key = old.key)")}
UPDATE undo_values SET earlier = json_set(
    earlier,
    '$.properties', moisture_property(json_extract(earlier, '$.notes')),
    '$.notes', other_notes(json_extract(earlier, '$.notes'))
) WHERE json_extract(earlier, '$.notes') IS NOT NULL;

CREATE TEMP TABLE old_verdicts AS
SELECT v.*, json_object('kind', 'classifier', 'model', m.hash) AS definition
FROM verdicts v LEFT JOIN models m ON m.id = v.model_id;
DROP VIEW entries;
DROP TABLE verdicts;

CREATE TABLE schemes (id INTEGER PRIMARY KEY, definition TEXT NOT NULL UNIQUE);
-- `format` is the version under which the verdict was made.
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    sample_id TEXT NOT NULL UNIQUE,
    sample_key INTEGER NOT NULL UNIQUE REFERENCES samples,
    lot_id INTEGER NOT NULL REFERENCES lots,
    scheme_id INTEGER NOT NULL REFERENCES schemes,
    calibration_id TEXT NOT NULL,
    operator TEXT NOT NULL COLLATE NOCASE,
    at TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    status TEXT NOT NULL,
    grade TEXT NOT NULL,
    answer TEXT NOT NULL,
    format INTEGER NOT NULL
);
CREATE INDEX verdicts_by_lot ON verdicts (lot_id);
CREATE INDEX verdicts_by_operator ON verdicts (operator);
CREATE INDEX verdicts_by_time ON verdicts (at);
-- `value` has no declared type, so that a number stays a number and the grade "1" stays text.
CREATE TABLE factors (
    verdict_id INTEGER NOT NULL REFERENCES verdicts,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    value NOT NULL,
    unit TEXT NOT NULL,
    model_id INTEGER REFERENCES models,
    prediction TEXT,
    PRIMARY KEY (verdict_id, position)
) WITHOUT ROWID;
CREATE INDEX factors_by_model ON factors (model_id) WHERE model_id IS NOT NULL;

INSERT INTO schemes (definition) SELECT DISTINCT definition FROM old_verdicts;
INSERT INTO verdicts
SELECT v.id, sample_id, sample_key, lot_id, s.id, calibration_id, operator, at, simulated,
    status, grade, answer, 1
FROM old_verdicts v JOIN schemes s USING (definition);
INSERT INTO factors
SELECT id, 0, 'class', 'predicted', grade, '', model_id, whole_answer(status, grade, answer)
FROM old_verdicts;
INSERT INTO factors
SELECT v.id, 1, p.key, 'entered', json_extract(p.value, '$[0]'), json_extract(p.value, '$[1]'),
    NULL, NULL
FROM verdicts v JOIN samples s ON s.key = v.sample_key, json_each(s.properties) p;
DROP TABLE old_verdicts;
{append_only("schemes")}{append_only("verdicts")}{append_only("factors")}

CREATE VIEW entries AS
SELECT v.*, s.name AS sample_name, l.name AS lot_name, l.product,
    (
        SELECT json_group_array(json_array(position, m.id, m.name))
        FROM factors f JOIN models m ON m.id = f.model_id WHERE f.verdict_id = v.id
    ) || '' AS models,
    d.grade AS decided_grade, d.reason, d.operator AS decided_by, d.at AS decided_at,
    coalesce(d.grade, CASE v.status WHEN 'graded' THEN v.grade ELSE '' END) AS final_grade
FROM verdicts v
LEFT JOIN samples s ON s.key = v.sample_key
LEFT JOIN lots l ON l.id = v.lot_id
LEFT JOIN decisions d ON d.id = (SELECT max(id) FROM decisions WHERE verdict_id = v.id)
"""

# One SQL script for each later format: the first turns version 1 into 2, and so on.
MIGRATIONS: tuple[str, ...] = (_TO_VERSION_2,)


def format_version() -> int:
    """Return the version that this release writes."""
    return 1 + len(MIGRATIONS)


def migrate(db: Connection, version: int) -> None:
    """Bring a database up from `version`, each step whole or not at all.

    Foreign keys must not be enforced yet, since a step may replace a table.
    """
    db.create_function("moisture_property", 1, _moisture_property)
    db.create_function("other_notes", 1, _other_notes)
    db.create_function("whole_answer", 3, _whole_answer)
    for reached, script in enumerate(MIGRATIONS[version - 1 :], version + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")


def _moisture_property(notes: str) -> str:
    """Version 1 kept moisture as a note: a typed percentage, or a table's cell as it stood."""
    if not (text := json.loads(notes).get("moisture", "")):
        return "{}"
    try:
        percent = float(text.strip().rstrip("%\N{FULLWIDTH PERCENT SIGN}").replace(",", "."))
    except ValueError:
        percent = math.nan
    return to_json({"moisture": [percent, "%"] if math.isfinite(percent) else [text, ""]})


def _other_notes(notes: str) -> str:
    return to_json({name: text for name, text in json.loads(notes).items() if name != "moisture"})


def _whole_answer(status: str, grade: str, answer: str) -> str:
    return to_json({"status": status, "grade": grade, **json.loads(answer)})

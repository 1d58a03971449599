"""The steps from format version 1 to the one that this release writes."""

import json
import math
import uuid
from sqlite3 import Connection

from workbench.project.bench_schema import BENCH_TABLES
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
CREATE TABLE scheme_versions (
    id INTEGER PRIMARY KEY,
    product TEXT NOT NULL,
    number INTEGER NOT NULL,
    scheme_id INTEGER NOT NULL REFERENCES schemes,
    added_at TEXT NOT NULL,
    added_by TEXT NOT NULL,
    in_force INTEGER NOT NULL DEFAULT 0,
    UNIQUE (product, number)
);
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
    low REAL,
    high REAL,
    doubt TEXT,
    PRIMARY KEY (verdict_id, position)
) WITHOUT ROWID;
CREATE INDEX factors_by_model ON factors (model_id) WHERE model_id IS NOT NULL;

INSERT INTO schemes (definition) SELECT DISTINCT definition FROM old_verdicts;
INSERT INTO verdicts
SELECT v.id, sample_id, sample_key, lot_id, s.id, calibration_id, operator, at, simulated,
    status, grade, answer, 1
FROM old_verdicts v JOIN schemes s USING (definition);
INSERT INTO factors
SELECT id, 0, 'class', 'predicted', grade, '', model_id, whole_answer(status, grade, answer),
    NULL, NULL, NULL
FROM old_verdicts;
INSERT INTO factors
SELECT v.id, 1, p.key, 'entered', json_extract(p.value, '$[0]'), json_extract(p.value, '$[1]'),
    NULL, NULL, NULL, NULL, NULL
FROM verdicts v JOIN samples s ON s.key = v.sample_key, json_each(s.properties) p;
DROP TABLE old_verdicts;
{append_only("schemes")}{append_only("verdicts")}{append_only("factors")}
"""

# Version 2 also has a record that can be corrected: `lots` and `placements` hold how things stand,
# and `acts` how they came to. A verdict's own `lot_id` is the lot that it was graded into.
_TO_VERSION_2 += f"""
ALTER TABLE operators ADD COLUMN role TEXT NOT NULL DEFAULT 'grader';
ALTER TABLE operators ADD COLUMN pin_hash TEXT NOT NULL DEFAULT '';
CREATE TABLE products (name TEXT PRIMARY KEY, terms TEXT NOT NULL);

ALTER TABLE lots ADD COLUMN uid TEXT NOT NULL DEFAULT '';
ALTER TABLE lots ADD COLUMN details TEXT NOT NULL DEFAULT '{{}}';
ALTER TABLE lots ADD COLUMN void_reason TEXT NOT NULL DEFAULT '';
ALTER TABLE lots ADD COLUMN result TEXT;
ALTER TABLE lots ADD COLUMN closings INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lots ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lots ADD COLUMN bench TEXT NOT NULL DEFAULT '';
UPDATE lots SET uid = lot_uid(name, product, opened_at), closings = closed_at IS NOT NULL;
CREATE UNIQUE INDEX lots_by_uid ON lots (uid);
CREATE INDEX lots_by_opening ON lots (opened_at);

CREATE TABLE placements (
    verdict_id INTEGER PRIMARY KEY REFERENCES verdicts,
    lot_id INTEGER NOT NULL REFERENCES lots,
    bale TEXT NOT NULL DEFAULT '' COLLATE NOCASE,
    weight_g INTEGER,
    note TEXT NOT NULL DEFAULT '',
    void_reason TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL DEFAULT 0
);
INSERT INTO placements (verdict_id, lot_id) SELECT id, lot_id FROM verdicts;
CREATE INDEX placements_by_lot ON placements (lot_id);
CREATE INDEX placements_by_bale ON placements (bale);

CREATE TABLE acts (
    id INTEGER PRIMARY KEY,
    uid TEXT NOT NULL UNIQUE,
    act TEXT NOT NULL,
    at TEXT NOT NULL,
    operator TEXT NOT NULL,
    authorised_by TEXT NOT NULL,
    reason TEXT NOT NULL,
    lot_id INTEGER REFERENCES lots,
    verdict_id INTEGER REFERENCES verdicts,
    details TEXT NOT NULL
);
CREATE INDEX acts_by_kind ON acts (act);
CREATE INDEX acts_by_lot ON acts (lot_id);
CREATE INDEX acts_by_verdict ON acts (verdict_id);
{append_only("acts")}
-- A reading that nothing uses may go. Foreign keys hold the others.
CREATE INDEX readings_by_file ON readings (file) WHERE file IS NOT NULL;
CREATE INDEX readings_by_dark ON readings (dark) WHERE dark IS NOT NULL;
CREATE INDEX readings_by_white ON readings (white) WHERE white IS NOT NULL;
CREATE INDEX samples_removed ON samples (removed) WHERE removed;
DROP TRIGGER readings_never_delete;
{append_only("readings", "EXISTS (SELECT 1 FROM sample_readings WHERE reading_id = old.id)")}

-- A decision with no grade rejects the sample. One that `counts` is neither void nor a refused
-- reading that nobody has decided on.
CREATE VIEW entries AS
SELECT v.id, v.sample_id, v.sample_key, v.scheme_id, v.calibration_id, v.operator, v.at,
    v.simulated, v.status, v.grade, v.answer, v.format, v.lot_id AS first_lot_id,
    p.lot_id, p.bale, p.weight_g, p.note,
    coalesce(nullif(p.void_reason, ''), l.void_reason) AS void_reason,
    s.name AS sample_name, l.name AS lot_name, l.product,
    (
        SELECT json_group_array(json_array(position, m.id, m.name))
        FROM factors f JOIN models m ON m.id = f.model_id WHERE f.verdict_id = v.id
    ) || '' AS models,
    d.grade AS decided_grade, d.reason, d.operator AS decided_by, d.at AS decided_at,
    p.void_reason || l.void_reason = '' AND (v.status != 'refused' OR d.id IS NOT NULL) AS counts,
    CASE WHEN p.void_reason || l.void_reason != '' THEN ''
        ELSE coalesce(d.grade, CASE v.status WHEN 'graded' THEN v.grade ELSE '' END)
    END AS final_grade
FROM verdicts v
JOIN placements p ON p.verdict_id = v.id
LEFT JOIN samples s ON s.key = v.sample_key
LEFT JOIN lots l ON l.id = p.lot_id
LEFT JOIN decisions d ON d.id = (SELECT max(id) FROM decisions WHERE verdict_id = v.id)
"""

_PAINTINGS = """
-- One byte for each pixel of the sample's first photo, row by row, deflated.
CREATE TABLE paintings (
    sample_key INTEGER PRIMARY KEY REFERENCES samples ON DELETE CASCADE,
    height INTEGER NOT NULL,
    labels BLOB NOT NULL
);
"""

# One SQL script for each later format: the first turns version 1 into 2, and so on.
MIGRATIONS: tuple[str, ...] = (f"{_TO_VERSION_2}; {BENCH_TABLES}; {_PAINTINGS}",)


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
    db.create_function("lot_uid", 3, _lot_uid)
    for reached, script in enumerate(MIGRATIONS[version - 1 :], version + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")


def _lot_uid(*identity: str) -> str:
    """Every copy of a version 1 project must give a lot the same id, or merging would double it."""
    return uuid.uuid5(uuid.NAMESPACE_OID, to_json(identity)).hex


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

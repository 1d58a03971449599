"""The database's tables in format version 1. `migrations` leads on from there."""

APPLICATION_ID = int.from_bytes(b"Leaf")

# Times are ISO 8601 in UTC, so that they sort as text. Numbers are little-endian doubles.
_TABLES = """
CREATE TABLE project_values (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE operators (name TEXT PRIMARY KEY COLLATE NOCASE);

CREATE TABLE files (hash TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE axes (hash TEXT PRIMARY KEY, x BLOB NOT NULL);
CREATE TABLE readings (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    file TEXT REFERENCES files,
    dark TEXT REFERENCES files,
    white TEXT REFERENCES files,
    axis TEXT REFERENCES axes,
    y BLOB
);
CREATE INDEX readings_by_digest ON readings (digest);

CREATE TABLE datasets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    scale TEXT NOT NULL
);
-- A sample outside any dataset belongs to a verdict, or is in progress.
CREATE TABLE samples (
    key INTEGER PRIMARY KEY,
    dataset_id INTEGER REFERENCES datasets,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    label TEXT NOT NULL,
    group_name TEXT NOT NULL,
    batch TEXT NOT NULL,
    notes TEXT NOT NULL,
    spectra INTEGER NOT NULL,
    photos INTEGER NOT NULL,
    simulated INTEGER NOT NULL,
    excluded INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX samples_by_dataset ON samples (dataset_id, id)
    WHERE dataset_id IS NOT NULL AND NOT removed;
CREATE TABLE sample_readings (
    sample_key INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    position INTEGER NOT NULL,
    reading_id INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (sample_key, position)
) WITHOUT ROWID;
CREATE INDEX samples_by_reading ON sample_readings (reading_id);

CREATE TABLE undo_steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES datasets,
    action TEXT NOT NULL
);
CREATE TABLE undo_values (
    step_id INTEGER NOT NULL REFERENCES undo_steps ON DELETE CASCADE,
    sample_key INTEGER NOT NULL,
    earlier TEXT NOT NULL,
    PRIMARY KEY (step_id, sample_key)
) WITHOUT ROWID;

CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    product TEXT NOT NULL,
    summary TEXT NOT NULL,
    added_at TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'draft',
    turn INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE calibrations (
    id TEXT PRIMARY KEY,
    instrument TEXT NOT NULL,
    at TEXT NOT NULL,
    details TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    reading_count INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX calibrations_by_instrument ON calibrations (instrument);
CREATE TABLE calibration_readings (
    calibration_id TEXT NOT NULL REFERENCES calibrations,
    role TEXT NOT NULL,
    reading_id INTEGER NOT NULL REFERENCES readings,
    PRIMARY KEY (calibration_id, role)
);
CREATE TABLE tile_references (
    id INTEGER PRIMARY KEY,
    instrument TEXT NOT NULL,
    lab TEXT NOT NULL,
    tolerance REAL NOT NULL,
    at TEXT NOT NULL
);
CREATE TABLE tile_checks (
    id INTEGER PRIMARY KEY,
    reference_id INTEGER NOT NULL REFERENCES tile_references,
    lab TEXT NOT NULL,
    delta_e REAL NOT NULL,
    operator TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    at TEXT NOT NULL
);

CREATE TABLE lots (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL COLLATE NOCASE,
    product TEXT NOT NULL,
    opened_at TEXT NOT NULL,
    closed_at TEXT,
    turn INTEGER NOT NULL DEFAULT 0,
    UNIQUE (name, product)
);
CREATE INDEX lots_by_turn ON lots (turn);
CREATE TABLE in_progress (
    lot_id INTEGER PRIMARY KEY REFERENCES lots,
    sample_key INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    details TEXT NOT NULL
);
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    sample_id TEXT NOT NULL UNIQUE,
    sample_key INTEGER NOT NULL UNIQUE REFERENCES samples,
    lot_id INTEGER NOT NULL REFERENCES lots,
    model_id INTEGER NOT NULL REFERENCES models,
    calibration_id TEXT NOT NULL,
    operator TEXT NOT NULL COLLATE NOCASE,
    at TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    status TEXT NOT NULL,
    grade TEXT NOT NULL,
    answer TEXT NOT NULL
);
CREATE INDEX verdicts_by_lot ON verdicts (lot_id);
CREATE INDEX verdicts_by_operator ON verdicts (operator);
CREATE INDEX verdicts_by_time ON verdicts (at);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    verdict_id INTEGER NOT NULL REFERENCES verdicts,
    grade TEXT NOT NULL,
    reason TEXT NOT NULL,
    operator TEXT NOT NULL COLLATE NOCASE,
    at TEXT NOT NULL
);
CREATE INDEX decisions_by_verdict ON decisions (verdict_id);

CREATE VIEW entries AS
SELECT v.*, s.name AS sample_name, l.name AS lot_name, l.product, m.name AS model_name,
    d.grade AS decided_grade, d.reason, d.operator AS decided_by, d.at AS decided_at,
    coalesce(d.grade, CASE v.status WHEN 'graded' THEN v.grade ELSE '' END) AS final_grade
FROM verdicts v
LEFT JOIN samples s ON s.key = v.sample_key
LEFT JOIN lots l ON l.id = v.lot_id
LEFT JOIN models m ON m.id = v.model_id
LEFT JOIN decisions d ON d.id = (SELECT max(id) FROM decisions WHERE verdict_id = v.id);
"""

# The rows that can be neither changed nor deleted, by table.
_APPEND_ONLY = {
    "axes": "1",
    "readings": "1",
    "verdicts": "1",
    "decisions": "1",
    "tile_references": "1",
    "tile_checks": "1",
    "calibration_readings": "1",
    "samples": "EXISTS (SELECT 1 FROM verdicts WHERE sample_key = old.key)",
    "sample_readings": "EXISTS (SELECT 1 FROM verdicts WHERE sample_key = old.sample_key)",
}


def append_only(table: str, protected: str = "1") -> str:
    """Return SQL that forbids changing or deleting those of a table's rows that are `protected`."""
    return "".join(
        f"CREATE TRIGGER IF NOT EXISTS {table}_never_{change} BEFORE {change} ON {table}"
        f" WHEN {protected} BEGIN SELECT RAISE(ABORT, 'The history is append-only.'); END;\n"
        for change in ("update", "delete")
    )


VERSION_1 = _TABLES + "".join(append_only(*each) for each in _APPEND_ONLY.items())

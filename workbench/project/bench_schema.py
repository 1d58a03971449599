"""The tables of format version 2 that hold a bench's work before and beside its verdicts."""

BENCH_TABLES = """
-- A destination is JSON: lot, operator, doubt and tag.
CREATE TABLE pending (
    sample_key INTEGER PRIMARY KEY REFERENCES samples ON DELETE CASCADE,
    destination TEXT NOT NULL,
    role TEXT NOT NULL,
    series TEXT NOT NULL,
    detail TEXT NOT NULL,
    at TEXT NOT NULL,
    dismissed_by TEXT,
    dismissed_at TEXT
);
CREATE TRIGGER verdicts_end_pending AFTER INSERT ON verdicts BEGIN
    DELETE FROM samples WHERE key IN (SELECT sample_key FROM pending) AND id IN (
        new.sample_id,
        (SELECT json_extract(notes, '$.pending_part') FROM samples WHERE key = new.sample_key)
    );
END;

CREATE TABLE watched_folder (
    path BLOB NOT NULL,
    destination TEXT NOT NULL,
    since_ns INTEGER NOT NULL
);
CREATE TABLE watched_files (
    path BLOB PRIMARY KEY,
    modified_ns INTEGER NOT NULL,
    size INTEGER NOT NULL,
    destination TEXT,
    replaces INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE scans (
    digest TEXT PRIMARY KEY,
    path BLOB NOT NULL,
    stem BLOB NOT NULL,
    outline TEXT NOT NULL
);
CREATE INDEX scans_by_stem ON scans (stem);

CREATE TABLE belt_runs (
    id INTEGER PRIMARY KEY,
    lot_id INTEGER NOT NULL REFERENCES lots,
    model_id INTEGER NOT NULL REFERENCES models,
    operator TEXT NOT NULL,
    started_at TEXT NOT NULL,
    counted_at TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    counts TEXT NOT NULL
);
CREATE INDEX belt_runs_by_lot ON belt_runs (lot_id)
"""

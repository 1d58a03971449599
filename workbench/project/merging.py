"""Copying another bench's closed lots into an office's project, any number of times.

Lots, samples and acts have ids that hold in every project, and revisions that only grow. So what
is here already is known, and an old copy of a bench never undoes a newer one.
"""

from dataclasses import dataclass, field
from itertools import count
from sqlite3 import Connection, Row

from instruments.errors import Problem
from workbench.progress import Progress, unwatched
from workbench.project.acts import Act
from workbench.project.cells import insert, to_json, update
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.project import Project
from workbench.project.sample_rows import StagedSample, stage_sample, write_sample
from workbench.project.verdict_rows import load_assessment, write_factors, write_scheme

_MOVED_AWAY = "Moved to a lot that is not merged yet"
_FORKED = (
    "The lot “{}” went on in two copies of one project, so this copy of it is not merged. "
    "Reopen it at this bench, and move its further samples to a new lot."
)


@dataclass
class MergeReport:
    """The names of the lots that were new, changed or the same, and why others were left out."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: list[Problem] = field(default_factory=list)


def copy_lots(
    bench: Project, office: Project, bench_name: str, progress: Progress = unwatched
) -> MergeReport:
    """Copy the bench's closed and void lots, each whole or not at all.

    A lot that was merged and has been reopened since becomes open here too, so that its old
    result is not paid.
    """
    report = MergeReport()
    rows = office.storage.database.rows("SELECT uid, revision, bench FROM lots")
    known = {row["uid"]: row for row in rows}
    # One view of the bench throughout, since it may be grading meanwhile.
    with bench.storage.database.reading() as source:
        lots = source.execute("SELECT * FROM lots ORDER BY id").fetchall()
        for done, lot in enumerate(lots):
            progress(done, len(lots), "Merging")
            here = known.get(lot["uid"])
            is_forked = here and _is_forked(source, office, lot, is_own=not here["bench"])
            if is_forked and _has_new_samples(source, office, lot):
                report.failed.append(Problem(_FORKED.format(lot["name"])))
            elif here and (is_forked or here["revision"] >= lot["revision"] or not here["bench"]):
                report.unchanged.append(lot["name"])
            elif here or lot["closed_at"]:
                try:
                    _LotCopy(bench, source, office, lot, lot["bench"] or bench_name).run()
                except ProjectProblem as problem:
                    if problem.trouble is not Trouble.FILE_LOST:
                        raise
                    report.failed.append(Problem(f"The lot “{lot['name']}”: {problem}"))
                else:
                    (report.updated if here else report.added).append(lot["name"])
    return report


def _is_forked(source: Connection, office: Project, lot: Row, is_own: bool) -> bool:
    """Whether the bench closed a lot apart from the office's copy, so that neither is the later."""
    query = "SELECT a.uid FROM acts a JOIN lots l ON l.id = lot_id WHERE l.uid = ? AND act = ?"
    keys = lot["uid"], Act.CLOSE_LOT
    theirs = {row[0] for row in source.execute(query, keys)}
    ours = {row[0] for row in office.storage.database.rows(query, *keys)}
    return bool(theirs - ours and (is_own or ours - theirs))


def _has_new_samples(source: Connection, office: Project, lot: Row) -> bool:
    query = (
        "SELECT sample_id FROM verdicts v JOIN placements p ON p.verdict_id = v.id"
        " WHERE p.lot_id = ?"
    )
    return not all(office.history.find(key) for (key,) in source.execute(query, [lot["id"]]))


class _LotCopy:
    """One lot on its way. `source` reads the bench, and `db` writes to the office."""

    def __init__(
        self, bench: Project, source: Connection, office: Project, lot: Row, bench_name: str
    ) -> None:
        self._bench, self._source, self._office = bench, source, office
        self._lot, self._bench_name = lot, bench_name
        self._verdicts = self._rows(
            "SELECT v.* FROM verdicts v JOIN placements p ON p.verdict_id = v.id"
            " WHERE p.lot_id = ? ORDER BY v.id",
            lot["id"],
        )

    def run(self) -> None:
        self._copy_models()
        storage, history = self._office.storage, self._office.history
        keys = [row["sample_id"] for row in self._verdicts]
        with storage.intake() as intake:
            staged = {
                key: stage_sample(self._bench.history.sample(key), intake)
                for key in keys
                if not history.find(key)
            }
            with storage.writing(intake) as db:
                lot_id = self._write_lot(db)
                db.execute(
                    "UPDATE placements SET void_reason = ? WHERE lot_id = ? AND verdict_id NOT IN"
                    " (SELECT v.id FROM json_each(?) JOIN verdicts v ON sample_id = value)",
                    (_MOVED_AWAY, lot_id, to_json(keys)),
                )
                for verdict in self._verdicts:
                    self._write_sample(db, verdict, lot_id, staged.get(verdict["sample_id"]))
                self._write_acts(db, lot_id)
                self._write_belt_runs(db, lot_id)

    def _copy_models(self) -> None:
        """Models come as drafts, so the office grades with none of them unasked."""
        held = {model.hash for model in self._office.models.all()}
        query = (
            "SELECT model_id FROM factors JOIN placements USING (verdict_id)"
            " WHERE lot_id = ? AND model_id IS NOT NULL"
            " UNION SELECT model_id FROM belt_runs WHERE lot_id = ?"
        )
        for (key,) in self._rows(query, self._lot["id"], self._lot["id"]):
            if (model := self._bench.models.get(key)).hash not in held:
                file = self._bench.models.path(key)
                self._office.models.add(file, model.name, model.product, model.summary)

    def _write_lot(self, db: Connection) -> int:
        lot = self._lot
        cells = _without(lot, "id", "turn") | {"name": self._name(db), "bench": self._bench_name}
        if here := db.execute("SELECT id FROM lots WHERE uid = ?", (lot["uid"],)).fetchone():
            update(db, "lots", here[0], cells)
            return here[0]
        return insert(db, "lots", **cells)

    def _name(self, db: Connection) -> str:
        """Two benches may each have a lot of one name. The later is marked with its bench."""
        name, product, uid = (self._lot[column] for column in ("name", "product", "uid"))
        taken = "SELECT 1 FROM lots WHERE name = ? AND product = ? AND uid != ?"
        numbers, wanted = count(1), name
        while db.execute(taken, (wanted, product, uid)).fetchone():
            number = next(numbers)
            wanted = f"{name} ({self._bench_name}{f' {number}' if number > 1 else ''})"
        return wanted

    def _write_sample(
        self, db: Connection, verdict: Row, lot_id: int, staged: StagedSample | None
    ) -> None:
        key = _verdict_id(db, verdict["sample_id"])
        if key is None:
            assert staged
            key = self._write_verdict(db, verdict, lot_id, staged)
        [placement] = self._rows("SELECT * FROM placements WHERE verdict_id = ?", verdict["id"])
        newer = "SELECT 1 FROM placements WHERE verdict_id = ? AND revision > ?"
        if not db.execute(newer, (key, placement["revision"])).fetchone():
            db.execute("DELETE FROM placements WHERE verdict_id = ?", (key,))
            insert(db, "placements", **dict(placement) | {"verdict_id": key, "lot_id": lot_id})
        (held,) = db.execute(
            "SELECT count(*) FROM decisions WHERE verdict_id = ?", [key]
        ).fetchone()
        query = "SELECT * FROM decisions WHERE verdict_id = ? ORDER BY id"
        for decision in self._rows(query, verdict["id"])[held:]:
            insert(db, "decisions", **_without(decision, "id") | {"verdict_id": key})

    def _write_verdict(
        self, db: Connection, verdict: Row, lot_id: int, staged: StagedSample
    ) -> int:
        assessment = load_assessment(self._source, verdict)
        keys = {
            "sample_key": write_sample(db, staged),
            "scheme_id": write_scheme(db, assessment.scheme),
            "lot_id": lot_id,
        }
        key = insert(db, "verdicts", **_without(verdict, "id") | keys)
        write_factors(db, key, assessment.factors)
        for each in self._rows(
            "SELECT * FROM calibrations WHERE id = ?", verdict["calibration_id"]
        ):
            if not db.execute("SELECT 1 FROM calibrations WHERE id = ?", [each["id"]]).fetchone():
                # Under another name, so that it never passes for a calibration made here.
                instrument = f"{each['instrument']} ({self._bench_name})"
                insert(db, "calibrations", **dict(each) | {"instrument": instrument})
        return key

    def _write_acts(self, db: Connection, lot_id: int) -> None:
        query = (
            "SELECT a.*, sample_id FROM acts a LEFT JOIN verdicts v ON v.id = verdict_id"
            " WHERE a.lot_id = ? ORDER BY a.id"
        )
        for act in self._rows(query, self._lot["id"]):
            if not db.execute("SELECT 1 FROM acts WHERE uid = ?", (act["uid"],)).fetchone():
                keys = {"lot_id": lot_id, "verdict_id": _verdict_id(db, act["sample_id"])}
                insert(db, "acts", **_without(act, "id", "sample_id") | keys)

    def _write_belt_runs(self, db: Connection, lot_id: int) -> None:
        db.execute("DELETE FROM belt_runs WHERE lot_id = ?", (lot_id,))
        query = (
            "SELECT r.*, hash FROM belt_runs r JOIN models m ON m.id = model_id WHERE lot_id = ?"
        )
        for run in self._rows(f"{query} ORDER BY r.id", self._lot["id"]):
            model = db.execute("SELECT id FROM models WHERE hash = ?", (run["hash"],)).fetchone()
            keys = {"lot_id": lot_id, "model_id": model["id"]}
            insert(db, "belt_runs", **_without(run, "id", "hash") | keys)

    def _rows(self, query: str, *parameters: object) -> list[Row]:
        return self._source.execute(query, parameters).fetchall()


def _verdict_id(db: Connection, sample_id: str | None) -> int | None:
    row = db.execute("SELECT id FROM verdicts WHERE sample_id = ?", (sample_id,)).fetchone()
    return row[0] if row else None


def _without(row: Row, *columns: str) -> dict[str, object]:
    return {column: cell for column, cell in dict(row).items() if column not in columns}

"""Projects and archives of format version 1, brought to version 2.

The archives were written by the release of version 1, and are never made again. The backup's four
leaves had the moisture notes "12.5", "14,5 %", "damp" and none; two edits then gave the first "13"
and the last "9".
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.workbench.project.making import UNSURE, fingerprint, leaf
from workbench.bench.report.lot_record import lot_record
from workbench.bench.report.totals import list_lots
from workbench.grading.factors import Factor, Source
from workbench.grading.schemes import ClassifierScheme
from workbench.home import user_folder
from workbench.project import migrations
from workbench.project.backup import restore
from workbench.project.exchange import merge_settled
from workbench.project.project import Project
from workbench.samples import Property
from workbench.station import Station

ARCHIVES = Path(__file__).with_name("version-1-archives")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "old")


@pytest.fixture
def restored(tmp_path):
    assert restore(ARCHIVES / "backup.zip", tmp_path / "restored") == []
    with Project.open(tmp_path / "restored") as project:
        yield project


def rows(folder, query):
    with closing(sqlite3.connect(folder / "project.sqlite")) as db:
        return db.execute(query).fetchall()


def percent(value):
    return {"moisture": Property(value, "%")}


def test_each_verdict_keeps_its_cells_and_gains_the_scheme_of_its_model(old):
    cells = "id, sample_id, sample_key, lot_id, calibration_id, operator, at, simulated, answer"
    before = rows(old, f"SELECT {cells}, status, grade FROM verdicts")
    models = rows(old, "SELECT sample_id, hash FROM verdicts JOIN models m ON m.id = model_id")
    assert len(models) == 6
    with Project.open(old) as project:
        for sample_id, model in models:
            found = project.history.assessment(sample_id)
            assert found.scheme == ClassifierScheme(model=model)
            assert found.scheme.decide(found.factors) == found.verdict
            assert project.history.find(sample_id).format_version == 1
    assert rows(old, f"SELECT {cells}, status, grade FROM verdicts") == before
    assert rows(old, "PRAGMA user_version") == [(2,)]


def test_a_migrated_project_has_the_tables_and_guards_of_a_new_one(old, project):
    Project.open(old).close()
    query = "SELECT type, name FROM sqlite_master ORDER BY name"
    assert rows(old, query) == rows(project.folder, query)


def test_a_migration_that_fails_at_its_end_changes_nothing(old, monkeypatch):
    before = rows(old, "SELECT * FROM sqlite_master"), rows(old, "SELECT * FROM verdicts")
    monkeypatch.setattr(migrations, "MIGRATIONS", (f"{migrations.MIGRATIONS[0]}; FAIL",))
    with pytest.raises(sqlite3.OperationalError):
        Project.open(old)
    assert (rows(old, "SELECT * FROM sqlite_master"), rows(old, "SELECT * FROM verdicts")) == before


def test_a_reader_gets_all_of_an_old_project_and_leaves_it_as_it_is(old):
    before = fingerprint(old)
    with Project.open(old, read_only=True) as project:
        assert len(project.datasets.get("trays").load().samples) == 6
        assert len(project.history.search()) == 6
        assert project.check() == []
    assert before.items() <= fingerprint(old).items()


def test_moisture_notes_become_properties_and_old_edits_are_still_undone(restored):
    dataset = restored.datasets.get("Leaves")
    middle = [percent(14.5), {"moisture": Property("damp")}]
    assert [row.properties for row in dataset.rows()] == [percent(13), *middle, percent(9)]
    dataset.undo()
    dataset.undo()
    assert [row.properties for row in dataset.rows()] == [percent(12.5), *middle, {}]
    assert [row.notes for row in dataset.rows()] == [{}, {"simulated_class": "Pale"}, {}, {}]
    assert restored.lots.in_progress(restored.lots.current().id).sample.properties == percent(11)


def test_an_old_verdict_has_its_moisture_as_a_factor_and_grading_goes_on(restored):
    history = restored.history
    found, entry = history.assessment("graded"), history.find("graded")
    assert found.factors[1:] == (Factor("moisture", Source.ENTERED, 16, "%"),)
    assert (entry.verdict, entry.final_grade, entry.models) == (UNSURE, "Deep", {1: "First"})
    assert history.save(leaf(9), found, lot_id=entry.lot_id, operator="Ana").format_version == 2
    assert rows(restored.folder, "SELECT count(*) FROM schemes") == [(1,)]


def test_an_old_export_of_settled_samples_merges_with_its_moisture(project):
    dataset = project.datasets.create("Leaves")
    assert merge_settled(ARCHIVES / "settled.zip", dataset).added == ["graded"]
    assert [(row.label, row.properties) for row in dataset.rows()] == [("Deep", percent(16))]


def test_old_lots_are_listed_and_exported_with_their_colour(restored):
    [summary] = list_lots(restored)
    record = lot_record(restored, summary.lot.id)
    assert (summary.total, summary.standing) == (restored.history.count(), None)
    assert all({"L", "a", "b"} <= set(factors) for factors in record.factors.values())


def test_station_settings_of_version_1_are_kept(station):
    file = user_folder("config") / "station.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text('{"version": 1, "language": "es", "calibration_hours": 4}')
    Station().change(name="North")
    settings = Station().settings
    assert (settings.language, settings.calibration_hours, settings.version) == ("es", 4, 2)

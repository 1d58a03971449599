import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from instruments.errors import Problem
from tests.workbench.graded_lots import ANA, bale, bought_lot
from tests.workbench.project.making import tray
from workbench.bench.merging import merge_lots
from workbench.bench.record import close_lot, reopen_lot, void_lot
from workbench.bench.report.totals import day_totals, grand_totals, list_lots
from workbench.project.backup import back_up, restore
from workbench.project.project import Project


@pytest.fixture
def office(tmp_path):
    with Project.create(tmp_path / "office") as created:
        yield created


def weight_kg(project):
    return sum(line.weight_kg for line in grand_totals(day_totals(project, date.today())))


def test_benches_merge_any_number_of_times_without_doubles(project, office, tmp_path):
    graded = bought_lot(project)
    graded.add_calibrated("Pale")
    photographed = graded.add("Pale", tray(1))
    project.belt_runs.start(graded.lot.id, graded.model.id, "Ana", simulated=True)
    close_lot(project, graded.lot.id, ANA)
    bought_lot(project, "Still open")
    with Project.create(tmp_path / "north") as north:
        close_lot(north, bought_lot(north).lot.id, ANA)
        back_up(north, tmp_path / "north.zip")
    sources = (project.folder, tmp_path / "north.zip", north.folder) * 2
    assert [len(merge_lots(office, each, ANA).added) for each in sources] == [1, 1, 0, 0, 0, 0]
    merged = list_lots(office)
    assert [each.lot.name for each in merged] == ["Lot 1 (north)", "Lot 1"]
    assert merged[1].certificate == list_lots(project)[1].certificate
    assert (weight_kg(office), office.history.count(), office.check()) == (290.7, 12, [])
    assert office.belt_runs.of_lot(merged[1].lot.id) == project.belt_runs.of_lot(graded.lot.id)
    assert office.history.sample(photographed.sample_id).photos
    assert [e.reason for e in office.acts.of_lot(merged[0].lot.id)] == ["", "Test leaf", ""]
    assert (office.models.products(), office.lots.current()) == ([], None)
    with pytest.raises(Problem, match="Change it there"):
        reopen_lot(office, merged[0].lot.id, "More", ANA)
    assert merge_lots(project, office.folder, ANA).added == ["Lot 1 (north)"]


def test_corrections_follow_and_an_old_backup_undoes_none(project, office, tmp_path):
    first, second = bought_lot(project), bought_lot(project, "Lot 2")
    close_lot(project, first.lot.id, ANA)
    back_up(project, tmp_path / "old.zip")
    merge_lots(office, project.folder, ANA)

    reopen_lot(project, first.lot.id, "Wrong grower", ANA)
    moved = project.placements.amend(first.entries[0].sample_id, bale(9, 70), "Typo", ANA)
    project.placements.move(moved.sample_id, second.lot.id, "Wrong grower", ANA)
    first.decide(1, "Pale", "Second look")
    assert merge_lots(office, project.folder, ANA).updated == ["Lot 1"]
    assert (weight_kg(office), office.lots.get(1).status) == (65.25, "open")
    for each in (first, second):
        close_lot(project, each.lot.id, ANA)
    for source in (project.folder, tmp_path / "old.zip"):
        merge_lots(office, source, ANA)
    assert day_totals(office, date.today()) == day_totals(project, date.today())

    void_lot(project, second.lot.id, "Returned", ANA)
    merge_lots(office, project.folder, ANA)
    assert weight_kg(office) == 65.25


def test_a_lot_that_went_on_in_two_copies_loses_no_bale_unnoticed(project, office, tmp_path):
    graded = bought_lot(project)
    back_up(project, tmp_path / "copy.zip")
    restore(tmp_path / "copy.zip", tmp_path / "copy")
    with Project.open(tmp_path / "copy") as copy:
        close_lot(copy, graded.lot.id, ANA)
    merge_lots(office, copy.folder, ANA)
    further = graded.add("Pale", tray(1))
    close_lot(project, graded.lot.id, ANA)
    assert "two copies" in str(merge_lots(office, project.folder, ANA).failed[0])

    reopen_lot(project, graded.lot.id, "Copied", ANA)
    new = project.lots.start("Lot 2", graded.lot.product)
    project.placements.move(further.sample_id, new.id, "Copied", ANA)
    for lot in (graded.lot, new):
        close_lot(project, lot.id, ANA)
    report = merge_lots(office, project.folder, ANA)
    assert (report.added, report.unchanged, report.failed) == (["Lot 2"], ["Lot 1"], [])


def test_a_version_1_project_is_the_same_bench_once_upgraded(office, tmp_path, pytestconfig):
    bench = shutil.copytree(pytestconfig.rootpath / "tests/formats/version-1", tmp_path / "old")
    with closing(sqlite3.connect(bench / "project.sqlite")) as db, db:
        db.execute("UPDATE lots SET closed_at = opened_at")
    added = merge_lots(office, bench, ANA).added
    Project.open(bench).close()
    assert added == merge_lots(office, bench, ANA).unchanged != []
    with Project.open(bench) as upgraded:
        assert [e.grades for e in list_lots(office)] == [e.grades for e in list_lots(upgraded)]

"""Every file is graded once, in the lot that was open when it was written, or is listed."""

import errno
import os
import shutil
import time
from dataclasses import replace

import pytest

from instruments.ftnir import watch
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Kind, Unit
from tests.small_models import SPECTRUM_POINTS, approve, leaf_model, leaves, origin_model, trained
from workbench.bench.acquisition import Devices
from workbench.bench.ftnir.acquisition import FtnirAcquisition
from workbench.bench.ftnir.folder import set_scans_per_sample
from workbench.bench.ftnir.scans import read_scans, series_of
from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.bench.scheduling import InlineScheduler
from workbench.grading.terms import Terms
from workbench.project.acts import Signature
from workbench.project.errors import explaining
from workbench.project.pending import Doubt
from workbench.project.project import Project

SCANS = list(tea_spectra(12, points=SPECTRUM_POINTS, seed=3))


class Bench:
    """The program with no window, watching a folder for the lot A."""

    def __init__(self, project, station, folder):
        self.project, self.station, self.folder = project, station, folder
        self._unused = iter(SCANS)
        self.start()

    def start(self, project=None):
        """As after a kill: the last controller's polls are never made."""
        self.scheduler = InlineScheduler()
        self.devices = Devices(project or self.project, self.station)
        self.controller = GradingController(self.devices, self.scheduler)
        self.controller.set_active(True)
        self.controller.change(lambda old: old.resumed().with_operator("Ana"))

    def write(self, name, scan=None):
        scan = scan or next(self._unused)
        return write_specimen(self.folder / name, scan.x, scan.y)

    def wait(self, seconds=0.08):
        until = time.monotonic() + seconds
        self.scheduler.wait_until(lambda: time.monotonic() > until)
        self.scheduler.later(0, lambda: None)

    def answer(self):
        self.wait()
        self.controller.acquisition.state_quantities(Unit.WAVENUMBER, Kind.ABSORBANCE)

    @property
    def graded(self):
        self.wait()
        return sorted((e.sample_name, e.lot_name) for e in self.project.history.search())

    @property
    def listed(self):
        return {each.name: each.doubt for each in self.controller.in_doubt}


@pytest.fixture
def bench(project, station, tmp_path, quick_watching):
    approve(project, origin_model(), "Tea")
    project.lots.start("A", "Tea")
    (folder := tmp_path / "scans").mkdir()
    bench = Bench(project, station, folder)
    bench.write("before.0")
    bench.controller.acquisition.watch_folder(folder)
    return bench


def test_files_written_behind_another_screen_or_a_closed_program_are_graded(bench):
    bench.controller.set_active(False)
    bench.write("away.0")
    assert bench.graded == [("away.0", "A")]
    bench.write("closed.0")
    bench.start()
    bench.controller.scan("B")
    assert bench.graded == [("away.0", "A"), ("closed.0", "A")]
    bench.start()
    assert (len(bench.graded), bench.listed) == (2, {})


def test_a_file_that_is_still_settling_stays_with_its_lot(bench, project, monkeypatch):
    approve(project, leaf_model(), "Tobacco")
    monkeypatch.setattr(watch, "SETTLE_S", 60)
    bench.write("a.0")
    with pytest.raises(Exception, match="still to be graded"):
        bench.controller.close_lot()
    bench.controller.scan("B")
    bench.write("b.0")
    bench.controller.change(lambda old: old.with_product("Tobacco").with_lot("T"))
    bench.write("t.0")
    monkeypatch.setattr(watch, "SETTLE_S", 0)
    assert bench.graded == [("a.0", "A"), ("b.0", "B")]
    assert bench.listed == {"t.0": Doubt.OTHER_PRODUCT}


def test_files_that_wait_for_an_answer_outlast_a_restart_and_their_removal(bench):
    path = bench.write("a.dpt")
    assert bench.graded == []
    path.unlink()
    bench.start()
    bench.controller.scan("B")
    bench.answer()
    assert bench.graded == [("a.dpt", "A")]


def test_a_file_with_no_certain_lot_is_listed_until_somebody_decides(bench, tmp_path):
    bench.controller.close_lot()
    bench.write("between.0")
    bench.controller.scan("B")
    late = write_specimen(tmp_path / "late.0", SCANS[-1].x, SCANS[-1].y)
    os.utime(late, (time.time() - 5,) * 2)
    late.rename(bench.folder / late.name)
    (bench.folder / "broken.0").write_bytes(b"\0" * 40)
    bench.wait(0.3)
    bench.start()
    doubts = {"between.0": Doubt.NO_LOT, "late.0": Doubt.LATE, "broken.0": Doubt.UNREADABLE}
    assert (bench.graded, bench.listed) == ([], doubts)
    ids = {each.name: each.id for each in bench.controller.in_doubt}
    bench.controller.send_to_lot([ids["between.0"]])
    bench.controller.dismiss([ids["late.0"]])
    bench.write("broken.0")
    assert (bench.graded, bench.listed) == ([("between.0", "B"), ("broken.0", "B")], {})


def test_a_folder_that_is_away_at_a_change_of_lot_misplaces_nothing(bench, tmp_path):
    home = bench.folder
    bench.folder = home.rename(tmp_path / "away")
    bench.write("a.0")
    bench.controller.scan("B")
    bench.wait()
    assert not bench.controller.acquisition.folder.reachable
    bench.write("b.0")
    bench.folder.rename(home)
    assert (bench.graded, bench.listed) == ([("b.0", "B")], {"a.0": Doubt.LATE})


def test_one_scan_is_never_graded_twice(bench):
    path = bench.write("a.0", SCANS[-1])
    bench.wait()
    path.touch()
    bench.write("a.dpt", SCANS[-1])
    shutil.copy(path, bench.folder / "copy.0")
    bench.wait()
    (bench.folder / "done").mkdir()
    for name in ("a.0", "before.0"):
        (bench.folder / name).rename(bench.folder / "done" / name)
    bench.controller.acquisition.open_paths([bench.folder / "done" / "a.0"])
    assert bench.graded == [("a.0", "A")]
    assert bench.listed == {"copy.0": Doubt.REPEAT, "a.0": Doubt.REPEAT}
    assert not bench.controller.held


def test_a_file_that_is_written_over_is_listed_and_a_freed_name_is_not(bench):
    bench.write("before.0")
    bench.write("a.0")
    bench.wait()
    (bench.folder / "a.0").unlink()
    bench.wait()
    bench.write("a.0")
    assert (bench.graded, bench.listed) == ([("a.0", "A")] * 2, {"before.0": Doubt.OVERWRITTEN})


def table(rows):
    head = ",".join(["sample id", *(f"{x:.4f}" for x in SCANS[0].x)])
    return "\n".join([head, *(",".join([name, *map(str, scan.y)]) for name, scan in rows)]) + "\n"


def test_a_tables_replicates_are_one_sample_and_added_rows_are_taken(bench, station):
    station.change(table_encoding="gb18030")
    rows = list(zip(["茶一"] * 3 + ["茶二"] * 3 + ["茶三"], SCANS[1:], strict=False))
    (bench.folder / "day.csv").write_text(table(rows[:6]), "gb18030")
    bench.answer()
    assert bench.graded == [("茶一", "A"), ("茶二", "A")]
    (bench.folder / "day.csv").write_text(table(rows), "gb18030")
    assert (len(bench.graded), bench.listed) == (3, {})


def test_until_the_number_of_scans_is_said_a_further_one_is_listed(bench):
    for name in ("B1.0", "B1.1", "B2.0"):
        bench.write(name)
    bench.wait()
    for name in ("B1.2", "B2.1", "B2.2"):
        bench.write(name)
    assert bench.graded == [("B1.0", "A"), ("B2.0", "A")]
    assert bench.listed == dict.fromkeys(["B1.1", "B1.2", "B2.1", "B2.2"], Doubt.REPLICATE)
    bench.controller.scan("B")
    bench.write("B1.3")
    assert ("B1.3", "B") in bench.graded
    bench.controller.send_to_lot([bench.controller.in_doubt[0].id])
    bench.write("B1.4")
    assert (len(bench.graded), len(bench.listed)) == (5, 3)


def test_replicate_files_are_one_sample_across_a_restart(bench, project):
    set_scans_per_sample(project, 3)
    for name in ("B1.0", "B1.1", "B2_1.spc", "B1.2", "B2_2.spc", "B3.0"):
        bench.write(name)
    assert bench.graded == [("B1", "A")]
    bench.start()
    bench.write("B2_3.spc")
    assert (bench.graded, bench.listed) == ([("B1", "A"), ("B2", "A")], {"B3": Doubt.INCOMPLETE})
    assert {len(project.history.sample(e.sample_id).spectra) for e in project.history.search()} == {
        3
    }


@pytest.mark.parametrize("name", ["B17.2", "B17_2.spc", "B17-rep2.spc", "B17b.spc", "B17 (2).spc"])
def test_a_replicates_counter_is_no_part_of_its_name(tmp_path, name):
    [sample] = read_scans(write_specimen(tmp_path / name, SCANS[0].x, SCANS[0].y), "")
    assert series_of(sample) == "B17"


def test_each_file_keeps_the_bale_that_was_scanned_for_it(bench, project, monkeypatch):
    project.products.set_terms("Tea", Terms(bales=True), Signature("Ana"))
    bench.controller.refresh()
    monkeypatch.setattr(watch, "SETTLE_S", 60)
    for bale, kg in (("B1", 40.5), ("B2", 52)):
        bench.controller.scan(bale)
        bench.controller.retag(weight_kg=kg)
        bench.write(f"{bale}.0")
    time.sleep(0.01)
    bench.write("untagged.0")
    monkeypatch.setattr(watch, "SETTLE_S", 0)
    bench.start()
    bench.wait()
    found = {e.sample_name: (e.details.bale, e.details.weight_kg) for e in project.history.search()}
    assert found == {"B1.0": ("B1", 40.5), "B2.0": ("B2", 52), "untagged.0": ("", None)}


@pytest.mark.parametrize("settle_s", [0, 60], ids=["graded", "unread"])
def test_a_weight_that_follows_its_file_is_refused(bench, project, monkeypatch, settle_s):
    project.products.set_terms("Tea", Terms(bales=True), Signature("Ana"))
    bench.controller.refresh()
    monkeypatch.setattr(watch, "SETTLE_S", settle_s)
    named = []
    bench.controller.weight_refused.connect(named.append)
    for bale, kg in (("B1", 40.5), ("B2", 52)):
        bench.controller.scan(bale)
        bench.write(f"{bale}.0")
        bench.controller.retag(weight_kg=kg)
    monkeypatch.setattr(watch, "SETTLE_S", 0)
    bench.wait()
    found = {e.details.bale: e.details.weight_kg for e in project.history.search()}
    assert (found, named) == ({"B1": None, "B2": None}, ["B1", "B2"])


def test_scans_for_a_dataset_enter_no_lot_unasked(bench):
    collecting, taken = FtnirAcquisition(bench.devices, bench.scheduler, grading=False), []
    collecting.sample_taken.connect(taken.append)
    collecting.activate()
    bench.write("lot open.0")
    bench.controller.close_lot()
    bench.write("no lot.0")
    bench.wait()
    collecting.deactivate()
    assert (bench.graded, bench.listed) == ([], {"lot open.0": Doubt.COLLECTING})
    assert len(taken) == 2


def test_collect_takes_on_its_return_the_scans_that_no_lot_took(bench):
    collecting, taken = FtnirAcquisition(bench.devices, bench.scheduler, grading=False), []
    collecting.sample_taken.connect(taken.append)
    collecting.activate()
    collecting.deactivate()
    bench.write("lot open.0")
    bench.wait()
    bench.controller.close_lot()
    bench.wait()
    bench.write("no lot.0")
    bench.wait()
    assert (len(bench.graded), taken) == (1, [])
    collecting.activate()
    bench.wait()
    assert [sample.name for sample in taken] == ["no lot.0"]


def test_another_projects_scans_enter_no_lot_unasked(bench, tmp_path):
    with Project.create(tmp_path / "other") as other:
        approve(other, origin_model(), "Tea")
        other.lots.start("X", "Tea")
        bench.start(other)
        bench.write("x.0")
        bench.wait()
        assert other.history.count() == 1
    bench.start()
    assert (bench.graded, bench.listed) == ([], {"x.0": Doubt.OTHER_PROJECT})


@pytest.mark.parametrize("project_takes_it", [True, False])
def test_an_unsaved_measurement_outlasts_a_restart(project, station, monkeypatch, project_takes_it):
    def fail(*_, **__):
        with explaining(project.folder):
            raise OSError(errno.ENOSPC, "full")

    project.values.set("demo", True)
    approve(project, origin_model(), "Tea")
    project.lots.start("A", "Tea")
    bench = Bench(project, station, None)
    with monkeypatch.context() as patch:
        patch.setattr(project.history, "save", fail)
        if not project_takes_it:
            patch.setattr(project.pending, "keep", fail)
        bench.controller.advance()
    [unsaved] = bench.controller.unsaved
    bench.controller.change(GradingSession.loaded)
    bench.controller.scan("B")
    for _ in range(2):
        bench.start()
        assert bench.graded == [(unsaved.due.sample.name, "A")]


def test_scans_collected_before_grade_is_opened_enter_no_lot_unasked(bench):
    bench.scheduler = InlineScheduler()
    devices = Devices(bench.project, bench.station)
    collecting = FtnirAcquisition(devices, bench.scheduler, grading=False)
    collecting.activate()
    bench.write("a.0")
    collecting.deactivate()
    bench.controller = GradingController(devices, bench.scheduler)
    bench.controller.change(lambda old: old.resumed().with_operator("Ana"))
    assert (bench.graded, bench.listed) == ([], {"a.0": Doubt.COLLECTING})


def test_a_file_joins_one_leaf_where_a_model_needs_both(bench, project):
    both = [
        replace(leaf, readings=(leaf.readings[0], scan))
        for leaf, scan in zip(leaves(4), SCANS, strict=True)
    ]
    approve(project, trained(both, features=["colour", "spectrum"], classifier="knn"), "Tea")
    project.values.set("demo", True)
    project.values.set("spectrophotometer", {"readings": 1})
    bench.write("a.0")
    bench.start()
    bench.wait()
    bench.start()
    assert (bench.graded, bench.controller.held) == ([], 1)
    for _ in range(5):  # Two calibrations, the tile's reference and its check, and the spot.
        bench.controller.advance()
    bench.start()
    [entry] = project.history.search()
    assert project.history.sample(entry.sample_id).spectra[-1].name == "a.0"
    assert project.pending.all() == []


def test_a_bad_row_stays_listed_until_mended_and_the_rest_are_graded_once(bench, monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE_S", 0)

    def save(*rows):
        lines = [["id", *SCANS[0].x], *rows]
        (bench.folder / "t.csv").write_text("\n".join(",".join(map(str, r)) for r in lines) + "\n")
        bench.answer()

    a, b, c = ([name, *scan.y] for name, scan in zip("abc", SCANS, strict=False))
    for rows, graded in ([a, b[:-1]], "a"), ([a, b[:-1], c], "ac"):
        save(*rows)
        assert bench.graded == [(name, "A") for name in graded]
        (fault,) = bench.controller.in_doubt
        assert fault.detail.startswith("b is left out of t.csv: line 3")
    save(a, b, c)
    assert (bench.graded, bench.listed) == ([(name, "A") for name in "abc"], {})


@pytest.fixture
def questioned(bench, project):
    """The bale 101 is scanned, and then 54, which may be its weight."""
    project.products.set_terms("Tea", Terms(bales=True), Signature("Sue"))
    bench.controller.refresh()
    bench.controller.scan("101")
    bench.controller.scan("54")
    return bench


def bales(bench):
    bench.wait()
    entries = bench.project.history.search()
    return {e.sample_name: (e.details.bale, e.details.weight_kg) for e in entries}


@pytest.mark.parametrize("is_read", [True, False])
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda controller: controller.decide_scan(True), ("101", 54)),
        (lambda controller: controller.decide_scan(False), ("101", None)),
        (lambda controller: controller.scan("101"), ("101", None)),
        (lambda controller: controller.take_bale("54"), ("54", None)),
    ],
)
def test_a_file_waits_for_the_answer_about_its_weight(questioned, answer, expected, is_read):
    questioned.write("a.0")
    if is_read:
        assert bales(questioned) == {}
    answer(questioned.controller)
    assert bales(questioned) == {"a.0": expected}
    inbox = questioned.controller.inbox
    assert (inbox.unclear, inbox.tag.details.bale) == (None, "")


def test_unanswered_files_keep_their_own_bales_over_a_restart(questioned):
    questioned.write("a.0")
    for text in ("54", "102", "61"):  # The scale sends its weight twice.
        questioned.controller.scan(text)
    questioned.write("b.0")
    questioned.wait()
    questioned.start()
    with pytest.raises(Exception, match="still to be graded"):
        questioned.controller.close_lot()
    for bale in ("101", "102"):
        assert questioned.controller.inbox.unclear.details.bale == bale
        questioned.controller.decide_scan(True)
    assert bales(questioned) == {"a.0": ("101", 54), "b.0": ("102", 61)}


def test_an_ambiguous_number_is_named_and_graded_once_it_is_mended(bench, monkeypatch):
    monkeypatch.setattr(watch, "PATIENCE_S", 0)

    def write(ash):
        header = ["sample", "ash", *(f"{x:.3f}" for x in SCANS[0].x)]
        rows = [
            [name, cell, *(f"{y:.5f}" for y in scan.y)]
            for name, cell, scan in zip("abc", ("2,5", "2.5", ash), SCANS, strict=False)
        ]
        (bench.folder / "t.tsv").write_text("".join("\t".join(r) + "\n" for r in [header, *rows]))
        bench.answer()

    write("1,250")
    assert [name for name, _ in bench.graded] == ["a", "b"]
    (fault,) = bench.controller.in_doubt
    assert fault.detail.startswith("c is not graded: ash “1,250” could be 1250 or 1.25")
    write("1,25")
    assert ([name for name, _ in bench.graded], bench.listed) == (["a", "b", "c"], {})

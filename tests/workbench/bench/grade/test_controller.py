"""Shifts at the bench with no window."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from instruments.camera.simulated.camera import labelled_photos
from instruments.errors import Problem
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Kind, Unit
from tests.small_models import SPECTRUM_POINTS, approve, leaf_model, origin_model, trained
from tests.workbench.handheld import HANDHELD, handheld_model, scans
from workbench.bench import demo_numbers, instrument_kinds
from workbench.bench.acquisition import Devices
from workbench.bench.grade.controller import GradingController, Obstacle
from workbench.bench.grade.grading import GradingSession
from workbench.bench.models import approve_model, store_model
from workbench.bench.record import close_lot
from workbench.bench.scheduling import InlineScheduler
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.grading.terms import Terms
from workbench.project.acts import Signature
from workbench.project.entries import SampleDetails
from workbench.samples import Sample


@pytest.fixture
def scheduler(project):
    with InlineScheduler() as scheduler:
        yield scheduler


@pytest.fixture
def start(project, station, scheduler):
    """Start the program: a controller on the simulators, going on where the last one stopped."""
    project.values.set("demo", True)
    project.values.set(ROLE, {"readings": 3})

    def start():
        controller = GradingController(Devices(project, station), scheduler)
        controller.set_active(True)
        controller.change(GradingSession.resumed)
        return controller

    return start


def open_lot(controller, product, name):
    controller.change(lambda old: old.with_operator("Ana").with_product(product).with_lot(name))


def measure(controller, scheduler, readings=1):
    """Press the one key until it has taken so many readings, and list the other steps."""
    preparations = []
    while readings:
        scheduler.wait_until(lambda: controller.acquisition.step().possible)
        step = controller.acquisition.step()
        readings -= step.measures
        preparations += [] if step.measures else [step.task.name]
        assert controller.obstacle() is None
        assert len(preparations) < 8
        controller.advance()
    return preparations


def entries(controller):
    return controller.session.project.history.of_lot(controller.session.lot.id)


def test_a_whole_shift_on_three_instruments(project, start, scheduler, tmp_path, quick_watching):
    trays = [Sample(photo.name, (photo,), label) for label, photo in labelled_photos("tea", 3)]
    approve(project, leaf_model(), "Tobacco")
    approve(project, origin_model(), "Origin")
    approve(project, trained(trays, features=["histogram"], classifier="knn"), "Trays")
    controller = start()
    assert controller.obstacle() is Obstacle.NO_OPERATOR

    open_lot(controller, "Tobacco", "Leaves")
    assert measure(controller, scheduler, 2)[:2] == ["ZERO", "WHITE"]
    begun, controller = controller.assembly.sample, start()
    open_lot(controller, "Tobacco", "Leaves")
    measure(controller, scheduler, 1 + 3)
    first, _ = entries(controller)
    assert (first.sample_id, len(first.verdict.reading_grades)) == (begun.id, 3)
    controller.correct(lambda session: session.decide(first, "Brown", "By eye"), lambda _: None)
    controller.change(GradingSession.with_lot_closed)
    assert entries(controller)[0].final_grade == "Brown"
    assert controller.obstacle() is Obstacle.NO_OPEN_LOT

    open_lot(controller, "Origin", "Spectra")
    (folder := tmp_path / "scans").mkdir()
    controller.acquisition.watch_folder(folder)
    spectra = list(tea_spectra(3, points=SPECTRUM_POINTS, seed=3))
    for name, spectrum in zip(("a.0", "b.0", "c.dpt"), spectra, strict=True):
        write_specimen(folder / name, spectrum.x, spectrum.y)
    scheduler.wait_until(lambda: controller.acquisition.question)
    assert len(entries(controller)) == 2
    controller.acquisition.state_quantities(Unit.WAVENUMBER, Kind.ABSORBANCE)
    assert [e.verdict.grade for e in entries(controller)] == [s.columns["label"] for s in spectra]

    open_lot(controller, "Trays", "Photos")
    measure(controller, scheduler, 2)
    assert [len(project.history.sample(e.sample_id).photos) for e in entries(controller)] == [1, 1]
    scene = controller.acquisition.bench.scene
    controller.set_active(False)
    assert (scene.light, project.history.count()) == (0, 7)


def test_a_shift_loads_no_qt():
    code = f"import sys, {__name__}; print(*{{'PySide6', 'pyqtgraph'}} & set(sys.modules))"
    root = Path(__file__).parents[4]
    assert not subprocess.check_output([sys.executable, "-c", code], cwd=root).strip()


def test_a_sample_that_could_not_be_saved_is_saved_again_in_its_own_lot(project, start, scheduler):
    approve(project, origin_model(), "Origin")
    controller = start()
    open_lot(controller, "Origin", "First")
    first = close_lot(project, controller.session.lot.id, Signature("Ana"))
    measure(controller, scheduler)
    assert controller.obstacle() is Obstacle.UNSAVED
    open_lot(controller, "Origin", "Second")
    project.lots.reopen(first.id, "More came", Signature("Ana"))
    controller.save_again()
    assert [entry.lot_name for entry in project.history.search()] == ["First"]
    assert controller.obstacle() is None


def test_a_fourth_kind_of_instrument_is_one_module_and_one_line(
    project, start, scheduler, monkeypatch
):
    monkeypatch.setitem(instrument_kinds.INSTRUMENT_KINDS, "handheld", HANDHELD)
    assert instrument_kinds.instruments_for(origin_model()) == ["ftnir"]
    assert instrument_kinds.instrument_like(next(scans(1))) == "handheld"
    approve(project, handheld_model(), "Tea")
    controller = start()
    open_lot(controller, "Tea", "L1")
    assert measure(controller, scheduler, 8) == ["WARM_UP"]
    assert [e.verdict.grade for e in entries(controller)] == [s.label for s in scans(8, seed=3)]


def test_the_demo_scans_tobacco_for_its_model_whatever_the_dataset_is_called(
    project, start, scheduler
):
    model = demo_numbers.calibration(replace(demo_numbers.bales(30), name="Mine"))
    approve_model(project, store_model(project, model, "Numbers", "Tobacco").id)
    controller = start()
    open_lot(controller, "Tobacco", "L1")
    measure(controller, scheduler)
    [entry] = entries(controller)
    assert project.history.sample(entry.sample_id).spectra[0].x.max() == 10_000


@pytest.fixture
def buying(project, start):
    """A controller that has graded the bale B-1 into the lot L1."""
    approve(project, origin_model(), "Tea")
    project.products.set_terms("Tea", Terms(bales=True), Signature("Sue"))
    project.lots.start("54", "Tea")
    controller = start()
    open_lot(controller, "Tea", "L1")
    controller.scan("B-1")
    spectrum = next(tea_spectra(1, points=SPECTRUM_POINTS))
    controller.acquisition.offer([Sample("Scan", (spectrum,))])
    return controller


@pytest.mark.parametrize(
    ("sent", "kg"), [("54", 54), ("0055", 55), ("1250", 1250), ("+ 55.0 kg", 55)]
)
def test_what_a_scale_sends_after_a_bale_is_no_bale_and_no_lot(buying, sent, kg):
    buying.scan("B-2")
    buying.scan(sent)
    assert (buying.session.lot.name, buying.inbox.tag.details.bale) == ("L1", "")
    assert buying.obstacle() is Obstacle.UNCLEAR_SCAN
    buying.decide_scan(as_weight=True)
    assert (buying.inbox.tag.details, buying.obstacle()) == (SampleDetails("B-2", kg), None)


def test_a_spectrum_before_the_answer_takes_no_bale_and_leaves_none_for_the_next(buying, project):
    buying.scan("101")
    buying.scan("54")
    spectrum = next(tea_spectra(1, points=SPECTRUM_POINTS, seed=9))
    buying.acquisition.offer([Sample("Second", (spectrum,))])
    buying.decide_scan(as_weight=True)
    assert project.history.of_lot(buying.session.lot_id)[-1].details == SampleDetails()
    assert (buying.inbox.tag.details, buying.obstacle()) == (SampleDetails(), None)


def test_a_known_bale_is_named_though_no_lot_is_taken_up(buying):
    known = []
    buying.bale_known.connect(known.append)
    buying.change(lambda old: replace(old, lot=None))
    buying.scan("B-1")
    assert [entry.lot_name for entry in known] == ["L1"]


def test_a_model_that_does_not_load_is_not_approved(project, tmp_path):
    good = approve_model(project, store_model(project, leaf_model(), "Good", "Tobacco").id)
    bad = project.models.add(b"no model", "Bad", "Tobacco")
    with pytest.raises(Problem):
        approve_model(project, bad.id)
    assert project.models.current("Tobacco") == good

"""From each kind of instrument to a verdict in the window."""

from dataclasses import replace
from functools import cache
from statistics import multimode

from instruments.camera.simulated.camera import labelled_photos
from instruments.files.reflectance import read_reflectance
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import opus_bytes
from instruments.spectrophotometer.catalogue import DRIVERS
from instruments.spectrophotometer.leaves import Leaves
from instruments.spectrophotometer.stage import Stage
from tests.instruments.pty_server import PtyServer
from tests.small_models import SPECTRUM_POINTS, colour_model, leaves, origin_model, trained
from tests.workbench.handheld import HANDHELD, handheld_model
from workbench.bench import instrument_kinds
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.ui.grade.belt_dialog import BeltDialog
from workbench.verdicts import Status


@cache
def trays():
    return [Sample(photo.name, (photo,), label) for label, photo in labelled_photos("tea", 4)]


def capture(grader):
    grader.wait_until(lambda: grader.screen.measure.step().act)
    return grader.measure(1)


def test_measured_chips_replayed_over_a_pseudo_terminal_are_graded(project, at_work, shared):
    spectra = read_reflectance(shared("colour/munsell/matt_yellow_orange_brown_1nm.csv"))
    chips = [Sample(each.name, (each,), each.columns["value"]) for each in spectra]
    held_out = chips[::15]
    project.values.set("demo", False)
    project.values.set(ROLE, {"readings": 1})
    grader = at_work(colour_model(chip for chip in chips if chip not in held_out))
    stage = Stage()
    stage.place(Leaves().check_tile())
    with PtyServer(DRIVERS["cm-700d"].simulator(stage)) as server:
        grader.screen.instruments.panel.connection_form.port.setEditText(server.device)
        assert grader.get_ready()[0] == "Connect"
        stage.place([chip.spectra[0] for chip in held_out])
        grader.measure(len(held_out))
    right = [e.verdict.grade == c.label for e, c in zip(grader.entries, held_out, strict=True)]
    assert sum(right) >= 0.95 * len(right)
    assert grader.verdict.grade.text() == held_out[-1].label


def test_dropped_opus_files_queue_for_a_lot_and_reach_their_verdicts(at_work, tmp_path):
    spectra = list(tea_spectra(8, points=SPECTRUM_POINTS, seed=3))
    files = [tmp_path / f"scan{number}.0" for number in range(len(spectra))]
    for file, spectrum in zip(files, spectra, strict=True):
        file.write_bytes(opus_bytes(spectrum.x, spectrum.y))
    grader = at_work(origin_model())
    grader.press("F6")
    grader.drop(files)
    grader.wait_until(lambda: grader.screen.controller.held == len(files))
    assert "waiting to be graded: 8" in grader.screen.measure.banner.label.text()
    grader.enter("L2")
    assert [entry.sample_name for entry in grader.entries] == [file.name for file in files]
    assert [e.verdict.grade for e in grader.entries] == [s.columns["label"] for s in spectra]
    assert grader.verdict.entry == grader.entries[-1]
    assert grader.verdict.evidence.plot.isVisible()
    commonest = sorted(multimode(e.final_grade for e in grader.entries if e.final_grade))
    assert len(grader.screen.lot_pane.table.rows) == grader.screen.lot_pane.summary.total == 8
    assert grader.screen.lot_pane.overall.text() == "Tie: " + " / ".join(commonest)


def test_a_capture_from_the_simulated_camera_reaches_a_verdict(at_work, answers):
    grader = at_work(trained(trays(), features=["histogram"], classifier="knn"))
    entry = capture(grader)
    assert entry.simulated
    assert entry.verdict.status is not Status.REFUSED
    assert grader.verdict.evidence.picture.swatch.startswith(b"\xff\xd8")
    grader.screen.belt_button.click()
    belt = grader.screen.findChild(BeltDialog)
    grader.wait_until(belt.view.start_button.isEnabled)
    grader.press("Esc")
    assert not belt.isVisible()

    grader.screen.belt_button.click()
    belt.view.start_button.click()
    grader.wait_until(lambda: belt.view.counts.tally.frames)
    answers.give(False)
    grader.press("Esc")
    assert belt.view.running
    assert belt.view.preview.pictures_shown
    runs, lot_id = grader.project.belt_runs, entry.lot_id
    grader.wait_until(lambda: runs.of_lot(lot_id)[0].counts.frames)
    scene = grader.screen.instruments.panel.bench.scene
    assert scene.light > 0
    running = belt.view.belt
    grader.window.shut_down()
    assert scene.light == 0
    with Project.open(grader.project.folder) as project:
        [run] = project.belt_runs.of_lot(lot_id)
    assert (run.operator, run.counts.frames) == ("Ana", running.tally.frames)


def test_colour_and_photo_are_taken_in_turn_into_one_sample(project, at_work, restart):
    samples = [
        replace(tray, readings=(*leaf.readings[:1], *tray.readings))
        for tray, leaf in zip(trays(), leaves(20), strict=False)
    ]
    project.values.set(ROLE, {"readings": 2})
    grader = at_work(trained(samples, features=["colour", "histogram"], classifier="knn"))
    assert not grader.screen.belt_button.isVisible()
    grader.get_ready()
    grader.press("Space", "Space")
    grader = restart(grader)
    sample = grader.project.history.sample(capture(grader).sample_id)
    assert (len(sample.spectra), len(sample.photos)) == (2, 1)
    assert grader.screen.controller.assembly.role == "spectrophotometer"


def test_a_kind_of_instrument_with_no_panel_of_its_own_gets_a_plain_one(at_work, monkeypatch):
    monkeypatch.setitem(instrument_kinds.INSTRUMENT_KINDS, "handheld", HANDHELD)
    grader = at_work(handheld_model())
    assert grader.screen.measure.instruction.text() == "Switch the scanner on."
    assert grader.get_ready() == ["Continue"]
    assert grader.measure(1) == grader.verdict.entry

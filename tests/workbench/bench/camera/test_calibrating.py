from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from skimage.color import rgb2lab

from instruments.camera.simulated.canvas import to_pixels
from instruments.camera.simulated.on_mat import LEAF_RIG, leaf_on_mat
from instruments.camera.simulated.whole_leaf import LeafSpec
from instruments.camera.source import CameraSettings
from instruments.errors import Problem
from instruments.files.photos import encode_png, load_pixels
from instruments.readings import Kind, Origin, Region, Spectrum, Unit
from workbench.bench.camera.prepared_image import check_capture
from workbench.bench.camera.session import CameraBench
from workbench.bench.camera.setup import SIMULATED
from workbench.bench.measure import calibrating
from workbench.bench.measure.calibrations import CameraCalibrations, Standing
from workbench.features.colour import ciede2000, colour_coordinates
from workbench.grading.findings import Findings, measure_photo
from workbench.grading.photo_factors import photo_factors
from workbench.samples import Sample
from workbench.verdicts import Cause

SPEC = LeafSpec("C", 480)


@pytest.fixture
def bench(project, station):
    bench = CameraBench(project, station)
    bench.choose(SIMULATED.changed(name="whole-leaf"))
    bench.start("test")
    bench.scene.place_empty_tray()
    bench.stream.capture()
    yield bench
    bench.stop("test")


def photo_of_leaf(bench):
    bench.scene.place_leaf(SPEC)
    photo = bench.capture().photos[0]
    bench.scene.place_empty_tray()
    return photo


def test_a_stored_photo_measures_by_the_calibrations_that_it_was_taken_with(bench, project):
    calibrating.scale_from_mat(bench, calibrating.photograph_mat(bench), 885)
    bench.adjust(CameraSettings(white_balance_k=6500))
    assert calibrating.colour_from_chart(bench).error_de00 < 2
    bench.scene.place_leaf(SPEC)
    dataset, sample = project.datasets.create("Leaves"), bench.capture()
    dataset.add([sample])
    calibrating.withdraw(bench, "scale")
    (photo,) = dataset.sample(sample.id).photos
    check_capture(photo)

    used = project.calibrations.among(photo.origin.calibrations).values()
    assert [(each.instrument, each.reading_count) for each in used] == [
        ("Simulated camera, mats", 1),
        ("Simulated camera, scale", 1),
        ("Simulated camera, colour", 1),
    ]
    found = measure_photo(replace(photo, region=Region(0.1, 0.1, 0.8, 0.8)), "leaf")
    assert found.status == "measured"
    assert found.measurements["length_mm"] == pytest.approx(480, rel=0.01)
    pixels, tissue = leaf_on_mat(SPEC)
    truth = rgb2lab(pixels[tissue > 0]).mean(axis=0)
    assert ciede2000([found.measurements[name] for name in "Lab"], truth) < 2

    no_marks = np.full_like(pixels, 230)
    no_marks[150:570, 200:1080] = pixels[150:570, 200:1080]
    found = measure_photo(replace(photo, content=encode_png(no_marks)), "leaf")
    assert found.measurements["length_mm"] == pytest.approx(480, rel=0.01)
    mats, _, colour = used
    assert list(photo_of_leaf(bench).origin.calibrations) == [colour.id, mats.id]


def test_a_shrunken_mat_stays_corrected_when_the_scale_has_expired(bench, project, station):
    calibrating.scale_from_mat(bench, calibrating.photograph_mat(bench), 0.94 * 885)
    assert calibrating.photograph_mat(bench).last_span_mm == 0.94 * 885
    station.change(calibration_readings=1)
    first = photo_of_leaf(bench)
    bench.calibrations = CameraCalibrations(project, station)
    bench.calibrations.restore("Simulated camera")
    assert bench.calibrations.standing(bench.state, "scale") is Standing.EXPIRED
    pixels = load_pixels(first)
    no_marks = np.full_like(pixels, 230)
    no_marks[150:570, 200:1080] = pixels[150:570, 200:1080]
    for photo in (replace(first, content=encode_png(no_marks)), photo_of_leaf(bench)):
        length_mm = measure_photo(photo, "leaf").measurements["length_mm"]
        assert length_mm == pytest.approx(0.94 * 480, rel=0.01)


def test_a_real_cameras_sizes_are_in_doubt_until_its_mat_is_measured(bench):
    photo, scheme = photo_of_leaf(bench), SimpleNamespace(subject="leaf", illuminant="")

    def in_doubt():
        origin = bench.calibrations.stamped(Origin(), bench.state)
        factors = photo_factors(measure_photo(replace(photo, origin=origin), "leaf"), scheme)
        return {each.name for each in factors if each.doubt is Cause.UNMEASURED_MAT}

    bench.calibrations.record_mat(bench.state, "dish", 249, photo)
    assert in_doubt() == {"length_mm", "width_mm", "area_cm2"}
    calibrating.scale_from_mat(bench, calibrating.photograph_mat(bench), 885)
    assert not in_doubt()
    assert bench.calibrations.mat_spans_mm(bench.state) == {"dish": 249, "leaf": 885}


def test_calibrations_outlive_a_restart_and_lapse_with_settings_and_use(bench, project, station):
    ends = np.array([(200.0, 260), (700, 260)]) @ LEAF_RIG.mm_to_px[:2, :2].T
    calibrating.scale_from_length(bench, bench.calibration_photo(), ends, 500)
    calibrating.colour_from_chart(bench)
    again = CameraBench(project, station).calibrations
    again.restore("Simulated camera")
    assert again.standing(bench.state, "colour") is Standing.IN_FORCE

    bench.adjust(CameraSettings(exposure_ms=8))
    assert again.standing(bench.state, "colour") is Standing.OTHER_SETTINGS
    station.change(calibration_readings=1)
    found = measure_photo(photo_of_leaf(bench), "leaf")
    assert (found.cause, found.calibration.plane.source) == (Cause.POOR_CHART, "length")
    assert "lapsed" in found.detail
    assert bench.calibrations.standing(bench.state, "scale") is Standing.EXPIRED
    assert not photo_of_leaf(bench).origin.calibrations


def relit(photo, gains):
    return replace(photo, content=encode_png(to_pixels(load_pixels(photo) * np.float32(gains))))


@pytest.mark.parametrize(
    ("product", "subject"), [("whole-leaf", "leaf"), ("scattered-rice", "grains")]
)
def test_a_stored_colour_holds_only_under_its_light(bench, product, subject):
    bench.simulate(product)
    calibrating.colour_from_chart(bench)
    photo = bench.capture().photos[0]
    assert measure_photo(photo, subject).calibration.colour.source == "chart"
    for gains in (0.88, (0.94, 1, 1.06)):
        found = measure_photo(relit(photo, gains), subject)
        assert (found.cause, found.calibration.colour.source) == (Cause.POOR_CHART, "assumed")
        assert "light or the backdrop has changed" in found.detail


def test_a_chart_in_view_makes_up_for_a_dimmed_lamp(bench):
    calibrating.colour_from_chart(bench)
    bench.scene.chart_in_view = True
    photo = photo_of_leaf(bench)
    before = measure_photo(replace(photo, origin=Origin()), "leaf")
    after = measure_photo(relit(photo, 0.8), "leaf")
    assert after.status == "measured"
    assert after.found.colour.lab == pytest.approx(before.found.colour.lab, abs=1)


def test_rice_and_a_chart_on_the_mat(bench):
    bench.scene.chart_in_view = True
    bench.simulate("scattered-rice", "Some broken")
    (photo,) = bench.capture().photos
    check_capture(photo)
    found = measure_photo(photo, "grains")
    assert (found.status, found.calibration.colour.source) == ("measured", "chart")
    assert found.measurements["count"] == pytest.approx(400, rel=0.03)
    assert found.measurements["whole_length_mm"] == pytest.approx(6.8, rel=0.03)


def test_without_a_mat_nothing_is_stored(bench, project):
    bench.scene.place_white_sheet()
    with pytest.raises(Problem, match="No mat"):
        calibrating.photograph_mat(bench)
    assert project.calibrations.latest("Simulated camera, scale") is None


def test_leaves_refine_the_colour_and_the_next_chart_keeps_that(bench, monkeypatch):
    chart = calibrating.colour_from_chart(bench)
    photo, axis = photo_of_leaf(bench), np.arange(400.0, 701, 10)
    samples, seen = [], []
    for level in np.linspace(0.25, 0.5, 8):
        y = 0.05 + level / (1 + np.exp((560 - axis) / 25))
        samples.append(Sample("leaf", (photo, Spectrum("", axis, y, Unit.NM, Kind.REFLECTANCE))))
        seen.append(Findings(dict(zip("Lab", colour_coordinates(axis, y)[-3:] + 3, strict=True))))
    monkeypatch.setattr(calibrating, "measure_photo", lambda *_: seen.pop(0))
    refined = calibrating.colour_from_leaves(bench, samples)
    orange = (200, 130, 44)
    assert refined.to_lab(orange) == pytest.approx(chart.to_lab(orange) - 3, abs=1.2)
    assert calibrating.colour_from_chart(bench).refinement == refined.refinement

    bench.adjust(CameraSettings(exposure_ms=8))
    assert calibrating.colour_from_chart(bench).refinement is None
    with pytest.raises(Problem, match="there are 0"):
        calibrating.colour_from_leaves(bench, samples)

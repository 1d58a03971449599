import csv
from dataclasses import replace

import numpy as np
import pytest
from skimage.feature import graycomatrix

from workbench.bench.camera.prepared_image import PreparedImage
from workbench.features.grey import to_grey
from workbench.features.histogram import equalise
from workbench.features.wavelet import wavelet_features
from workbench.features.weibull import fit_directions
from workbench.ui.plots.cooccurrence import CooccurrenceView
from workbench.ui.plots.histograms import HistogramsView
from workbench.ui.plots.image_view import steady_top
from workbench.ui.plots.subbands import SubbandsView
from workbench.ui.plots.weibull import WeibullView


def noise(most, simulated=False):
    rgb = np.random.default_rng(most).integers(most, size=(96, 96, 3), dtype=np.uint8)
    return PreparedImage(rgb, to_grey(rgb), None, simulated)


def drawn(view, prepared):
    view.show_image(prepared, view.measure(prepared))
    return view


@pytest.fixture
def exported(tmp_path):
    def exported(plot):
        for suffix in ("png", "svg", "csv"):
            plot.export(tmp_path / f"plot.{suffix}")
        return list(csv.reader((tmp_path / "plot.csv").read_text("utf-8-sig").splitlines()))[1:]

    return exported


def numbers(rows, position):
    return [float(row[position]) for row in rows]


def test_histograms_count_the_sample_alone(show, exported):
    prepared = noise(200)
    mask = np.tri(96, dtype=bool)
    view = drawn(show(HistogramsView()), PreparedImage(prepared.rgb, prepared.grey, mask, False))
    red = np.bincount(prepared.rgb[mask, 0], minlength=256)
    assert numbers(exported(view.channels)[:256], 2) == pytest.approx(100 * red / mask.sum())
    bins = np.bincount(prepared.rgb[mask] // 64 @ [16, 4, 1], minlength=64)
    assert numbers(exported(view.colours), 4) == pytest.approx(100 * bins / mask.sum())
    before, after = np.reshape(numbers(exported(view.greys), 2), (2, -1))
    assert after.std() < before.std() / 3


def test_subbands_show_the_recipes_entropies(show, exported):
    prepared = noise(200)
    plot = drawn(show(SubbandsView()), prepared).plot
    entropies = list(wavelet_features(prepared.grey, None).values())
    assert numbers(exported(plot), 1) == pytest.approx(entropies)
    assert plot.captions[-1] == f"dd {entropies[-1]:.2f}"


def test_the_matrices_are_scikit_images(show, exported):
    prepared = noise(200)
    angles = np.radians([0, 45, 90, 135])
    expected = graycomatrix(equalise(prepared.grey, None) // 32, [1], angles, 8, normed=True)
    rows = exported(drawn(show(CooccurrenceView()), prepared).plot)
    assert numbers(rows, 3) == pytest.approx(expected[:, :, 0].transpose(2, 0, 1).ravel())


def test_a_pinned_sample_stays_beside_the_next_and_keeps_its_mark(show, exported):
    rough, smooth = noise(250, simulated=True), noise(60)
    view = drawn(show(WeibullView()), rough)
    view.pin.click()
    view.order.setCurrentIndex(1)
    assert not view.shows(rough)
    rows = exported(drawn(view, smooth).beta)
    expected = [fit_directions(each.grey, None, [2]).beta.ravel() for each in (smooth, rough)]
    assert numbers(rows, 3) == pytest.approx(np.concatenate(expected))
    assert rows[0][-1] == "Simulated"
    responses = exported(view.responses)
    area = np.trapezoid(numbers(responses, 2), numbers(responses, 0))
    assert area == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("kind", [HistogramsView, SubbandsView, CooccurrenceView, WeibullView])
def test_each_row_names_its_photo(show, exported, kind):
    view = drawn(show(kind()), replace(noise(200), name="tray 7"))
    assert all("tray 7" in row for plot in view.plots for row in exported(plot))


def test_a_pinned_photos_rows_have_its_own_name(show, exported):
    view = drawn(show(WeibullView()), replace(noise(250), name="rough"))
    view.pin.click()
    rows = exported(drawn(view, replace(noise(60), name="smooth")).beta)
    assert (rows[0][0], rows[-1][0]) == ("smooth", "rough")
    assert "smooth" not in rows[-1]


def test_a_small_dock_shows_one_plot_at_a_time(show, app):
    view = drawn(show(HistogramsView()), noise(200))
    view.chooser.setCurrentIndex(1)
    for size, shown in [((1000, 260), 3), ((500, 260), 1), ((400, 700), 3)]:
        view.resize(*size)
        app.processEvents()
        assert view.size().toTuple() == size
        assert sum(plot.isVisible() for plot in view.plots) == shown
        assert view.colours.isVisible()


def test_an_axis_moves_only_when_it_must():
    assert [steady_top(peak, 10) for peak in (0, 5, 9.9, 12, 0.25)] == pytest.approx(
        [10, 10, 10, 15, 0.3]
    )

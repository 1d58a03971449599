from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import root_mean_squared_error

from tests.mixtures import band, mixtures
from tests.tables import column, read_records
from tests.workbench.ui.train.wizard.analyst import scans
from workbench.samples import Property


def with_bump(sample, centre, width, height):
    (spectrum,) = sample.spectra
    bumped = spectrum.y + height * band(centre, width, spectrum.x)
    return replace(sample, readings=(replace(spectrum, y=bumped),))


def drawn(view):
    """Give the names in each series of the plot. The bold sample's series is ""."""
    series = {}
    for name, key, *_ in list(view.plot.csv_rows())[1:]:
        series.setdefault(key, set()).add(name)
    return series


def names(samples, label):
    return {each.name for each in samples if each.label == label}


def train(start, samples):
    analyst = start(Scans=samples)
    analyst.pick_recipe("nir-linear")
    analyst.run(folds=3)
    return analyst, analyst.wizard.results


def test_an_outlier_is_drawn_among_its_class_and_excluded(start):
    samples = scans()
    odd = samples[5] = with_bump(samples[5], 7500, 120, 0.2)
    analyst, results = train(start, samples)
    stored, view = results.order.dataset, analyst.open_tab(results.outliers).view
    assert drawn(view) == {odd.label: names(samples, odd.label) - {odd.name}, "": {odd.name}}
    ((low, high),) = view.overlay.marked_bands
    assert 7100 < low < 7500 < high < 7900
    view.centred.click()
    analyst.wait()
    *others, _ = [values for _, _, *values in list(view.plot.csv_rows())[1:]]
    np.testing.assert_allclose(np.mean(others, axis=0), 0, atol=1e-9)

    page = results.outliers
    page.sample.setCurrentIndex(10)
    analyst.wait()
    assert view.overlay.marked_bands
    assert view.finding.text().startswith("The shaded bands make 5")
    page.sample.setCurrentIndex(0)
    analyst.wait()

    for excluded in ([odd.name], [], [odd.name]):
        analyst.press(view.exclude)
        assert [each.name for each in stored.rows() if each.excluded] == excluded
    analyst.press(results.notes.button)
    assert odd.name not in results.model.table.names
    assert view.overlay.spectra.names[0] != odd.name


def test_a_doubtful_label_is_drawn_over_both_classes_and_the_curve_meets_the_slider(start):
    samples = [replace(each, group="") for each in scans(48)]
    right = samples[0].label
    (wrong,) = {each.label for each in samples} - {right}
    first = samples[0] = replace(samples[0], label=wrong)
    analyst, results = train(start, samples)
    page = analyst.open_tab(results.labels)
    analyst.press(page.list_all)
    assert drawn(page.view) == {
        wrong: names(samples, wrong) - {first.name},
        right: names(samples, right),
        "": {first.name},
    }

    page = analyst.open_tab(results.doubt)
    curve = {error: person for error, person, _ in list(page.curve.csv_rows())[1:]}
    assert curve[0] > curve[50]
    for steps in (0, 60):
        page.slider.setValue(steps)
        shown = float(page.person.value.text().rstrip("\xa0%"))
        assert curve[page.curve.marker.value()] == pytest.approx(shown, abs=0.05)


def test_a_calibrations_outlier_and_doubtful_value_are_drawn(start, answers, tmp_path):
    odd, mistyped, *others = mixtures(40).samples
    mistyped = replace(mistyped, properties={"Moisture": Property(25.0, "%")})
    analyst = start(Leaf=[with_bump(odd, 1700, 30, 3), mistyped, *others])
    analyst.wizard.data.predict.properties.item(0).setCheckState(Qt.CheckState.Checked)
    analyst.go_on("Next", "Next", "Run")
    results = analyst.wizard.step

    answers.give(path := tmp_path / "held out.xlsx")
    analyst.wizard.export.commands["xlsx"].trigger()
    analyst.wait()
    truth, predicted = (column(read_records(path), name, float) for name in ("truth", "predicted"))
    shown = float(results.headline.rmsecv.value.text().removesuffix(" %"))
    assert root_mean_squared_error(truth, predicted) == pytest.approx(shown, rel=0.01)

    results.tabs.setCurrentWidget(results.doubtful.parent())
    analyst.wait()
    assert drawn(results.doubtful_view)[""] == {mistyped.name}
    results.tabs.setCurrentWidget(results.outliers.parent())
    analyst.wait()
    ((low, high),) = results.outlier_view.overlay.marked_bands
    assert 1600 < low < 1700 < high < 1800
    analyst.press(results.outlier_view.exclude)
    analyst.press(results.notes.button)
    assert (results.model.card.samples, results.outliers.rows) == (39, [])

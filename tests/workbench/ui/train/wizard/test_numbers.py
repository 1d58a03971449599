import csv
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.mixtures import AXIS_NM, calibration, mixtures
from tests.workbench.graded_lots import pages_of
from workbench.bench.models import approve_model, store_model
from workbench.project.models import ModelKind
from workbench.recipes.feature_sets import SpectralPoints
from workbench.ui.train.harvest.page import HarvestPage
from workbench.ui.train.models import ModelsPage


def test_a_calibration_goes_from_the_data_to_the_project(start, project):
    first, *others = mixtures(30).samples
    (spectrum,) = first.spectra
    broken = replace(first, readings=(replace(spectrum, y=spectrum.y + 0.5 * (AXIS_NM > 1800)),))
    analyst = start(Leaf=[broken, *others])
    wizard = analyst.wizard
    assert wizard.data.predict.wants_numbers
    assert not wizard.forward.isEnabled()
    for place in range(2):
        wizard.data.predict.properties.item(place).setCheckState(Qt.CheckState.Checked)
    analyst.go_on("Next")
    ranges = wizard.numeric_recipe.forms[SpectralPoints].editors["ranges"]
    ranges.setText("100-200")
    analyst.wait()
    assert "0 points" in wizard.numeric_recipe.banner.label.text()
    assert not wizard.forward.isEnabled()
    ranges.setText("1100-1350, 1500-2500")
    analyst.press(wizard.numeric_recipe.presets["pls"])
    analyst.go_on("Next", "Run")

    results = wizard.step
    assert results.model.card.names == ["Moisture", "Nicotine"]
    assert 1400 not in results.model.card.expects.axis
    assert [each.name for each in results.outliers.rows] == [first.name]
    assert len(list(results.predictions.agreement.csv_rows())) == 1 + 29
    results.headline.choice.setCurrentIndex(1)
    shown = float(results.headline.rmsecv.value.text().removesuffix(" %"))
    assert shown == pytest.approx(results.model.card.targets[1].scores.rmse, rel=0.01)
    results.tabs.setCurrentWidget(results.outliers.parentWidget())
    analyst.press(results.outlier_button)
    assert (results.model.card.samples, results.outliers.rows[0].put_back) == (30, True)
    analyst.go_on("Next")
    analyst.press(wizard.save.approve)
    analyst.go_on("Save")
    assert project.models.current("Leaf", ModelKind.NUMBERS).name == "Leaf, pls"


def test_labelled_samples_can_teach_either(start):
    samples = [replace(s, label="AB"[at % 2]) for at, s in enumerate(mixtures(12).samples)]
    analyst = start(Leaf=samples)
    wizard = analyst.wizard
    analyst.go_on("Next")
    assert wizard.step is wizard.recipe
    analyst.press(wizard.back)
    wizard.data.predict.properties.item(1).setCheckState(Qt.CheckState.Checked)
    analyst.wait()
    assert wizard.validation.order.targets == ("Nicotine",)
    analyst.press(wizard.data.predict.classes)
    assert wizard.validation.order.targets == ()


def test_settings_from_collect_wait_for_the_targets(start, project):
    analyst = start(Leaf=mixtures(12).samples)
    wizard = analyst.wizard
    wizard.begin_with(project.datasets.get("Leaf"), {"range_from": 1500.0, "scatter": "snv"})
    analyst.wait()
    wizard.data.predict.properties.item(0).setCheckState(Qt.CheckState.Checked)
    analyst.wait()
    (recipe,) = wizard.validation.order.recipes
    assert recipe.part(SpectralPoints).range_from == 1500
    assert recipe.settings["scatter"] == "snv"


def test_the_card_is_shown_and_printed(context, show, idle, answers, tmp_path):
    store_model(context.project, calibration().model, "NIR", "Leaf")
    page = show(ModelsPage(context))
    idle()
    assert page.table.model().index(0, 3).data().startswith("RMSE 0.0")
    answers.give(tmp_path / "card.pdf")
    page.print_button.click()
    idle()
    text = " ".join(pages_of(tmp_path / "card.pdf"))
    assert all(words in text for words in ("Nicotine (%)", "RMSECV", "RPD", "Calibrated range"))


def test_a_new_harvest_goes_by_way_of_the_laboratory(context, show, idle, answers, tmp_path):
    project, new = context.project, mixtures(30, seed=2, drift=0.05).samples
    approve_model(project, store_model(project, calibration().model, "NIR", "Leaf").id)
    project.datasets.create("2026").add([replace(each, properties={}) for each in new])
    page = show(HarvestPage(context))
    idle()
    page.models.setCurrentIndex(1)
    page.datasets.setCurrentIndex(1)

    def press(button, *given):
        answers.give(*given)
        assert button.isVisible()
        button.click()
        idle()

    press(page.measure_button)
    assert page.numbers.drift.headline.text().startswith("100")
    press(page.numbers.drift.next_button)
    press(page.numbers.laboratory.export_button, sheet := tmp_path / "list.csv")
    header, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines())
    values = {s.name: [each.value for each in s.properties.values()] for s in new}
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows([header, *(row[:2] + values[row[0]] for row in rows)])
    press(page.numbers.laboratory.load_button, sheet)
    assert len(page.numbers.laboratory.table.rows) == 10
    press(page.numbers.run_button)
    assert (page.numbers.result.scores["Moisture"].samples, page.numbers.result.worse) == (20, [])
    assert page.unsaved_work()
    press(page.numbers.saving.approve_button)
    assert project.models.current("Leaf", ModelKind.NUMBERS).summary["version"] == 2
    page.numbers.setCurrentWidget(study := page.numbers.study)
    study.repeats.setValue(2)
    press(study.run_button)
    study.choice.setCurrentIndex(1)
    errors = [row[2] for row in study.curve.csv_rows()][1:]
    assert errors == [each.scores["Nicotine"].rmse for each in study.table.rows]
    assert len(errors) == 7

"""An analyst's whole inquiry into the cassava, through the widgets."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.metrics import balanced_accuracy_score

from tests.mixtures import band
from tests.public_data import public
from tests.tables import column, read_records
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.steps import Pretreatment
from workbench.ui.train.workspace import TrainWorkspace

CAROTENE_NM = 400, 560
SPIKE_NM = 1700


def thinned(name):
    """Keep every tenth point, 20 nm apart."""
    return [
        replace(sample, readings=(replace(each, x=each.x[::10], y=each.y[::10]),))
        for sample in public(name).samples
        for each in sample.spectra
    ]


def spiked(sample):
    (each,) = sample.spectra
    return replace(sample, readings=(replace(each, y=each.y + 0.5 * band(SPIKE_NM, 40, each.x)),))


def fraction(text):
    return float(text.rstrip("\xa0%")) / 100


def save_as(analyst, name):
    analyst.go_on("Next")
    analyst.type_in(analyst.wizard.save.name, name)
    analyst.press(analyst.wizard.save.draft)
    analyst.go_on("Save")


def test_from_an_outlier_to_the_exported_predictions(qtbot, context, show, answers, tmp_path):
    old, new = thinned("cassava, old"), thinned("cassava, new")
    bad = old[40] = spiked(old[40])
    context.project.datasets.create("Old").add(old)
    context.project.datasets.create("New").add(new)
    workspace = show(TrainWorkspace(context))
    workspace.resize(1290, 700)
    wizard, results = workspace.wizard, workspace.wizard.results
    analyst = Analyst(qtbot, context, wizard)

    def open_page(place):
        workspace.tabs.setCurrentIndex(place)
        analyst.wait()
        return workspace.pages[place]

    analyst.choose(wizard.data.choice, "Old")
    analyst.pick_recipe("nir-linear")
    wizard.recipe.editor.forms[Pretreatment].fix({"scatter": "snv", "derivative": 0})
    analyst.run(folds=3)

    # The bad scan is the first outlier, its spike is marked, and it is excluded there.
    view = analyst.open_tab(results.outliers).view
    assert bad.name in view.plot.title.text()
    assert any(low <= SPIKE_NM <= high for low, high in view.overlay.marked_bands)
    analyst.press(view.exclude)
    analyst.press(results.notes.button)
    assert set(results.model.table.names) == {each.name for each in old} - {bad.name}

    # The band that matters most reaches into the one where carotene absorbs.
    low, high = analyst.open_tab(results.why).plot.profile.strongest
    assert max(low, CAROTENE_NM[0]) < min(high, CAROTENE_NM[1])
    save_as(analyst, "Whole")

    # It is trained again on the visible range alone, and tested on the new years.
    analyst.press(open_page(1).again_button)
    analyst.type_in(wizard.recipe.editor.forms[SpectralPoints].editors["range_to"], "700")
    analyst.go_on("Next")
    analyst.press(wizard.validation.methods["second"])
    analyst.choose(wizard.validation.second, "New")
    analyst.go_on("Run")
    assert max(results.model.card.expects.axis) == 700

    answers.give(table := tmp_path / "predictions.xlsx")
    wizard.export.commands["xlsx"].trigger()
    analyst.wait()
    rows = read_records(table)
    assert [(row["sample"], row["truth"]) for row in rows] == [(s.name, s.label) for s in new]
    recomputed = balanced_accuracy_score(column(rows, "truth"), column(rows, "predicted"))
    assert recomputed == pytest.approx(fraction(results.headline.recall.value.text()), abs=5e-4)
    save_as(analyst, "Visible")

    # Side by side on the new years, the second model has that same score.
    page = open_page(2)
    analyst.choose(page.datasets, "New")
    for name in ("Whole", "Visible"):
        (item,) = page.models.findItems(name, Qt.MatchFlag.MatchExactly)
        item.setCheckState(Qt.CheckState.Checked)
    analyst.press(page.button)
    cell = page.outcome.scores.model().index
    assert (cell(1, 0).data(), len(page.outcome.standing.samples)) == ("Visible", len(new))
    assert fraction(cell(1, 1).data()) == pytest.approx(recomputed, abs=5e-4)
    whole, visible = page.outcome.scores.rows
    assert np.isclose(visible.difference.value, recomputed - whole.scores.value)

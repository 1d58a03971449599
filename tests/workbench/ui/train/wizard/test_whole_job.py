from tests.workbench.ui.train.wizard.analyst import GRADES, Analyst, leaves, trays
from workbench.models.model_file import load_model
from workbench.project.models import ModelState
from workbench.project.project import Project
from workbench.recipes.steps import Abstention, Photos


def test_the_defaults_lead_from_leaves_to_a_model_that_grades(qtbot, window, project, answers):
    project.datasets.create("Leaves").add(leaves())
    window.go_to("train")
    wizard = window.workspace.wizard
    analyst = Analyst(qtbot, window.context, wizard)
    assert wizard.data.balance.values == dict.fromkeys(GRADES, 4)
    assert list(wizard.data.balance.values) == list(GRADES)

    analyst.go_on("Next", "Next")
    assert "each of 4 groups held out" in wizard.validation.verdict.label.text().lower()
    analyst.go_on("Run")
    results = wizard.results
    assert {rank.recipe.name for rank in wizard.run.table.rows} == {
        "tobacco-colour",
        "nir-linear",
        "nir-origin",
    }
    assert results.headline.recall.value.text() == "100.0\u00a0%"
    assert results.headline.random.isVisible()
    assert results.headline.simulated.isVisible()
    assert results.overview.confusion.simulated
    assert window.minimumSizeHint().height() <= 728
    assert window.minimumSizeHint().width() <= 1366

    analyst.click_at(results.overview.confusion, 1, 1)
    assert [each.name for each in results.gallery.samples] == [f"Pale Orange {n}" for n in range(4)]
    assert list(analyst.open_tab(results.seasons).plot.series) == ["2025", "2026"]
    assert "60\xa0%" in analyst.open_tab(results.doubt).advice.text()
    assert not results.doubt.slider.isVisible()

    answers.give(False)
    assert not window.may_close_workspaces()
    analyst.go_on("Next")
    analyst.type_in(wizard.save.product.lineEdit(), "Virginia")
    analyst.go_on("Save")
    assert window.may_close_workspaces()
    analyst.go_on("Go to Grade")
    assert window.current == "grade"

    window.set_project(None)
    with Project.open(project.folder) as reopened:
        model = load_model(reopened.models.path(reopened.models.current("Virginia").id))
    assert [model.grade(leaf).grade for leaf in leaves(seed=1)[:3]] == list(GRADES)


def test_photos_become_a_draft_and_a_file_with_the_error_accepted(start, answers, tmp_path):
    analyst = start(Trays=trays())
    wizard, results = analyst.wizard, analyst.wizard.results
    analyst.pick_recipe("tea-wavelet")
    assert not wizard.recipe.presets["nir-origin"].isVisible()
    analyst.type_in(wizard.recipe.editor.forms[Photos].editors["side_px"], "64")
    analyst.run()
    assert results.overview.recall.values == {"Black": 100, "Green": 100}
    assert "no groups" in results.notes.label.text()
    assert not results.headline.simulated.isVisible()

    scores = analyst.open_tab(results.map).plot
    x, y = (values[0] for values in scores.item.listDataItems()[1].getData())
    analyst.click_at(scores, x, y)
    assert [each.label for each in results.gallery.samples] == ["Green"]

    analyst.open_tab(results.doubt).slider.setValue(4)
    assert results.doubt.accepted.value.text() == "2.0\u00a0%"
    analyst.go_on("Next")
    analyst.type_in(wizard.save.name, " ")
    analyst.go_on("Save")
    assert "name" in wizard.save.banner.label.text()
    analyst.type_in(wizard.save.name, "<b>Tea")
    analyst.press(wizard.save.draft)
    analyst.go_on("Save")
    answers.give(tmp_path / "tea.leafmodel")
    analyst.press(wizard.save.export)

    (stored,) = analyst.context.project.models.all()
    assert (stored.name, stored.product, stored.state) == ("<b>Tea", "Trays", ModelState.DRAFT)
    settled = load_model(tmp_path / "tea.leafmodel").card.best_recipe
    assert (settled.part(Abstention).accepted_error, settled.part(Photos).side_px) == (0.02, 64)
    analyst.go_on("Train another")
    assert wizard.step is wizard.data


def test_the_other_tabs_are_built_when_first_shown(qtbot, window):
    window.go_to("train")
    workspace = window.workspace
    assert list(workspace.pages.values()) == [workspace.wizard]
    for tab in (1, 2):
        workspace.tabs.setCurrentIndex(tab)
        qtbot.waitUntil(workspace.pages[tab].isVisible)
    assert not workspace.unsaved_work()

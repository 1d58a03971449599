from tests.small_models import approve, leaf_model
from tests.workbench.ui.train.wizard.analyst import Analyst, leaves


def test_batches_are_held_out_and_grade_opens_the_product_just_saved(qtbot, project, open_window):
    approve(project, leaf_model(), "Another product")
    project.datasets.create("Wrapper").add(leaves())
    window = open_window(project)
    window.go_to("train")
    analyst = Analyst(qtbot, window.context, wizard := window.workspace.wizard)
    analyst.pick_recipe("tobacco-colour")
    analyst.go_on("Next")
    analyst.press(wizard.validation.by_batch)
    assert "2 batches held out in turn" in wizard.validation.verdict.label.text()
    analyst.go_on("Run")
    assert wizard.results.headline.near.isVisible()
    assert "=" not in wizard.results.headline.validation.text()
    analyst.go_on("Next")
    analyst.type_in(wizard.save.product, "Wrapper")
    analyst.press(wizard.save.approve)
    analyst.go_on("Save", "Go to Grade")
    qtbot.waitUntil(lambda: window.workspace.setup.product.currentText() == "Wrapper")

from tests.mixtures import calibration, mixtures
from tests.second_instrument import distorted, on_unit
from workbench.bench.models import store_model
from workbench.models.model_file import load_any_model
from workbench.project.models import ModelState
from workbench.ui.reports.model_card import InputWords
from workbench.ui.train.transfer import TransferPage


def test_from_two_datasets_to_an_approved_model(context, show, idle, answers):
    project = context.project
    store_model(project, calibration().model, "Leaf", "Tobacco")
    project.datasets.create("Laboratory").add(on_unit(mixtures(12, 2), "A1").samples)
    project.datasets.create("Intake").add(on_unit(mixtures(12, 2), "B2", distorted()).samples)
    page = show(TransferPage(context))
    idle()
    page.models.setCurrentIndex(1)
    page.first.setCurrentText("Laboratory")
    assert not page.run_button.isEnabled()
    page.second.setCurrentText("Intake")
    page.run_button.click()
    idle()
    assert page.table.isVisible()
    assert [row[-1] for row in page.table.rows].count("kept") == 1
    assert page.unsaved_work()

    answers.give(True)
    page.saving.approve_button.click()
    idle()
    assert "second instrument only" in answers.asked[0]
    assert page.saving.saved.state is not ModelState.DRAFT
    assert not page.unsaved_work()
    expects = load_any_model(project.models.path(page.saving.saved.id)).card.expects
    assert dict(InputWords().facts(expects))["Proved on serial numbers"] == "B2"

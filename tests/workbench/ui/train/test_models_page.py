import re

import pytest
from PySide6.QtWidgets import QInputDialog

from tests.simulated_data import QUICK, leaves, shuffled, spectra, trays
from tests.small_models import origin_model
from tests.workbench.graded_lots import pages_of
from tests.workbench.painted_leaves import current_injury_model, simulated_painted_leaves
from workbench.bench import people
from workbench.bench.measure.injury_models import store_injury_model
from workbench.bench.measure.teaching import fit_injury
from workbench.bench.models import approve_model, store_model
from workbench.bench.train.training import train
from workbench.project.acts import Signature
from workbench.project.people import Role
from workbench.recipes.presets import preset
from workbench.ui import pin_prompt
from workbench.ui.train.accepted_error import AcceptedErrorDialog
from workbench.ui.train.models import ModelsPage


@pytest.fixture(scope="module")
def model():
    return train(leaves(), preset("tobacco-colour"), QUICK).model


@pytest.fixture
def page(context, show, idle, model):
    store_model(context.project, model, "Old", "Tobacco")
    store_model(context.project, model.accepting(0.1), "New", "Tobacco")
    page = show(ModelsPage(context))
    idle()
    return page


def states(page):
    cells = page.table.model()
    return {model.name: cells.index(at, 2).data() for at, model in enumerate(page.table.rows)}


def type_in(page, text):
    (dialog,) = (each for each in page.findChildren(QInputDialog) if each.isVisible())
    dialog.setTextValue(text)
    dialog.accept()


def test_a_model_is_approved_taken_back_and_retired(page, idle, answers, project):
    def press(button, place):
        page.table.selectRow(place)
        button.click()
        idle()
        return states(page)

    assert press(page.approve_button, 1) == {"New": "Draft", "Old": "Current"}
    assert not page.back_button.isEnabled()
    assert not page.delete_button.isEnabled()
    assert press(page.approve_button, 0) == {"New": "Current", "Old": "Approved"}
    assert press(page.back_button, 0) == {"New": "Approved", "Old": "Current"}
    assert page.selected == project.models.current("Tobacco")
    assert press(page.retire_button, 0)["New"] == "Retired"
    answers.give(False, True)
    assert press(page.retire_button, 1)["Old"] == "Current"
    assert press(page.retire_button, 1)["Old"] == "Retired"
    assert "Tobacco cannot be graded" in answers.asked[0]


def test_a_draft_is_renamed_exported_deleted_and_imported(page, idle, answers, tmp_path):
    file, original = tmp_path / "云南.leafmodel", page.selected
    page.rename_button.click()
    type_in(page, "<b>x {name}")
    idle()
    assert page.title.text() == "<b>x {name}"
    answers.give(file, True, file)
    page.with_samples.setChecked(True)
    for button in (page.export_button, page.delete_button):
        button.click()
        idle()
    assert states(page) == {"Old": "Draft"}
    page.import_button.click()
    type_in(page, " tobacco")
    idle()
    taken = page.selected
    assert (taken.name, taken.product, taken.hash) == ("云南", "Tobacco", original.hash)


def test_an_injury_model_is_current_beside_the_grading_one(page, context, idle, answers, tmp_path):
    project, file = context.project, tmp_path / "spots.leafmodel"
    grading = project.models.approve(page.selected.id)
    store_injury_model(project, fit_injury(simulated_painted_leaves(1)), "Spots", "Tobacco")
    context.models_changed.emit()
    idle()
    page.table.selectRow(0)
    idle()
    answers.give(file, True, file, tmp_path / "card.pdf")
    for button in (page.export_button, page.delete_button, page.import_button):
        button.click()
        idle()
    type_in(page, "Tobacco")
    for button in (page.approve_button, page.print_button):
        idle()
        button.click()
    idle()
    assert states(page) == {"spots": "Current", "New": "Current", "Old": "Draft"}
    assert project.models.current("Tobacco") == grading
    assert current_injury_model(project, "Tobacco").card.leaves == 1
    assert "has not been validated" in pages_of(tmp_path / "card.pdf")[0]


def test_a_damaged_model_is_not_approved(page, context, idle):
    file = context.project.models.path(page.table.rows[1].id)
    file.chmod(0o600)
    file.write_bytes(b"damaged")
    page.table.selectRow(1)
    page.approve_button.click()
    idle()
    assert "damaged" in str(context.problems.pop())
    assert "damaged" in page.card_area.widget().advice.text()
    assert (states(page)["Old"], page.print_button.isEnabled()) == ("Draft", False)


@pytest.mark.parametrize(
    ("dataset", "recipe", "expected_input"),
    [
        (leaves, preset("tobacco-colour"), "Illuminant, observer F7, 2°"),
        (spectra, preset("nir-origin").changed({"classifier": "lda"}), "unit cm-1"),
        (trays, preset("tea-wavelet"), "256 px, not corrected"),
    ],
)
def test_the_card_is_printed(
    context, show, idle, answers, tmp_path, dataset, recipe, expected_input
):
    model = train(dataset(), recipe.candidates()[0], QUICK).model
    store_model(context.project, model, "<b>x", "Leaf")
    page = show(ModelsPage(context))
    idle()
    answers.give(tmp_path / "card.pdf")
    page.print_button.click()
    idle()
    pages = pages_of(tmp_path / "card.pdf")
    assert all("Model card: <b>x Simulated" in each for each in pages)
    card = model.card
    on_a_scale = len(card.scored_scale) > 2
    assert ("One grade off (amber)" in " ".join(pages)) == on_a_scale
    for words in (
        "Leaf · Draft",
        f"Macro recall {100 * card.scores.value:.1f} %",
        f"95 % interval: {100 * card.scores.interval[0]:.1f} %",
        f"Need a person {100 * model.workload.needs_a_person:.1f} %",
        *(card.validation, recipe.name, expected_input, ", ".join(card.classes)),
        f"{card.classes[0]} 1 {card.scores.confusion[0][0]}",
    ):
        assert words in " ".join(pages)


def test_a_model_that_grades_nothing_is_approved_only_when_asked(page, idle, answers, project):
    weak = train(shuffled(leaves()), preset("tobacco-colour"), QUICK).model
    stored = store_model(project, weak, "Weak", "Tobacco")
    page.refresh()
    idle()
    page.table.select_rows([stored])
    for answer, state in ((False, "Draft"), (True, "Current")):
        answers.give(answer)
        page.approve_button.click()
        idle()
        assert states(page)["Weak"] == state
    assert "not shown to beat chance" in page.card_area.widget().warning.label.text()


def test_a_saved_model_takes_another_accepted_error_as_a_draft(page, idle, project):
    page.table.selectRow(1)
    idle()
    page.error_button.click()
    dialog = page.findChild(AcceptedErrorDialog)
    assert "frontier" in dialog.bar.workload.text()
    dialog.bar.percent.setValue(12)
    dialog.save.click()
    idle()
    assert states(page) == {"Old, accepting 12.0\xa0%": "Draft", "New": "Draft", "Old": "Draft"}
    assert page.card.model.card.recipe.settings["accepted_error"] == 0.12


def test_approving_needs_a_pin_once_there_are_any(page, idle, project, monkeypatch):
    monkeypatch.setattr(people, "_COST", (16, 1, 1))
    people.save_person(project, "Sue", Role.SUPERVISOR, Signature("Sue"), "2468")
    with pytest.raises(people.PinNeeded):
        approve_model(project, page.selected.id)
    for pin, state in (("1111", "draft"), ("2468", "approved")):

        def answer(prompt, pin=pin):
            prompt.pin.setText(pin)
            prompt.accept()
            return prompt.result()

        monkeypatch.setattr(pin_prompt, "run_dialog", answer)
        page.approve_button.click()
        idle()
        assert page.selected.state == state
    assert project.acts.latest(1)[0].by.authorised_by == "Sue"


def test_the_card_words_its_settings_as_the_wizard_does(context, show, idle):
    store_model(context.project, origin_model(), "Origin", "Tea")
    page = show(ModelsPage(context))
    idle()
    recipe = dict(page.card.sections()["Recipe"])
    assert "Weigh feature sets equally: no" in recipe["Preparation"].splitlines()
    assert not re.search("=|False|True|None", " ".join(recipe.values()))

"""Which model grades, and what is said when none can."""

from dataclasses import replace

import pytest

from instruments.errors import Problem
from instruments.readings import Channel
from tests.small_models import approve, leaf_model
from workbench.models import model_file
from workbench.recipes.input_spec import Source


def expecting(**fields):
    card = leaf_model().card
    expects = card.expects.model_copy(update={"channels": {Channel.REFLECTANCE: Source(**fields)}})
    return replace(leaf_model(), card=card.model_copy(update={"expects": expects}))


def assert_blocked(grader, reason):
    assert reason in grader.screen.measure.banner.label.text()
    assert grader.screen.measure.step().act is None


def test_with_no_model_it_says_what_to_do(project, sit_down):
    grader = sit_down(project)
    assert "train a model" in grader.screen.verdict_pane.empty.advice.text()
    approve(project, leaf_model())
    grader.window.context.models_changed.emit()
    grader.wait_until(lambda: grader.screen.instruments.panel)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"instruments": ("Spectrolino",)}, "Spectrolino"), ({"specular": "included"}, "specular")],
)
def test_a_model_for_another_instrument_blocks_measuring(at_work, fields, reason):
    assert_blocked(at_work(expecting(**fields)), reason)


def test_a_second_unit_is_announced_before_measuring_and_grades_nothing(at_work):
    grader = at_work(expecting(serials=("A1",)))
    grader.get_ready()
    assert "not been proved on this instrument" in grader.screen.measure.banner.label.text()
    grader.measure(12)
    grader.wait_until(lambda: grader.entries)
    verdict = grader.entries[0].verdict
    assert (verdict.status, verdict.cause) == ("unfamiliar", "other_instrument")


def test_another_illuminant_blocks_measuring_until_it_is_put_back(at_work):
    grader = at_work()
    grader.window.change_station(illuminant="D65")
    grader.wait_until()
    assert_blocked(grader, "D65")
    grader.window.change_station(illuminant="F7")
    grader.wait_until()
    assert grader.screen.measure.step().act


def test_a_model_without_its_weights_blocks_measuring(at_work, monkeypatch):
    def refuse(_):
        raise Problem("This needs the weights.")

    monkeypatch.setattr(model_file, "require_weights", refuse)
    assert_blocked(at_work(), "weights")


def test_a_damaged_model_blocks_measuring_and_going_back_is_one_step(project, at_work, restart):
    older = approve(project, leaf_model().accepting(0.2), name="Older")
    grader = at_work()
    project.models.path(project.models.current("Tobacco").id).write_bytes(b"damaged")
    grader = restart(grader)
    assert_blocked(grader, "damaged")
    grader.screen.setup.back.click()
    grader.wait_until()
    assert grader.screen.setup.model.currentText() == "Older"
    assert grader.project.models.current("Tobacco").id == older.id
    assert grader.screen.measure.step().act

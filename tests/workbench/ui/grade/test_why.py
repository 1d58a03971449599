"""Ctrl+E in Grade."""

import threading

from tests import removal
from tests.mixtures import calibration, mixtures
from tests.planted import LEFT, SIDE, TOP, photo_model, tray
from tests.small_models import approve, leaf_model
from workbench.explanations.explainer import Explainer


def record(grader, sample):
    """Grade a sample into the lot, as an instrument would, and turn to it."""
    grader.screen.controller.session.grade(sample)
    grader.window.context.history_changed.emit()
    grader.wait_until(lambda: grader.screen.verdict_pane.in_hand)


def test_one_key_shows_the_bands_and_puts_them_away(at_work):
    grader = at_work()
    grader.get_ready()
    entry, verdict = grader.measure(12), grader.verdict
    assert verdict.why.view is None
    grader.press("Ctrl+E")
    assert entry.verdict.runner_up in verdict.why.view.heading.text()
    assert verdict.why.view.plot.isVisible()
    assert not verdict.evidence.isVisible()
    grader.press("Ctrl+E")
    assert not verdict.why.isVisible()
    assert verdict.evidence.isVisible()


def test_the_map_marks_the_patch(at_work):
    grader = at_work(photo_model("histogram wavelet", "fuzzy-svm"))
    record(grader, tray(99, True, (TOP, LEFT)))
    grader.press("Ctrl+E")
    view = grader.verdict.why.view
    assert view.map.isVisible()
    patch = removal.patch_at(view.explanation.maps[0].pixels, TOP, LEFT, SIDE)
    assert removal.touches(view.map.strengths.argmax(), patch)


def test_each_number_has_its_turn(at_work):
    grader = at_work(calibration().model)
    record(grader, mixtures(1, seed=3).samples[0])
    for name in ("Moisture", "Nicotine"):
        grader.press("Ctrl+E")
        assert name in grader.verdict.why.view.heading.text()
    grader.press("Ctrl+E")
    assert not grader.verdict.why.isVisible()


def test_the_next_verdict_does_not_wait_for_an_explanation(at_work, monkeypatch):
    grader, saved, explain = at_work(), threading.Event(), Explainer.explain
    grader.get_ready()
    grader.measure(12)
    grader.measure(11)
    grader.press("Up")
    waited = []

    def slowly(self, *arguments, **options):
        waited.append(saved.wait(10))
        return explain(self, *arguments, **options)

    monkeypatch.setattr(Explainer, "explain", slowly)
    grader.screen.controller.saved.connect(lambda *_: saved.set())
    grader.screen.verdict_pane.explain()
    grader.press("Space")
    assert waited == [True]
    assert not grader.verdict.why.isVisible()


def test_another_model_does_not_explain_a_verdict(at_work, project):
    grader = at_work()
    grader.get_ready()
    grader.measure(12)
    approve(project, leaf_model().accepting(0.2), name="Newer")
    grader.window.context.models_changed.emit()
    grader.wait_until()
    grader.press("Ctrl+E")
    assert "No model that is now in use" in grader.verdict.why.note.text()

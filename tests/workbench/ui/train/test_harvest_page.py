import csv
from dataclasses import replace

import pytest

from tests.simulated_data import QUICK, leaves, spectra
from workbench.bench.models import store_model
from workbench.bench.train.harvest import Update
from workbench.bench.train.training import train
from workbench.models.model_file import load_model
from workbench.recipes.presets import preset
from workbench.ui.train.harvest import update
from workbench.ui.train.harvest.page import HarvestPage

RECIPE = preset("nir-origin").changed(
    {"classifier": "lda", "scatter": "snv", "derivative": 1, "pca": 8}
)
OLD, NEW = spectra(96), spectra(96, year=2026)


@pytest.fixture(scope="module")
def model():
    return train(OLD, RECIPE, QUICK).model


@pytest.fixture
def measure(context, show, idle, model):
    def measure(samples, model=model):
        project = context.project
        project.models.approve(store_model(project, model, "Origin", "Tea").id)
        project.datasets.create(OLD.name).add(OLD.samples)
        project.datasets.create("2026").add(samples)
        page = show(HarvestPage(context))
        idle()
        page.models.setCurrentIndex(1)
        page.datasets.setCurrentText("2026")
        page.measure_button.click()
        idle()
        return page

    return measure


def test_from_no_labels_to_an_approved_model(
    measure, context, idle, answers, qtbot, tmp_path, model
):
    page = measure([replace(sample, label="") for sample in NEW.samples])
    assert int(page.drift.headline.text().split()[0]) > 70
    assert page.drift.spectra.isVisible()
    assert page.drift.scores.simulated
    page.updating.run_button.click()
    idle()
    assert "Label at least" in str(context.problems.pop())

    page.drift.next_button.click()
    proposal, truth = page.proposal, {sample.name: sample.label for sample in NEW.samples}
    proposal.count.setValue(20)
    answers.give(tmp_path / "list.csv")
    idle()
    proposal.export_button.click()
    idle()
    with (tmp_path / "list.csv").open(encoding="utf-8-sig") as file:
        first, *rest = (truth[row["name"]] for row in csv.DictReader(file))
    proposal.table.select_rows(proposal.table.rows[:1])
    proposal.classes.setCurrentText(first.upper())
    proposal.label_button.click()
    with qtbot.waitActive(page):
        page.activateWindow()
    proposal.table.setFocus()
    qtbot.keyClicks(proposal.table, "".join(str(model.card.classes.index(n) + 1) for n in rest))
    idle()
    assert proposal.tally.text() == "Labelled: 20 of the 20 proposed, 20 in the whole dataset"
    stored = [each for each in context.project.datasets.get("2026").rows() if each.label]
    assert all(each.label.lower() == truth[each.name].lower() for each in stored)

    (tmp_path / "list.csv").write_text(f"name,label\n{stored[0].name},Typo\nstray,Anhui\n")
    answers.give(tmp_path / "list.csv")
    proposal.load_button.click()
    idle()
    assert proposal.loaded.label.text() == (
        "Labels loaded: 1. Rows that fit no single sample: 1 (stray). "
        "Classes new to the model: 1 (Typo)."
    )
    context.project.datasets.get("2026").undo()

    proposal.next_button.click()
    page.updating.run_button.click()
    idle()
    assert "better" in page.updating.outcome.label.text()
    assert page.unsaved_work()
    for button in (page.updating.saving.draft_button, page.updating.saving.approve_button):
        button.click()
        idle()
    models = context.project.models
    assert [each.name for each in models.approved("Tea")] == ["Origin + 2026", "Origin"]
    card = load_model(models.path(models.current("Tea").id)).card
    assert (card.samples, card.classes) == (116, model.card.classes)
    assert not page.unsaved_work()
    assert page.steps.isVisible()


def test_a_worse_update_is_called_worse(measure, project, idle, answers, monkeypatch, model):
    scores = model.card.scores
    reversed_answers = scores.model_copy(update={"confusion": scores.confusion[::-1]})
    worse = replace(model, card=model.card.model_copy(update={"scores": reversed_answers}))
    monkeypatch.setattr(update, "update_model", lambda *_: Update(worse, (), None, (), scores))
    step = measure(NEW.samples[:8]).updating
    step.run_button.click()
    idle()
    assert step.outcome.label.text().startswith("The update is worse.")
    answers.give(False)
    step.saving.approve_button.click()
    idle()
    assert len(project.models.all()) == 1


def test_the_study_can_be_cancelled_and_draws_its_curve(measure, idle):
    page = measure([replace(sample, label=sample.label.lower()) for sample in NEW.samples])
    study = page.study
    study.repeats.setValue(1000)
    study.run_button.click()
    assert not page.measure_button.isEnabled()
    page.progress.cancel_button.click()
    idle()
    assert not study.table.rows
    study.repeats.setValue(3)
    study.scaling.click()
    study.run_button.click()
    idle()
    header, *points = study.curve.csv_rows()
    assert [point[header.index("rate")] for point in points] == [0, 10, 20, 30, 40, 50, 60]
    assert points[-1][header.index("macro_recall")] > 0.8
    assert "F(6, 14)" in study.anova.text()


def test_a_colour_model_has_no_spectra_or_scaling_to_offer(measure):
    model = train(leaves(), preset("tobacco-colour"), QUICK).model
    page = measure(leaves(2, seed=3).samples, model)
    assert page.drift.scores.isVisible()
    assert not page.drift.spectra.isVisible()
    assert not page.updating.scaling.isEnabled()
    assert len(page.proposal.table.rows) == 6

from dataclasses import replace

from instruments.readings import Photo
from tests.workbench.ui.train.wizard.analyst import leaves, scans, trays
from workbench.recipes.steps import ColourClasses
from workbench.samples import Sample
from workbench.ui.widgets.gallery import SampleDialog


def test_a_cancelled_run_leaves_no_model_and_can_be_run_again(start, qtbot):
    analyst = start(Scans=scans())
    wizard = analyst.wizard
    analyst.go_on("Next", "Next")
    analyst.type_in(wizard.validation.forms["folds"].editors["repeats"], "1000")
    wizard.forward.click()
    qtbot.waitUntil(lambda: "Validating" in wizard.run.progress.label.text(), timeout=60_000)
    assert wizard.unsaved_work()
    assert not wizard.back.isEnabled()
    analyst.press(wizard.run.progress.cancel_button)
    assert "stopped" in wizard.run.banner.label.text()
    assert wizard.results.model is None
    assert not wizard.unsaved_work()
    assert wizard.forward.isEnabled()
    analyst.press(wizard.back)
    assert wizard.step is wizard.validation


def test_a_row_of_a_comparison_is_trained(start, answers):
    analyst = start(Scans=scans())
    wizard, results = analyst.wizard, analyst.wizard.results
    analyst.pick_recipe("nir-origin")
    analyst.choose(wizard.recipe.editor.classifier, "Linear discriminant")
    analyst.choose(wizard.recipe.comparison, "Pretreatments")
    analyst.run(repeats=2)
    ranks = results.ranking.table.rows
    assert len(ranks) == len(wizard.run.table.rows) == 9
    assert all(rank.letters for rank in ranks)
    assert "F(8, 9)" in results.ranking.statistics.text()
    assert not wizard.forward.isEnabled()

    results.ranking.table.selectRow(2)
    analyst.press(results.ranking.train)
    assert results.model.card.recipe == ranks[2].recipe
    assert analyst.open_tab(results.ranking).table.marked is ranks[2]
    assert not results.tabs.isTabVisible(results.tabs.indexOf(results.choices))
    assert all(line.value() > 0 for line in analyst.open_tab(results.outliers).plot.limits)

    unsaved = results.model
    analyst.open_tab(results.ranking).table.selectRow(0)
    answers.give(False, True)
    analyst.press(results.ranking.train)
    assert "not been saved" in answers.asked[0]
    assert results.model is unsaved
    analyst.press(results.ranking.train)
    assert results.model.card.recipe.name == ranks[0].recipe.name


def test_a_wrong_label_is_mended_and_the_model_trained_again(start):
    samples = trays()
    samples[0] = replace(samples[0], label="Black")
    samples.append(Sample("torn", (Photo("torn.png", b"no picture"),), "Green"))
    analyst = start(Trays=samples)
    results, stored = analyst.wizard.results, analyst.context.project.datasets.get("Trays")
    analyst.pick_recipe("tea-wavelet")
    analyst.run(folds=5)
    assert [each.name for each in analyst.open_tab(results.left_out).rows] == ["torn"]
    assert results.model.card.scores.value < 1

    page = analyst.open_tab(results.labels)
    assert all(each.label_probability < 0.15 for each in page.table.rows)
    analyst.press(page.list_all)
    chances = [each.label_probability for each in page.table.rows]
    assert (len(chances), chances) == (10, sorted(chances))
    assert [each.sample.name for each in page.table.selected_rows()] == ["Green 0"]
    assert results.gallery.samples[0].name == "Green 0"
    analyst.press(page.open)
    dialog = results.findChild(SampleDialog)
    assert dialog.windowTitle() == "Green 0"
    dialog.close()

    analyst.press(page.exclude)
    assert stored.rows()[0].excluded
    analyst.press(page.restore)
    analyst.press(page.relabel)
    assert (stored.rows()[0].label, stored.rows()[0].excluded) == ("Green", False)
    analyst.press(page.retrain)
    assert results.model.card.scores.value == 1
    analyst.press(page.list_all)
    assert [each.sample.name for each in page.table.rows] == ["Green 0"]
    analyst.press(page.restore)
    assert stored.rows()[0].label == "Black"


def test_leaves_are_tested_on_a_second_dataset_and_relearned_from_clusters(start, answers):
    analyst = start(Old=leaves(), New=leaves(seed=1))
    wizard, results = analyst.wizard, analyst.wizard.results
    analyst.pick_recipe("tobacco-colour")
    analyst.go_on("Next")
    analyst.press(wizard.validation.methods["second"])
    analyst.go_on("Run")
    assert results.model.card.validation == "tested on New"

    page = analyst.open_tab(results.agreement)
    assert page.sources["experts"].isChecked()
    assert page.within_one.value.text() == "100.0\u00a0%"
    analyst.press(page.sources["clusters"])
    answers.give(True)
    analyst.press(page.retrain)
    assert results.model.card.best_recipe.part(ColourClasses).classes == "clusters"
    assert page.isVisible()
    assert [len(own) for own in results.classes.plot.series.values()] == [3, 3]


def test_duplicates_are_listed_with_each_other(start):
    samples = scans()
    (scan,) = samples[0].spectra
    samples.append(Sample("again", (replace(scan, y=scan.y + 1e-9),), "Anhui", samples[0].group))
    analyst = start(Scans=samples)
    analyst.pick_recipe("nir-origin")
    analyst.run()
    assert len(analyst.open_tab(analyst.wizard.results.choices).table.rows) == 9
    concerns = analyst.open_tab(analyst.wizard.results.labels).table.rows
    pairs = {each.sample.name: each.copies[0].name for each in concerns if each.copies}
    assert pairs == {"again": scan.name, scan.name: "again"}

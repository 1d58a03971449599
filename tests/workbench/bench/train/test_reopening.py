import zipfile
from dataclasses import replace

import pytest

from tests.mixtures import calibrated, mixtures
from tests.simulated_data import QUICK, spectra
from workbench.bench.models import store_model
from workbench.bench.report.result_tables import write_predictions
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.numeric.harvest import update_numbers
from workbench.bench.train.reopening import reopened_classes, reopened_numbers, sources_of
from workbench.bench.train.training import train
from workbench.models.model_file import read_any_model
from workbench.models.numeric_card import Correction
from workbench.recipes.presets import preset
from workbench.samples import Sample


def secret(dataset, name):
    samples = (replace(s, name=f"secret {name} {at}") for at, s in enumerate(dataset.samples))
    return replace(dataset, name=name, samples=tuple(samples))


@pytest.fixture(scope="module")
def harvests():
    old, new = (secret(spectra(36, points=30, year=year), str(year)) for year in (2024, 2025))
    empty = Sample("secret empty", (), old.samples[0].label)
    new = replace(new, samples=tuple(replace(s, group=f"secret {s.group}") for s in new.samples))
    return old, replace(new, samples=(*new.samples, empty))


@pytest.fixture(scope="module")
def runs(harvests):
    old, new = harvests
    return {
        "folds": train(old, preset("nir-linear"), QUICK),
        "second": train(old, preset("nir-linear"), QUICK, new),
    }


@pytest.fixture
def saved(project):
    return lambda model: read_any_model(
        project.models.path(store_model(project, model, "M", "P").id)
    )


@pytest.fixture
def predictions(tmp_path):
    def as_text(evaluation):
        write_predictions(evaluation, tmp_path / "predictions.csv")
        return (tmp_path / "predictions.csv").read_text("utf-8")

    return as_text


@pytest.mark.parametrize("how", ["folds", "second"])
def test_results_open_as_they_were_after_the_dataset_has_changed(
    project, saved, predictions, harvests, runs, how
):
    result, (old, new) = runs[how], harvests
    stored, later = project.datasets.create("Renamed"), project.datasets.create("Later")
    stored.add(old.samples)
    later.add(new.samples[:-1])
    stored.exclude([old.samples[0].id])
    stored.relabel([old.samples[1].id], "Other")
    again = reopened_classes(project, model := saved(result.model.accepting(0.2)))
    assert predictions(again) == predictions(result)
    assert all(each.readings for each in again.samples)
    for part in (lambda r: r.choices, lambda r: r.ranking.ranks):
        assert [each.scores for each in part(again)] == [each.scores for each in part(result)]
    assert model.card.best_recipe in [each.recipe for each in again.choices]
    assert [(c.sample.id, c.label_probability) for c in again.label_checks] == [
        (c.sample.id, c.label_probability) for c in result.label_checks
    ]
    assert list(map(str, again.left_out)) == list(map(str, result.left_out))
    sources = sources_of(project, model)
    assert (sources.dataset, sources.whole) == (stored, True)
    assert sources.test == (later if how == "second" else None)


def test_an_export_keeps_the_results_and_no_name(project, runs, tmp_path):
    numbers = calibrated(secret(mixtures(), "old"), test=secret(mixtures(12, seed=1), "new"))
    for name, result in (("numbers", numbers), ("classes", runs["second"])):
        result.model.save(file := tmp_path / name)
        with zipfile.ZipFile(file) as archive:
            assert not any(b"secret" in archive.read(each) for each in archive.namelist())
    again = reopened_classes(project, read_any_model(tmp_path / "classes"))
    assert [each.name for each in again.samples] == [f"#{n}" for n in range(1, 73)]
    assert (again.predictions.guesses == runs["second"].predictions.guesses).all()
    assert reopened_numbers(read_any_model(tmp_path / "numbers")).names[0] == "#41"


def test_an_update_keeps_its_own_results(project, saved, predictions, harvests, runs):
    drift = measure_drift(runs["folds"].model, harvests[1])
    update = update_model(drift, {each.id: each.label for each in drift.samples[6:]})
    assert predictions(reopened_classes(project, saved(update.model))) == predictions(update)


def test_a_calibration_opens_with_the_predictions_behind_its_scores(saved, predictions):
    plain, later = {"scatter": "none", "derivative": 0}, mixtures(12, seed=1)
    validated = calibrated(mixtures(), settings=plain)
    tested = calibrated(mixtures(), settings=plain, test=later)
    for result in (validated, tested, update_numbers(tested.model, later)):
        assert predictions(reopened_numbers(saved(result.model))) == predictions(result)
    corrected = saved(tested.model.corrected("Moisture", Correction(offset=1)))
    assert predictions(reopened_numbers(corrected)) == predictions(validated)

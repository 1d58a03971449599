from dataclasses import replace

import numpy as np
import pytest

from instruments.errors import Problem
from tests.simulated_data import QUICK, spectra
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.training import train
from workbench.bench.train.updating_study import updating_study
from workbench.models.model_file import load_model, save_model
from workbench.recipes.presets import preset
from workbench.verdicts import Status

RECIPE = preset("nir-origin").changed(
    {"classifier": "lda", "scatter": "snv", "derivative": 1, "pca": 8}
)
OLD, NEW = spectra(96), spectra(96, year=2026)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("harvest") / "model"
    save_model(train(OLD, RECIPE, QUICK).model, path)
    return load_model(path)


def labels_of(samples):
    return {sample.id: sample.label for sample in samples}


def test_drift_shows_before_any_label_exists(model):
    def unlabelled(dataset):
        return replace(dataset, samples=tuple(replace(s, label="") for s in dataset.samples))

    assert measure_drift(model, unlabelled(NEW)).unfamiliar_share > 0.7
    assert measure_drift(model, unlabelled(spectra(96, seed=1))).unfamiliar_share < 0.08


def test_a_few_labels_carry_the_model_into_the_new_harvest(model, tmp_path):
    drift = measure_drift(model, NEW)
    proposed = drift.propose(20)
    update = update_model(drift, labels_of(proposed))
    assert update.gain > 0.1
    assert update.old_scores.counts.sum() == update.scores.counts.sum() == 3 * 20
    save_model(update.model, tmp_path / "updated")
    rest = [sample for sample in NEW.samples if sample not in proposed]
    verdicts = load_model(tmp_path / "updated").grade_all(rest)
    assert np.mean([v.grade == s.label for v, s in zip(verdicts, rest, strict=True)]) > 0.8
    assert np.mean([verdict.status is Status.UNFAMILIAR for verdict in verdicts]) < 0.1


def test_scaling_by_year_is_stored_so_a_verdict_never_depends_on_its_company(model):
    drift = measure_drift(model, NEW)
    updated = update_model(drift, labels_of(drift.propose(6)), scale_by_batch=True).model
    old = updated.table.vectors[: len(OLD.samples)]
    np.testing.assert_allclose(old.min(axis=0), drift.table.vectors.min(axis=0))
    np.testing.assert_allclose(old.max(axis=0), drift.table.vectors.max(axis=0))
    assert updated.grade_all(NEW.samples[:9])[0] == updated.grade(NEW.samples[0])


def test_too_few_labels_or_nothing_new_is_explained(model):
    with pytest.raises(Problem, match="Label at least 4"):
        update_model(measure_drift(model, NEW), labels_of(NEW.samples[:2]))
    with pytest.raises(Problem, match="not trained on"):
        measure_drift(model, OLD)


@pytest.mark.parametrize("pick", ["proposed", "random"])
def test_the_updating_curve_rises_on_the_same_held_out_samples(pick):
    recipes = [
        RECIPE,
        RECIPE.changed({"classifier": "forest"}).model_copy(update={"name": "trees"}),
    ]
    study = updating_study(OLD, NEW, recipes, rates=(0, 25), repeats=4, pick=pick)
    none, some = study.points[:2]
    assert (none.added, some.added) == (0, 24)
    assert none.scores.counts.sum(axis=1).tolist() == some.scores.counts.sum(axis=1).tolist()
    assert none.scores.counts.sum() / 4 == pytest.approx(0.4 * 96, abs=10)
    assert some.scores.value > none.scores.value + 0.1
    assert (some.letters, none.letters) == ("a", "b")
    assert study.two_way.second.p < 0.01


def test_one_batch_a_year_without_groups_is_split_by_sample():
    old, new = (
        replace(each, samples=tuple(replace(s, group="") for s in each.samples))
        for each in (OLD, NEW)
    )
    (point,) = updating_study(old, new, [RECIPE], rates=(10,), repeats=1).points
    assert point.scores.counts.sum() == pytest.approx(0.4 * 96, abs=3)

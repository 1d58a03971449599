"""Blends, unknown classes and weak models. The long forms are among the benchmarks."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from instruments.errors import Problem
from tests.public_data import graded_shares, public, with_classes, without_class
from tests.shared_data import shared_path
from tests.simulated_data import QUICK, leaves, shuffled, spectra, trays
from workbench.bench.train.evaluation import score_model
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.readiness import readiness
from workbench.bench.train.training import train
from workbench.models.model_file import load_model
from workbench.recipes.presets import preset
from workbench.verdicts import Cause, Status

LINEAR = preset("nir-linear").candidates()[0]


def failing(name):
    return workbench.load_dataset(shared_path(f"failing-inputs/learning/{name}.csv"))


def relabelled(dataset, labels):
    samples = (
        replace(s, label=str(label)) for s, label in zip(dataset.samples, labels, strict=True)
    )
    return replace(dataset, samples=tuple(samples), scale=())


@pytest.mark.parametrize("recipe", ["auto", "nir-origin"])
def test_a_blend_of_two_tablets_is_not_graded_as_pure(recipe):
    model = train(failing("types_a_and_d"), preset(recipe), QUICK).model
    verdicts = model.grade_all(failing("half_a_half_d").samples)
    assert sum(verdict.status is Status.GRADED for verdict in verdicts) <= 6
    between = [each for each in verdicts if each.cause is Cause.BETWEEN_CLASSES]
    assert {each.detail[:15] for each in between} <= {"Between A and D", "Between D and A"}
    assert len(between) > 30
    assert model.workload.graded > 0.85


def test_the_card_says_what_a_model_without_a_class_really_holds_back():
    tablets = public("tablets")
    model = train(tablets, LINEAR, QUICK).model
    for label, share in model.held_back.items():
        without = train(without_class(tablets, label), LINEAR, QUICK).model
        without = without.with_card(
            threshold=model.card.threshold, temperature=model.card.temperature
        )
        graded, _ = graded_shares(without, with_classes(tablets, label).samples)
        assert share == pytest.approx(1 - graded)
    assert set(model.held_back) == set("ABCD")


@pytest.mark.parametrize(
    "dataset",
    [lambda seed: leaves(12, (2, 9), seed), lambda seed: trays(8, seed)],
    ids=["leaves", "trays"],
)
def test_one_class_makes_an_identity_model(dataset, tmp_path):
    label = dataset(0).samples[0].label
    result = train(with_classes(dataset(0), label), preset("auto"), QUICK)
    assert "identity model" in " ".join(result.model.card.notes)
    result.model.save(tmp_path / "identity")
    model, unseen = load_model(tmp_path / "identity"), dataset(1)
    own = model.grade_all(with_classes(unseen, label).samples)
    assert np.mean([verdict.status is Status.GRADED for verdict in own]) > 0.8
    for verdict in model.grade_all(without_class(unseen, label).samples):
        assert (verdict.status, verdict.runner_up) == (Status.UNFAMILIAR, "")
        assert verdict.detail.startswith(f"Unlike {label}: its distance is {verdict.distance:.2f}")
        assert verdict.distance > 1
    assert score_model(model, unseen).scores.recall["anything else"] == 1


def test_random_passes_and_rejects_grade_nothing_whatever_error_is_accepted():
    dataset = failing("random_pass_reject")
    model = train(dataset, preset("auto"), QUICK).model.accepting(0.5)
    assert "not shown to beat chance" in model.why_nothing_is_graded
    assert model.workload.needs_a_person == 1
    assert {verdict.cause for verdict in model.grade_all(dataset.samples)} == {Cause.WEAK_MODEL}


def test_the_frontier_rule_does_not_excuse_a_model_at_chance():
    model = train(shuffled(leaves(4, (0, 8)), 3), preset("tobacco-colour"), QUICK).model
    assert model.card.threshold == 1


def test_five_rejects_give_a_wide_interval():
    low, high = train(failing("five_rejects"), LINEAR, QUICK).scores.interval
    assert (low, high) == pytest.approx((0.78, 1), abs=0.01)


def test_the_workload_is_that_of_the_second_dataset():
    old, new = spectra(96), spectra(48, year=2026)
    model = train(old, LINEAR, QUICK, test=new).model
    assert model.workload.graded == pytest.approx(graded_shares(model, new.samples)[0])
    assert model.workload.graded < train(old, LINEAR, QUICK).model.workload.graded - 0.5


def test_the_saved_models_errors_are_those_of_its_own_settings():
    dataset = shuffled(spectra(60), seed=1)
    card = train(dataset, preset("auto"), QUICK).model.card
    assert card.saved_scores == train(dataset, card.best_recipe, QUICK).scores
    assert card.saved_scores != card.scores


@pytest.mark.parametrize(
    ("labels", "refused"),
    [
        ([f"{10 + n / 7:.3f}" for n in range(120)], True),
        ([f"{10 + n % 30 / 10:.1f}".replace(".", ",") + " %" for n in range(120)], True),
        ([f"{4 + n % 15 / 10:.1f}" for n in range(120)], True),
        ([200 + n // 2 for n in range(120)], True),
        ([n % 8 / 2 for n in range(120)], False),
        ([n % 24 for n in range(120)], False),
    ],
    ids=[
        "assays",
        "rounded moisture",
        "few values",
        "whole numbers",
        "half grades",
        "numbered varieties",
    ],
)
def test_measurements_are_not_taken_for_classes(labels, refused):
    found = readiness(relabelled(spectra(120), labels), LINEAR, QUICK)
    assert ("measurements, not classes" in found.obstacle) == refused


def test_fifteen_labels_carry_cassava_into_its_new_harvest():
    model = train(public("cassava, old"), LINEAR, QUICK).model.accepting(0.15)
    drift = measure_drift(model, public("cassava, new"))
    proposed = drift.propose(15)
    updated = update_model(drift, {sample.id: sample.label for sample in proposed}).model
    graded, wrong = graded_shares(updated, [s for s in drift.samples if s not in proposed])
    assert graded >= 0.5
    assert wrong / graded <= 0.22
    assert updated.workload.graded == pytest.approx(graded, abs=0.1)
    assert updated.accepting(0.02).workload.graded < updated.workload.graded


def test_an_update_from_the_wrong_column_is_refused():
    drift = measure_drift(train(spectra(), LINEAR, QUICK).model, spectra(24, year=2026))
    with pytest.raises(Problem, match="Is the label column the right one"):
        update_model(drift, {sample.id: sample.group for sample in drift.samples})


def test_a_mistyped_label_is_named_and_is_no_new_class():
    drift = measure_drift(train(spectra(), LINEAR, QUICK).model, spectra(24, year=2026))
    labels = {sample.id: sample.label for sample in drift.samples}
    with pytest.raises(Problem, match="Yunan: on one new sample only"):
        update_model(drift, labels | {drift.samples[0].id: "Yunan"})


def test_an_update_that_fails_on_its_new_labels_grades_nothing():
    model = train(spectra(96), LINEAR, QUICK).model
    drift, classes = measure_drift(model, spectra(8, seed=1)), model.card.classes
    mixed_up = {s.id: classes[classes.index(s.label) - 1] for s in drift.samples}
    updated = update_model(drift, mixed_up).model.accepting(0.3)
    assert updated.card.threshold == 1
    assert "no better than chance on spectra" in updated.warning


def test_a_second_dataset_that_disproves_a_model_gives_a_warning():
    old, new = spectra(96), spectra(48, seed=1)
    assert train(old, LINEAR, QUICK, test=new).model.warning == ""
    assert "samples wrongly" in train(old, LINEAR, QUICK, test=shuffled(new)).model.warning

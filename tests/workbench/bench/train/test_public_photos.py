"""Default settings on real photos. The slower checks are in tests/benchmarks/test_trust.py."""

import random
from dataclasses import replace
from functools import cache

import pytest

from tests.public_data import graded_shares, public
from tests.simulated_data import shuffled
from workbench.bench.train.training import train
from workbench.recipes.presets import preset
from workbench.validation.splits import ValidationSettings

ONCE = ValidationSettings(repeats=1)


@cache
def rice_model(recipe):
    return train(public("rice"), preset(recipe)).model


@pytest.mark.parametrize(
    ("recipe", "least"), [("tea-wavelet", 0.80), ("tea-glcm", 0.60), ("rice-weibull", 0.80)]
)
def test_a_new_batch_of_rice_is_graded_and_familiar(recipe, least):
    model = rice_model(recipe)
    assert model.card.validation == "each of 4 groups held out in turn"
    assert model.card.scores.value >= least
    assert model.workload.unfamiliar <= 0.08


def test_weibull_texture_survives_a_change_of_light():
    study = train(public("rice"), preset("rice-weibull"), test=public("rice, no flash"))
    assert study.model.card.scores.value >= 0.75


def test_another_light_or_product_is_not_graded_even_by_a_recipe_without_colour():
    model = rice_model("tea-glcm")
    assert graded_shares(model, public("rice, no flash").samples[::2])[1] <= 0.02
    assert graded_shares(model, public("coffee").samples[::8])[0] <= 0.01


def test_coffee_is_graded_within_the_accepted_error():
    recipe = preset("tea-wavelet").changed({"accepted_error": 0.02})
    model = train(public("coffee"), recipe, ONCE).model
    assert model.card.scores.value >= 0.96
    assert model.workload.graded >= 0.90
    assert model.workload.wrong_among_graded <= 0.03


def test_shuffled_labels_fall_to_chance_and_are_never_graded():
    model = train(shuffled(public("coffee")), preset("tea-wavelet"), ONCE).model
    assert model.card.scores.value == pytest.approx(0.25, abs=0.04)
    assert model.workload.graded < 0.02


def test_changed_labels_head_the_suspects():
    coffee, chance = public("coffee"), random.Random(0)
    changed = {
        sample.id: chance.choice(sorted(set(coffee.balance) - {sample.label}))
        for sample in chance.sample(coffee.samples, len(coffee.samples) // 20)
    }
    samples = tuple(replace(s, label=changed.get(s.id, s.label)) for s in coffee.samples)
    study = train(replace(coffee, samples=samples), preset("tea-wavelet"), ONCE)
    top_tenth = {suspect.sample.id for suspect in study.suspects[: len(samples) // 10]}
    assert len(top_tenth & set(changed)) >= 0.8 * len(changed)

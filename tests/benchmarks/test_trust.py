"""Every photo recipe's doubt, the pretrained network and `auto`, on all the public data."""

from dataclasses import replace
from functools import cache

import pytest

from tests.public_data import graded_shares, public
from tests.simulated_data import shuffled
from workbench.bench.train.training import train
from workbench.bench.train.updating_study import updating_study
from workbench.recipes.presets import preset
from workbench.validation.splits import ValidationSettings

pytestmark = [pytest.mark.usefixtures("pretrained_weights"), pytest.mark.timeout(1800)]

AUTO_DATASETS = ["rice", "coffee", "cassava", "tablets", "olive oil"]


@cache
def trained(name, recipe):
    return train(
        public(name), preset(recipe), ValidationSettings(repeats=1 if name == "coffee" else 3)
    )


@pytest.mark.parametrize("recipe", ["tea-wavelet", "tea-glcm", "rice-weibull", "pretrained"])
def test_a_rice_model_knows_its_limits(recipe):
    model = trained("rice", recipe).model
    _, wrong = graded_shares(model, public("rice, no flash").samples)
    graded, _ = graded_shares(model, public("coffee").samples)
    print(
        f"\n{recipe}: no flash graded and wrong {wrong:.1%}, coffee graded {graded:.1%}, "
        f"own batches unfamiliar {model.workload.unfamiliar:.1%}"
    )
    assert wrong <= 0.02
    assert graded <= 0.01
    assert model.workload.unfamiliar <= 0.08


@pytest.mark.parametrize("name", ["cassava", "tablets", "olive oil", "cod"])
def test_held_out_groups_of_spectra_are_familiar(name):
    unfamiliar = trained(name, "nir-origin").model.workload.unfamiliar
    print(f"\n{name}: own groups unfamiliar {unfamiliar:.1%}")
    assert unfamiliar <= 0.08


@pytest.mark.parametrize("recipe", ["tea-wavelet", "pretrained"])
def test_coffee_never_seen_is_graded_within_the_accepted_error(recipe):
    coffee = public("coffee")
    unseen = coffee.samples[::4]
    seen = replace(coffee, samples=tuple(set(coffee.samples) - set(unseen)))
    seen = replace(seen, samples=tuple(sorted(seen.samples, key=lambda sample: sample.name)))
    model = train(seen, preset(recipe).changed({"accepted_error": 0.02})).model
    graded, wrong = graded_shares(model, unseen)
    print(f"\n{recipe}: {graded:.1%} of unseen coffee graded, {wrong / graded:.1%} of it wrongly")
    assert graded >= 0.90
    assert wrong / graded <= 0.03


def test_the_pretrained_network():
    other_light = train(public("rice"), preset("pretrained"), test=public("rice, no flash"))
    assert trained("rice", "pretrained").model.card.scores.value >= 0.96
    assert other_light.model.card.scores.value >= 0.93
    assert trained("coffee", "pretrained").model.card.scores.value >= 0.98


@pytest.mark.parametrize("name", AUTO_DATASETS)
def test_auto_is_as_good_as_the_best_single_recipe(name):
    study = trained(name, "auto")
    best = next(rank for rank in study.ranking.ranks if "+" not in rank.recipe.name)
    recall, (low, high) = study.model.card.scores.value, best.scores.interval
    print(f"\n{name}: auto {recall:.3f}; {best.recipe.name} {low:.3f} to {high:.3f}")
    assert recall >= low


@pytest.mark.parametrize("name", AUTO_DATASETS)
def test_auto_is_at_chance_on_shuffled_labels(name):
    """One shuffle can agree with the samples by luck, whatever learns from it, so take three."""
    dataset = public(name)
    recalls = [
        train(
            shuffled(dataset, seed), preset("auto"), ValidationSettings(repeats=1)
        ).model.card.scores.value
        for seed in range(3)
    ]
    chance = 1 / len(dataset.balance)
    print(
        f"\n{name}, shuffled: auto", *(f"{each:.3f}" for each in recalls), f"; chance {chance:.3f}"
    )
    standard_error = (chance * (1 - chance) / len(dataset.samples)) ** 0.5
    assert sum(recalls) / 3 == pytest.approx(chance, abs=2 * standard_error)


def test_proposed_samples_teach_more_than_a_random_pick():
    def recall(name, pick):
        old, new = public(f"{name}, old"), public(f"{name}, new")
        study = updating_study(old, new, [preset("nir-origin")], (0, 10, 50), pick=pick)
        print(f"\n{name}, {pick}:", [f"{p.rate} %: {p.scores.value:.3f}" for p in study.points])
        return study.points[1].scores.value

    gains = [recall(name, "proposed") - recall(name, "random") for name in ("cassava", "tablets")]
    assert sum(gains) > 0

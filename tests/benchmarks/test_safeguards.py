"""Unknown classes, weak models, intervals, the new harvest and `auto`, with default settings."""

from dataclasses import replace

import numpy as np
import pytest

from tests.public_data import graded_shares, public, with_classes, without_class
from tests.simulated_data import leaves
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.training import train
from workbench.recipes.presets import preset
from workbench.samples import Dataset
from workbench.validation.splits import ValidationSettings

pytestmark = [pytest.mark.usefixtures("pretrained_weights"), pytest.mark.timeout(3600)]

ONCE = ValidationSettings(repeats=1)


@pytest.mark.parametrize(
    ("name", "recipe", "most"),
    [
        ("tablets, old", "auto", 0.3),
        ("tablets, old", "nir-origin", 0.3),
        ("coffee", "pretrained", 0.45),
    ],
)
def test_a_class_left_out_is_held_back(name, recipe, most):
    dataset, graded, own = public(name), [], []
    for label in dataset.balance:
        model = train(without_class(dataset, label), preset(recipe)).model
        verdicts = model.grade_all(with_classes(dataset, label).samples, cached=True)
        graded.append(np.mean([verdict.status == "graded" for verdict in verdicts]))
        own.append(model.workload.graded)
    print(f"\n{name}, {recipe}: {np.mean(graded):.1%} graded; {np.mean(own):.1%} of known classes")
    assert np.mean(graded) <= most
    assert np.mean(own) >= 0.7


@pytest.mark.parametrize(("name", "step"), [("tablets, old", 3), ("olive oil", 3), ("coffee", 4)])
def test_an_identity_model_knows_its_own(name, step):
    dataset, own, other = public(name), [], []
    for label in dataset.balance:
        samples = with_classes(dataset, label).samples
        groups = sorted({sample.group or sample.name for sample in samples})[::step]
        held = [sample for sample in samples if (sample.group or sample.name) in groups]
        rest = Dataset(label, tuple(sample for sample in samples if sample not in held))
        model = train(rest, preset("auto")).model
        for shares, tried in ((own, held), (other, without_class(dataset, label).samples[::step])):
            verdicts = model.grade_all(tried, cached=True)
            shares.append(np.mean([verdict.status == "graded" for verdict in verdicts]))
    print(f"\n{name}: {np.mean(own):.1%} of its own graded, {np.mean(other):.1%} of the others")
    assert np.mean(own) >= 0.85
    assert np.mean(other) < np.mean(own) - 0.3


@pytest.mark.parametrize("recipe", ["nir-linear", "tobacco-colour", "auto"])
def test_random_labels_grade_nothing(recipe):
    """Each size has 40 draws: balanced and one in five, under one repeat and three."""
    pool = leaves(17, range(12)).samples if recipe == "tobacco-colour" else _few_bands("cassava")
    sizes, grading = (8, 12, 20, 40, 100, 200), []
    for size in sizes:
        for draw in range(40):
            random = np.random.default_rng([size, draw])
            rejects = max(size // (2 if draw % 2 else 5), 2)
            samples = tuple(
                replace(pool[at], label="reject" if place < rejects else "pass")
                for place, at in enumerate(random.permutation(len(pool))[:size])
            )
            validation = ValidationSettings(repeats=1 if draw % 4 < 2 else 3, seed=draw)
            if (
                train(Dataset("random", samples), preset(recipe), validation).model.card.threshold
                < 1
            ):
                grading.append((size, draw))
    print(f"\n{recipe}: {len(grading)} of {40 * len(sizes)} trainings grade anything {grading}")
    assert len(grading) <= 0.01 * 40 * len(sizes)


@pytest.mark.parametrize("recipe", ["nir-origin", "auto"])
def test_fifteen_labels_carry_cassava_into_its_new_harvest(recipe):
    model = train(public("cassava, old"), preset(recipe)).model.accepting(0.15)
    drift = measure_drift(model, public("cassava, new"))
    picks = [drift.propose(15)] + [
        [
            drift.samples[at]
            for at in np.random.default_rng(seed).permutation(len(drift.samples))[:15]
        ]
        for seed in range(5)
    ]
    graded, wrong = [], []
    for pick in picks:
        updated = update_model(drift, {sample.id: sample.label for sample in pick}).model
        shares = graded_shares(updated, [each for each in drift.samples if each not in pick])
        graded.append(shares[0])
        wrong.append(shares[1] / max(shares[0], 1e-9))
    print(f"\n{recipe}, proposed first: graded {np.round(graded, 2)}, wrong {np.round(wrong, 2)}")
    assert min(graded[0], np.mean(graded)) >= 0.5
    assert max(wrong[0], np.mean(wrong)) <= 0.22


@pytest.mark.parametrize(
    ("name", "least"), [("cassava", 0.87), ("tablets", 0.905), ("olive oil", 0.891)]
)
def test_auto_on_spectra(name, least):
    result = train(public(name), preset("auto"))
    print(
        f"\n{name}: {result.scores.value:.3f}",
        [(r.recipe.name, round(r.scores.value, 3)) for r in result.ranking.ranks],
    )
    assert result.scores.value >= least


def _few_bands(name):
    """Every seventh point of each spectrum, which learns alike and takes a fraction of the time."""
    return [
        replace(s, readings=tuple(replace(r, x=r.x[::7], y=r.y[::7]) for r in s.spectra))
        for s in public(name).samples
    ]

"""Default settings on measured spectra."""

import pytest

from tests.public_data import graded_shares, public
from tests.simulated_data import shuffled
from workbench.bench.train.training import train
from workbench.bench.train.updating_study import updating_study
from workbench.recipes.presets import preset
from workbench.validation.splits import ValidationSettings

ONCE = ValidationSettings(repeats=1)


def test_munsell_chips_are_graded_by_value_from_the_experts_labels():
    card = train(public("munsell"), preset("tobacco-colour"), ONCE).model.card
    assert card.scores.value >= 0.95
    assert card.choice["classes"] == "experts"


def test_shuffled_munsell_labels_fall_to_chance():
    chips = shuffled(public("munsell"))
    scores = train(chips, preset("tobacco-colour"), ONCE).model.card.scores
    assert scores.value == pytest.approx(1 / len(chips.balance), abs=0.07)


def test_olive_oil_is_traced_with_each_oils_spectra_kept_together():
    model = train(public("olive oil"), preset("nir-origin")).model
    assert "60 groups" in model.card.validation
    assert model.card.scores.value >= 0.85
    assert model.workload.unfamiliar <= 0.08


def test_tablets_of_another_scale_are_not_graded_wrongly():
    model = train(public("tablets, old"), preset("nir-origin"), ONCE).model
    assert model.workload.unfamiliar <= 0.08
    assert graded_shares(model, public("tablets, new").samples)[1] <= 0.05


@pytest.mark.parametrize(("name", "least"), [("cassava", 0.78), ("tablets", 0.72)])
def test_a_tenth_of_the_new_labels_is_enough(name, least):
    old, new = public(f"{name}, old"), public(f"{name}, new")
    (point,) = updating_study(old, new, [preset("nir-origin")], rates=(10,), repeats=12).points
    assert point.scores.value >= least

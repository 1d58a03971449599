from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from instruments.errors import Problem
from instruments.readings import Kind, Unit
from tests.mixtures import band, calibrated, calibration, mixtures
from tests.second_instrument import distorted, on_unit, some
from tests.simulated_data import QUICK, leaves, spectra
from workbench.bench.train.evaluation import score_model
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.bench.train.numeric.harvest import update_numbers
from workbench.bench.train.training import train
from workbench.bench.train.transfer.pairs import pair_up
from workbench.bench.train.transfer.training import transfer_model
from workbench.models.model_file import load_any_model
from workbench.recipes.presets import preset
from workbench.recipes.transfer import Method
from workbench.verdicts import Cause, Status

FIRST = on_unit(mixtures(16, seed=2), "A1")
SECOND = on_unit(FIRST, "B2", distorted())
NEW = mixtures(100, seed=1)
NEW_ON_SECOND = on_unit(NEW, "B2", distorted(seed=1))


@cache
def model():
    return calibrated(on_unit(mixtures(), "A1")).model


@cache
def transfer():
    return transfer_model(model(), FIRST, SECOND)


def graded_share(model, dataset):
    return np.mean([each.status is Status.GRADED for each in model.grade_all(dataset.samples)])


def test_another_unit_gets_no_number_and_is_told_what_to_do():
    verdict = model().grade(on_unit(NEW, "B2").samples[0])
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.OTHER_INSTRUMENT)
    assert verdict.values["Moisture"].value is None
    assert "A1, not on B2. Transfer it" in verdict.detail


def test_without_a_serial_on_either_side_nothing_is_checked():
    assert model().grade(NEW.samples[0]).status is Status.GRADED
    assert calibration().model.grade(on_unit(NEW, "B2").samples[0]).status is Status.GRADED


def test_a_saved_transfer_is_accurate_familiar_and_keeps_its_intervals(tmp_path):
    transfer().model.save(tmp_path / "second.leafmodel")
    loaded = load_any_model(tmp_path / "second.leafmodel")
    assert loaded.card.expects == transfer().model.card.expects
    before, after = (
        score_numbers(each, NEW_ON_SECOND).scores["Moisture"] for each in (model(), loaded)
    )
    assert after.rmse < 0.1 < before.rmse / 3
    assert after.coverage >= score_numbers(model(), NEW).scores["Moisture"].coverage
    assert loaded.card.targets[0].margin > model().card.targets[0].margin
    assert graded_share(loaded, NEW_ON_SECOND) > 0.8


def test_a_transfer_is_not_scored_on_the_scans_that_made_it():
    both = replace(SECOND, samples=(*SECOND.samples, *NEW_ON_SECOND.samples[:9]))
    assert score_numbers(transfer().model, both).scores["Moisture"].samples == 9
    assert "its own training" in score_numbers(transfer().model, SECOND).model.card.tested_on


def test_a_transfer_is_not_applied_to_other_units():
    for serial in ("A1", "C3"):
        verdict = transfer().model.grade(on_unit(NEW, serial).samples[0])
        assert (verdict.status, verdict.cause) == (Status.REFUSED, Cause.OTHER_INSTRUMENT)
    with pytest.raises(Problem, match="transferred away"):
        update_numbers(transfer().model, on_unit(NEW, "A1"))
    assert graded_share(transfer().model, some(NEW)) == 0


def test_an_update_keeps_the_transfer_and_its_allowance():
    updated = update_numbers(transfer().model, on_unit(mixtures(8, 3), "B2", distorted())).model
    assert score_numbers(updated, NEW_ON_SECOND).scores["Moisture"].rmse < 0.1
    assert updated.card.targets[0].margin > updated.card.expects.transfer.margins["Moisture"]


def test_a_like_unit_is_only_proved():
    random = np.random.default_rng(0)
    twin = on_unit(FIRST, "B2", lambda s: replace(s, y=s.y + random.normal(0, 1e-4, len(s.y))))
    result = transfer_model(model(), FIRST, twin)
    assert result.method is Method.NONE
    assert "No transfer beats doing nothing" in result.finding
    for serial in ("A1", "B2"):
        assert result.model.grade(on_unit(NEW, serial).samples[0]).status is Status.GRADED


def test_another_axis_unit_and_kind():
    change, wavenumbers = distorted(), np.linspace(4020, 8700, 150)

    def other_make(spectrum):
        y = np.interp(1e7 / wavenumbers, spectrum.x, change(spectrum).y)
        quantities = {"x_unit": Unit.WAVENUMBER, "y_kind": Kind.REFLECTANCE}
        return replace(spectrum, x=wavenumbers, y=10**-y, **quantities)

    result = transfer_model(model(), FIRST, on_unit(FIRST, "FT", other_make))
    assert "does not reach 3 of the model's points" in result.notes[0]
    assert score_numbers(result.model, on_unit(NEW, "FT", other_make)).scores["Moisture"].rmse < 0.1


def test_a_broken_scan_is_left_out_and_names_match_in_any_case_and_order():
    broken, *rest = (replace(each, name=f"{each.name.upper()}.spc") for each in SECOND.samples)
    (scan,) = broken.spectra
    broken = replace(broken, readings=(replace(scan, y=scan.y + 0.5 * (scan.x > 1800)),))
    result = transfer_model(model(), FIRST, replace(SECOND, samples=(*rest[::-1], broken)))
    assert FIRST.samples[0].name in result.notes[0]
    assert score_numbers(result.model, NEW_ON_SECOND).scores["Moisture"].rmse < 0.1


def test_names_match_through_separators_and_zeros_and_the_rest_are_listed():
    stray, *rest = (replace(s, name=s.name.replace("-0", "_")) for s in SECOND.samples)
    second = replace(SECOND, name="intake", samples=(replace(stray, name="x"), *rest))
    pairs = pair_up(model().card.expects, FIRST, second)
    assert pairs.second == pytest.approx(transfer().pairs.second[1:])
    assert pairs.notes == ("Only mixtures 2 on A1 has m2-00. Only intake has x.",)


def test_an_error_that_changes_from_scan_to_scan_is_filtered_out(tmp_path):
    random = np.random.default_rng(0)

    def humid(spectrum):
        return replace(spectrum, y=spectrum.y + random.normal(0, 0.02) * band(1900, 60))

    result = transfer_model(model(), FIRST, on_unit(FIRST, "B2", humid))
    assert result.method in (Method.DIRECT, Method.FILTER)
    result.model.save(tmp_path / "second.leafmodel")
    new = on_unit(NEW, "B2", humid)
    before, after = (
        score_numbers(each, new).scores["Moisture"].rmse
        for each in (model(), load_any_model(tmp_path / "second.leafmodel"))
    )
    assert after < 0.07 < before / 2


def mixed_up(dataset):
    names = np.random.default_rng(0).permutation([each.name for each in dataset.samples]).tolist()
    renamed = (replace(s, name=name) for s, name in zip(dataset.samples, names, strict=True))
    return replace(dataset, samples=tuple(renamed))


def test_mixed_up_names_give_no_numbers():
    assert "has failed" in transfer_model(model(), FIRST, mixed_up(SECOND)).finding


def test_mistakes_are_named():
    narrow = on_unit(SECOND, "B2", lambda s: replace(s, x=s.x[:20], y=s.y[:20]))
    for own, first, second, message in (
        (model(), FIRST, some(SECOND, 8), "same names for 8 samples"),
        (model(), FIRST, FIRST, "very same scans"),
        (model(), SECOND, FIRST, "not proved on"),
        (calibration().model, SECOND, FIRST, "wrong way round"),
        (model(), FIRST, narrow, "range that both cover"),
        (transfer().model, FIRST, SECOND, "itself a transfer"),
    ):
        with pytest.raises(Problem, match=message):
            transfer_model(own, first, second)


def test_classes_through_saving_scoring_and_updating(tmp_path):
    old, new = on_unit(spectra(72), "A1"), on_unit(spectra(72, seed=1), "A1")
    settings = {"classifier": "lda", "scatter": "snv", "derivative": 1, "pca": 8}
    first = train(old, preset("nir-origin").changed(settings), QUICK).model
    second = on_unit(new, "B2", distorted())
    assert first.grade(on_unit(new, "B2").samples[0]).cause is Cause.OTHER_INSTRUMENT

    pairs = some(old), on_unit(some(old), "B2", distorted(seed=1))
    transfer_model(first, *pairs).model.save(tmp_path / "second.leafmodel")
    carried = load_any_model(tmp_path / "second.leafmodel")
    assert carried.card.temperature > first.card.temperature
    assert graded_share(carried, second) > graded_share(first, new) - 0.15
    assert score_model(carried, second).scores.value > score_model(first, new).scores.value - 0.05
    drift = measure_drift(carried, second)
    updated = update_model(drift, {each.id: each.label for each in second.samples[::5]}).model
    assert updated.card.expects.transfer == carried.card.expects.transfer
    assert graded_share(updated, second) > graded_share(first, new) - 0.15
    assert "has failed" in transfer_model(first, pairs[0], mixed_up(pairs[1])).finding


def test_a_colour_model_is_carried_to_a_unit_that_reads_too_dark(tmp_path):
    old, new = on_unit(leaves(), "A1"), leaves(seed=1)
    first = train(old, preset("tobacco-colour"), QUICK).model

    def darker(spectrum):
        return replace(spectrum, y=0.7 * spectrum.y)

    transfer_model(first, some(old, 18), on_unit(old, "B2", darker)).model.save(tmp_path / "m")
    carried = load_any_model(tmp_path / "m").grade_all(on_unit(new, "B2", darker))
    assert [each.grade for each in carried] == [each.grade for each in first.grade_all(new)]

import zipfile
from dataclasses import replace

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression

from instruments.errors import Problem
from instruments.readings import Kind, Spectrum, Unit
from tests.mixtures import (
    AXIS_NM,
    LABORATORY_ERROR,
    calibrated,
    calibration,
    mixtures,
    sample_of,
    spectrum_of,
)
from tests.simulated_data import trays
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.bench.train.numeric.harvest import update_numbers
from workbench.bench.train.numeric.proposal import propose_for_laboratory
from workbench.bench.train.numeric.references import read_references
from workbench.bench.train.numeric.updating_study import numeric_updating_study
from workbench.models.model_file import load_any_model, load_model
from workbench.models.numeric_model import fit_correction
from workbench.samples import Dataset, Property, Sample
from workbench.verdicts import Cause, Status


def with_values(dataset, values, name="Moisture"):
    pairs = zip(dataset.samples, values, strict=True)
    samples = (
        replace(each, properties={} if value is None else {name: Property(value)})
        for each, value in pairs
    )
    return replace(dataset, samples=tuple(samples))


def moisture_of(dataset):
    return [each.properties["Moisture"].value for each in dataset.samples]


def stepped(sample, height=0.5):
    (spectrum,) = sample.spectra
    return replace(sample, readings=(replace(spectrum, y=spectrum.y + height * (AXIS_NM > 1800)),))


def test_values_come_with_units_and_intervals_that_hold():
    new = mixtures(200, seed=1)
    scores = score_numbers(calibration().model, new).scores["Moisture"]
    assert scores.rmse < 1.5 * LABORATORY_ERROR
    assert 0.9 < scores.coverage <= 1
    verdict = calibration().model.grade(new.samples[0])
    value = verdict.values["Moisture"]
    assert (verdict.status, value.unit) == (Status.GRADED, "%")
    assert value.low < moisture_of(new)[0] < value.high


def test_a_fixed_recipe_is_plain_pls():
    data, new = mixtures(), mixtures(5, seed=1)
    settings = {"scatter": "none", "derivative": 0, "components": 4}
    X, unseen = ([each.spectra[0].y for each in some.samples] for some in (data, new))
    expected = PLSRegression(4, scale=False).fit(X, moisture_of(data)).predict(unseen)
    verdicts = calibrated(data, settings=settings).model.grade_all(new.samples)
    assert [v.values["Moisture"].best_guess for v in verdicts] == pytest.approx(expected, abs=1e-8)


def test_auto_stays_plain_on_a_line_and_bends_on_a_curve(tmp_path):
    data = mixtures(60)
    (member,) = calibrated(data, recipe="auto").model.card.targets[0].members
    assert member.title.startswith("PLS")
    curved = with_values(data, [(each - 11) ** 2 for each in moisture_of(data)])
    plain, model = (calibrated(curved, recipe=name).model for name in ("pls", "auto"))
    assert model.card.targets[0].scores.rmse < plain.card.targets[0].scores.rmse / 3
    model.save(tmp_path / "model")
    assert load_any_model(tmp_path / "model").grade(data.samples[0]) == model.grade(data.samples[0])


def test_what_is_unfamiliar_gets_no_number():
    model, random = calibration().model, np.random.default_rng(0)
    broken = model.grade(stepped(mixtures(1, seed=1).samples[0], 0.02))
    assert (broken.status, broken.cause) == (Status.UNFAMILIAR, Cause.OUTSIDE_SPECTRAL_SPACE)
    assert {(each.value, str(each)) for each in broken.values.values()} == {(None, "")}
    strong = model.grade(sample_of("strong", spectrum_of(12, 4.15, random)))
    assert (strong.status, strong.cause) == (Status.UNFAMILIAR, Cause.OUTSIDE_RANGE)
    assert strong.values["Nicotine"].value is None
    assert strong.values["Moisture"].value == pytest.approx(12, abs=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_values_are_never_numbers(seed):
    data = mixtures(20)
    shuffled = with_values(data, np.random.default_rng(seed).permutation(moisture_of(data)))
    verdict = calibrated(shuffled, recipe="auto").model.grade(data.samples[0])
    assert (verdict.status, verdict.cause) == (Status.BORDERLINE, Cause.WEAK_MODEL)
    assert verdict.values["Moisture"].value is verdict.values["Moisture"].best_guess is None


def test_an_outlier_is_kept_out_and_a_doubtful_value_is_only_listed(tmp_path):
    first, second, *others = mixtures().samples
    wrong = replace(second, properties={"Moisture": Property(20.0, "%")})
    data = Dataset("broken", (stepped(first), wrong, *others))
    model = calibrated(data).model
    assert [(each.name, each.put_back) for each in model.card.outliers] == [(first.name, False)]
    assert model.card.targets[0].doubtful[0].name == wrong.name
    assert model.table.names.tolist() == [each.name for each in data.samples[1:]]
    again = calibrated(data, put_back=[first.name]).model.card
    assert (again.samples, again.outliers[0].put_back) == (40, True)
    model.save(tmp_path / "model")
    with zipfile.ZipFile(tmp_path / "model") as archive:
        assert b"m0-0" not in archive.read("model.json")


def test_each_target_learns_from_the_samples_that_have_it():
    samples = [
        replace(each, properties={"Moisture": each.properties["Moisture"]}) if at % 2 else each
        for at, each in enumerate(mixtures().samples)
    ]
    scores = calibrated(Dataset("gaps", tuple(samples)), ("MOISTURE (%)", "nicotine")).scores
    assert {name: each.samples for name, each in scores.items()} == {"Moisture": 40, "Nicotine": 20}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([5.0] * 12, "Moisture is constant"),
        ([1.0, 2.0, *[None] * 10], "Moisture has values for 2"),
        (["wet"] * 12, 'Moisture holds text, such as "wet" for m0-00'),
        ([None] * 12, 'no values of "moisture"'),
    ],
)
def test_bad_values_are_named(values, message):
    with pytest.raises(Problem, match=message):
        calibrated(with_values(mixtures(12), values))


def test_a_second_dataset_can_widen_the_interval_or_silence_the_target():
    test = mixtures(20, seed=1)
    biased, far = (
        calibrated(mixtures(), test=with_values(test, np.add(moisture_of(test), bias))).model
        for bias in (0.5, 5.0)
    )
    assert biased.card.targets[0].margin > 0.5
    assert "held only 0%" in biased.warning
    assert far.grade(test.samples[0]).values["Moisture"].value is None


def test_one_broken_test_spectrum_does_not_silence_the_target():
    first, *others = mixtures(20, seed=1).samples
    broken, sound = (
        calibrated(mixtures(), test=Dataset("test", samples)).model.card.targets[0]
        for samples in ((stepped(first, 5.0), *others), tuple(others))
    )
    assert broken.test.rmse > np.std(moisture_of(mixtures()))
    assert (broken.weakness, broken.margin) == ("", pytest.approx(sound.margin))


def test_more_components_than_the_samples_allow_are_refused():
    with pytest.raises(Problem, match="Moisture allow 11 at most"):
        calibrated(mixtures(12), settings={"components": 12})


def test_a_name_may_hold_a_comma():
    data = with_values(mixtures(12), moisture_of(mixtures(12)), "Sugar, total")
    assert calibrated(data, ["sugar, total"]).model.card.names == ["Sugar, total"]


def test_another_unit_is_refused():
    new = [replace(s, properties={"moisture": Property(90.0, "g/kg")}) for s in mixtures(3).samples]
    with pytest.raises(Problem, match="in %, and new has it in g/kg"):
        score_numbers(calibration().model, Dataset("new", tuple(new)))


def test_bands_that_are_cut_out_do_not_count():
    model = calibrated(mixtures(), settings={"ranges": "1100-1350, 1500 - 1790"}).model
    sample = mixtures(1, seed=1).samples[0]
    assert not any(1350 < each < 1500 for each in model.card.expects.axis)
    assert model.grade(stepped(sample)) == model.grade(sample)


def test_photos_predict_numbers(tmp_path):
    data = trays()
    ranks = {name: float(at) for at, name in enumerate(data.balance)}
    data = with_values(data, [ranks[each.label] for each in data.samples], "Rank")
    result = calibrated(data, ["rank"], "tea-wavelet")
    assert result.scores["Rank"].r2 > 0.7
    result.model.save(tmp_path / "model")
    assert load_any_model(tmp_path / "model").card.names == ["Rank"]


def test_colour_predicts_numbers():
    random, axis = np.random.default_rng(0), np.arange(400.0, 701.0, 10)
    depths = random.uniform(0.1, 0.4, 30)
    spectra = 0.1 + depths[:, None] * (axis - 400) / 300 + random.normal(0, 1e-3, (30, 31))
    samples = [Sample("leaf", (Spectrum("", axis, y, Unit.NM, Kind.REFLECTANCE),)) for y in spectra]
    data = with_values(Dataset("leaves", tuple(samples)), depths)
    for recipe in ("tobacco-colour", "auto"):
        assert calibrated(data, recipe=recipe).scores["Moisture"].r2 > 0.99


def test_an_update_learns_a_new_harvest():
    update = update_numbers(calibration().model, mixtures(12, seed=2, drift=0.05))
    assert update.scores["Moisture"].samples == 12
    assert update.scores["Moisture"].rmse < update.old_scores["Moisture"].rmse / 2
    assert (update.model.card.version, update.model.card.outliers) == (2, ())
    later = mixtures(20, seed=3, drift=0.05).samples
    before, after = (
        sum(each.status is Status.GRADED for each in model.grade_all(later))
        for model in (calibration().model, update.model)
    )
    assert before == 0 < 14 < after
    with pytest.raises(Problem, match="Too few samples"):
        update_numbers(calibration().model, mixtures())


def test_the_updating_study_starts_from_the_old_error_and_falls():
    model = calibrated(mixtures(), settings={"scatter": "none", "derivative": 0, "components": 5})
    new = mixtures(20, seed=2, drift=0.05)
    none, half = numeric_updating_study(model.model, new, (0, 50), repeats=6).points
    old = score_numbers(model.model, new).scores["Moisture"]
    assert (none.added, half.added) == (0, 10)
    assert none.scores["Moisture"].rmse == pytest.approx(old.rmse, rel=0.1)
    assert half.scores["Moisture"].rmse < 2 * LABORATORY_ERROR < old.rmse


def test_corrections_make_versions_and_add_up(tmp_path):
    sample, predicted = mixtures(1, seed=1).samples[0], np.linspace(9, 15, 10)
    model = calibration().model.corrected("moisture", fit_correction(predicted, predicted + 0.3))
    line = fit_correction(predicted, 0.9 * predicted + 1, slope=True)
    model.corrected("moisture", line).save(tmp_path / "model")
    model = load_any_model(tmp_path / "model")
    old, new = (each.grade(sample).values for each in (calibration().model, model))
    assert new["Moisture"].value == pytest.approx(0.9 * (old["Moisture"].value + 0.3) + 1)
    assert (model.card.version, new["Nicotine"]) == (3, old["Nicotine"])
    with pytest.raises(Problem, match="span too little"):
        fit_correction(predicted, [12, 11] * 5, slope=True)
    with pytest.raises(Problem, match="predicts numbers"):
        load_model(tmp_path / "model")


def test_proposals_span_the_samples_that_lack_values():
    known, unknown = mixtures(15), mixtures(30, seed=1)
    blank = [replace(each, properties={}) for each in unknown.samples]
    data = Dataset("all", (*known.samples, stepped(blank[0]), *blank[1:]))
    assert set(propose_for_laboratory(data, 100, ["moisture"])) == set(blank[1:])
    picks = {each.name for each in propose_for_laboratory(unknown, 8)}
    picked = [s.properties["Moisture"].value for s in unknown.samples if s.name in picks]
    assert np.ptp(picked) > 0.85 * np.ptp(moisture_of(unknown))


def test_a_second_dataset_of_training_samples_gives_no_rmsep():
    data = mixtures()
    with pytest.raises(Problem, match="not also in the training data"):
        calibrated(data, test=replace(data, samples=data.samples[:20]))


def test_rescans_under_other_names_cannot_vouch_for_each_other():
    random, scans = np.random.default_rng(0), []
    for number in range(20):
        own, value = random.normal(0.5, 0.02, len(AXIS_NM)), round(random.uniform(8, 16), 2)
        scans += [
            sample_of(f"{number}-{scan}", random.normal(own, 0.005), moisture=value)
            for scan in range(3)
        ]
    card = calibrated(Dataset("rescans", tuple(scans))).model.card
    assert card.targets[0].weakness
    assert "replicate scans" in card.notes[0]


@pytest.mark.parametrize("places", [0, 1, 2])
def test_values_that_are_equal_by_rounding_make_no_groups(places):
    data = mixtures(150)
    values = np.random.default_rng(0).normal(12, 3, 150).round(places).tolist()
    assert not read_references(with_values(data, values), ["moisture"]).tied

from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from scipy import optimize, stats

from instruments.files.photos import encode_png
from instruments.readings import Origin, References
from instruments.spectrophotometer.leaves import Leaves
from tests.simulated_data import QUICK, SCALE, grainy_pixels, leaves, photo_of, spectra, trays
from workbench.bench.train.training import train
from workbench.models.model_file import load_model, save_model
from workbench.recipes.presets import preset
from workbench.recipes.recipe import Recipe
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError, Status


@pytest.fixture(scope="module")
def leaf_model():
    recipe = preset("tobacco-colour").changed({"classes": "experts", "variables": "Y"})
    return train(leaves(12, positions=(6, 7)), recipe, QUICK).model


@pytest.fixture(scope="module")
def tray_model():
    return train(trays(), preset("tea-glcm"), QUICK).model


def with_readings(sample, **changes):
    return replace(sample, readings=tuple(replace(each, **changes) for each in sample.readings))


@pytest.mark.parametrize(
    ("chance", "status"), [(0.55, Status.BORDERLINE), (0.65, Status.GRADED), (0.9, Status.GRADED)]
)
def test_the_frontier_lies_between_55_and_65_per_cent(leaf_model, chance, status):
    table = leaf_model.table
    lighter, darker = (
        stats.norm(*stats.norm.fit(table.rows[table.labels[table.owners] == SCALE[at], 1]))
        for at in (6, 7)
    )
    placed_y = optimize.brentq(
        lambda y: lighter.pdf(y) / (lighter.pdf(y) + darker.pdf(y)) - chance,
        darker.mean(),
        lighter.mean() + 2 * lighter.std(),
    )
    reading = leaves(1, positions=(6,)).samples[0].spectra[0]
    own_y = leaf_model.examine(Sample("", (reading,))).features[1]
    verdict = leaf_model.grade(Sample("", (replace(reading, y=reading.y * placed_y / own_y),)))
    assert (verdict.status, verdict.grade, verdict.runner_up) == (status, SCALE[6], SCALE[7])
    assert verdict.probabilities[SCALE[6]] == pytest.approx(chance, abs=0.01)


def test_a_leaf_takes_the_grade_of_its_mean_colour_and_shows_each_readings(leaf_model):
    leaf = leaves(1, positions=(7,), seed=5).samples[0]
    mean = replace(leaf.spectra[0], y=np.mean([each.y for each in leaf.spectra], axis=0))
    verdict = leaf_model.grade(leaf)
    assert verdict.probabilities == pytest.approx(
        leaf_model.grade(Sample("", (mean,) * 12)).probabilities
    )
    alone = [leaf_model.grade(Sample("", (each,))).grade for each in leaf.spectra]
    assert list(verdict.reading_grades) == alone


def test_a_green_leaf_as_bright_as_an_orange_one_is_not_graded_orange(leaf_model):
    verdict = leaf_model.grade(Sample("", tuple(Leaves(1).green_leaf(position=7))))
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.OTHER_COLOUR)
    assert verdict.grade in SCALE[6:8]


def test_the_nearest_samples_of_both_top_grades_come_with_a_verdict(leaf_model):
    known = leaves(12, positions=(6, 7)).samples[3]
    finding = leaf_model.examine(known)
    assert set(finding.neighbours) == set(SCALE[6:8])
    assert finding.neighbours[known.label][0].name == known.name


@pytest.mark.parametrize(
    ("origin", "message"),
    [
        (Origin("Other meter"), "not the Other meter"),
        (Origin(settings={"specular": "included"}), "specular reflection excluded"),
    ],
)
def test_a_reading_of_another_instrument_or_geometry_is_refused(leaf_model, origin, message):
    verdict = leaf_model.grade(with_readings(leaves(1).samples[0], origin=origin))
    assert (verdict.status, verdict.cause, verdict.grade) == (Status.REFUSED, Cause.WRONG_INPUT, "")
    assert message in verdict.detail


def test_another_illuminant_or_kind_of_reading_is_refused(leaf_model, tray_model):
    with pytest.raises(RefusedError, match="illuminant F7"):
        leaf_model.card.expects.check_illuminant("D65")
    assert leaf_model.grade(trays(1).samples[0]).cause is Cause.WRONG_INPUT
    assert leaf_model.grade(spectra(1).samples[0]).cause is Cause.WRONG_INPUT
    assert tray_model.grade(leaves(1).samples[0]).cause is Cause.WRONG_INPUT


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        (grainy_pixels(1, seed=9), None),
        (grainy_pixels(1, (105, 77, 49)), Cause.DARKER),
        (grainy_pixels(1, (180, 132, 84)), Cause.BRIGHTER),
        (grainy_pixels(1, (125, 110, 85)), Cause.COLOUR_CAST),
        (grainy_pixels(0.4), Cause.OTHER_PRODUCT),
    ],
    ids=["same", "darker", "brighter", "cast", "finer"],
)
def test_a_recipe_that_ignores_colour_still_notices_the_light(tray_model, pixels, cause):
    verdict = tray_model.grade(Sample("", (photo_of(pixels),)))
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR if cause else Status.GRADED, cause)


def test_a_model_gets_photos_corrected_as_those_it_learned_from(tray_model):
    raw = trays(1, seed=3).samples[0]
    frames = (encode_png(np.full((256, 256, 3), level, np.uint8)) for level in (0, 190))
    corrected = with_readings(raw, references=References(*frames))
    assert tray_model.grade(corrected) == tray_model.grade(raw)
    expects = tray_model.card.expects.model_copy(update={"corrected": True})
    with pytest.raises(RefusedError, match="corrected photos"):
        expects.photos_of(raw)


def test_accepting_fewer_errors_sends_more_samples_to_a_person():
    recipe = preset("tobacco-colour").changed({"rule": "calibrated"})
    model = train(leaves(20, positions=(5, 6, 7)), recipe, QUICK).model
    strict, lax = model.accepting(0.0), model.accepting(0.3)
    assert strict.workload.wrong_among_graded == 0
    assert strict.workload.needs_a_person > lax.workload.needs_a_person
    assert strict.card.best_recipe.settings["accepted_error"] == 0


def test_a_leafs_probability_is_calibrated_for_the_mean_of_its_readings():
    model = train(
        leaves(40, range(12)), preset("tobacco-colour", True).changed({"classes": "experts"}), QUICK
    ).model
    unseen = leaves(40, range(12), seed=1).samples
    verdicts = model.grade_all(unseen)
    right = np.mean([v.grade == s.label for v, s in zip(verdicts, unseen, strict=True)])
    assert np.mean([v.probabilities[v.grade] for v in verdicts]) == pytest.approx(right, abs=0.08)
    assert model.workload.graded > 0.6


@pytest.mark.parametrize("reflectance", [0.005, 0.9], ids=["past the leaf", "on the white tile"])
def test_one_stray_spot_is_not_averaged_into_a_grade(reflectance):
    model = train(leaves(4, range(12)), preset("tobacco-colour", True), QUICK).model
    sound = leaves(3, range(12), seed=4).samples
    assert sum(each.status is Status.UNFAMILIAR for each in model.grade_all(sound)) <= 2
    for leaf in sound[:9]:
        first, second, *rest = leaf.spectra
        stray = replace(second, y=np.full_like(second.y, reflectance))
        verdict = model.grade(Sample("", (first, stray, *rest)))
        assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.OTHER_COLOUR)


def test_a_saved_model_of_colour_and_photo_notices_a_stray_spot(tmp_path):
    def photographed(dataset, seed):
        return tuple(
            replace(s, readings=(*s.readings, photo_of(grainy_pixels(1, seed=[seed, n]))))
            for n, s in enumerate(dataset.samples)
        )

    known = leaves(3, range(12))
    recipe = Recipe(name="both", features=["colour", "glcm"], classifier="logistic")
    model = train(replace(known, samples=photographed(known, 0)), recipe, QUICK).model
    save_model(model, tmp_path / "both.leafmodel")
    model = load_model(tmp_path / "both.leafmodel")
    (leaf,) = photographed(leaves(1, [5], seed=4), 2)
    assert model.grade(leaf).status is not Status.UNFAMILIAR
    first, second, *rest = leaf.readings
    stray = replace(second, y=np.full_like(second.y, 0.005))
    verdict = model.grade(Sample("", (first, stray, *rest)))
    assert verdict.status is Status.UNFAMILIAR
    assert verdict.detail == "The model knows no colour like that of reading 2."

    with ZipFile(tmp_path / "both.leafmodel") as new, ZipFile(tmp_path / "old", "w") as old:
        for name in new.namelist():
            if not name.startswith("spots/"):
                old.writestr(name, new.read(name))
    assert load_model(tmp_path / "old").grade(leaf) == model.grade(leaf)


def test_an_accepted_error_that_is_asked_for_replaces_the_frontier(leaf_model):
    assert leaf_model.workload.wrong_among_graded > 0
    assert leaf_model.accepting(0.0).workload.wrong_among_graded == 0
    for name in ("tobacco-colour", "auto"):
        assert preset(name).typed({"accepted-error": "0.01"}).settings["rule"] == "calibrated"

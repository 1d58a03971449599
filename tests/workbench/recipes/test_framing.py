from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from instruments.files.photos import crop, cropped_size, resize
from instruments.readings import Photo, Region
from tests.simulated_data import QUICK, grainy_pixels, photo_of, trays
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.bench.train.training import train
from workbench.features.framing import size_before_enlarging
from workbench.models.model_file import load_model, save_model
from workbench.recipes.framing import Reframing, framings_of
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.verdicts import Cause, Status

COARSE = grainy_pixels(2, seed=98)


def drawn(change, seed=0, region=None):
    """Give trays whose pixels have all been through `change`."""
    samples = (
        Sample(
            f"{label} {seed} {n}",
            (replace(photo_of(change(grainy_pixels(px, seed=[seed, px, n]))), region=region),),
            label,
        )
        for label, px in (("fine", 1), ("coarse", 2))
        for n in range(6)
    )
    return Dataset(f"trays {seed}", tuple(samples))


def trained(dataset):
    return train(dataset, preset("tea-wavelet"), QUICK).model


def verdict_on(model, pixels, region=None):
    return model.grade(Sample("tray", (replace(photo_of(pixels), region=region),)))


def as_version_1(model):
    expects = model.card.expects.model_copy(update={"framings": ()})
    return replace(model, card=model.card.model_copy(update={"expects": expects}))


def blank(width, height):
    return photo_of(np.zeros((height, width, 3), np.uint8))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("framing") / "trays.leafmodel"
    save_model(trained(trays()), path)
    return load_model(path)


@pytest.fixture(scope="module")
def small_model():
    """Trained on 160 x 120 photos, which the recipe has to enlarge."""
    return trained(drawn(lambda pixels: pixels[:120, :160]))


@pytest.mark.parametrize("size", [(256, 128), (128, 256), (256, 144), (256, 192)])
def test_a_strip_of_the_trained_view_gets_a_best_guess_and_no_grade(model, size):
    verdict = verdict_on(model, COARSE[: size[1], : size[0]])
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.OTHER_FRAMING)
    assert verdict.grade == "coarse"
    assert (
        f"has {size[0]} x {size[1]} pixels, and the model learned from 256 x 256" in verdict.detail
    )


@pytest.mark.parametrize("side_px", [128, 85])
def test_a_copy_smaller_than_the_recipe_reads_is_not_graded(model, side_px):
    verdict = verdict_on(model, resize(COARSE, side_px, side_px))
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.TOO_FEW_PIXELS)


def test_a_larger_copy_and_one_between_bars_are_graded_as_the_photo_itself(model):
    verdict = verdict_on(model, COARSE)
    assert verdict.status is Status.GRADED
    assert verdict_on(model, COARSE.repeat(2, 0).repeat(2, 1)) == verdict
    assert verdict_on(model, np.pad(COARSE, ((0, 0), (100, 100), (0, 0)))) == verdict


def test_a_wider_view_is_not_cut_where_that_would_lose_some_of_the_sample(model):
    wide = np.pad(COARSE, ((0, 0), (100, 100), (0, 0)), "wrap")
    verdict = verdict_on(model, wide)
    assert verdict.cause is Cause.OTHER_FRAMING
    assert verdict.probabilities == verdict_on(model, COARSE).probabilities
    assert verdict_on(model, wide, Region(100 / 456, 0, 256 / 456, 1)).status is Status.GRADED


def test_a_turned_photo_is_turned_back_and_a_finer_one_shrunk(small_model):
    pixels = COARSE[:120, :160]
    verdict = verdict_on(small_model, pixels)
    assert verdict.status is Status.GRADED
    assert verdict_on(small_model, np.rot90(pixels, -1)) == verdict
    assert verdict_on(small_model, pixels.repeat(3, 0).repeat(3, 1)) == verdict


def test_another_region_of_the_trained_frame_is_another_view_though_of_the_same_shape():
    model = trained(drawn(lambda pixels: pixels, region=Region(0, 0, 0.5, 0.5)))
    assert verdict_on(model, COARSE, Region(0.2, 0.2, 0.51, 0.5)).status is Status.GRADED
    assert verdict_on(model, COARSE).cause is Cause.OTHER_FRAMING


def test_an_update_adds_the_framing_of_its_labelled_photos_alone(model):
    wide, tall = drawn(lambda pixels: pixels[:144], 1), drawn(lambda pixels: pixels[:, :100], 2)
    drift = measure_drift(model, Dataset("new", wide.samples + tall.samples))
    updated = update_model(drift, {each.id: each.label for each in wide.samples}).model
    assert list(map(str, updated.card.expects.framings)) == ["256 x 256", "256 x 144"]
    assert verdict_on(updated, COARSE[:144]).cause is None
    assert verdict_on(updated, COARSE).cause is None
    assert verdict_on(updated, COARSE[:192]).cause is Cause.OTHER_FRAMING


def test_a_version_1_model_learns_its_least_size_from_its_probes(model, small_model):
    assert verdict_on(as_version_1(model), COARSE[:128, :128]).cause is Cause.TOO_FEW_PIXELS
    old = as_version_1(small_model)
    assert verdict_on(old, COARSE[:120, :160]).status is Status.GRADED
    assert verdict_on(old, COARSE[:80, :160]).cause is Cause.TOO_FEW_PIXELS
    unchecked = replace(old, probes=())
    for pixels in (COARSE[:80, :160], COARSE):
        assert verdict_on(old, pixels).probabilities == verdict_on(unchecked, pixels).probabilities


@pytest.mark.parametrize("size", [(224, 224), (100, 75), (256, 144), (256, 256)])
def test_the_size_before_enlarging_is_recovered(size):
    assert size_before_enlarging(resize(COARSE[: size[1], : size[0]], 256, 256)) == size


def test_stray_and_unreadable_photos_do_not_widen_the_range():
    photos = [blank(40, 40)] * 50 + [blank(8, 8), blank(64, 36), Photo("cut", b"\x89P")]
    assert list(map(str, framings_of(photos))) == ["40 x 40"]


def test_photos_cropped_freehand_are_one_range():
    (framing,) = framings_of(blank(width, 50) for width in range(40, 80, 5))
    assert framing.has_size((82, 50))
    assert not framing.has_shape((100, 50))


fractions = st.floats(-0.2, 1.2)
sizes = st.tuples(st.integers(1, 20), st.integers(1, 20))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(sizes, sizes, st.builds(Region, fractions, fractions, fractions, fractions))
def test_sizes_are_foretold_exactly(frame, window, region):
    pixels = COARSE[: frame[1], : frame[0]]
    assert crop(pixels, region).shape[1::-1] == cropped_size(frame, region)
    assert Reframing(window_px=window).apply(pixels).shape[1::-1] == window

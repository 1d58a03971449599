"""How true the explanations are on the public data, and what they cost beside a verdict."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.ndimage import distance_transform_cdt

import workbench
from instruments.files.photos import load_pixels, resize
from tests import planted, removal
from tests.benchmarks.timing import best_seconds
from tests.public_data import public
from tests.shared_data import shared_path
from tests.workbench.explanations.test_maps import check_the_mould_is_marked
from workbench.bench.train.training import train
from workbench.explanations.explainer import Explainer, Topic
from workbench.features.backdrop import sample_mask
from workbench.recipes.presets import preset
from workbench.validation.splits import ValidationSettings

pytestmark = [pytest.mark.usefixtures("pretrained_weights", "one_core"), pytest.mark.timeout(900)]

QUICK = ValidationSettings(folds=3, repeats=1)
TRAINING_PHOTOS, EXPLAINED = 72, 30
MOST_VERDICTS = 10
PRESETS = ("tea-wavelet", "tea-glcm", "rice-weibull", "pretrained")
OTHER_SETS = ("haralick", "run-length", "colour-wavelet")
BLUE_PLASTIC = (40, 90, 200)


def shuffled(name):
    samples = public(name).samples
    return [samples[at] for at in np.random.default_rng(0).permutation(len(samples))]


@cache
def photo_model(name, recipe):
    chosen = preset(recipe) if recipe in PRESETS else preset("rice-weibull")
    chosen = chosen if recipe in PRESETS else chosen.changed({"features": [recipe]})
    samples = shuffled(name)
    dataset = replace(public(name), samples=tuple(samples[:TRAINING_PHOTOS]))
    return train(dataset, chosen, QUICK).model, samples[:TRAINING_PHOTOS], samples[TRAINING_PHOTOS:]


@cache
def spectral_model(name):
    if "/" in name:
        prefix, target = name.split()
        paths = (shared_path(f"calibration/{prefix}{part}.csv") for part in ("cal", "test"))
        data, test = map(workbench.load_dataset, paths)
        return workbench.train(data, targets=target, repeats=1).model, test.samples
    samples = shuffled(name)
    dataset = replace(public(name), samples=tuple(samples[EXPLAINED:]))
    return train(dataset, preset("nir-origin"), QUICK).model, samples


def verdicts_spent(explainer, sample):
    """Give the CPU time of the dearer topic, as a multiple of a verdict's."""
    verdict_s = best_seconds(lambda: explainer.model.examine(sample))
    seconds = [best_seconds(lambda t=topic: explainer.explain(sample, t), 2) for topic in Topic]
    return max(seconds) / verdict_s


def on_sample(pixels):
    """Only the sample is removed, since random pieces of backdrop would be no contest."""
    mask = sample_mask(pixels)
    return np.ones(pixels.shape[:2], bool) if mask is None else mask


def material_of(sample, like):
    """Fill a frame with the largest square of a sample, mirrored, so that no backdrop is in it."""
    pixels = resize(load_pixels(sample.photos[0]), *like.shape[1::-1])
    depth = distance_transform_cdt(np.pad(on_sample(pixels), 1))[1:-1, 1:-1]
    middle, reach = np.unravel_index(depth.argmax(), depth.shape), depth.max() - 1
    square = pixels[tuple(slice(at - reach, at + reach + 1) for at in middle)]
    margins = [
        (at - reach, side - at - reach - 1) for at, side in zip(middle, depth.shape, strict=True)
    ]
    return np.pad(square, [*margins, (0, 0)], mode="symmetric")


def test_the_pretrained_network_finds_a_planted_patch():
    """The other feature sets are quick enough to have this among the ordinary tests."""
    check_the_mould_is_marked(planted.photo_model("pretrained"))


@pytest.mark.parametrize("recipe", [*PRESETS, *OTHER_SETS])
@pytest.mark.parametrize("name", ["rice", "coffee"])
def test_maps(name, recipe):
    model, taught, held_out = photo_model(name, recipe)
    explainer, random = Explainer(model), np.random.default_rng(0)
    falls, diffuse, foreign_found = [], [], 0
    for sample in held_out[:EXPLAINED]:
        why = explainer.explain(sample, Topic.ANSWER)
        pixels, values = why.maps[0].pixels, why.maps[0].values.ravel()
        rival = next(each for each in taught if each.label == why.verdict.runner_up)
        donor, mask = material_of(rival, pixels), on_sample(pixels)
        orders = [np.argsort(-values), *(random.permutation(len(values)) for _ in range(2))]
        changed = [removal.without_a_quarter(pixels, mask, each, donor) for each in orders]
        after = np.array([removal.answer(model, removal.photo_sample(p), why) for p in changed])
        marked, *others = removal.answer(model, sample, why) - after
        falls.append((marked, np.mean(others)))
        diffuse += [marked > np.mean(others)] * why.is_diffuse

        patch = removal.patch_at(pixels, *random.uniform(0.1, 0.75, 2), 0.15)
        spoiled = removal.photo_sample(np.where(patch[..., None], np.uint8(BLUE_PLASTIC), pixels))
        (odd,) = explainer.explain(spoiled, Topic.UNFAMILIAR).maps
        foreign_found += removal.touches(odd.values.argmax(), patch)
    marked, at_random = np.mean(falls, axis=0)
    wins, cost = sum(own > other for own, other in falls), verdicts_spent(explainer, held_out[0])
    print(
        f"\n{name}, {recipe}: log-odds fall {marked:.2f} marked, {at_random:.2f} at random, "
        f"more in {wins} of {len(falls)} and in {sum(diffuse)} of the {len(diffuse)} diffuse; "
        f"foreign patch in {foreign_found}; {cost:.1f} verdicts"
    )
    assert marked > at_random
    assert cost <= MOST_VERDICTS


@pytest.mark.parametrize(
    "name",
    ["cassava", "tablets", "olive oil", "corn/m5_ protein", "meat/ fat"],
)
def test_bands(name):
    model, held_out = spectral_model(name)
    explainer, random = Explainer(model), np.random.default_rng(0)
    importance = explainer.band_importance()
    marks = {"importance": importance.values, "VIP": explainer.vip().values}
    if explainer.has_coefficients:
        marks["coefficients"] = np.abs(list(explainer.coefficients().series.values())).sum(axis=0)
    changes = {key: [] for key in (*marks, "random")}
    falls, found, distances = [], 0, []
    for sample in held_out[:EXPLAINED]:
        why = explainer.explain(sample, Topic.ANSWER)
        x, spectrum, before = why.bands.x, why.bands.spectrum, removal.answer(model, sample, why)

        def without(values, donor, own=spectrum, sample=sample, x=x):
            kept = removal.bridged(own, removal.top_bands(values), donor)
            return removal.with_values(sample, x, kept)

        def fall(values, donor, before=before, why=why):
            return before - removal.answer(model, without(values, donor), why)

        draws = random.random((8, len(x)))
        for key, values in marks.items():
            changes[key].append(abs(fall(values, importance.spectrum)))
        changes["random"] += [abs(fall(each, importance.spectrum)) for each in draws]
        sign, donor = np.sign(why.bands.values.sum()), why.bands.reference
        others = [sign * fall(each, donor) for each in draws]
        falls.append((sign * fall(sign * why.bands.values, donor), np.mean(others)))

        centre, points = random.uniform(0.05, 0.95), np.linspace(0, 1, len(x))
        peaked = spectrum + 0.1 * np.ptp(spectrum) * np.exp(-(((points - centre) / 0.015) ** 2))
        odd = explainer.explain(removal.with_values(sample, x, peaked), Topic.UNFAMILIAR)
        found += abs(points[odd.bands.values == odd.bands.values.max()] - centre).min() < 0.015
        mended = [without(each, spectrum, peaked) for each in (odd.bands.values, draws[0])]
        distances.append([odd.verdict.distance, *(model.grade(each).distance for each in mended)])
    ratios = {key: np.mean(changes[key]) / np.mean(changes["random"]) for key in marks}
    marked, at_random = np.mean(falls, axis=0)
    wins, cost = sum(own > other for own, other in falls), verdicts_spent(explainer, held_out[0])
    spoiled, mended, mended_at_random = np.median(distances, axis=0)
    print(
        f"\n{name}: {', '.join(f'{key} {ratio:.1f}' for key, ratio in ratios.items())} times "
        f"random, strongest at {importance.strongest}; a sample's bands {marked:.2f} against "
        f"{at_random:.2f}, more in {wins} of {len(falls)}; foreign peak found in {found}, distance "
        f"{spoiled:.1f} to {mended:.1f}, or {mended_at_random:.1f} at random; {cost:.1f} verdicts"
    )
    assert ratios["importance"] > 1
    assert marked > at_random
    assert mended < mended_at_random
    assert cost <= MOST_VERDICTS

"""Every photo recipe on held-out rice and coffee that is cut, resized or set in a wider frame."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageOps

from instruments.readings import Photo
from tests.public_data import public
from workbench.bench.train.training import train
from workbench.recipes.presets import preset
from workbench.validation.splits import ValidationSettings
from workbench.verdicts import Status

pytestmark = [pytest.mark.usefixtures("pretrained_weights"), pytest.mark.timeout(1800)]

TRAINING_PHOTOS = 135
HELD_OUT_PHOTOS = 50


def cut(aspect):
    def change(image):
        width, height = (
            min(image.width, image.height * aspect),
            min(image.height, image.width / aspect),
        )
        left, top = (image.width - width) // 2, (image.height - height) // 2
        return image.crop((left, top, left + int(width), top + int(height)))

    return change


def scaled(factor, resample=Image.Resampling.LANCZOS):
    return lambda image: image.resize([round(side * factor) for side in image.size], resample)


CHANGES = {
    "as taken": lambda image: image,
    "cut to 2:1": cut(2),
    "cut to 1:2": cut(1 / 2),
    "cut to 16:9": cut(16 / 9),
    "cut to 4:3": cut(4 / 3),
    "four fifths": scaled(4 / 5),
    "a half": scaled(1 / 2),
    "a half, softly": scaled(1 / 2, Image.Resampling.BILINEAR),
    "a third": scaled(1 / 3),
    "doubled": scaled(2),
    # As high as the training photos, and yet only half of their view.
    "doubled, cut to 2:1": lambda image: cut(2)(scaled(2)(image)),
    "between bars": lambda image: ImageOps.pad(image, (image.height * 16 // 9, image.height)),
}
LOSSLESS = {
    "rice": ("four fifths", "doubled", "between bars"),
    "coffee": ("doubled", "between bars"),
}


def changed(sample, change):
    content = io.BytesIO()
    with Image.open(sample.photos[0].content) as image:
        change(image).save(content, "BMP")
    return replace(sample, readings=(Photo(sample.name, content.getvalue()),))


def spread(samples, count):
    return tuple(samples[at * len(samples) // count] for at in range(count))


@pytest.mark.parametrize("name", ["rice", "coffee"])
@pytest.mark.parametrize("recipe", ["tea-wavelet", "tea-glcm", "rice-weibull", "pretrained"])
def test_another_framing_is_not_graded_wrongly(recipe, name):
    """A change that loses nothing is still graded, so the model's own errors are allowed for."""
    dataset = public(name)
    seen = spread(dataset.samples[::2], TRAINING_PHOTOS)
    unseen = spread(dataset.samples[1::2], HELD_OUT_PHOTOS)
    model = train(
        replace(dataset, samples=seen), preset(recipe), ValidationSettings(repeats=1)
    ).model
    graded, wrong = {}, {}
    for title, change in CHANGES.items():
        verdicts = model.grade_all([changed(sample, change) for sample in unseen])
        right = {at for at, each in enumerate(verdicts) if each.grade == unseen[at].label}
        graded[title] = {at for at, each in enumerate(verdicts) if each.status is Status.GRADED}
        wrong[title] = graded[title] - right
        print(
            f"\n{recipe}, {name}, {title}: of {len(unseen)}, {len(graded[title])} graded, "
            f"{len(wrong[title])} wrongly; {len(right)} best guesses right",
            end="",
        )
    for title in CHANGES:
        own_errors = len(wrong["as taken"]) if title in ("as taken", *LOSSLESS[name]) else 0
        assert len(wrong[title]) - own_errors <= 0.02 * len(unseen), title
    for title in LOSSLESS[name]:
        assert len(graded[title]) >= 0.8 * len(graded["as taken"]), title

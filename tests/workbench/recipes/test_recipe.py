import pytest

from instruments.errors import Problem
from tests.simulated_data import leaves, spectra, trays
from workbench.recipes.candidates import COMPARISONS, recipes_to_try
from workbench.recipes.feature_sets import Colour, Weibull
from workbench.recipes.presets import PRESETS, preset
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos, Preparation


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_valid_and_survives_json(name):
    for recipe in [preset(name), *([preset(name, True)] if PRESETS[name].published else [])]:
        assert Recipe.model_validate_json(recipe.model_dump_json()) == recipe
        assert not any(candidate.choices for candidate in recipe.candidates())


def test_settings_are_read_as_people_type_them():
    typed = {"Orders": "1, 3", "c": "2.5", "MASK": "no", "pca": "none", "side-px": "128"}
    recipe = preset("rice-weibull").typed(typed)
    assert recipe.part(Weibull).orders == (1, 3)
    assert recipe.classifier_settings.C == 2.5
    assert recipe.part(Photos) == Photos(mask=False, side_px=128)
    assert recipe.part(Preparation).pca is None
    colour = preset("tobacco-colour").typed({"observer": "10", "illuminant": "d65"}).part(Colour)
    assert colour == Colour(illuminant="D65", observer=10)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"wavlet": "db1"}, "no setting wavlet"),
        ({"wavelet": "db9"}, "wavelet cannot be db9"),
        ({"C": "-1"}, "greater than 0"),
        ({"C": "nan"}, "C cannot be nan"),
        ({"classifier": "magic"}, "no classifier 'magic'"),
        ({"features": "glcm,smell"}, "no feature set 'smell'"),
    ],
)
def test_a_bad_setting_is_named(typed, message):
    with pytest.raises(Problem, match=message):
        preset("tea-wavelet").typed(typed)


def test_what_is_set_is_no_longer_tuned():
    recipe = preset("nir-origin").changed({"scatter": "msc", "classifier": "forest"})
    assert recipe.tuned == {"derivative", "pca"}
    assert {(each.classifier, each.settings["scatter"]) for each in recipe.candidates()} == {
        ("forest", "msc")
    }


def test_other_features_drop_the_choices_that_no_longer_apply():
    assert not preset("tobacco-colour").changed({"features": ["colour", "glcm"]}).choices


def test_auto_tries_what_fits_and_no_network_without_its_weights():
    def names(dataset):
        return [recipe.name for recipe in recipes_to_try(preset("auto"), dataset.samples)]

    assert names(spectra(4)) == ["nir-linear", "nir-origin"]
    assert names(leaves(1)) == ["tobacco-colour", "nir-linear", "nir-origin"]
    assert names(trays(1)) == [
        "tea-glcm",
        "tea-wavelet",
        "rice-weibull",
        "tea-wavelet + rice-weibull",
    ]


def test_auto_tries_the_network_last_when_its_weights_are_there(pretrained_weights):
    contenders = recipes_to_try(preset("auto"), trays(1).samples)
    assert ["pretrained" in each.features for each in contenders] == [False] * 4 + [True] * 2


@pytest.mark.parametrize(
    ("comparison", "recipe", "rows"),
    [
        ("wavelets", "tea-wavelet", 6),
        ("svms", "tea-wavelet", 3),
        ("orders", "rice-weibull", 7),
        ("textures", "rice-weibull", 15),
        ("classifiers", "nir-origin", 7),
        ("undersamplers", "nir-origin", 4),
        ("pretreatments", "nir-origin", 9),
        ("colour-classifiers", "tobacco-colour", 4),
    ],
)
def test_comparisons_have_the_papers_rows(comparison, recipe, rows):
    contenders = COMPARISONS[comparison].recipes(preset(recipe))
    assert len({each.name for each in contenders}) == rows
    assert not any(each.choices for each in contenders)


def test_a_comparison_that_does_not_apply_says_so():
    with pytest.raises(Problem, match="cannot be compared"):
        COMPARISONS["wavelets"].recipes(preset("tea-glcm"))

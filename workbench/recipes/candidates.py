"""Recipes that are tried side by side: those of `auto`, and the papers' comparisons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import get_args

from instruments.errors import Problem
from workbench.features.pretrained.weights import find_weights
from workbench.recipes.classifiers import CLASSIFIERS
from workbench.recipes.feature_sets import FEATURE_SETS, InputKind, Wavelet
from workbench.recipes.input_spec import channel_for, kinds_in
from workbench.recipes.presets import preset
from workbench.recipes.recipe import Changes, Recipe
from workbench.recipes.steps import ColourClasses, Preparation
from workbench.samples import Sample

_PAPER_CLASSIFIERS = ("lda", "svm", "sgd", "tree", "forest", "adaboost", "mlp")


def recipes_to_try(recipe: Recipe, samples: Sequence[Sample]) -> list[Recipe]:
    """Return the recipe itself, or those that `auto` stands for; none if none fits the samples."""
    recipes = _auto_recipes(recipe, samples) if recipe.is_auto else [recipe]
    if len({sample.label for sample in samples}) > 1:
        return recipes
    # One class gives nothing to choose by. The widest features see the most ways to differ.
    widest = sorted(recipes, key=lambda each: (len(each.features), "spectrum" in each.features))
    return [each.candidates()[0] for each in widest[-1:]]


def _auto_recipes(auto: Recipe, samples: Sequence[Sample]) -> list[Recipe]:
    """Give the recipes that fit the samples, then their combinations: simplest first."""
    kinds = kinds_in(samples)
    spectral = []
    if InputKind.REFLECTANCE in kinds:
        spectral.append(preset("tobacco-colour"))
    # Whole spectra must share one range, and would cost the samples that colour alone can use.
    channel = channel_for(InputKind.SPECTRUM, samples)
    spectra = (each for sample in samples for each in sample.spectra if each.channel is channel)
    ranges = {(each.x.min(), each.x.max()) for each in spectra}
    if InputKind.SPECTRUM in kinds and not (spectral and len(ranges) > 1):
        spectral += [preset("nir-linear"), preset("nir-origin")]
    photos, teams = [], []
    if InputKind.PHOTO in kinds:
        colour_and_texture = [preset("tea-wavelet"), preset("rice-weibull")]
        photos, teams = [preset("tea-glcm"), *colour_and_texture], [colour_and_texture]
        if find_weights():
            photos.append(preset("pretrained"))
            teams.append([*colour_and_texture, preset("pretrained")])
    teams += [[first, second] for first in spectral[:1] for second in photos]
    recipes = [*spectral, *photos, *map(_combined, teams)]
    recipes = [recipe for recipe in recipes if len(samples) <= recipe.classifier_settings.most_rows]
    recipes.sort(key=lambda recipe: "pretrained" in recipe.features)
    return [recipe.changed(auto.settings) for recipe in recipes]


def _combined(recipes: Sequence[Recipe]) -> Recipe:
    features = tuple(name for recipe in recipes for name in recipe.features)
    return Recipe(
        name=" + ".join(recipe.name for recipe in recipes),
        features=features,
        classifier="logistic",
        settings={"equal_sets": True} | ({"scatter": "snv"} if "spectrum" in features else {}),
    )


@dataclass(frozen=True)
class Comparison:
    """Named changes to a recipe. It applies where the recipe's features make sense of them."""

    title: str
    applies_to: Callable[[Recipe], bool]
    rows: Callable[[], dict[str, Changes]]

    def recipes(self, recipe: Recipe) -> list[Recipe]:
        """Give one recipe a row. What is usually tuned is held at its first choice in all."""
        if recipe.is_auto or not self.applies_to(recipe):
            raise Problem(f"'{self.title}' cannot be compared for {recipe.name}.")
        held = recipe.candidates()[0]
        return [
            held.changed(changes).model_copy(update={"name": f"{recipe.name}: {row}"})
            for row, changes in self.rows().items()
        ]


def _wavelets() -> dict[str, Changes]:
    return {
        name: {"wavelet": name} for name in get_args(Wavelet.model_fields["wavelet"].annotation)
    }


def _classifiers(*names: str) -> dict[str, Changes]:
    return {CLASSIFIERS[name].title: {"classifier": name} for name in names}


def _orders() -> dict[str, Changes]:
    return {
        f"order {' + '.join(map(str, orders))}": {"orders": orders}
        for count in (1, 2, 3)
        for orders in combinations((1, 2, 3), count)
    }


def _textures() -> dict[str, Changes]:
    sets = [
        ["weibull"],
        ["haralick"],
        ["run-length"],
        ["haralick", "run-length"],
        ["colour-wavelet"],
    ]
    return {
        f"{' + '.join(FEATURE_SETS[name].title for name in features)}, {title}": {
            "features": features,
            **classifier,
        }
        for features in sets
        for title, classifier in _classifiers("ls-svm", "lvq", "knn").items()
    }


def _undersamplers() -> dict[str, Changes]:
    methods = get_args(Preparation.model_fields["undersampling"].annotation)
    return {method: {"undersampling": method} for method in methods}


def _pretreatments() -> dict[str, Changes]:
    return {
        f"scatter {scatter}, derivative {derivative}": {
            "scatter": scatter,
            "derivative": derivative,
        }
        for scatter in ("none", "snv", "msc")
        for derivative in (0, 1, 2)
    }


def _colour_classifiers() -> dict[str, Changes]:
    return {
        f"{title} on the {classes}": {"classes": classes, **classifier}
        for title, classifier in _classifiers("bayes", "lda").items()
        for classes in ("experts", "clusters")
    }


def _uses(feature_set: str) -> Callable[[Recipe], bool]:
    return lambda recipe: feature_set in recipe.features


def _on_photos(recipe: Recipe) -> bool:
    return recipe.needs == {InputKind.PHOTO}


COMPARISONS = {
    "colour-classifiers": Comparison(
        "Bayes and the linear discriminant, on labels and on clusters",
        lambda recipe: ColourClasses in recipe.parts,
        _colour_classifiers,
    ),
    "wavelets": Comparison("The six wavelets", _uses("wavelet"), _wavelets),
    "svms": Comparison(
        "Fuzzy SVM, plain SVM and nearest neighbours",
        _on_photos,
        lambda: _classifiers("fuzzy-svm", "svm", "knn"),
    ),
    "orders": Comparison("Filter orders and their combinations", _uses("weibull"), _orders),
    "textures": Comparison("Texture features under LS-SVM, LVQ and k-NN", _on_photos, _textures),
    "classifiers": Comparison(
        "The seven classifiers", _uses("spectrum"), lambda: _classifiers(*_PAPER_CLASSIFIERS)
    ),
    "undersamplers": Comparison("The three undersamplers", _uses("spectrum"), _undersamplers),
    "pretreatments": Comparison("Pretreatments", _uses("spectrum"), _pretreatments),
}

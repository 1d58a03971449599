"""The named recipes, each as its paper has it and as it measures best."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from instruments.errors import Problem
from workbench.recipes.recipe import Recipe
from workbench.validation.splits import ValidationSettings

_TEN_BY_TEN = ValidationSettings(folds=10, repeats=10)


@dataclass(frozen=True)
class Preset:
    """A default recipe, the paper's own where there is a paper, and how the paper validates."""

    title: str
    summary: str
    default: dict[str, Any] = field(default_factory=dict)
    published: dict[str, Any] | None = None
    published_validation: ValidationSettings = field(default_factory=ValidationSettings)


PRESETS = {
    "auto": Preset(
        "Find the best recipe",
        "Tries every recipe that fits, and picks the simplest that is as good as the best.",
    ),
    "tobacco-colour": Preset(
        "Tobacco colour",
        "Colour under F7 from reflectance, graded by a Bayes classifier with frontier readings.",
        default={
            "features": ["colour"],
            "classifier": "bayes",
            "settings": {"rule": "frontier"},
            "choices": [
                {"classes": classes, "variables": variables}
                for variables in ("best", "stepwise")
                for classes in ("experts", "clusters")
            ],
        },
        published={
            "features": ["colour"],
            "classifier": "bayes",
            "settings": {
                "rule": "frontier",
                "protect_classes": False,
                "classes": "clusters",
                "variables": "Y",
            },
        },
    ),
    "tea-wavelet": Preset(
        "Colour and wavelet texture",
        "A colour histogram and wavelet packet entropy under a fuzzy SVM. Needs steady light.",
        default={
            "features": ["histogram", "wavelet"],
            "classifier": "fuzzy-svm",
            "settings": {"pca": 0.999},
        },
        published={
            "features": ["histogram", "wavelet"],
            "classifier": "fuzzy-svm",
            "settings": {"pca": 0.999, "root": False, "weigh_classes": False, "mask": False},
        },
        published_validation=_TEN_BY_TEN,
    ),
    "tea-glcm": Preset(
        "Co-occurrence texture",
        "Grey-level co-occurrence of the equalised photo under an SVM. Ignores colour.",
        default={"features": ["glcm"], "classifier": "svm", "settings": {"augment": True}},
        published={
            "features": ["glcm"],
            "classifier": "svm",
            "settings": {
                "augment": True,
                "augment_up_to": None,
                "weigh_classes": False,
                "mask": False,
            },
        },
        published_validation=ValidationSettings(method="split", held_out_share=0.5, repeats=1),
    ),
    "rice-weibull": Preset(
        "Weibull texture",
        "Weibull fits of steered Gaussian derivatives under an LS-SVM. Made for piled grain.",
        default={"features": ["weibull"], "classifier": "ls-svm"},
        published={
            "features": ["weibull"],
            "classifier": "ls-svm",
            "settings": {"directions": True, "mask": False},
        },
        published_validation=_TEN_BY_TEN,
    ),
    "nir-origin": Preset(
        "Infrared spectra",
        "Origin or type from whole spectra. The data choose the pretreatment and the classifier.",
        default={
            "features": ["spectrum"],
            "classifier": "lda",
            "settings": {"scaling": "none"},
            # Many choices on few spectra: the best-looking one is often merely lucky.
            "favour_first": True,
            "choices": [
                {"scatter": scatter, "derivative": derivative, **classifier_settings}
                for scatter, derivative in (("snv", 1), ("snv", 0), ("none", 0))
                for classifier_settings in (
                    {"classifier": "lda", "pca": 20},
                    {"classifier": "lda", "pca": 10},
                    {"classifier": "svm", "pca": 20},
                )
            ],
        },
        published={
            "features": ["spectrum"],
            "classifier": "svm",
            "settings": {
                "range_from": 4000,
                "range_to": 9000,
                "range_unit": "cm-1",
                "scaling": "range",
                "C": 1,
                "gamma": 0.001,
                "weigh_classes": False,
            },
            "choices": [{"pca": components} for components in (20, 5, 10, 40)],
        },
        published_validation=ValidationSettings(method="split", held_out_share=0.3, repeats=100),
    ),
    "nir-linear": Preset(
        "Standardised spectra",
        "Two linear classifiers, averaged, on standardised spectra. Quick, and hard to overfit.",
        default={
            "features": ["spectrum"],
            "classifier": "logistic-lda",
            "settings": {"pca": 20},
            "favour_first": True,
            "choices": [
                {"scatter": scatter, "derivative": derivative}
                for scatter, derivative in (("none", 0), ("snv", 0), ("none", 1))
            ],
        },
    ),
    "pretrained": Preset(
        "Pretrained network",
        "DINOv2 features under a linear classifier. Copes best with a change of batch or light.",
        default={"features": ["pretrained"], "classifier": "logistic"},
    ),
    "leaf-measurements": Preset(
        "Whole leaf",
        "The size, shape, holes and colour of one whole leaf a photo, under a linear classifier.",
        default={"features": ["leaf"], "classifier": "logistic"},
    ),
    "leaf-pretrained": Preset(
        "Whole leaf and pretrained network",
        "A whole leaf's measurements, with DINOv2 features beside them for its surface.",
        default={
            "features": ["leaf", "pretrained"],
            "classifier": "logistic",
            "settings": {"equal_sets": True},
        },
    ),
}


def preset(name: str, published: bool = False) -> Recipe:
    if name not in PRESETS:
        raise Problem(f"There is no recipe '{name}'. Choose from {', '.join(PRESETS)}.")
    content = PRESETS[name].published if published else PRESETS[name].default
    if content is None:
        raise Problem(f"{name} comes from no paper, so it has no published settings.")
    return Recipe(name=name, **content)


def validation_for(
    name: str,
    published: bool,
    folds: int | None,
    split: float | None,
    repeats: int | None,
    seed: int | None,
    hold_out: str | None = None,
) -> ValidationSettings:
    """Return the usual validation, or the paper's, with whichever options are given."""
    usual = PRESETS[name].published_validation if published else ValidationSettings()
    given = {
        "folds": folds,
        "held_out_share": split,
        "repeats": repeats,
        "seed": seed,
        "hold_out": hold_out,
    }
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if changes.keys() & {"folds", "held_out_share"}:
        changes["method"] = "folds" if "folds" in changes else "split"
    try:
        return ValidationSettings(**usual.model_dump() | changes)
    except ValidationError as error:
        fault = error.errors()[0]
        option = str(fault["loc"][0]).replace("held_out_share", "split").replace("_", "-")
        reason = fault["msg"].replace("Input", "it")
        raise Problem(f"--{option} cannot be {fault['input']}: {reason}.") from error

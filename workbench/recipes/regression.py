"""Recipes that predict numbers: feature sets as for classes, and a search among regressions."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from instruments.errors import Problem
from workbench.features.pretrained.weights import find_weights
from workbench.recipes.feature_sets import FEATURE_SETS, InputKind
from workbench.recipes.input_spec import channel_for, kinds_in
from workbench.recipes.presets import preset
from workbench.recipes.recipe import Recipe
from workbench.recipes.settings import Settings
from workbench.recipes.steps import Photos
from workbench.samples import Sample

PLS = "pls"
"""The name of the recipe that keeps to one PLS regression."""

Scatter = Literal["none", "snv", "msc", "emsc", "detrend"]

_PHOTO_FEATURES = ("histogram", "wavelet", "glcm", "weibull")


class PretreatmentSearch(Settings):
    title = "Pretreatment"

    scatter: Literal["auto", "none", "snv", "msc", "emsc", "detrend"] = Field(
        "auto", title="Scatter correction"
    )
    derivative: Literal["auto", 0, 1, 2] = Field("auto", title="Savitzky-Golay derivative")
    window: int = Field(15, ge=5, le=201, title="Derivative window (points)")

    @field_validator("window")
    @classmethod
    def _odd(cls, window: int) -> int:
        if window % 2 == 0:
            raise ValueError("it must be odd")
        return window


class Regression(Settings):
    title = "Regression"

    method: Literal["auto", "pls", "kernel-pls"] = Field(
        "auto", title="Method", description="auto tries both, and ranges, and may average them."
    )
    components: int | None = Field(
        None, ge=1, le=100, title="Components", description="Empty: the data decide."
    )
    outliers: Literal["exclude", "keep"] = Field("exclude", title="Gross spectral outliers")


class RegressionRecipe(Recipe):
    """A recipe with no classifier. `regression_recipe` makes one that fits some samples."""

    @model_validator(mode="after")
    def _known_parts(self) -> Self:
        if self.classifier:
            raise Problem("Numbers need no classifier. Set method to auto, pls or kernel-pls.")
        if unknown := set(self.features) - set(FEATURE_SETS):
            raise Problem(
                f"There is no feature set '{min(unknown)}'. Choose from {', '.join(FEATURE_SETS)}."
            )
        for part in self.parts:
            self.part(part)
        return self

    @property
    def parts(self) -> list[type[Settings]]:
        return [
            *([Photos] if InputKind.PHOTO in self.needs else []),
            *(FEATURE_SETS[name] for name in self.features),
            *([PretreatmentSearch] if InputKind.SPECTRUM in self.needs else []),
            Regression,
        ]

    @property
    def grades_readings(self) -> bool:
        return False

    def spectral_columns(self, widths: Sequence[int]) -> slice:
        """Locate the spectral points among the features, whose sets have these `widths`."""
        position = [name for name in FEATURE_SETS if name in self.features].index("spectrum")
        return slice(sum(widths[:position]), sum(widths[: position + 1]))


def regression_recipe(name: str, samples: Sequence[Sample]) -> RegressionRecipe:
    """`auto` and `pls` take the features that fit the samples. Any other preset lends its own."""
    if name not in ("auto", PLS):
        return RegressionRecipe(name=name, features=preset(name).features)
    kinds, features = kinds_in(samples), []
    if InputKind.REFLECTANCE in kinds:
        features.append("colour")
    # Whole spectra must share one range, and would cost the samples that colour alone can use.
    channel = channel_for(InputKind.SPECTRUM, samples)
    spectra = (each for sample in samples for each in sample.spectra if each.channel is channel)
    if InputKind.SPECTRUM in kinds and not (
        features and len({(each.x.min(), each.x.max()) for each in spectra}) > 1
    ):
        features.append("spectrum")
    if InputKind.PHOTO in kinds:
        features += [*_PHOTO_FEATURES, *(["pretrained"] if find_weights() else [])]
    if not features:
        raise Problem("The samples have no kind of reading in common, so no recipe fits them all.")
    settings = {"method": PLS} if name == PLS else {}
    return RegressionRecipe(name=name, features=tuple(features), settings=settings)

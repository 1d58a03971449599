"""The settings of a recipe that belong to neither a feature set nor a classifier."""

from typing import Literal

from pydantic import Field, field_validator

from workbench.recipes.settings import Settings


class Photos(Settings):
    title = "Photos"

    side_px: int = Field(256, ge=64, le=2048, title="Working size (px)")
    mask: bool = Field(
        True, title="Leave out the backdrop", description="Where it can be told from the sample."
    )
    augment: bool = Field(
        False,
        title="Augment training photos",
        description="Adds a mirrored, a noisy, a stretched and three turned copies of each.",
    )
    augment_up_to: int | None = Field(
        400,
        ge=1,
        le=100_000,
        title="Augment up to (samples)",
        description="A larger training set takes minutes to fit with copies. Empty: no limit.",
    )


class Pretreatment(Settings):
    title = "Pretreatment"

    scatter: Literal["none", "snv", "msc"] = Field("none", title="Scatter correction")
    derivative: Literal[0, 1, 2] = Field(0, title="Savitzky-Golay derivative")
    window: int = Field(15, ge=5, le=201, title="Derivative window (points)")

    @field_validator("window")
    @classmethod
    def _odd(cls, window: int) -> int:
        if window % 2 == 0:
            raise ValueError("it must be odd")
        return window


class ColourClasses(Settings):
    title = "Colour classes"

    classes: Literal["experts", "clusters"] = Field(
        "experts",
        title="Learn from",
        description="The experts' labels, or Ward clusters named after them.",
    )
    variables: Literal["Y", "best", "stepwise"] = Field(
        "stepwise",
        title="Variables",
        description="Y alone, the first that stepwise selection picks, or all that it picks.",
    )


class Preparation(Settings):
    title = "Preparation"

    scaling: Literal["none", "standard", "range"] = Field(
        "standard", title="Scaling", description="To unit variance, or to the range 0 to 1."
    )
    equal_sets: bool = Field(
        False,
        title="Weigh feature sets equally",
        description="Otherwise the set with the most features counts for the most.",
    )
    pca: float | None = Field(
        None,
        gt=0,
        le=10_000,
        title="PCA",
        description="Below 1, the share of variance to keep; otherwise the number of components.",
    )
    undersampling: Literal["none", "one-class-svm", "isolation-forest", "elliptic-envelope"] = (
        Field(
            "none",
            title="Undersampling",
            description="Drops the most outlying samples of the larger classes.",
        )
    )


class Abstention(Settings):
    title = "When to ask a person"

    rule: Literal["calibrated", "frontier"] = Field(
        "calibrated",
        title="Borderline rule",
        description="Calibrated to the accepted error, or the tobacco paper's 60 % frontier.",
    )
    accepted_error: float = Field(
        0.05,
        ge=0,
        le=0.5,
        title="Accepted error",
        description="The share of graded samples that may be wrong.",
    )
    protect_classes: bool = Field(
        True,
        title="Protect every class",
        description="Raises the threshold until no class is mostly graded as another.",
    )

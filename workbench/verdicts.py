"""What a model says of a sample."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from instruments.errors import Problem


class Status(StrEnum):
    """How far a verdict can be relied on."""

    GRADED = "graded"
    BORDERLINE = "borderline"
    UNFAMILIAR = "unfamiliar"
    REFUSED = "refused"


class Cause(StrEnum):
    """Why a sample was refused, unfamiliar or borderline. The window words these."""

    BLURRED = "blurred"
    GLARE = "glare"
    TOO_DARK = "too_dark"
    EMPTY = "empty"
    NO_TEXTURE = "no_texture"
    UNREADABLE = "unreadable"
    WRONG_INPUT = "wrong_input"
    CUT_OFF = "cut_off"
    SEVERAL_LEAVES = "several_leaves"
    COVERED = "covered"
    POOR_MAT = "poor_mat"

    DARKER = "darker"
    BRIGHTER = "brighter"
    COLOUR_CAST = "colour_cast"
    OTHER_COLOUR = "other_colour"
    OTHER_PRODUCT = "other_product"
    OTHER_INSTRUMENT = "other_instrument"
    OTHER_FRAMING = "other_framing"
    TOO_FEW_PIXELS = "too_few_pixels"
    POOR_CHART = "poor_chart"
    SEEMS_COVERED = "seems_covered"
    CROWDED = "crowded"
    NO_WHOLE_GRAINS = "no_whole_grains"
    OUTSIDE_SPECTRAL_SPACE = "outside_spectral_space"
    NO_CLASS = "no_class"
    OUTSIDE_RANGE = "outside_range"

    BETWEEN_CLASSES = "between_classes"
    WEAK_MODEL = "weak_model"

    NO_GRADE = "no_grade"
    UNCALIBRATED_COLOUR = "uncalibrated_colour"
    UNMEASURED_MAT = "unmeasured_mat"


class Hindrance(StrEnum):
    """Why a limit of a scheme is not surely met."""

    UNMET = "unmet"
    NEAR = "near"
    UNKNOWN_ERROR = "unknown_error"
    DOUBTFUL = "doubtful"
    MISSING = "missing"


@dataclass(frozen=True)
class Reason:
    """What a grade needs of a factor, and what the sample has.

    A number must be `least` or more, or `most` or less: only the end that matters is given.
    A class must be `one_of`.
    """

    hindrance: Hindrance
    grade: str
    factor: str
    unit: str = ""
    value: float | str | None = None
    error: float | None = None
    least: float | None = None
    most: float | None = None
    one_of: tuple[str, ...] = ()


@dataclass(frozen=True)
class Estimate:
    """A model's answer for one numeric target.

    Only a `graded` estimate has a `value`, with its 95 % interval from `low` to `high`. An
    `unfamiliar` one keeps a `best_guess`, for scoring. A target that is not shown to beat its
    mean is `borderline`, and has neither.
    """

    status: Status
    unit: str = ""
    value: float | None = None
    low: float | None = None
    high: float | None = None
    best_guess: float | None = None
    cause: Cause | None = None

    def published(self) -> dict[str, object]:
        """Return the fields for another program, which must not take a best guess for a value."""
        return {name: each for name, each in vars(self).items() if name != "best_guess"}

    def __str__(self) -> str:
        """The value to the digits that its interval supports, or nothing if there is none."""
        if self.value is None or self.high is None:
            return ""
        places = decimal_places(margin := self.high - self.value)
        return f"{self.value:.{places}f} ± {margin:.{places}f} {self.unit}".strip()


def decimal_places(error: float) -> int:
    """Return the decimals that show two digits of an error."""
    return min(max(1 - math.floor(math.log10(error)), 0), 8) if error > 0 else 3


@dataclass(frozen=True)
class Verdict:
    """A model's answer for one sample.

    `grade` is the best guess, and `runner_up` the next, under every status but `refused`.
    `detail` is the cause as an English sentence. `reading_grades` has the class of each reading,
    for a recipe that grades readings one by one.
    """

    status: Status
    grade: str = ""
    runner_up: str = ""
    probabilities: Mapping[str, float] = field(default_factory=dict)
    cause: Cause | None = None
    detail: str = ""
    reading_grades: tuple[str, ...] = ()
    distance: float | None = None
    """From the training samples of `grade`, as a multiple of the limit: above 1 is unfamiliar."""
    reasons: tuple[Reason, ...] = ()
    """What kept the sample from a better grade of a table scheme, or leaves its grade open."""
    values: Mapping[str, Estimate] = field(default_factory=dict)
    """By target, from a model of numbers. Such a model gives no grade."""


class RefusedError(Problem):
    """A reading that no grade should rest on."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause

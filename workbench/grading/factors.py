"""Factors: the things known of a sample, on which a scheme decides."""

from dataclasses import dataclass
from enum import StrEnum

from workbench.samples import Sample
from workbench.verdicts import Verdict

LAB = ("L", "a", "b")
"""The names of the factors that hold a sample's mean CIELAB colour."""
COLOUR_SPREAD = "colour_spread"
"""The name of the spots' mean CIEDE2000 difference from that colour."""


class Source(StrEnum):
    """How a factor came to be known."""

    MEASURED = "measured"
    PREDICTED = "predicted"
    ENTERED = "entered"


@dataclass(frozen=True)
class Factor:
    """One thing known of a sample: a number in its `unit`, or a class or other text.

    A predicted factor names its `model` by the SHA-256 of the model's file. Its `value` is the
    best guess, and `prediction` is the model's whole answer, which says how far that holds.
    """

    name: str
    source: Source
    value: float | str
    unit: str = ""
    model: str = ""
    prediction: Verdict | None = None


def predicted_class(name: str, model: str, prediction: Verdict) -> Factor:
    """Return a classifier's answer as a factor."""
    return Factor(name, Source.PREDICTED, prediction.grade, model=model, prediction=prediction)


def entered_factors(sample: Sample) -> list[Factor]:
    """Return the sample's properties, typed or imported, as factors."""
    properties = sample.properties.items()
    return [Factor(name, Source.ENTERED, each.value, each.unit) for name, each in properties]

"""Factors: the things known of a sample, on which a scheme decides."""

from dataclasses import dataclass, replace
from enum import StrEnum

from workbench.samples import Sample
from workbench.verdicts import Cause, Estimate, Verdict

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

    A number's 95 % interval is `low` to `high`, which are None where its error is not known.
    With a `doubt`, the value is a guess that no grade may rest on.
    """

    name: str
    source: Source
    value: float | str
    unit: str = ""
    model: str = ""
    prediction: Verdict | None = None
    low: float | None = None
    high: float | None = None
    doubt: Cause | None = None


def measured_factor(
    name: str, value: float, unit: str, error: float | None, doubt: Cause | None = None
) -> Factor:
    """Return a measurement as a factor. `error` is half its 95 % interval, if that is known."""
    value = float(value)
    low, high = (None, None) if error is None else (value - float(error), value + float(error))
    return Factor(name, Source.MEASURED, value, unit, low=low, high=high, doubt=doubt)


def predicted_factor(name: str, model: str, prediction: Verdict) -> Factor:
    """Return a model's number of this name as a factor, or else its class.

    A number that the model does not stand by has no value, so that nothing shows it as a plain one.
    """
    factor = Factor(name, Source.PREDICTED, prediction.grade, model=model, prediction=prediction)
    if (number := find_estimate(prediction, name)) is None:
        return factor
    if number.value is None:
        return replace(factor, unit=number.unit, doubt=number.cause)
    return replace(factor, value=number.value, unit=number.unit, low=number.low, high=number.high)


def find_estimate(prediction: Verdict, name: str) -> Estimate | None:
    """Return a model's number of this name, in any letter case."""
    found = (each for key, each in prediction.values.items() if key.casefold() == name.casefold())
    return next(found, None)


def entered_factors(sample: Sample) -> list[Factor]:
    """Return the sample's properties, typed or imported, as factors."""
    properties = sample.properties.items()
    return [Factor(name, Source.ENTERED, each.value, each.unit) for name, each in properties]

"""What a model keeps of its transfer to a second instrument."""

from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from instruments.conversion import conform
from instruments.readings import Floats, Kind, Spectrum, Unit
from workbench.estimators.standardisation import LowRankCorrection, standardise

_Row = tuple[float, ...]


class Method(StrEnum):
    """The ways to transfer, simplest first."""

    NONE = "none"
    MEAN_DIFFERENCE = "mean-difference"
    SLOPE_BIAS = "slope-bias"
    PDS = "pds"
    DIRECT = "direct"
    FILTER = "filter"

    @property
    def words(self) -> str:
        return {
            Method.NONE: "no correction",
            Method.MEAN_DIFFERENCE: "the mean difference",
            Method.SLOPE_BIAS: "slope and bias",
            Method.PDS: "damped piecewise standardisation",
            Method.DIRECT: "damped direct standardisation",
            Method.FILTER: "standardisation and an error filter",
        }[self]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def __eq__(self, other: object) -> bool:
        # pydantic's own would compare the cached arrays too.
        return isinstance(other, type(self)) and self.model_dump() == other.model_dump()


class Resampling(_Record):
    """The first instrument's axis, of which the second reaches the points `start` to `stop`."""

    axis: tuple[float, ...]
    x_unit: Unit
    y_kind: Kind
    start: int = Field(ge=0)
    stop: int

    @property
    def lacking(self) -> int:
        return len(self.axis) - (self.stop - self.start)

    def values(self, spectrum: Spectrum) -> Floats:
        """Return (points,). The second's end points stand in for those that it does not reach."""
        reached = conform(spectrum, self._x[self.start : self.stop], self.x_unit, self.y_kind)
        return np.pad(reached, (self.start, len(self.axis) - self.stop), mode="edge")

    def spectrum(self, like: Spectrum, values: Floats) -> Spectrum:
        return replace(like, x=self._x, y=values, x_unit=self.x_unit, y_kind=self.y_kind)

    @cached_property
    def _x(self) -> Floats:
        return np.array(self.axis)


class Standardisation(_Record):
    """Turns the second instrument's spectra into the first's, and so would spoil the first's own.

    `coefficients` are those of `fit_standardisation`. Each of `corrections` follows in turn, and
    has the fields of a `LowRankCorrection`.
    """

    resampling: Resampling
    coefficients: tuple[_Row, ...]
    corrections: tuple[tuple[_Row, tuple[_Row, ...], tuple[_Row, ...]], ...] = ()
    first_serials: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        resampling, (points, _) = self.resampling, self._array.shape
        if not resampling.start < resampling.stop <= len(resampling.axis) == points or not all(
            each.weights.shape == each.loadings.shape == (len(each.weights), points)
            and len(each.centre) == points
            for each in self._corrections
        ):
            raise ValueError("The transfer's parts do not fit together.")
        return self

    def __call__(self, spectrum: Spectrum) -> Spectrum:
        values = standardise(self.resampling.values(spectrum), self._array)
        for correction in self._corrections:
            values = correction(values)
        return self.resampling.spectrum(spectrum, values)

    @cached_property
    def _array(self) -> Floats:
        return np.array(self.coefficients)

    @cached_property
    def _corrections(self) -> list[LowRankCorrection]:
        return [LowRankCorrection(*map(np.array, each)) for each in self.corrections]


class Transfer(_Record):
    """How a model was carried to a second instrument, and the doubt that this adds.

    `margins` has, by target, half the width of a 95 % interval for the difference between the
    instruments' values. `temperature` adds to a classifier's own. Both add in quadrature.
    """

    method: Method
    samples: int
    standardisation: Standardisation | None = None
    margins: dict[str, float] = {}
    temperature: float = Field(0.0, ge=0)
    digests: tuple[str, ...] = ()
    """Of the second instrument's scans that it was made from."""

    def __str__(self) -> str:
        return f"{self.method.words}, judged on {self.samples} samples scanned on both instruments"

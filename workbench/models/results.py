"""What a training run found, kept in the model's file so that it can be opened again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict

from workbench.models.archive import Arrays
from workbench.recipes.recipe import Recipe
from workbench.validation.metrics import Scores
from workbench.validation.predictions import Predictions
from workbench.validation.regression_metrics import Residuals

_PREDICTION_COLUMNS = ("samples", "truth", "repeats", "scores")
_RESIDUAL_COLUMNS = ("samples", "truth", "predicted", "groups")


class SampleRecord(NamedTuple):
    """A sample without its readings."""

    id: str
    name: str
    label: str
    group: str
    batch: str


class CandidateScores(NamedTuple):
    recipe: Recipe
    scores: Scores
    metric_by_repeat: tuple[float, ...]


class RunRecord(BaseModel):
    """The part of the results that is text. `left_out` has names and causes."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    others: tuple[SampleRecord, ...] = ()
    """The samples of a second dataset."""
    ranking: tuple[CandidateScores, ...] = ()
    choices: tuple[CandidateScores, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class ClassResults:
    """Answers that point into the model's table, followed by `record.others`."""

    scored: Predictions
    """Those behind the card's score."""
    own: Predictions
    """The held-out answers of the saved settings to the training samples."""
    record: RunRecord = field(default_factory=RunRecord)

    def to_plain(self) -> tuple[dict[str, Any], Arrays]:
        parts = {"scored": self.scored, "own": self.own}
        classes = {part: each.classes for part, each in parts.items()}
        return _plain(self.record, classes, parts, _PREDICTION_COLUMNS)

    @classmethod
    def from_plain(cls, plain: dict[str, Any], arrays: Arrays, trained: int) -> "ClassResults":
        record = RunRecord.model_validate(plain["record"])

        def answers(part: str, samples: int) -> Predictions:
            classes = tuple(map(str, plain["parts"][part]))
            found = Predictions(classes, **_columns(arrays, part, _PREDICTION_COLUMNS, samples))
            _require_positions(found.truth, len(classes))
            if found.scores.shape[1:] != (len(classes),):
                raise ValueError("The answers are not of these classes.")
            return found

        return cls(answers("scored", trained + len(record.others)), answers("own", trained), record)


@dataclass(frozen=True, eq=False)
class NumericResults:
    """Predictions by target: `validated` point into the table, `tested` into `record.others`."""

    validated: Mapping[str, Residuals]
    tested: Mapping[str, Residuals] = field(default_factory=dict)
    record: RunRecord = field(default_factory=RunRecord)

    def to_plain(self) -> tuple[dict[str, Any], Arrays]:
        kinds = {"validated": self.validated, "tested": self.tested}
        parts = {
            f"{kind}-{at}": each for kind in kinds for at, each in enumerate(kinds[kind].values())
        }
        targets = {kind: list(own) for kind, own in kinds.items()}
        return _plain(self.record, targets, parts, _RESIDUAL_COLUMNS)

    @classmethod
    def from_plain(cls, plain: dict[str, Any], arrays: Arrays, trained: int) -> "NumericResults":
        record = RunRecord.model_validate(plain["record"])

        def by_target(kind: str, samples: int) -> dict[str, Residuals]:
            return {
                name: Residuals(**_columns(arrays, f"{kind}-{at}", _RESIDUAL_COLUMNS, samples))
                for at, name in enumerate(plain["parts"][kind])
            }

        return cls(by_target("validated", trained), by_target("tested", len(record.others)), record)


def _plain(
    record: RunRecord, names: object, parts: Mapping[str, object], columns: tuple[str, ...]
) -> tuple[dict[str, Any], Arrays]:
    return (
        {"results": {"record": record.model_dump(mode="json"), "parts": names}},
        {f"results/{part}/{c}": getattr(each, c) for part, each in parts.items() for c in columns},
    )


def _columns(arrays: Arrays, part: str, names: tuple[str, ...], samples: int) -> Arrays:
    columns = {name: arrays[f"{part}/{name}"] for name in names}
    if len(set(map(len, columns.values()))) > 1:
        raise ValueError("The results' columns differ in length.")
    _require_positions(columns["samples"], samples)
    return columns


def _require_positions(values: np.ndarray, count: int) -> None:
    if values.dtype.kind != "i" or not np.isin(values, np.arange(count)).all():
        raise ValueError("The results point outside the model.")

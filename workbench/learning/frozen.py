"""A fitted classifier as plain values: it scores, saves and loads without scikit-learn."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.learning import class_stages, stages
from workbench.learning.stages import Floats, Integers, Stage

# Model files hold these ids and the stages' field names, so neither may change.
STAGES: dict[str, Any] = {
    "activation": stages.Activation,
    "distances": stages.Distances,
    "duels": class_stages.Duels,
    "gaussians": class_stages.Gaussians,
    "linear": stages.Linear,
    "log": stages.Log,
    "log-softmax": stages.LogSoftmax,
    "merge": class_stages.Merge,
    "msc": stages.Msc,
    "nearest": class_stages.Nearest,
    "neighbours": class_stages.Neighbours,
    "rbf": stages.Rbf,
    "savitzky-golay": stages.Smooth,
    "scale": stages.Scale,
    "select": stages.Select,
    "snv": stages.Snv,
    "trees": class_stages.Trees,
}
_IDS = {kind: name for name, kind in STAGES.items()}
_ARRAY_TYPES: dict[object, type] = {Floats: np.float64, Integers: np.intp}


@dataclass(frozen=True, eq=False)
class FrozenPipeline:
    classes: tuple[str, ...]
    inputs: int
    stages: tuple[Stage, ...]

    def scores(self, X: ArrayLike) -> Floats:
        """(n, inputs) to (n, classes), highest for the best guess.

        Log-probabilities where the classifier has probabilities, else its decision values.
        """
        values = np.asarray(X, dtype=np.float64)
        if values.shape[1:] != (self.inputs,) or not np.isfinite(values).all():
            raise ValueError(f"Expected rows of {self.inputs} finite values.")
        return stages.run(self.stages, values) if len(values) else np.empty((0, len(self.classes)))

    def to_plain(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        """A description fit for JSON, and the arrays by name."""
        described, arrays = [], {}
        for index, stage in enumerate(self.stages):
            entry = {"id": _IDS[type(stage)]}
            for name, value in vars(stage).items():
                if isinstance(value, np.ndarray):
                    arrays[f"{index}.{name}"] = np.ascontiguousarray(value)
                else:
                    entry[name] = value
            described.append(entry)
        return {"classes": list(self.classes), "inputs": self.inputs, "stages": described}, arrays

    @classmethod
    def from_plain(cls, description: Any, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """The reverse of `to_plain`. Raises ValueError on anything malformed."""
        try:
            classes = tuple(_checked(name, str) for name in _checked(description["classes"], list))
            inputs = _checked(description["inputs"], int)
            entries = enumerate(_checked(description["stages"], list))
            chain = tuple(_read_stage(index, entry, arrays) for index, entry in entries)
        except (KeyError, IndexError, TypeError) as error:
            raise ValueError(f"A part of the classifier is missing or unknown: {error}") from error
        width = inputs
        for stage in chain:
            width = stage.outputs(width)
        if not (chain and inputs > 0 and width == len(classes) == len(set(classes))):
            raise ValueError("The classifier does not give one score for each of its classes.")
        return cls(classes, inputs, chain)


def _read_stage(index: int, entry: Any, arrays: Mapping[str, NDArray[Any]]) -> Stage:
    kind = STAGES[entry["id"]]
    values = {name: value for name, value in entry.items() if name != "id"}
    for field in fields(kind):
        if field.type in _ARRAY_TYPES:
            array = np.asarray(arrays[f"{index}.{field.name}"])
            array = array.astype(_ARRAY_TYPES[field.type], casting="same_kind", copy=False)
            if not (array.size and np.isfinite(array).all()):
                raise ValueError(f"The array {index}.{field.name} is empty or not finite.")
            values[field.name] = array
        else:
            _checked(values[field.name], field.type)
    return kind(**values)


def _checked(value: Any, kind: Any) -> Any:
    if type(value) is not kind or (kind is float and not math.isfinite(value)):
        raise ValueError(f"Expected a value of type {kind.__name__} in the classifier.")
    return value

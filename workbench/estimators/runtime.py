"""A fitted classifier as plain values: it scores, saves and loads without scikit-learn."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import reduce
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from instruments.readings import Floats, Indices
from workbench.estimators import class_operations as class_operations
from workbench.estimators import operations
from workbench.estimators.operations import Operation

# Model files hold these ids and the operations' field names, so neither may change.
OPERATIONS: dict[str, Any] = {
    "activation": operations.Activation,
    "detrend": operations.Detrend,
    "distances": operations.Distances,
    "duels": class_operations.Duels,
    "emsc": operations.Emsc,
    "gaussians": class_operations.Gaussians,
    "linear": operations.Linear,
    "log": operations.Log,
    "log-softmax": operations.LogSoftmax,
    "merge": class_operations.Merge,
    "msc": operations.Msc,
    "nearest": class_operations.Nearest,
    "neighbours": class_operations.Neighbours,
    "rbf": operations.Rbf,
    "savitzky-golay": operations.Smooth,
    "savitzky-golay-ranges": operations.SmoothRanges,
    "scale": operations.Scale,
    "select": operations.Select,
    "snv": operations.Snv,
    "trees": class_operations.Trees,
}
_IDS = {kind: name for name, kind in OPERATIONS.items()}
_ARRAY_TYPES: dict[object, type] = {Floats: np.float64, Indices: np.intp}


Plain = tuple[dict[str, Any], dict[str, NDArray[Any]]]
"""A description fit for JSON, and the arrays by name."""


@dataclass(frozen=True, eq=False)
class Chain:
    """Operations that transform rows of `inputs` values."""

    inputs: int
    operations: tuple[Operation, ...] = ()

    def __call__(self, X: Floats) -> Floats:
        return operations.run(self.operations, X)

    def outputs(self) -> int:
        """Count the values that come out. Raises ValueError if the operations do not fit."""
        return reduce(
            lambda width, operation: operation.outputs(width), self.operations, self.inputs
        )

    def to_plain(self) -> Plain:
        described, arrays = [], {}
        for index, operation in enumerate(self.operations):
            entry = {"id": _IDS[type(operation)]}
            for name, value in vars(operation).items():
                if isinstance(value, np.ndarray):
                    arrays[f"{index}.{name}"] = np.ascontiguousarray(value)
                else:
                    entry[name] = value
            described.append(entry)
        return {"inputs": self.inputs, "stages": described}, arrays

    @classmethod
    def from_plain(cls, description: Any, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """The reverse of `to_plain`. Raises ValueError on anything malformed."""
        try:
            entries = enumerate(_checked(description["stages"], list))
            read = tuple(_read_operation(index, entry, arrays) for index, entry in entries)
            chain = cls(_checked(description["inputs"], int), read)
        except (KeyError, IndexError, TypeError) as error:
            raise ValueError(f"A part of the classifier is missing or unknown: {error}") from error
        if min(chain.inputs, chain.outputs()) <= 0:
            raise ValueError("A part of the classifier takes or gives no values.")
        return chain


@dataclass(frozen=True, eq=False)
class RuntimeClassifier:
    classes: tuple[str, ...]
    inputs: int
    operations: tuple[Operation, ...]

    def scores(self, X: ArrayLike) -> Floats:
        """(n, inputs) to (n, classes), highest for the best guess.

        Log-probabilities where the classifier has probabilities, else its decision values.
        """
        values = np.asarray(X, dtype=np.float64)
        if values.shape[1:] != (self.inputs,) or not np.isfinite(values).all():
            raise ValueError(f"Expected rows of {self.inputs} finite values.")
        return (
            operations.run(self.operations, values)
            if len(values)
            else np.empty((0, len(self.classes)))
        )

    def to_plain(self) -> Plain:
        description, arrays = Chain(self.inputs, self.operations).to_plain()
        return {"classes": list(self.classes), **description}, arrays

    @classmethod
    def from_plain(cls, description: Any, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """The reverse of `to_plain`. Raises ValueError on anything malformed."""
        chain = Chain.from_plain(description, arrays)
        classes = tuple(_checked(name, str) for name in _checked(description.get("classes"), list))
        if not (chain.operations and chain.outputs() == len(classes) == len(set(classes))):
            raise ValueError("The classifier does not give one score for each of its classes.")
        return cls(classes, chain.inputs, chain.operations)


def _read_operation(index: int, entry: Any, arrays: Mapping[str, NDArray[Any]]) -> Operation:
    kind = OPERATIONS[entry["id"]]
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

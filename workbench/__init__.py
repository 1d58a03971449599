"""Leafbench grades tobacco, tea and grain from what instruments measure.

The names in `__all__` are the Python API. They load on first use, so the window starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from instruments.errors import Problem
    from workbench.bench.api import (
        compare,
        evaluate,
        export_dataset,
        export_features,
        export_predictions,
        export_verdicts,
        load_dataset,
        load_model,
        train,
    )
    from workbench.project.project import Project

__version__ = "0.2.0"
__all__ = [
    "Problem",
    "Project",
    "compare",
    "evaluate",
    "export_dataset",
    "export_features",
    "export_predictions",
    "export_verdicts",
    "load_dataset",
    "load_model",
    "train",
]

_MODULES = {"Problem": "instruments.errors", "Project": "workbench.project.project"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'workbench' has no attribute '{name}'")
    return getattr(import_module(_MODULES.get(name, "workbench.bench.api")), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

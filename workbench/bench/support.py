"""An archive for whoever is asked to help: logs and versions, and nothing from a project."""

import json
import os
import platform
import sqlite3
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from workbench import __version__
from workbench.features.pretrained.weights import find_weights
from workbench.files import replacing
from workbench.home import user_folder


def write_support_archive(path: Path) -> None:
    with (
        replacing(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr("versions.json", json.dumps(_versions(), indent=2))
        for log in sorted(user_folder("log").glob("leafbench.log*")):
            archive.write(log, f"logs/{log.name}")


def _versions() -> dict[str, object]:
    return {
        "leafbench": __version__,
        "bundle": bool(getattr(sys, "frozen", False)),
        "system": platform.platform(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
        "sqlite": sqlite3.sqlite_version,
        "pretrained_weights": find_weights() is not None,
        "packages": dict(sorted((each.name, each.version) for each in distributions())),
    }

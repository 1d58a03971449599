"""The user's own folders. LEAFBENCH_HOME moves them all, for a portable installation."""

import os
from pathlib import Path
from typing import Literal

from platformdirs import PlatformDirs


def user_folder(purpose: Literal["cache", "config", "data", "log"]) -> Path:
    """Give the folder for one purpose. It may not exist yet."""
    if home := os.environ.get("LEAFBENCH_HOME"):
        return Path(home) / purpose
    return getattr(PlatformDirs("leafbench", appauthor=False), f"user_{purpose}_path")

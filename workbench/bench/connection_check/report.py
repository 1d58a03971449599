"""The file that a connection check leaves: each step's outcome, and its bytes."""

import json
import platform
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from instruments.errors import FileProblem, unreadable
from instruments.transcript import Exchange
from workbench import __version__
from workbench.files import replacing

MOST_BYTES = 20_000_000


class StepResult(BaseModel):
    """`detail` is what the step found, or why it failed."""

    name: str
    passed: bool
    detail: str
    exchanges: list[Exchange] = []


class CheckReport(BaseModel):
    """`instrument` is a driver's id. A check that was given up has not `passed`."""

    format_version: Literal[1] = 1
    leafbench: str = __version__
    system: str = Field(default_factory=platform.platform)
    at: datetime = Field(default_factory=lambda: datetime.now().astimezone())
    instrument: str
    port: str
    baud: int
    passed: bool = False
    steps: list[StepResult] = []

    @property
    def file_stem(self) -> str:
        return f"connection-{self.instrument}-{self.at:%Y-%m-%d-%H%M%S}"

    def save(self, path: Path) -> None:
        """Write JSON in ASCII, which survives any mail program."""
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.model_dump(mode="json"), indent=1), "ascii")


def read_report(path: Path) -> CheckReport:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES)
        return CheckReport.model_validate_json(content.decode("utf-8-sig", "replace"))
    except OSError as error:
        raise unreadable(path.name, error) from error
    except ValidationError as error:
        raise FileProblem(path.name, "is not a connection check that this version saved") from error

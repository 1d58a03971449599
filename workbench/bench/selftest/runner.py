"""Running the checks that prove an installation, apart from the user's settings and projects.

This imports no library, so that a missing one fails its checks and the others still run.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Literal
from unittest.mock import patch

from instruments.errors import Problem
from workbench.features.pretrained.weights import find_weights
from workbench.progress import Progress, unwatched

Check = tuple[str, Callable[[], str]]
"""A name, and a function that says what it proved or else raises."""


@dataclass(frozen=True)
class Result:
    part: str
    name: str
    result: Literal["passed", "failed", "skipped"]
    detail: str
    seconds: float


class SkippedError(Exception):
    """The check needs something that an installation may rightly lack."""


@dataclass(frozen=True)
class Scratch:
    """A temporary folder, where the recipes' checks leave a project for the window's.

    `environment` is the process's own, from before it was pointed at the folder.
    """

    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def project_folder(self) -> Path:
        return self.folder / "project"


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Problem(otherwise)


def passed(results: Iterable[Result]) -> bool:
    return all(each.result != "failed" for each in results)


def run_checks(parts: Mapping[str, str], progress: Progress = unwatched) -> list[Result]:
    """Run each part, given as its title and a module whose `checks(scratch)` yields `Check`s."""
    results = []
    with _isolated() as scratch:
        for number, (part, module) in enumerate(parts.items()):
            progress(number, len(parts), f"Checking: {part}")
            try:
                for name, prove in import_module(module).checks(scratch):
                    results.append(_attempt(part, name, prove))
            except Exception as error:  # noqa: BLE001
                results.append(Result(part, "Its libraries and files", "failed", _cause(error), 0))
    return results


def run_in_own_process(progress: Progress = unwatched) -> list[Result]:
    """Run `leafbench selftest`, whose window, language and crashes are then not this one's."""
    module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "workbench"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        subprocess.Popen(
            [sys.executable, *module, "selftest", "--json"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"TMPDIR": folder},  # A cancelled one cannot tidy up after itself.
        ) as child,
    ):
        try:
            report, messages = _wait(child, progress)
        finally:
            child.kill()
    try:
        results = [Result(**each) for each in json.loads(report)["checks"]]
    except ValueError:
        results = []
    if child.returncode != 0 and passed(results):
        last_words = messages.decode(errors="replace").strip()[-300:]
        raise Problem(f"The self-test broke off with status {child.returncode}. {last_words}")
    return results


def _wait(child: "subprocess.Popen[bytes]", progress: Progress) -> tuple[bytes, bytes]:
    while True:
        progress(0, 0, "")
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=0.1)


def _attempt(part: str, name: str, prove: Callable[[], str]) -> Result:
    start_s = time.perf_counter()
    result: Literal["passed", "failed", "skipped"]
    try:
        result, detail = "passed", prove()
    except SkippedError as reason:
        result, detail = "skipped", str(reason)
    except Exception as error:  # noqa: BLE001
        result, detail = "failed", _cause(error)
    return Result(part, name, result, detail, round(time.perf_counter() - start_s, 2))


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, Problem) else f"{type(error).__name__}: {error}"


@contextmanager
def _isolated() -> Iterator[Scratch]:
    """Keep the weights. Hide the installer's station file, which may name real instruments."""
    # The name proves that every library copes with a path that is not ASCII.
    with tempfile.TemporaryDirectory(prefix="Leafbench 自检 ", ignore_cleanup_errors=True) as name:
        scratch = Scratch(Path(name), dict(os.environ))
        station = scratch.folder / "station.json"
        station.write_text("{}", "ascii")
        changes = {"LEAFBENCH_HOME": name, "LEAFBENCH_STATION": str(station)}
        if weights := find_weights():
            changes["LEAFBENCH_WEIGHTS"] = str(weights.parent)
        with patch.dict(os.environ, changes):
            yield scratch

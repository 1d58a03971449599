"""Results on standard output; messages and progress on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from instruments.errors import FileProblem, Problem

if TYPE_CHECKING:
    from rich.progress import Progress

Json = dict[str, Any]

# What a file's text could otherwise do to a terminal, or to the columns of a table.
_CONTROL_CODES = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_PLACE = re.compile(r"line \d+(, column \d+)?")


class Output:
    """A command's voice. `failed` is set once any input has been named as bad."""

    def __init__(self) -> None:
        self.as_json = False
        self.failed = False
        self._bar: Progress | None = None
        self._stage = ""
        self._names_by_cause: dict[str, list[str]] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._clear_bar()
        self._name_repeats()
        if sys.stdout:
            sys.stdout.flush()

    def say(self, message: str) -> None:
        self._clear_bar()
        print(message.translate(_CONTROL_CODES), file=sys.stderr)

    def fail(self, *problems: Problem) -> None:
        """Name bad inputs. A cause is said once, and whatever else has it is listed at the end."""
        for problem in problems:
            self.failed = True
            if isinstance(problem, FileProblem):
                names = self._names_by_cause.setdefault(_PLACE.sub("", problem.cause), [])
                names.append(problem.name)
                if len(names) > 1:
                    continue
            self.say(f"leafbench: {problem}")

    def progress(self, done: int, total: int, stage: str) -> None:
        """Show a bar, on a terminal only."""
        if not (sys.stderr and sys.stderr.isatty()):
            return
        if self._bar is None or stage != self._stage:
            self._clear_bar()
            self._bar, self._stage = _started_bar(stage), stage
        self._bar.update(self._bar.task_ids[0], completed=done, total=total or None)

    def json(self, result: object) -> None:
        """Write valid JSON, in ASCII. What is not a finite number becomes null."""
        self._clear_bar()
        try:
            text = json.dumps(result, allow_nan=False)
        except ValueError:
            text = json.dumps(json.loads(json.dumps(result), parse_constant=lambda _: None))
        print(text)

    def line(self, text: str = "") -> None:
        self._clear_bar()
        print(text.translate(_CONTROL_CODES))

    def table(
        self, titles: Sequence[str], rows: Iterable[Sequence[object]], places: int = 3
    ) -> None:
        """Write aligned columns, with numbers to the right. No cell is ever cut or wrapped."""
        from rich.cells import cell_len

        rows = list(rows)
        if not rows:
            return
        numeric = [
            any(isinstance(cell, int | float) for cell in column)
            for column in zip(*rows, strict=True)
        ]
        lines = [[_cell_text(cell, places) for cell in row] for row in (titles, *rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        for cells in lines:
            gaps = (" " * (width - cell_len(c)) for c, width in zip(cells, widths, strict=True))
            padded = (
                gap + cell if right else cell + gap
                for cell, gap, right in zip(cells, gaps, numeric, strict=True)
            )
            self.line("  ".join(padded).rstrip())

    def section(self, title: str, titles: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Write a table under a heading, or nothing if it has no rows."""
        if rows := list(rows):
            self.line()
            self.line(title)
            self.table(titles, rows)

    def _name_repeats(self) -> None:
        for first, *others in self._names_by_cause.values():
            if others:
                names = ", ".join(dict.fromkeys(others))
                self.say(f"leafbench: {names}: the same as {first}")
        self._names_by_cause.clear()

    def _clear_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def simulated_mark(simulated: bool) -> str:
    return "simulated" if simulated else ""


def _cell_text(cell: object, places: int) -> str:
    if isinstance(cell, float):
        return f"{cell:.{places}f}"
    return "" if cell is None else str(cell).translate(_CONTROL_CODES)


def _started_bar(stage: str) -> "Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(stage, total=None)
    bar.start()
    return bar

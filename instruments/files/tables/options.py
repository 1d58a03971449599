"""What a user can say of a table, and the refusals that callers tell apart."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from instruments.errors import FileProblem


class Layout(StrEnum):
    """Whether a spectrum takes a row or a column."""

    ROWS = "rows"
    COLUMNS = "columns"


@dataclass(frozen=True)
class TableOptions:
    """The answers to what a table leaves open. Columns are given as `column_name` spells them."""

    encoding: str = ""
    """Of text with no byte-order mark; UTF-8 if empty."""
    layout: Layout | None = None
    points: frozenset[str] = frozenset()
    """Numeric headings that are spectral points, though they lie apart from the others."""
    not_points: frozenset[str] = frozenset()
    filled_down: frozenset[str] = frozenset()
    """Columns in which an empty cell repeats the one above."""
    encoded_files: frozenset[Path] = frozenset()
    """If any are given, `encoding` holds for these alone."""

    def encoding_of(self, path: Path) -> str:
        return self.encoding if not self.encoded_files or path in self.encoded_files else ""


class NoSpectra(FileProblem):
    """A readable table that holds something else."""


class UnclearLayout(FileProblem):
    """A table that can be read once its `Layout` is given."""

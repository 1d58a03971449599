"""The files that a list of paths stands for: those in folders, and those that manifests name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from instruments.errors import FileProblem, unreadable
from instruments.files.formats import format_of
from instruments.files.tables import (
    FILE_COLUMNS,
    NotUnicode,
    Records,
    Row,
    SpectrumTable,
    TableOptions,
    UnclearLayout,
    column_name,
    heading_axis,
    number,
    open_sheets,
    read_file_list,
)
from instruments.readings import Reading
from workbench.bench.collect.labelling import Cells
from workbench.bench.text_keys import path_key

MANIFEST = "manifest.csv"

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls")
_ROWS_SEARCHED = 30
_CELLS_SEARCHED = 20
_NO_DATA = re.compile(
    r"(\.|~\$).*|__macosx|\$recycle\.bin|system volume information"
    r"|(readme|licen[cs]e|copying|notice|source)(\.txt)?"
    r"|.*\.(md|rst|pdf|docx?|odt|rtf|html?|db|ini|log|lnk|url|xmp|leafmodel)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Source:
    """A file to read, and what its place says of it.

    `folders` are the folders between the path that was given and the file, outermost first.
    `cells` are its row in `manifest`.
    """

    path: Path
    name: str
    folders: tuple[str, ...] = ()
    manifest: Records | None = None
    cells: Cells = field(default_factory=dict)
    found_in_folder: bool = False

    def name_of(self, reading: Reading) -> str:
        """Give a reading that is named after its file the file's folders too."""
        rest = reading.name.removeprefix(self.path.name)
        return reading.name if rest == reading.name else self.name + rest

    def problems_of(self, table: SpectrumTable) -> list[FileProblem]:
        """Name the rows or columns that this file's table leaves out."""
        return [
            FileProblem(each.name, f"is left out of {self.name}: {each.cause}")
            for each in table.bad
        ]


def renamed(problem: FileProblem, name: str) -> FileProblem:
    """Give a problem the file's name with its folders. One that a user can answer stays so."""
    if isinstance(problem, NotUnicode):
        return NotUnicode(name, problem.cause, problem.path, problem.words)
    return (UnclearLayout if isinstance(problem, UnclearLayout) else FileProblem)(
        name, problem.cause
    )


class FileFinder:
    """Lists files in an order that is the same on every system."""

    def __init__(self, label_sheet: Path | None, options: TableOptions) -> None:
        self._options = options
        self._label_sheet = label_sheet and label_sheet.resolve()
        self._walked: set[Path] = set()
        self._listings: dict[Path, dict[str, Path]] = {}

    def find(self, paths: Sequence[Path]) -> Iterator[Source | FileProblem]:
        """List what the paths stand for. Of several folders, each one's name counts as a class."""
        names = Counter(path.name for path in paths)
        several_folders = sum(path.is_dir() for path in paths) > 1
        for path in paths:
            name = path.as_posix() if names[path.name] > 1 else path.name
            try:
                if path.is_dir():
                    prefix = f"{name}/" if several_folders else ""
                    yield from self._in_folder(path, prefix, (), several_folders)
                elif not path.exists():
                    yield FileProblem(str(path), "does not exist")
                elif path.resolve() != self._label_sheet:
                    is_list = self._lists_files(path)
                    yield from self._listed(path, "") if is_list else [Source(path, name)]
            except FileProblem as problem:
                yield problem
            except OSError as error:
                yield unreadable(name, error)

    def _in_folder(
        self, folder: Path, prefix: str, folders: tuple[str, ...], is_class: bool = False
    ) -> Iterator[Source | FileProblem]:
        if folder.resolve() in self._walked:
            return
        self._walked.add(folder.resolve())
        paths = sorted(
            (path for path in folder.iterdir() if not _NO_DATA.fullmatch(path.name)),
            key=_in_reading_order,
        )
        if manifest := next((path for path in paths if path.name.lower() == MANIFEST), None):
            yield from self._listed(manifest, prefix)
            return
        if not paths and not folders:
            yield FileProblem(folder.name or str(folder), "holds no photos, spectra or tables")
        subfolders = {path for path in paths if path.is_dir()}
        if is_class and not subfolders:
            folders = (folder.resolve().name,)
        for path in paths:
            name = prefix + path.name
            try:
                if path in subfolders:
                    yield from self._in_folder(path, f"{name}/", (*folders, path.name))
                elif not self._label_sheet or path.resolve() != self._label_sheet:
                    yield self._found(path, name, folders)
            except FileProblem as problem:
                yield renamed(problem, name)
            except OSError as error:
                yield unreadable(name, error)

    def _listed(self, manifest: Path, prefix: str) -> Iterator[Source | FileProblem]:
        records = read_file_list(manifest, self._options)
        yield from records.bad
        if not (records.rows or records.bad):
            raise FileProblem(manifest.name, "lists no files")
        for record in records.rows:
            name = record[records.key].replace("\\", "/")
            if not name:
                row = ", ".join(filter(None, record.values()))
                yield FileProblem(manifest.name, f'names no file in the row "{row}"')
            elif path := self.locate(manifest.parent, name):
                yield Source(path, prefix + name, manifest=records, cells=record)
            else:
                yield FileProblem(prefix + name, f"is listed in {manifest.name} but is not there")

    def locate(self, folder: Path, name: str) -> Path | None:
        """Find a file as Windows would, whatever its letter case."""
        try:
            if (folder / name).is_file():
                return folder / name
            for part in name.split("/"):
                if folder not in self._listings:
                    self._listings[folder] = {path_key(p.name): p for p in sorted(folder.iterdir())}
                folder = self._listings[folder].get(path_key(part), folder / part)
            return folder if folder.is_file() else None
        except (OSError, ValueError):
            return None

    def _found(self, path: Path, name: str, folders: tuple[str, ...]) -> Source | FileProblem:
        if not path.is_file():
            return FileProblem(name, "is a broken link, or no ordinary file")
        if self._lists_files(path):
            advice = f"open it by itself, use it as a label sheet or name it {MANIFEST}"
            return FileProblem(name, f"lists files; {advice}")
        return Source(path, name, folders, found_in_folder=True)

    def _lists_files(self, path: Path) -> bool:
        """Tell a manifest from a table of spectra, which may name the files they came from too."""
        if path.suffix.lower() not in _TABLE_SUFFIXES or format_of(path):
            return False
        try:
            with open_sheets(path, self._options.encoding_of(path)) as sheets:
                openings = (list(islice(sheet, _ROWS_SEARCHED)) for sheet in sheets)
                rows = next(openings, [])
                if all(len(row.filled) < 2 for row in rows):  # perhaps a cover sheet
                    rows = next((each for each in openings if self._names_files(path, each)), rows)
        except FileProblem:
            return False  # Reading it names the fault.
        for position, header in enumerate(rows):
            for column, title in enumerate(header.cells):
                if column_name(title) in FILE_COLUMNS:
                    names = [row.cell(column) for row in rows[position + 1 :]]
                    # Under "File" in the corner of spectra in columns comes their axis.
                    axis = [name for name in names if number(name) is not None]
                    is_axis = len(axis) > len(names) / 2 and not (path.parent / axis[0]).exists()
                    return not is_axis and not heading_axis(header, self._options)
        return self._names_files(path, rows)

    def _names_files(self, path: Path, rows: list[Row]) -> bool:
        """Whether most rows name another file that is there, and none is a header of points."""
        found = [
            any(
                "." in cell
                and number(cell) is None
                and self.locate(path.parent, cell) not in (None, path)
                for cell in (each.replace("\\", "/") for each in row.cells[:_CELLS_SEARCHED])
            )
            for row in rows
            if not row.is_remark
        ]
        are_files = any(found) and sum(found) >= len(found[1:]) / 2
        return are_files and not any(heading_axis(row, self._options) for row in rows)


def _in_reading_order(path: Path) -> tuple[list[str | int], str]:
    """Put "leaf 2" before "leaf 10"."""
    pieces = re.split(r"([0-9]+)", path_key(path.name))
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], path.name

"""The files that a list of paths stands for: those in folders, and those that manifests name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from instruments.errors import FileProblem, unreadable
from instruments.files.formats import format_of
from instruments.files.spectrum_tables import header_points
from instruments.files.tables import column_name, number, open_sheets, read_records
from instruments.readings import Reading
from workbench.bench.collect.labelling import FILE_COLUMNS, Cells, path_key

MANIFEST = "manifest.csv"

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_ROWS_SEARCHED = 30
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
    manifest: Path | None = None
    cells: Cells = field(default_factory=dict)
    found_in_folder: bool = False

    def name_of(self, reading: Reading) -> str:
        """Give a reading that is named after its file the file's folders too."""
        rest = reading.name.removeprefix(self.path.name)
        return reading.name if rest == reading.name else self.name + rest


class FileFinder:
    """Lists files in an order that is the same on every system."""

    def __init__(self, label_sheet: Path | None = None) -> None:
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
                    yield from (
                        self._listed(path, "") if _lists_files(path) else [Source(path, name)]
                    )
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
                    yield _found(path, name, folders)
            except FileProblem as problem:
                yield FileProblem(name, problem.cause)
            except OSError as error:
                yield unreadable(name, error)

    def _listed(self, manifest: Path, prefix: str) -> Iterator[Source | FileProblem]:
        records = read_records(manifest, FILE_COLUMNS)
        if not records:
            raise FileProblem(manifest.name, "lists no files")
        for record in records:
            column = next(column for column in FILE_COLUMNS if column in record)
            name = record[column].replace("\\", "/")
            if not name:
                row = ", ".join(filter(None, record.values()))
                yield FileProblem(manifest.name, f'names no file in the row "{row}"')
            elif path := self._locate(manifest.parent, name):
                yield Source(path, prefix + name, manifest=manifest, cells=record)
            else:
                yield FileProblem(prefix + name, f"is listed in {manifest.name} but is not there")

    def _locate(self, folder: Path, name: str) -> Path | None:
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


def _found(path: Path, name: str, folders: tuple[str, ...]) -> Source | FileProblem:
    if not path.is_file():
        return FileProblem(name, "is a broken link, or no ordinary file")
    if _lists_files(path):
        return FileProblem(
            name, f"lists files; open it by itself, use it as a label sheet or name it {MANIFEST}"
        )
    return Source(path, name, folders, found_in_folder=True)


def _lists_files(path: Path) -> bool:
    """Tell a manifest from a table of spectra, which may name the files they came from too."""
    if path.suffix.lower() not in _TABLE_SUFFIXES or format_of(path):
        return False
    with open_sheets(path) as sheets:
        rows = list(islice(next(iter(sheets), ()), _ROWS_SEARCHED))
    for position, header in enumerate(rows):
        for column, title in enumerate(header.cells):
            if column_name(title) in FILE_COLUMNS:
                names = [row.cell(column) for row in rows[position + 1 :]]
                # Under "File" in the corner of spectra in columns comes their axis.
                axis = [name for name in names if number(name) is not None]
                is_axis = len(axis) > len(names) / 2 and not (path.parent / axis[0]).exists()
                return not is_axis and not header_points(header)
    return False


def _in_reading_order(path: Path) -> tuple[list[str | int], str]:
    """Put "leaf 2" before "leaf 10"."""
    pieces = re.split(r"([0-9]+)", path_key(path.name))
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], path.name

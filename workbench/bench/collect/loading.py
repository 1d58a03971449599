"""From paths to samples: files, folders, manifests, tables of spectra and projects."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.spectrum_tables import NoSpectra
from instruments.files.tables import column_name
from instruments.files.vendors.nirscan import is_twin
from instruments.readings import Floats, Kind, Reading, Spectrum, Unit
from workbench.bench.collect.finding import FileFinder, Source
from workbench.bench.collect.labelling import (
    ROLES,
    Cells,
    LabelSheet,
    NamePattern,
    role_keys,
    spelled_alike,
    text_key,
)
from workbench.bench.collect.reading import read_readings
from workbench.progress import Progress, unwatched
from workbench.project.project import Project, is_project
from workbench.samples import Dataset, Sample

_NOTED = ("moisture",)


@dataclass(frozen=True)
class LoadOptions:
    """How to read, and where each of the roles label, sample, group and batch comes from.

    The label sheet comes first, then the pattern, a table's own columns, and the folders.
    """

    label: str = ""
    """The label's column. Left empty, it is the column "label", if there is one. Likewise below."""
    sample: str = ""
    group: str = ""
    batch: str = ""
    require_columns: bool = True
    """Whether a column that is named here, and is nowhere, is a `Problem`."""
    folders: tuple[str, ...] = ("label",)
    """The role of each level of subfolder, outermost first; "" skips a level."""
    pattern: str = ""
    """Such as `{label}_{group}_*`, for file names."""
    sheet: Path | None = None
    unit: Unit = Unit.UNKNOWN
    kind: Kind = Kind.UNKNOWN
    for_colour: bool = False
    """Whether every spectrum has to be visible reflectance."""
    dataset: str = ""
    """Which dataset of a project; needless if it has only one."""

    def column(self, role: str) -> str:
        return column_name(getattr(self, role) or role)

    def roles_in(self, cells: Cells) -> dict[str, str]:
        return {role: cells[self.column(role)] for role in ROLES if self.column(role) in cells}


@dataclass
class Loaded:
    """The samples, in a fixed order, and everything that a preview should mention."""

    samples: list[Sample] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    unmatched_rows: list[str] = field(default_factory=list)
    """The names in the label sheet that fit no file."""
    unmatched_files: list[str] = field(default_factory=list)
    """Those that the sheet or the pattern says nothing of. They are among the samples."""
    duplicates: list[tuple[str, ...]] = field(default_factory=list)
    """The names of samples with identical readings. All of them are among the samples."""
    columns: list[str] = field(default_factory=list)
    folders: Sequence[str] = ()
    """An example for each level of subfolder, outermost first."""
    scale: tuple[str, ...] = ()

    @property
    def unit_unstated(self) -> bool:
        return any(each.x_unit is Unit.UNKNOWN for s in self.samples for each in s.spectra)

    @property
    def kind_unstated(self) -> bool:
        return any(each.y_kind is Kind.UNKNOWN for s in self.samples for each in s.spectra)

    def dataset(self, name: str) -> Dataset:
        return Dataset(name, tuple(self.samples), self.scale)


def load_samples(
    paths: Sequence[Path],
    options: LoadOptions | None = None,
    progress: Progress = unwatched,
    already_read: dict[Path, list[Reading]] | None = None,
) -> Loaded:
    """Read whatever can be read, and name the rest.

    A `Problem` is raised only for a pattern, label sheet, column or dataset, or ambiguous dates.
    `already_read` is filled, and spares a later call with the same unit and kind its reading.
    """
    loader = _Loader(options or LoadOptions(), {} if already_read is None else already_read)
    projects = [path for path in paths if is_project(path)]
    if loader.options.dataset and not projects:
        raise Problem(f"Only a project has datasets to choose from, and {paths[0]} is none.")
    for folder in projects:
        loader.read_project(folder, progress)
    sources = []
    for found in FileFinder(loader.options.sheet).find([p for p in paths if p not in projects]):
        sources.append(found)
        progress(0, 0, "Looking for files")
    unlisted = {each.path for each in sources if isinstance(each, Source) and not each.manifest}
    for done, source in enumerate(sources, 1):
        if not (isinstance(source, Source) and is_twin(source.path, among=unlisted)):
            loader.read(source)
        progress(done, len(sources), "Reading")
    return loader.finish()


@dataclass(frozen=True, slots=True)
class _Entry:
    """A reading with what is said of it."""

    name: str
    reading: Reading
    roles: Cells
    notes: Cells
    sheet: int
    """The sheet that names its sample, where the reading's own workbook does."""


class _Loader:
    def __init__(self, options: LoadOptions, already_read: dict[Path, list[Reading]]) -> None:
        self.options = options
        self._already_read = already_read
        self._pattern = NamePattern(options.pattern) if options.pattern.strip() else None
        self._sheet = LabelSheet(options.sheet) if options.sheet else None
        self._columns = dict.fromkeys(self._sheet.columns if self._sheet else ())
        taken = {*options.roles_in(dict.fromkeys(self._columns, ""))}
        taken |= {*self._pattern.roles} if self._pattern else set()
        self._folder_roles = ["" if role in taken else role for role in options.folders]
        self._loaded = Loaded()
        self._entries: dict[Hashable, list[_Entry]] = defaultdict(list)
        self._axes: dict[int, Floats] = {}

    def read_project(self, folder: Path, progress: Progress) -> None:
        with Project.open(folder, read_only=True) as project:
            names = [stored.name for stored in project.datasets.all()]
            if not self.options.dataset and len(names) != 1:
                listed = ", ".join(f"“{name}”" for name in names) or "none"
                raise Problem(f"Name one of the datasets of {project.name}. It has {listed}.")
            dataset = project.datasets.get(self.options.dataset or names[0]).load(progress)
        self._loaded.scale = dataset.scale
        for sample in dataset.samples:
            cells = {column_name(name): text for name, text in sample.notes.items()}
            cells |= {"label": sample.label, "group": sample.group, "batch": sample.batch}
            self._columns |= dict.fromkeys(cells)
            label, group, batch = (
                cells.get(self.options.column(role), "") for role in ("label", "group", "batch")
            )
            self._loaded.samples.append(replace(sample, label=label, group=group, batch=batch))

    def read(self, source: Source | FileProblem) -> None:
        if isinstance(source, FileProblem):
            self._loaded.problems.append(source)
            return
        try:
            readings = self._readings_in(source.path)
        except FileProblem as problem:
            is_remark = isinstance(problem, NoSpectra) and source.path.suffix.lower() == ".txt"
            if not (is_remark and source.found_in_folder):
                self._loaded.problems.append(FileProblem(source.name, problem.cause))
            return
        self._loaded.folders = max(self._loaded.folders, source.folders, key=len)
        for reading in readings:
            try:
                self._enter(source, reading)
            except FileProblem as problem:
                self._loaded.problems.append(problem)

    def finish(self) -> Loaded:
        loaded = self._loaded
        loaded.columns = list(self._columns)
        if self.options.require_columns and (self._entries or loaded.samples):
            self._require_columns()
        for entries in self._entries.values():
            try:
                loaded.samples.append(_sample_of(entries))
            except FileProblem as problem:
                loaded.problems.append(problem)
        loaded.samples = spelled_alike(loaded.samples)
        loaded.unmatched_rows = self._sheet.unmatched if self._sheet else []
        loaded.duplicates = _duplicates(loaded.samples, loaded.problems)
        return loaded

    def _enter(self, source: Source, reading: Reading) -> None:
        name, file_name = source.name_of(reading), source.path.name
        own = dict(reading.columns) if isinstance(reading, Spectrum) else {}
        cells = own | {key: text for key, text in source.cells.items() if text or key not in own}
        self._columns |= dict.fromkeys(cells)
        roles = dict(zip(self._folder_roles, source.folders, strict=False)) | self.options.roles_in(
            cells
        )
        patterned = self._pattern and (self._pattern.read(file_name) or self._pattern.read(name))
        row = self._sheet and self._sheet.row_for(name, source.name)
        if (self._pattern and not patterned) or (self._sheet and not row):
            self._loaded.unmatched_files.append(name)
        given = (patterned or {}) | self.options.roles_in(row or {})
        roles |= given
        cells |= row or {}
        if cells.get("simulated", "").lower() in ("true", "yes", "1"):
            reading = replace(reading, origin=replace(reading.origin, simulated=True))
        # Two tables may each number their samples from 1, so a name ties within its table only.
        scope = source.manifest if self.options.column("sample") in source.cells else source.path
        if "sample" in given:
            scope = None
        elif "sample" in self._folder_roles:
            scope = source.path.parent
        tie = (scope, text_key(roles["sample"])) if roles.get("sample") else len(self._entries)
        notes = {key: cells[key] for key in _NOTED if cells.get(key)}
        sheet = reading.sheet if isinstance(reading, Spectrum) and scope == source.path else 0
        self._entries[tie].append(_Entry(name, reading, roles, notes, sheet))

    def _readings_in(self, path: Path) -> list[Reading]:
        if path not in self._already_read:
            options = self.options
            readings = read_readings(path, options.unit, options.kind, options.for_colour)
            self._already_read[path] = list(map(self._sharing_axis, readings))
        return self._already_read[path]

    def _sharing_axis(self, reading: Reading) -> Reading:
        """Keep one copy of an axis that thousands of files repeat."""
        if not isinstance(reading, Spectrum):
            return reading
        axis = self._axes.setdefault(len(reading.x), reading.x)
        if axis is reading.x or (axis == reading.x).all():
            return replace(reading, x=axis)
        self._axes[len(axis)] = reading.x
        return reading

    def _require_columns(self) -> None:
        for role in ROLES:
            if getattr(self.options, role) and self.options.column(role) not in self._columns:
                there = f"The columns are {', '.join(self._columns)}."
                raise Problem(
                    f'There is no column "{getattr(self.options, role)}" to take the {role} from. '
                    + (there if self._columns else "These files come with no table.")
                )


def _sample_of(entries: Sequence[_Entry]) -> Sample:
    name = entries[0].roles.get("sample") or entries[0].name
    if len({entry.sheet for entry in entries}) > 1:
        raise FileProblem(
            name,
            "is on several sheets of one workbook; put one sample's readings on one sheet, "
            "and give different samples different names",
        )

    def agreed(role: str) -> str:
        texts = [text for each in entries[::-1] if (text := each.roles.get(role))]
        keys = role_keys(role, texts)
        said = {keys[text]: text for text in texts}
        if len(said) > 1:
            listed = " and ".join(f'"{text}"' for text in sorted(said.values()))
            raise FileProblem(name, f"has readings that disagree on the {role}: {listed}")
        return next(iter(said.values()), "")

    return Sample(
        name,
        tuple(entry.reading for entry in entries),
        agreed("label"),
        agreed("group"),
        agreed("batch"),
        {key: text for entry in reversed(entries) for key, text in entry.notes.items()},
    )


def _duplicates(samples: Sequence[Sample], problems: list[FileProblem]) -> list[tuple[str, ...]]:
    """Hash only those that look alike, so that most photos are never opened."""

    def digests(sample: Sample) -> Hashable:
        try:
            return frozenset(reading.digest() for reading in sample.readings)
        except FileProblem as problem:
            problems.append(problem)
            return sample.id

    alike = _repeated(samples, lambda sample: frozenset(map(_glance, sample.readings)))
    return [tuple(s.name for s in same) for some in alike for same in _repeated(some, digests)]


def _glance(reading: Reading) -> float:
    if isinstance(reading, Spectrum):
        return float(reading.y.sum())
    content = reading.content
    return (
        len(content) if isinstance(content, bytes) else content.exists() and content.stat().st_size
    )


def _repeated(samples: Iterable[Sample], key: Callable[[Sample], Hashable]) -> list[list[Sample]]:
    sorted_out = defaultdict(list)
    for sample in samples:
        sorted_out[key(sample)].append(sample)
    return [same for same in sorted_out.values() if len(same) > 1]

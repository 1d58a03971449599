"""From paths to samples: files, folders, manifests, tables of spectra and projects."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.photos import stating_depth
from instruments.files.tables import (
    NoSpectra,
    Records,
    SpectrumTable,
    column_name,
    read_file_list,
)
from instruments.files.vendors.nirscan import is_twin
from instruments.readings import Floats, Kind, Photo, Reading, Spectrum, Unit
from workbench.bench.collect.columns import (
    NOTHING,
    PROPERTY,
    SCALE_COLUMN,
    SCALE_SEPARATOR,
    Columns,
    ColumnUse,
    Described,
    columns_of_file,
    columns_of_list,
)
from workbench.bench.collect.duplicates import duplicates
from workbench.bench.collect.finding import FileFinder, Source, renamed
from workbench.bench.collect.joins import DescribedReading, Joins, join_readings
from workbench.bench.collect.labelling import (
    ROLES,
    Cells,
    LabelSheet,
    NamePattern,
    spelled_alike,
)
from workbench.bench.collect.load_options import BlankGroups, LoadOptions
from workbench.bench.collect.properties import ambiguities, overlaid
from workbench.bench.collect.reading import FileContent, read_readings
from workbench.bench.text_keys import text_key
from workbench.progress import Progress, unwatched
from workbench.project.project import Project, is_project
from workbench.samples import Dataset, Sample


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
    columns: dict[str, ColumnUse] = field(default_factory=dict)
    """Those that are no spectral points, by their lower-case names."""
    tables: list[SpectrumTable] = field(default_factory=list)
    joins: list[Joins] = field(default_factory=list)
    """One for each column of names in which some repeat."""
    partly_grouped: str = ""
    """Says so if a column gives only some samples a group, and `blank_groups` is not given."""
    folders: Sequence[str] = ()
    """An example for each level of subfolder, outermost first."""
    scale: tuple[str, ...] = ()

    @property
    def unit_unstated(self) -> bool:
        return any(each.x_unit is Unit.UNKNOWN for s in self.samples for each in s.spectra)

    @property
    def kind_unstated(self) -> bool:
        return any(each.y_kind is Kind.UNKNOWN for s in self.samples for each in s.spectra)

    @property
    def ambiguous_numbers(self) -> list[str]:
        """The cells that stayed text, since their tables do not settle what 1,250 means."""
        return [f"{s.name}: {each}" for s in self.samples for each in ambiguities(s.properties)]

    def dataset(self, name: str) -> Dataset:
        """Give the samples to learn from, or a `Problem` if their groups are in doubt."""
        if self.partly_grouped:
            raise Problem(
                f"{self.partly_grouped} Fill it in, or say with --blank-groups whether an empty "
                'cell repeats the one "above" or leaves its sample "alone".'
            )
        return Dataset(name, tuple(self.samples), self.scale)


def load_samples(
    paths: Sequence[Path],
    options: LoadOptions | None = None,
    progress: Progress = unwatched,
    already_read: dict[Path, FileContent] | None = None,
) -> Loaded:
    """Read whatever can be read, and name the rest.

    A `Problem` is raised only for a pattern, label sheet, column or dataset, or ambiguous dates.
    `already_read` is filled, and spares a later call its reading, if that has the same unit, kind
    and `table_options`.
    """
    options = options or LoadOptions()
    projects = [path for path in paths if is_project(path)]
    if options.dataset and not projects:
        raise Problem(f"Only a project has datasets to choose from, and {paths[0]} is none.")
    sources = []
    finder = FileFinder(options.sheet, options.table_options)
    for found in finder.find([p for p in paths if p not in projects]):
        sources.append(found)
        progress(0, 0, "Looking for files")
    files = [each.path for each in sources if isinstance(each, Source)]
    records = options.sheet and read_file_list(options.sheet, options.table_options)
    sheet = LabelSheet(records, files) if records else None
    loader = _Loader(options, sheet, {} if already_read is None else already_read)
    for folder in projects:
        loader.read_project(folder, progress)
    unlisted = {each.path for each in sources if isinstance(each, Source) and not each.manifest}
    for done, source in enumerate(sources, 1):
        if not (isinstance(source, Source) and is_twin(source.path, among=unlisted)):
            loader.read(source)
        progress(done, len(sources), "Reading")
    return loader.finish()


class _Loader:
    def __init__(
        self, options: LoadOptions, sheet: LabelSheet | None, already_read: dict[Path, FileContent]
    ) -> None:
        self.options = options
        self._already_read = already_read
        self._loaded = Loaded()
        self._lists: dict[Path, Columns] = {}
        self._pattern = NamePattern(options.pattern) if options.pattern.strip() else None
        self._sheet = sheet
        if self._sheet:
            self._columns_of_list(self._sheet.records)
            self._loaded.problems += self._sheet.records.bad
        taken = {role for role in ROLES if options.column(role) in self._loaded.columns}
        taken |= {*self._pattern.roles} if self._pattern else set()
        self._folder_roles = ["" if role in taken else role for role in options.folders]
        self._by_sample: dict[Hashable, list[DescribedReading]] = defaultdict(list)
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
            known = {**sample.notes, **sample.properties}
            cells = {
                column_name(name): str(each).removesuffix(" %") for name, each in known.items()
            }
            cells |= {"label": sample.label, "group": sample.group, "batch": sample.batch}
            for name in (name for name in cells if name not in self._loaded.columns):
                role = self.options.role_of(name) or PROPERTY
                self._loaded.columns[name] = ColumnUse(name, role, (cells[name],))
            label, group, batch = (
                cells.get(self.options.column(role), "") for role in ("label", "group", "batch")
            )
            self._loaded.samples.append(replace(sample, label=label, group=group, batch=batch))

    def read(self, source: Source | FileProblem) -> None:
        if isinstance(source, FileProblem):
            self._loaded.problems.append(source)
            return
        try:
            readings, table = self._content_of(source.path)
        except FileProblem as problem:
            is_remark = isinstance(problem, NoSpectra) and source.path.suffix.lower() == ".txt"
            if not (is_remark and source.found_in_folder):
                self._loaded.problems.append(renamed(problem, source.name))
            return
        self._loaded.folders = max(self._loaded.folders, source.folders, key=len)
        listed = NOTHING
        if source.manifest:
            listed = self._columns_of_list(source.manifest).read(source.cells)
        columns, rows = columns_of_file(self.options, readings, table)
        self._loaded.columns |= columns.uses | self._loaded.columns
        if table:
            self._loaded.tables.append(table)
            self._loaded.problems += source.problems_of(table)
        for reading, row in zip(readings, rows, strict=True):
            try:
                self._enter(source, reading, row, columns.read(row), listed)
            except FileProblem as problem:
                self._loaded.problems.append(problem)

    def finish(self) -> Loaded:
        loaded = self._loaded
        if self.options.require_columns and (self._by_sample or loaded.samples):
            self._require_columns()
        joined = join_readings(self._by_sample.values())
        loaded.samples += [sample for sample, _ in joined.samples]
        loaded.problems += joined.problems
        loaded.joins = joined.joins
        if self.options.blank_groups != BlankGroups.ALONE:
            loaded.partly_grouped = self._partly_grouped(joined.samples)
        loaded.samples = spelled_alike(loaded.samples)
        loaded.unmatched_rows = self._sheet.unmatched if self._sheet else []
        loaded.duplicates = duplicates(loaded.samples, loaded.problems)
        return loaded

    def _enter(
        self, source: Source, reading: Reading, cells: Cells, own: Described, listed: Described
    ) -> None:
        """Add a reading with what its own row, `cells`, and its manifest's row say."""
        name, file_name = source.name_of(reading), source.path.name
        patterned = self._pattern and (self._pattern.read(file_name) or self._pattern.read(name))
        row = self._sheet and self._sheet.row_for(name, source.name)
        if self._sheet and not row and (key := cells.get(self._sheet.records.key)):
            row = self._sheet.row_for(key)
        if (self._pattern and not patterned) or (self._sheet and not row):
            self._loaded.unmatched_files.append(name)
        on_sheet = NOTHING
        if self._sheet and row:
            on_sheet = self._columns_of_list(self._sheet.records).read(row)
        in_tables = {**listed.roles, **own.roles, **_filled(listed.roles)}
        given = {**(patterned or {}), **on_sheet.roles}
        roles = dict(zip(self._folder_roles, source.folders, strict=False)) | in_tables | given
        cells = {**cells, **_filled(source.cells), **(row or {})}
        if cells.get("simulated", "").lower() in ("true", "yes", "1"):
            reading = replace(reading, origin=replace(reading.origin, simulated=True))
        if (scale := cells.get(SCALE_COLUMN)) and not self._loaded.scale:
            self._loaded.scale = tuple(dict.fromkeys(scale.split(SCALE_SEPARATOR)))
        sheet = reading.sheet if isinstance(reading, Spectrum) else 0
        # Two tables may each number their samples from 1, so a name ties within its table only.
        scope: Hashable
        id_heading = ""
        if sample_id := roles.get("sample", ""):
            scope = source.manifest.path if source.manifest and "sample" in listed.roles else None
            scope = scope or source.path
            if "sample" in given:
                scope = None
            elif "sample" in self._folder_roles:
                scope = source.path.parent
        elif sample_id := on_sheet.sample_id:
            scope, id_heading = None, on_sheet.id_heading
        elif source.manifest and (sample_id := listed.sample_id):
            scope, id_heading = source.manifest.path, listed.id_heading
        else:
            sample_id, scope, id_heading = own.sample_id, (source.path, sheet), own.id_heading
        described = DescribedReading(
            name,
            reading,
            roles,
            sample_id,
            id_heading,
            {*in_tables, *on_sheet.roles},
            overlaid(own.properties, listed.properties, on_sheet.properties),
            sheet if scope == source.path else 0,
        )
        sample_key = (scope, text_key(sample_id)) if sample_id else len(self._by_sample)
        self._by_sample[sample_key].append(described)

    def _columns_of_list(self, records: Records) -> Columns:
        if records.path not in self._lists:
            self._lists[records.path] = columns = columns_of_list(self.options, records)
            self._loaded.columns |= columns.uses | self._loaded.columns
        return self._lists[records.path]

    def _content_of(self, path: Path) -> FileContent:
        if path not in self._already_read:
            options = self.options
            readings, table = read_readings(
                path, options.unit, options.kind, options.for_colour, options.table_options
            )
            kept = [
                stating_depth(each, options.bit_depth)
                if isinstance(each, Photo)
                else self._sharing_axis(each)
                for each in readings
            ]
            self._already_read[path] = FileContent(kept, table)
        return self._already_read[path]

    def _partly_grouped(self, in_tables: list[tuple[Sample, set[str]]]) -> str:
        """Check the samples that a table could have grouped. With no groups, batches serve."""
        in_tables = [each for each in in_tables if each[0].label] or in_tables
        role = "group" if any(sample.group for sample, _ in in_tables) else "batch"
        samples = [sample for sample, roles in in_tables if role in roles]
        blank = [sample.name for sample in samples if not getattr(sample, role)]
        if not 0 < len(blank) < len(samples):
            return ""
        return (
            f'The column "{self.options.column(role)}" is empty for {len(blank)} of '
            f"{len(samples)} samples, such as {blank[0]}, so what belongs together could be split."
        )

    def _sharing_axis(self, reading: Spectrum) -> Spectrum:
        """Keep one copy of an axis that thousands of files repeat."""
        axis = self._axes.setdefault(len(reading.x), reading.x)
        if axis is reading.x:
            return reading
        if (axis == reading.x).all():
            return replace(reading, x=axis)
        self._axes[len(axis)] = reading.x
        return reading

    def _require_columns(self) -> None:
        columns = self._loaded.columns
        for role in ROLES:
            if getattr(self.options, role) and self.options.column(role) not in columns:
                there = f"The columns are {', '.join(columns)}."
                raise Problem(
                    f'There is no column "{getattr(self.options, role)}" to take the {role} from. '
                    + (there if columns else "These files come with no table.")
                )


def _filled(cells: Cells) -> Cells:
    return {key: text for key, text in cells.items() if text}

"""The options that say what to read, and the reading itself."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.photo_depth import BIT_DEPTHS
from instruments.files.tables import Layout, TableOptions
from instruments.readings import Kind, Spectrum, Unit
from workbench.bench.collect.columns import ColumnUse, columns_of_file
from workbench.bench.collect.finding import FileFinder
from workbench.bench.collect.labelling import outer_folder_labels, spelled_alike, splits_for_classes
from workbench.bench.collect.load_options import BlankGroups, LoadOptions
from workbench.bench.collect.loading import Loaded, load_samples
from workbench.bench.collect.properties import Properties, listed_targets
from workbench.bench.collect.reading import FileContent
from workbench.bench.scales import with_scale
from workbench.cli.output import Output
from workbench.cli.understood import understood_samples, understood_spectra
from workbench.recipes.feature_sets import InputKind
from workbench.recipes.recipe import Recipe
from workbench.samples import Dataset

DATA_HELP = (
    "a folder with a subfolder a class, a table with a `file` column, a table of spectra, "
    "or a project"
)


def add_kind_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind",
        type=str.lower,
        choices=[kind.value for kind in Kind if kind is not Kind.UNKNOWN],
        default=Kind.UNKNOWN,
        metavar="KIND",
        help="what the values are, where a file does not say: %(choices)s",
    )


def add_encoding_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--encoding",
        type=_encoding,
        default="",
        help="of CSV files that are not UTF-8: gbk from Chinese Windows, cp1252 from Western",
    )


def add_table_options(parser: ArgumentParser) -> None:
    options = parser.add_argument_group("tables")
    add_encoding_option(options)
    options.add_argument(
        "--layout",
        type=str.lower,
        choices=[layout.value for layout in Layout],
        help="whether spectra are in rows or columns, where a table is unclear",
    )
    options.add_argument(
        "--as-property",
        action="append",
        default=[],
        metavar="COLUMN",
        help="a column that is no spectral point, id or group, whatever its heading; repeatable",
    )


def add_spectrum_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--unit",
        type=str.lower,
        choices=[unit.value for unit in Unit if unit is not Unit.UNKNOWN],
        default=Unit.UNKNOWN,
        help="the unit of the axis, where a file does not say",
    )
    add_kind_option(parser)
    add_table_options(parser)


def add_data_options(parser: ArgumentParser) -> None:
    add_spectrum_options(parser)
    parser.add_argument(
        "--bit-depth",
        type=int,
        choices=BIT_DEPTHS,
        help="the bits that the camera used of a 16-bit photo, where its file does not say",
    )
    options = parser.add_argument_group("labels and groups")
    for role, meaning in (
        ("label", "holds the class"),
        ("sample", "ties the readings of one sample"),
        ("group", "ties samples that must not be split"),
        ("batch", "holds the season or run; with no groups, batches are the groups"),
    ):
        help_text = f'the column that {meaning} (default: "{role}")'
        options.add_argument(f"--{role}", default="", metavar="COLUMN", help=help_text)
    options.add_argument(
        "--blank-groups",
        type=str.lower,
        choices=[meaning.value for meaning in BlankGroups],
        help="whether an empty cell among groups repeats the one above, or leaves its sample alone",
    )
    options.add_argument("--sheet", type=Path, help="a label sheet, with a row for each file")
    options.add_argument(
        "--pattern", default="", help="what file names say, such as '{label}_{group}_*'"
    )
    options.add_argument("--dataset", default="", metavar="NAME", help="a project's dataset")
    parser.set_defaults(scale="")


def add_scale_option(parser: ArgumentParser) -> None:
    help_text = "the grades in their order, or the name of a scale that comes with Leafbench"
    parser.add_argument("--scale", default="", metavar="A,B,C", help=help_text)


def add_target_option(parser: ArgumentParser, help_text: str) -> None:
    parser.add_argument("--target", action="append", default=[], metavar="A,B", help=help_text)


def load_inputs(
    paths: Sequence[Path], arguments: Namespace, needs: Collection[InputKind], output: Output
) -> Loaded:
    """Read samples that need no labels. The caller reports the problems."""
    # A lot taken for a sample would get one verdict for all its rows.
    options = replace(_options(arguments, needs), tie_any_names=False)
    loaded = load_samples(paths, options, output.progress)
    _say(understood_samples(loaded), output)
    if not (loaded.samples or loaded.problems):
        raise Problem("The input holds no photos or spectra.")
    return loaded


def load_dataset(path: Path, arguments: Namespace, recipe: Recipe, output: Output) -> Dataset:
    return with_scale(_labelled(path, _options(arguments, recipe.needs), output), arguments.scale)


def load_second_dataset(
    path: Path, name: str, first: Dataset, arguments: Namespace, recipe: Recipe, output: Output
) -> Dataset:
    """Read data to go with `first`. It may lack the columns that `first` is grouped by."""
    options = replace(_options(arguments, recipe.needs), dataset=name, require_columns=False)
    second = _labelled(path, options, output)
    return replace(second, samples=tuple(spelled_alike(second.samples, like=first.samples)))


def load_measured(
    path: Path,
    arguments: Namespace,
    recipe: Recipe,
    targets: Sequence[str],
    output: Output,
    second: str | None = None,
) -> Dataset:
    """Read samples for a calibration. `second` names a second dataset, or is "" for a file."""
    if arguments.scale:
        raise Problem("--scale is for classes, and --target is for numbers.")
    options = _options(arguments, recipe.needs)
    listed = (name for each in targets for name in listed_targets(each))
    options = replace(options, properties=(*options.properties, *targets, *listed))
    if second is not None:
        options = replace(options, dataset=second, require_columns=False)
    return _dataset(path, options, output)[0]


def spectra_in(
    arguments: Namespace, read: Callable[[Path, TableOptions], FileContent], output: Output
) -> list[tuple[Spectrum, Properties]]:
    """Give the spectra of `arguments.files` one by one, and report the files that have none."""
    options = _table_options(arguments)
    sources = list(FileFinder(None, options.table_options).find(arguments.files))
    found, tables = [], []
    uses: dict[str, ColumnUse] = {}
    for done, source in enumerate(sources):
        output.progress(done, len(sources), "Reading")
        if isinstance(source, FileProblem):
            output.fail(source)
            continue
        try:
            readings, table = read(source.path, options.table_options)
        except FileProblem as problem:
            output.fail(FileProblem(source.name, problem.cause))
            continue
        if table:
            tables.append(table)
            output.fail(*source.problems_of(table))
        columns, rows = columns_of_file(options, readings, table)
        uses |= columns.uses
        found += [
            (replace(each, name=source.name_of(each)), columns.read(row).properties)
            for each, row in zip(readings, rows, strict=True)
            if isinstance(each, Spectrum)
        ]
    _say(understood_spectra([spectrum for spectrum, _ in found], tables, uses), output)
    return found


def _say(line: str, output: Output) -> None:
    if line:
        output.say(line)


def _encoding(name: str) -> str:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f'"{name}" is no encoding; try gbk or cp1252') from error
    return name


def _table_options(arguments: Namespace) -> LoadOptions:
    return LoadOptions(
        encoding=arguments.encoding,
        layout=Layout(arguments.layout) if arguments.layout else None,
        properties=tuple(arguments.as_property),
    )


def _options(arguments: Namespace, needs: Collection[InputKind]) -> LoadOptions:
    return replace(
        _table_options(arguments),
        blank_groups=BlankGroups(arguments.blank_groups) if arguments.blank_groups else None,
        label=arguments.label,
        sample=arguments.sample,
        group=arguments.group,
        batch=arguments.batch,
        pattern=arguments.pattern,
        sheet=arguments.sheet,
        unit=Unit(arguments.unit),
        kind=Kind(arguments.kind),
        bit_depth=arguments.bit_depth,
        for_colour=InputKind.REFLECTANCE in needs,
        dataset=arguments.dataset,
    )


def _dataset(path: Path, options: LoadOptions, output: Output) -> tuple[Dataset, Loaded]:
    loaded = load_samples([path], options, output.progress)
    _say(understood_samples(loaded), output)
    output.fail(*loaded.problems)
    for name in loaded.unmatched_files:
        output.say(f"{name}: the label sheet or the pattern says nothing of it.")
    for name in loaded.unmatched_rows:
        output.say(f"{name}: is in the label sheet, but not in {path}.")
    dataset = loaded.dataset(options.dataset or path.resolve().name)
    if not dataset.samples:
        raise Problem(f"No sample could be read from {dataset.name}.")
    return dataset, loaded


def _labelled(path: Path, options: LoadOptions, output: Output) -> Dataset:
    dataset, loaded = _dataset(path, options, output)
    if not dataset.balance:
        advice = "Put each class in a subfolder, or use --sheet or --pattern."
        if options.column("label") in loaded.columns:
            advice = f'The column "{options.column("label")}" is empty.'
        elif loaded.columns:
            advice = f"Name their column with --label; there are {', '.join(loaded.columns)}."
            advice += " For numbers, use --target."
        raise Problem(f"The samples of {dataset.name} have no labels. {advice}")
    if mistake := splits_for_classes(dataset.samples):
        raise Problem(f"{mistake} Give one as DATA, and another with --test.")
    if len(outer := outer_folder_labels(dataset.samples)) > 1:
        output.say(f"The outer folders are taken for the classes: {', '.join(outer)}.")
    return dataset

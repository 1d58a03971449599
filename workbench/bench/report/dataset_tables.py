"""A dataset as a table that imports again as the same samples."""

import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from instruments.errors import Problem
from instruments.files.tables import heads_ids, number
from instruments.readings import Kind, Photo, Reading, Spectrum, Unit
from workbench.bench.collect.columns import SCALE_COLUMN, SCALE_SEPARATOR
from workbench.bench.collect.literals import literal
from workbench.bench.collect.load_options import BlankGroups, LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.bench.collect.properties import ONLY_A_PROPERTY
from workbench.bench.text_keys import text_key
from workbench.files import replacing
from workbench.progress import Progress, unwatched
from workbench.project.errors import explaining
from workbench.samples import Sample, find_property
from workbench.spreadsheets import require_table_suffix, write_csv, write_table

_NAMES_LISTED = 10
_KIND_WORDS = {
    # Or a spike above 2 would have the table read as percent.
    Kind.REFLECTANCE: "reflectance fraction",
    Kind.TRANSMITTANCE: "transmittance fraction",
    Kind.REFLECTANCE_PERCENT: "reflectance percent",
    Kind.TRANSMITTANCE_PERCENT: "transmittance percent",
    Kind.KUBELKA_MUNK: "Kubelka-Munk",
    Kind.UNKNOWN: "",
}
_OWN_COLUMNS = ("sample", "label", "group", "batch", "simulated")


def export_samples(
    samples: Sequence[Sample], path: Path, progress: Progress = unwatched, scale: Sequence[str] = ()
) -> list[str]:
    """Write a row for each reading to a CSV or XLSX file, and read it back.

    Spectra of one axis and kind are in the table itself. Any other readings are files in a folder
    beside it, which the table lists. Returns the names of the samples that would import with
    another name, label, group, batch, property or unit, or not at all.
    """
    if not samples:
        raise Problem("There are no samples to export.")
    require_table_suffix(path)
    readings = [reading for sample in samples for reading in sample.readings]
    first = readings[0]
    if isinstance(first, Spectrum) and all(_is_alike(first, each) for each in readings):
        headings = _point_headings(first)
        cells: Iterator[Sequence[object]] = (e.y.tolist() for s in samples for e in s.spectra)
    else:
        headings, cells = ["file"], _written_files(readings, path, progress)
    write_table(path, "Samples", _rows(samples, scale, headings, cells))
    loaded = load_samples([path], LoadOptions(blank_groups=BlankGroups.ALONE), progress)
    read_back, altered = Counter(map(_identity, loaded.samples)), []
    for sample in samples:
        read_back[identity := _identity(sample)] -= 1
        if read_back[identity] < 0:
            altered.append(sample.name)
    return altered


def altered_note(names: Sequence[str]) -> str:
    """Word what `export_samples` returned, if anything."""
    listed = ", ".join(names[:_NAMES_LISTED]) + ("…" if len(names) > _NAMES_LISTED else "")
    return listed and f"These would import under other names, labels, properties or units: {listed}"


def _rows(
    samples: Sequence[Sample],
    scale: Sequence[str],
    headings: list[str],
    cells: Iterator[Sequence[object]],
) -> list[Sequence[object]]:
    spellings: dict[str, str] = {}
    units = {
        (spellings.setdefault(name.casefold(), name), each.unit): 0
        for sample in samples
        for name, each in sample.properties.items()
    }
    titles = [
        f"{name} ({unit})" if unit else name + ONLY_A_PROPERTY if _is_reserved(name) else name
        for name, unit in units
    ]
    order = {SCALE_COLUMN: SCALE_SEPARATOR.join(scale)} if scale else {}
    rows: list[Sequence[object]] = [[*_OWN_COLUMNS, *order, *titles, *headings]]
    for sample, name in zip(samples, _distinct_names(samples), strict=True):
        found = ((find_property(sample.properties, key), unit) for key, unit in units)
        values = [each.value if each and each.unit == unit else None for each, unit in found]
        values = [literal(each) if isinstance(each, str) else each for each in values]
        roles = [literal(each) for each in (sample.label, sample.group, sample.batch)]
        for reading in sample.readings:
            mark = "yes" if reading.origin.simulated else "no"
            own = literal(name, is_name=True), *roles, mark, *order.values()
            rows.append([*own, *values, *next(cells)])
    return rows


def _is_reserved(name: str) -> bool:
    key = name.casefold()
    return key in (*_OWN_COLUMNS, SCALE_COLUMN) or heads_ids(key) or number(key) is not None


def _distinct_names(samples: Sequence[Sample]) -> Iterator[str]:
    """Rows of one name would import as one sample."""
    taken: set[object] = set()
    for sample in samples:
        name, count = sample.name, 1
        while text_key(name) in taken:
            count += 1
            name = f"{sample.name} ({count})"
        taken.add(text_key(name))
        yield name


def _identity(sample: Sample) -> tuple[object, ...]:
    properties = frozenset((name.casefold(), str(each)) for name, each in sample.properties.items())
    readings = len(sample.readings), *((each.x_unit, each.y_kind) for each in sample.spectra)
    return sample.name, sample.label, sample.group, sample.batch, readings, properties


def _is_alike(first: Spectrum, other: Reading) -> bool:
    return (
        isinstance(other, Spectrum)
        and (first.x_unit, first.y_kind) == (other.x_unit, other.y_kind)
        and np.array_equal(first.x, other.x)
    )


def _point_headings(spectrum: Spectrum) -> list[str]:
    kind = _KIND_WORDS.get(spectrum.y_kind, spectrum.y_kind)
    unit = "" if spectrum.x_unit is Unit.UNKNOWN else spectrum.x_unit
    return [f"{kind} {str(x).removesuffix('.0')} {unit}".strip() for x in spectrum.x.tolist()]


def _written_files(
    readings: Sequence[Reading], table: Path, progress: Progress
) -> Iterator[list[str]]:
    """Files are named by their content, so exporting again never spoils an earlier table."""
    folder = table.with_name(re.sub(r"^\W+", "", f"{table.stem} files"))
    with explaining(folder):
        folder.mkdir(exist_ok=True)
    for done, reading in enumerate(readings, 1):
        stem = reading.digest()[:16]
        if isinstance(reading, Photo):
            content, suffix = _photo_file(reading)
            with replacing(folder / (name := stem + suffix)) as draft:
                draft.write_bytes(content)
        else:
            write_csv(
                folder / (name := f"{stem}.csv"), [_point_headings(reading), reading.y.tolist()]
            )
        progress(done, len(readings), "Exporting")
        yield [f"{folder.name}/{name}"]


def _photo_file(photo: Photo) -> tuple[bytes, str]:
    """Give the file as it is, unless the methods see it cropped, corrected or at a stated depth."""
    from PIL import Image

    from instruments.files.photos import PHOTO_SUFFIXES, load_pixels

    suffix, content = Path(photo.name).suffix.lower(), photo.content
    if suffix in PHOTO_SUFFIXES and not (photo.region or photo.references or photo.bit_depth):
        return content if isinstance(content, bytes) else content.read_bytes(), suffix
    encoded = io.BytesIO()
    Image.fromarray(load_pixels(photo)).save(encoded, "PNG", compress_level=1)
    return encoded.getvalue(), ".png"

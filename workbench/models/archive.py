"""What the files of all models hold: versioned JSON, plain arrays, training samples and probes."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from instruments.errors import FileProblem, Problem, unreadable
from instruments.files.photos import encode_png, load_pixels
from instruments.readings import Floats, Kind, Photo, Reading, Spectrum, Unit
from workbench.estimators.runtime import Chain, RuntimeClassifier
from workbench.files import replacing
from workbench.models.injury import INJURY_FORMAT
from workbench.recipes.extractor import NO_SPOTS, ExtractionPlan, FeatureExtractor
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.photo_features import NOVELTY_PX
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import TEXT_COLUMNS, FeatureTable
from workbench.samples import Sample

FORMAT = "leafbench-model"
FORMAT_VERSION = 2
MAX_UNPACKED_BYTES = 4 * 2**30
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, MemoryError),
    *(ValueError, LookupError, TypeError, AttributeError),
)

_DESCRIPTION = "model.json"
_PROBES = 2

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Contents:
    """What one kind of model adds to its file: entries of the description, arrays and runtimes."""

    description: dict[str, Any]
    arrays: Arrays
    fitted: Mapping[str, Chain | RuntimeClassifier]


@dataclass(frozen=True)
class Archive:
    """An opened file. Each array can be taken from it once."""

    description: dict[str, Any]
    members: dict[str, bytes]

    def arrays(self, folder: str) -> dict[str, NDArray[Any]]:
        return {
            name.removeprefix(f"{folder}/").removesuffix(".npy"): np.lib.format.read_array(
                io.BytesIO(self.members.pop(name)), allow_pickle=False
            )
            for name in list(self.members)
            if name.startswith(f"{folder}/")
        }

    def chain(self, part: str) -> Chain:
        return Chain.from_plain(self.description["fitted"][part], self.arrays(part))

    def table(self) -> FeatureTable:
        stored = self.description["table"]
        count = len(stored["ids"])
        table = FeatureTable(
            feature_names=tuple(stored["feature_names"]),
            widths=tuple(stored["widths"]),
            novelty=self.arrays("views"),
            previews=tuple(self.members.get(f"previews/{at}.jpg", b"") for at in range(count)),
            spots=_spots(self.arrays("spots"), count),
            **self.arrays("table"),
            **{column: np.array(stored[column], dtype=str) for column in TEXT_COLUMNS},
        )
        if not _fits_together(table):
            raise ValueError("The table's columns do not fit together.")
        return table

    def probes(self) -> tuple[Sample, ...]:
        return tuple(
            _probe(spectra, self.members.get(f"probes/{position}.png"))
            for position, spectra in enumerate(self.description["probes"])
        )


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Read a file. Whatever goes wrong with it, in the block too, becomes a `FileProblem`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Problem(f"it holds more than {MAX_UNPACKED_BYTES // 2**30} GB")
            description = json.loads(archive.read(_DESCRIPTION))
            if description["format"] == INJURY_FORMAT:
                raise Problem("it grades nothing, but gives injury to measure --as leaf --model")
            if description["format"] != FORMAT:
                raise ValueError(description["format"])
            if description["version"] > FORMAT_VERSION:
                raise Problem("it was made by a newer release of Leafbench, so upgrade this one")
            members = {name: archive.read(name) for name in archive.namelist()}
        yield Archive(description, members)
    except Problem as problem:
        raise FileProblem(path.name, f"cannot be opened: {str(problem).rstrip('.')}.") from problem
    except OSError as error:
        raise unreadable(path.name, error) from error
    except DAMAGE as error:
        raise FileProblem(path.name, "is damaged, or is not a Leafbench model.") from error


def write_archive(
    path: Path, contents: Contents, table: FeatureTable, probes: Sequence[Sample]
) -> None:
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in _members(contents, table, probes):
            archive.writestr(zipfile.ZipInfo(name), content)


def probes_from(samples: Sequence[Sample], expects: InputSpec) -> tuple[Sample, ...]:
    """Make small, self-contained copies of a few samples of different classes."""
    probes = []
    for sample in list({sample.label: sample for sample in samples}.values())[:_PROBES]:
        readings: list[Reading] = [
            Spectrum("probe", each.x, each.y, each.x_unit, each.y_kind)
            for channel in expects.channels
            for each in expects.spectra_on(sample, channel)[:1]
        ]
        if expects.side_px:
            pixels = load_pixels(expects.photos_of(sample)[0], NOVELTY_PX)
            readings.append(Photo("probe", encode_png(pixels)))
        probes.append(Sample("probe", tuple(readings)))
    return tuple(probes)


def probe_vectors(
    probes: Sequence[Sample], recipe: Recipe, expects: InputSpec, table: FeatureTable
) -> Floats:
    """Measure the probes, and return (probes, features)."""
    # A probe's photo is stored as the methods saw it, so it needs no more correction.
    plan = ExtractionPlan(recipe, expects.model_copy(update={"corrected": None}))
    plan.assume_measurements(table.vectors[0], table.widths)  # It is too small to measure.
    measured = [FeatureExtractor(probe, check=False).extract(plan) for probe in probes]
    novelty = measured[0].novelty
    if any(table.novelty[name].shape[1:] != novelty[name].shape for name in novelty):
        raise ValueError("The stored novelty features are not those of the recipe.")
    return np.array([each.vector for each in measured])


def _members(
    contents: Contents, table: FeatureTable, probes: Sequence[Sample]
) -> Iterator[tuple[str, bytes]]:
    arrays: dict[str, NDArray[Any]] = {
        **{f"table/{name}": getattr(table, name) for name in ("vectors", "rows", "owners")},
        **{f"views/{name}": values for name, values in table.novelty.items()},
        **contents.arrays,
    }
    if any(map(len, table.spots)):
        arrays["spots/lab"] = np.vstack(table.spots)
        arrays["spots/counts"] = np.array([len(each) for each in table.spots])
    fitted = {}
    for part, runtime in contents.fitted.items():
        fitted[part], own = runtime.to_plain()
        arrays |= {f"{part}/{name}": values for name, values in own.items()}
    description = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        **contents.description,
        "fitted": fitted,
        "table": {
            "feature_names": table.feature_names,
            "widths": table.widths,
            **{column: getattr(table, column).tolist() for column in TEXT_COLUMNS},
        },
        "probes": [
            [
                {"x": one.x.tolist(), "y": one.y.tolist(), "unit": one.x_unit, "kind": one.y_kind}
                for one in probe.spectra
            ]
            for probe in probes
        ],
    }
    yield _DESCRIPTION, json.dumps(description).encode()
    for name, values in arrays.items():
        encoded = io.BytesIO()
        np.save(encoded, values, allow_pickle=False)
        yield f"{name}.npy", encoded.getvalue()
    for position, preview in enumerate(table.previews):
        if preview:
            yield f"previews/{position}.jpg", preview
    for position, probe in enumerate(probes):
        for photo in probe.photos:
            assert isinstance(photo.content, bytes)
            yield f"probes/{position}.png", photo.content


def _fits_together(table: FeatureTable) -> bool:
    columns = [*(getattr(table, column) for column in TEXT_COLUMNS), *table.novelty.values()]
    return (
        {len(column) for column in columns} == {len(table)} == {len(table.spots)}
        and table.vectors.shape[1] == len(table.feature_names) == sum(table.widths)
        and table.rows.shape == (len(table.owners), sum(table.widths))
        and bool(np.isin(table.owners, np.arange(len(table))).all())
    )


def _spots(stored: Arrays, samples: int) -> tuple[Floats, ...]:
    """Only a model that measures colour has them."""
    if not stored:
        return (NO_SPOTS,) * samples
    counts = stored["counts"]
    lab = stored["lab"].astype(float).reshape(counts.sum(), 3)
    return tuple(np.split(lab, counts.cumsum()[:-1]))


def _probe(spectra: list[dict[str, Any]], png: bytes | None) -> Sample:
    probe = Sample(
        "probe",
        tuple(
            Spectrum(
                "probe",
                np.array(each["x"]),
                np.array(each["y"]),
                Unit(each["unit"]),
                Kind(each["kind"]),
            )
            for each in spectra
        ),
    )
    return replace(probe, readings=(*probe.readings, Photo("probe", png))) if png else probe

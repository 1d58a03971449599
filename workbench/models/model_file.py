"""The model file: a ZIP archive of versioned JSON, plain arrays and pictures. It holds no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from instruments.errors import FileProblem, Problem, unreadable
from instruments.files.photos import encode_png, load_pixels
from instruments.readings import Floats, Kind, Photo, Reading, Spectrum, Unit
from workbench.estimators.runtime import Chain, RuntimeClassifier
from workbench.features.pretrained.weights import WEIGHTS_ID
from workbench.files import replacing
from workbench.models.card import Card
from workbench.models.class_limits import ClassLimits
from workbench.models.held_out import HeldOut
from workbench.models.injury import INJURY_FORMAT
from workbench.models.migrations import from_version_1
from workbench.models.model import Model
from workbench.recipes.extraction import require_weights
from workbench.recipes.extractor import NO_SPOTS, ExtractionPlan, FeatureExtractor
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.photo_features import NOVELTY_PX
from workbench.recipes.table import TEXT_COLUMNS, FeatureTable
from workbench.samples import Sample
from workbench.validation.thresholds import HeldOutVerdicts

SUFFIX = ".leafmodel"
FORMAT = "leafbench-model"
FORMAT_VERSION = 2
MAX_UNPACKED_BYTES = 4 * 2**30

_DESCRIPTION = "model.json"
_PROBES = 2
# Another processor or library may round a grey level the other way, and no more.
_PROBE_TOLERANCE = 0.03
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, MemoryError),
    *(ValueError, LookupError, TypeError, AttributeError),
)

Arrays = Mapping[str, NDArray[Any]]


def save_model(model: Model, path: Path) -> None:
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in _members(model):
            archive.writestr(zipfile.ZipInfo(name), content)


def read_model(path: Path) -> Model:
    """Read a model to look at. It is checked for damage, but not made to grade anything."""
    return _read(path)[0]


def load_model(path: Path) -> Model:
    """Read a model to grade with: it must give its stored answers to its stored inputs."""
    model, answers = _read(path)
    if model.card.expects.weights not in ("", WEIGHTS_ID):
        raise FileProblem(path.name, f"needs other weights: {model.card.expects.weights}.")
    require_weights(model.card.best_recipe)
    try:
        agrees = np.allclose(_probe_answers(model), answers, rtol=0, atol=_PROBE_TOLERANCE)
    except _DAMAGE:
        agrees = False
    if not agrees:
        raise FileProblem(
            path.name, "no longer gives the answers it was saved with. Train it again."
        )
    return model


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


def _probe_answers(model: Model) -> Floats:
    # A probe's photo is stored as the methods saw it, so it needs no more correction.
    expects = model.card.expects.model_copy(update={"corrected": None})
    plan = ExtractionPlan(model.card.best_recipe, expects)
    measured = [FeatureExtractor(probe, check=False).extract(plan) for probe in model.probes]
    novelty = measured[0].novelty
    if any(model.table.novelty[name].shape[1:] != novelty[name].shape for name in novelty):
        raise ValueError("The stored novelty features are not those of the recipe.")
    return model.probabilities(np.array([each.vector for each in measured]))


def _members(model: Model) -> Iterator[tuple[str, bytes]]:
    table = model.table
    arrays: dict[str, NDArray[Any]] = {
        **{f"table/{name}": getattr(table, name) for name in ("vectors", "rows", "owners")},
        **{f"views/{name}": values for name, values in table.novelty.items()},
        **{f"limits/{name}": np.array(values) for name, values in vars(model.limits).items()},
        **{
            f"held-out/{part}/{name}": values
            for part, verdicts in vars(model.held_out).items()
            if verdicts
            for name, values in vars(verdicts).items()
        },
    }
    if any(map(len, table.spots)):
        arrays["spots/lab"] = np.vstack(table.spots)
        arrays["spots/counts"] = np.array([len(each) for each in table.spots])
    fitted = {}
    parts: dict[str, Chain | RuntimeClassifier] = {
        **{f"set-{position}": chain for position, chain in enumerate(model.fitted.sets)},
        "joint": model.fitted.joint,
        "classifier": model.fitted.classifier,
    }
    for part, runtime in parts.items():
        fitted[part], own = runtime.to_plain()
        arrays |= {f"{part}/{name}": values for name, values in own.items()}
    description = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "card": model.card.model_dump(mode="json"),
        "fitted": fitted,
        "table": {
            "feature_names": table.feature_names,
            "widths": table.widths,
            **{column: getattr(table, column).tolist() for column in TEXT_COLUMNS},
        },
        "probes": [
            [
                {
                    "x": each.x.tolist(),
                    "y": each.y.tolist(),
                    "unit": each.x_unit,
                    "kind": each.y_kind,
                }
                for each in probe.spectra
            ]
            for probe in model.probes
        ],
        "probe_answers": _probe_answers(model).tolist(),
    }
    yield _DESCRIPTION, json.dumps(description).encode()
    for name, values in arrays.items():
        encoded = io.BytesIO()
        np.save(encoded, values, allow_pickle=False)
        yield f"{name}.npy", encoded.getvalue()
    for position, preview in enumerate(table.previews):
        if preview:
            yield f"previews/{position}.jpg", preview
    for position, probe in enumerate(model.probes):
        for photo in probe.photos:
            assert isinstance(photo.content, bytes)
            yield f"probes/{position}.png", photo.content


def _read(path: Path) -> tuple[Model, Floats]:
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
        return _model(description, members), np.array(description["probe_answers"], dtype=float)
    except Problem as problem:
        raise FileProblem(path.name, f"cannot be opened: {str(problem).rstrip('.')}.") from problem
    except OSError as error:
        raise unreadable(path.name, error) from error
    except _DAMAGE as error:
        raise FileProblem(path.name, "is damaged, or is not a Leafbench model.") from error


def _model(description: dict[str, Any], members: dict[str, bytes]) -> Model:
    def arrays(folder: str) -> Arrays:
        return {
            name.removeprefix(f"{folder}/").removesuffix(".npy"): np.lib.format.read_array(
                io.BytesIO(members.pop(name)), allow_pickle=False
            )
            for name in list(members)
            if name.startswith(f"{folder}/")
        }

    def chain(part: str) -> Chain:
        return Chain.from_plain(parts[part], arrays(part))

    stored, parts = description["table"], description["fitted"]
    table = FeatureTable(
        feature_names=tuple(stored["feature_names"]),
        widths=tuple(stored["widths"]),
        novelty=dict(arrays("views")),
        previews=tuple(members.get(f"previews/{at}.jpg", b"") for at in range(len(stored["ids"]))),
        spots=_spots(arrays("spots"), len(stored["ids"])),
        **arrays("table"),
        **{column: np.array(stored[column], dtype=str) for column in TEXT_COLUMNS},
    )
    if description["version"] == 1:
        description["card"]["best_recipe"] = description["card"].pop("settled")
    card = Card.model_validate(description["card"])
    fitted = FittedPipeline(
        tuple(chain(f"set-{position}") for position in range(len(table.widths))),
        chain("joint"),
        RuntimeClassifier.from_plain(parts["classifier"], arrays("classifier")),
    )
    probes = tuple(
        _probe(spectra, members.get(f"probes/{position}.png"))
        for position, spectra in enumerate(description["probes"])
    )
    if description["version"] == 1:
        model = from_version_1(card, fitted, table, arrays("record"), probes)
    else:
        records = {part.name: arrays(f"held-out/{part.name}") for part in fields(HeldOut)}
        held_out = HeldOut(**{part: HeldOutVerdicts(**own) for part, own in records.items() if own})
        limits = dict(arrays("limits"))
        shrinkage = float(limits.pop("shrinkage"))
        model = Model(
            card, fitted, table, ClassLimits(**limits, shrinkage=shrinkage), held_out, probes
        )
    if not _fits_together(model):
        raise ValueError("The model's parts do not fit together.")
    return model


def _spots(stored: Arrays, samples: int) -> tuple[Floats, ...]:
    """Only a model that measures colour has them."""
    if not stored:
        return (NO_SPOTS,) * samples
    counts = stored["counts"]
    lab = stored["lab"].astype(float).reshape(counts.sum(), 3)
    return tuple(np.split(lab, counts.cumsum()[:-1]))


def _fits_together(model: Model) -> bool:
    table, fitted, limits = model.table, model.fitted, model.limits
    columns = [*(getattr(table, column) for column in TEXT_COLUMNS), *table.novelty.values()]
    return (
        {len(column) for column in columns} == {len(table)} == {len(table.spots)}
        and table.vectors.shape[1] == len(table.feature_names) == sum(table.widths)
        and table.rows.shape == (len(table.owners), sum(table.widths))
        and bool(np.isin(table.owners, np.arange(len(table))).all())
        and set(fitted.classifier.classes) == set(table.labels) == set(model.card.classes)
        and all(
            limit.shape == (len(model.card.classes),) and bool((limit > 0).all())
            for limit in (limits.inner, limits.outer, limits.neighbour)
        )
        and 0 < limits.shrinkage <= 1
        and all(
            len({values.shape for values in vars(verdicts).values()}) == 1
            for verdicts in vars(model.held_out).values()
            if verdicts
        )
    )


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

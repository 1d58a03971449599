"""An injury model's file: a ZIP archive of versioned JSON and plain arrays. It holds no code."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from instruments.errors import FileProblem, unreadable
from instruments.readings import Floats
from workbench.estimators.runtime import RuntimeClassifier
from workbench.features.objects.injury import appearance, pixel_features
from workbench.features.objects.surface import Surface
from workbench.files import replacing
from workbench.models.archive import DAMAGE, FORMAT
from workbench.models.injury import INJURY_FORMAT, RECIPE, InjuryCard, InjuryModel

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 16 * 2**20

_DESCRIPTION = "model.json"
_PROBE_TOLERANCE = 0.03


def save_injury_model(model: InjuryModel, path: Path) -> None:
    classifier, arrays = model.classifier.to_plain()
    arrays |= {
        "appearances": model.appearances,
        "probe/rgb": model.probe.rgb,
        "probe/mask": model.probe.mask,
        "probe/answers": _probe_answers(model),
    }
    description = {
        "format": INJURY_FORMAT,
        "version": FORMAT_VERSION,
        "card": model.card.model_dump(mode="json"),
        "classifier": classifier,
    }
    with replacing(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_DESCRIPTION), json.dumps(description))
        for name, values in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                np.save(member, values, allow_pickle=False)


def load_injury_model(path: Path) -> InjuryModel:
    """Read a model to measure with: it must give its stored answers to its stored leaf."""
    try:
        with zipfile.ZipFile(path) as archive:
            model, answers = _read(path.name, archive)
        agrees = np.allclose(_probe_answers(model), answers, rtol=0, atol=_PROBE_TOLERANCE)
    except OSError as error:
        raise unreadable(path.name, error) from error
    except DAMAGE as error:
        raise FileProblem(path.name, "is damaged, or is not a Leafbench model.") from error
    if not agrees:
        raise FileProblem(
            path.name, "no longer gives the answers it was saved with. Train it again."
        )
    return model


def is_injury_model(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return bool(_description(archive)["format"] == INJURY_FORMAT)
    except (OSError, *DAMAGE):
        return False


def _description(archive: zipfile.ZipFile) -> Any:
    with archive.open(_DESCRIPTION) as member:
        return json.loads(member.read(MAX_UNPACKED_BYTES))


def _read(name: str, archive: zipfile.ZipFile) -> tuple[InjuryModel, Floats]:
    description = _description(archive)
    if description["format"] == FORMAT:
        raise FileProblem(name, f"does not measure injury. Train one with --recipe {RECIPE}.")
    size = sum(member.file_size for member in archive.infolist())
    if description["format"] != INJURY_FORMAT or size > MAX_UNPACKED_BYTES:
        raise ValueError("This is no injury model.")
    if description["version"] > FORMAT_VERSION:
        raise FileProblem(name, "was made by a newer release of Leafbench, so upgrade this one.")
    arrays = {
        member.removesuffix(".npy"): np.lib.format.read_array(
            io.BytesIO(archive.read(member)), allow_pickle=False
        )
        for member in archive.namelist()
        if member.endswith(".npy")
    }
    rgb, mask = arrays["probe/rgb"].astype(np.uint8), (arrays["probe/mask"] > 0).astype(np.uint8)
    if rgb.shape != (*mask.shape, 3) or mask.ndim != 2 or not mask.any():
        raise ValueError("The probe is no leaf.")
    probe, known = Surface.of_picture(rgb, mask), arrays["appearances"].astype(float)
    if known.shape[1:] != appearance(probe).shape or not (known.size and np.isfinite(known).all()):
        raise ValueError("The training leaves are not described.")
    card = InjuryCard.model_validate(description["card"])
    classifier = RuntimeClassifier.from_plain(description["classifier"], arrays)
    return InjuryModel(card, classifier, known, probe), arrays["probe/answers"]


def _probe_answers(model: InjuryModel) -> Floats:
    return model.probabilities(pixel_features(model.probe))

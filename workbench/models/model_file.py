"""Saving and opening models. A file is a ZIP archive of JSON, arrays and pictures, with no code."""

from pathlib import Path

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Floats
from workbench.features.pretrained.weights import WEIGHTS_ID
from workbench.models import classifier_file, numeric_file
from workbench.models.archive import DAMAGE, open_archive, write_archive
from workbench.models.model import Model
from workbench.models.numeric_model import NumericModel
from workbench.recipes.extraction import require_weights

SUFFIX = ".leafmodel"

AnyModel = Model | NumericModel

# Another processor or library may round a grey level the other way, and no more.
_PROBE_TOLERANCE = 0.03


def save_model(model: AnyModel, path: Path) -> None:
    if isinstance(model, NumericModel):
        contents = numeric_file.contents_of(model)
    else:
        contents = classifier_file.contents_of(model)
    write_archive(path, contents, model.table, model.probes)


def read_any_model(path: Path) -> AnyModel:
    """Read a model to look at. It is checked for damage, but not made to grade anything."""
    return _read(path)[0]


def load_any_model(path: Path) -> AnyModel:
    """Read a model to grade with: it must give its stored answers to its stored inputs."""
    model, answers = _read(path)
    if model.card.expects.weights not in ("", WEIGHTS_ID):
        raise FileProblem(path.name, f"needs other weights: {model.card.expects.weights}.")
    require_weights(model.card.best_recipe)
    try:
        agrees = np.allclose(_probe_answers(model), answers, rtol=0, atol=_PROBE_TOLERANCE)
    except DAMAGE:
        agrees = False
    if not agrees:
        raise FileProblem(
            path.name, "no longer gives the answers it was saved with. Train it again."
        )
    return model


def load_model(path: Path) -> Model:
    """As `load_any_model`, where only a model of classes will do."""
    if isinstance(model := load_any_model(path), NumericModel):
        raise FileProblem(path.name, "predicts numbers, and this needs a model of classes.")
    return model


def _read(path: Path) -> tuple[AnyModel, Floats]:
    with open_archive(path) as archive:
        answers = np.array(archive.description["probe_answers"], dtype=float)
        if archive.description.get("predicts") == numeric_file.NUMBERS:
            return numeric_file.model_in(archive), answers
        return classifier_file.model_in(archive), answers


def _probe_answers(model: AnyModel) -> Floats:
    if isinstance(model, NumericModel):
        return numeric_file.probe_answers(model)
    return classifier_file.probe_answers(model)

"""Models going into a project, with a summary that lists can show without opening the file."""

import tempfile
from pathlib import Path

from workbench.models.model import Model
from workbench.models.model_file import read_model, save_model
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.recipes.feature_sets import Needs

_INSTRUMENTS = {
    Needs.REFLECTANCE: "spectrophotometer",
    Needs.SPECTRUM: "ftnir",
    Needs.PHOTO: "camera",
}


def store_model(project: Project, model: Model, name: str, product: str) -> StoredModel:
    """Save a model in the project, as a draft."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "model"
        save_model(model, file)
        return project.models.add(file, name, product, _summary(model))


def import_model(project: Project, file: Path, product: str) -> StoredModel:
    """Take in a model from another bench, as a draft named after its file."""
    return project.models.add(file, file.stem, product, _summary(read_model(file)))


def instruments_for(model: Model) -> list[str]:
    """Give the roles of the instruments whose readings the model needs, in the order of use."""
    needs = model.card.settled.needs
    if Needs.REFLECTANCE in needs:
        needs -= {Needs.SPECTRUM}
    return [role for need, role in _INSTRUMENTS.items() if need in needs]


def _summary(model: Model) -> dict[str, object]:
    card = model.card
    return {
        "recipe": card.recipe.name,
        "instruments": instruments_for(model),
        "classes": list(card.classes),
        "scale": list(card.scale),
        "macro_recall": card.scores.macro_recall,
        "interval": list(card.scores.interval),
        "simulated": card.simulated,
    }

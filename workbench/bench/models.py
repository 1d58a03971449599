"""Storing, importing and approving a project's models."""

import tempfile
from pathlib import Path

from workbench.models.model import Model
from workbench.models.model_file import load_model, read_model, save_model
from workbench.project.models import StoredModel
from workbench.project.project import Project


def store_model(project: Project, model: Model, name: str, product: str) -> StoredModel:
    """Save a model in the project, as a draft."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "model"
        save_model(model, file)
        return project.models.add(file, name, product, _summary(model))


def import_model(project: Project, file: Path, product: str) -> StoredModel:
    """Take in a model from another bench, as a draft named after its file."""
    return project.models.add(file, file.stem, product, _summary(read_model(file)))


def approve_model(project: Project, model_id: int) -> StoredModel:
    """Make a model its product's current one, unless it cannot be loaded on this PC.

    A model that cannot grade here must not take over from one that can.
    """
    load_model(project.models.path(model_id))
    return project.models.approve(model_id)


def _summary(model: Model) -> dict[str, object]:
    card = model.card
    return {
        "recipe": card.recipe.name,
        "classes": list(card.classes),
        "scale": list(card.scale),
        "macro_recall": card.scores.macro_recall,
        "interval": list(card.scores.interval),
        "simulated": card.simulated,
    }

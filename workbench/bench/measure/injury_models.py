"""Injury models among a project's models."""

import tempfile
from pathlib import Path

from workbench.models.injury import InjuryModel
from workbench.models.injury_file import save_injury_model
from workbench.project.models import INJURY, StoredModel
from workbench.project.project import Project


def store_injury_model(
    project: Project, model: InjuryModel, name: str, product: str
) -> StoredModel:
    """Save an injury model in the project, as a draft."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "model"
        save_injury_model(model, file)
        return project.models.add(file, name, product, injury_summary(model))


def injury_summary(model: InjuryModel) -> dict[str, object]:
    card = model.card
    return {
        "recipe": INJURY,
        "mean_error": card.scores.mean_error if card.scores else None,
        "simulated": card.simulated,
    }

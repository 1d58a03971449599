"""Storing, importing and approving a project's models."""

import tempfile
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.measure.injury_models import injury_summary
from workbench.bench.record import change_model
from workbench.models.injury_file import is_injury_model, load_injury_model, save_injury_model
from workbench.models.model_file import (
    AnyModel,
    load_any_model,
    read_any_model,
    save_model,
)
from workbench.models.numeric_model import NumericModel
from workbench.project.acts import Signature
from workbench.project.models import StoredModel
from workbench.project.project import Project

_NOBODY = Signature("")


class ModelWarning(Problem):
    """The model would grade nothing, or has been seen to grade badly."""

    def __init__(self, model_id: int, why: str) -> None:
        super().__init__(why)
        self.model_id = model_id


def store_model(project: Project, model: AnyModel, name: str, product: str) -> StoredModel:
    """Save a model in the project, as a draft."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "model"
        save_model(model, file)
        return project.models.add(file, name, product, _summary(model))


def import_model(project: Project, file: Path, product: str) -> StoredModel:
    """Take in a model from another bench, as a draft named after its file."""
    if is_injury_model(file):
        return project.models.add(file, file.stem, product, injury_summary(load_injury_model(file)))
    return project.models.add(file, file.stem, product, _summary(read_any_model(file)))


def approve_model(
    project: Project, model_id: int, despite_warning: bool = False, by: Signature = _NOBODY
) -> StoredModel:
    """Make a model its product's current one.

    A model that cannot grade must not take over from one that can. So it must load on this PC,
    and one with a warning raises `ModelWarning` unless `despite_warning`.
    """
    file = project.models.path(model_id)
    if project.models.get(model_id).finds_injury:
        load_injury_model(file)
    elif (why := load_any_model(file).warning) and not despite_warning:
        raise ModelWarning(model_id, why)
    return change_model(project, model_id, by)


def export_model(project: Project, model_id: int, target: Path, with_samples: bool = False) -> None:
    """Write a model for another bench. Its training photos and names go only `with_samples`."""
    if with_samples:
        project.models.export(model_id, target)
    elif project.models.get(model_id).finds_injury:
        save_injury_model(load_injury_model(project.models.path(model_id)).without_photo(), target)
    else:
        load_any_model(project.models.path(model_id)).save(target)


def _scored_on(model: AnyModel) -> str:
    """Say in a few words which samples are behind the score."""
    card = model.card
    how = "by batch" if card.plan and card.plan.by_batch else "held out"
    return card.tested_on or f"{card.dataset}, {card.samples} {how}"


def _summary(model: AnyModel) -> dict[str, object]:
    if isinstance(model, NumericModel):
        return {
            "recipe": model.card.recipe.name,
            "targets": {
                each.name: {
                    "unit": each.unit,
                    "rmse": each.scores.rmse,
                    "weak": bool(each.weakness),
                }
                for each in model.card.targets
            },
            "scored_on": _scored_on(model),
            "version": model.card.version,
            "simulated": model.card.simulated,
        }
    card = model.card
    return {
        "recipe": card.recipe.name,
        "classes": list(card.classes),
        "scale": list(card.scale),
        card.scores.metric: card.scores.value,
        "interval": list(card.scores.interval),
        "scored_on": _scored_on(model),
        "simulated": card.simulated,
    }

"""The acts on the record that need a PIN or a lot's result.

The others are called on the project itself: `placements.amend` and `move`, `history.decide`,
`reject` and `save` with a `Retake`, and `lots.describe` and `rename`.
"""

from workbench.bench.people import require
from workbench.bench.report.lot_summary import closing_result
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.project.models import StoredModel
from workbench.project.project import Project


def void_sample(project: Project, sample_id: str, reason: str, by: Signature) -> Entry:
    require(project, Act.VOID_SAMPLE, by)
    return project.placements.void(sample_id, reason, by)


def close_lot(project: Project, lot_id: int, by: Signature, reason: str = "") -> Lot:
    """Close a lot, and store its result with the terms and the rule that gave it."""
    return project.lots.close(lot_id, by, lambda lot: closing_result(project, lot), reason)


def reopen_lot(project: Project, lot_id: int, reason: str, by: Signature) -> Lot:
    """Make a closed or void lot the current one again. The log keeps its earlier result."""
    require(project, Act.REOPEN_LOT, by)
    return project.lots.reopen(lot_id, reason, by)


def void_lot(project: Project, lot_id: int, reason: str, by: Signature) -> Lot:
    require(project, Act.VOID_LOT, by)
    return project.lots.void(lot_id, reason, by)


def change_model(project: Project, model_id: int, by: Signature) -> StoredModel:
    """Make a model its product's current one."""
    require(project, Act.APPROVE_MODEL, by)
    return project.models.approve(model_id, by)


def change_to_model_before(project: Project, product: str, by: Signature) -> StoredModel:
    require(project, Act.APPROVE_MODEL, by)
    return project.models.go_back(product, by)


def retire_model(project: Project, model_id: int, by: Signature) -> StoredModel:
    require(project, Act.RETIRE_MODEL, by)
    return project.models.retire(model_id, by)


def delete_model(project: Project, model_id: int, by: Signature) -> None:
    require(project, Act.DELETE_MODEL, by)
    project.models.delete(model_id, by)


def set_terms(project: Project, product: str, terms: Terms, by: Signature) -> None:
    """Change a product's terms. Closed lots keep those under which they were closed."""
    require(project, Act.CHANGE_TERMS, by)
    if terms != project.products.terms(product):
        project.products.set_terms(product, terms, by)

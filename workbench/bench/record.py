"""The acts on the record that need a PIN or a lot's result.

The others are called on the project itself: `placements.amend` and `move`, `history.decide`,
`reject` and `save` with a `Retake`, and `lots.describe` and `rename`.
"""

from collections.abc import Mapping

from instruments.errors import Problem
from workbench.bench.people import pins_in_force, require
from workbench.bench.report.lot_summary import closing_result, last_closing_terms
from workbench.bench.report.outbox import start_from_now
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry
from workbench.project.lots import Lot
from workbench.project.models import ModelKind, StoredModel
from workbench.project.project import Project, is_project
from workbench.station import Station


def void_sample(project: Project, sample_id: str, reason: str, by: Signature) -> Entry:
    require(project, Act.VOID_SAMPLE, by)
    return project.placements.void(sample_id, reason, by)


def close_lot(project: Project, lot_id: int, by: Signature, reason: str = "") -> Lot:
    """Close a lot, and store its result with the terms and the rule that gave it."""
    return project.lots.close(lot_id, by, lambda lot: closing_result(project, lot), reason)


def reopen_lot(
    project: Project, lot_id: int, reason: str, by: Signature, new_terms: bool = False
) -> Lot:
    """Make a closed or void lot the current one again. The log keeps its earlier result.

    It keeps the prices and limits under which it was bought, unless `new_terms`.
    """
    require(project, Act.REOPEN_LOT, by)
    kept = None if new_terms else last_closing_terms(project, project.lots.get(lot_id))
    return project.lots.reopen(lot_id, reason, by, kept.model_dump(mode="json") if kept else None)


def void_lot(project: Project, lot_id: int, reason: str, by: Signature) -> Lot:
    require(project, Act.VOID_LOT, by)
    return project.lots.void(lot_id, reason, by)


def change_model(project: Project, model_id: int, by: Signature) -> StoredModel:
    """Make a model its product's current one."""
    require(project, Act.APPROVE_MODEL, by)
    return project.models.approve(model_id, by)


def change_to_model_before(
    project: Project, product: str, by: Signature, kind: ModelKind = ModelKind.CLASSES
) -> StoredModel:
    require(project, Act.APPROVE_MODEL, by)
    return project.models.go_back(product, by, kind)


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


def guard_station(station: Station, project: Project) -> None:
    """Put the station's settings under the first project to have PINs, until it has none."""
    guard, folder = station.settings.guarded_by, project.folder.resolve()
    if not (guard and guard != folder and is_project(guard)):
        wanted = folder if pins_in_force(project) else None
        if wanted != guard:
            station.change(guarded_by=wanted)


def require_guarding_project(station: Station, project: Project | None) -> None:
    """Refuse to get round the station's PINs by opening another project, or none."""
    guard = station.settings.guarded_by
    if guard and is_project(guard) and not (project and project.folder.resolve() == guard):
        raise Problem(f"PINs in the project {guard} guard this station. Open that one first.")


def change_station(
    station: Station, project: Project | None, changes: Mapping[str, object], by: Signature
) -> None:
    """Change the station's settings, and log that in the open project."""
    require_guarding_project(station, project)
    if project:
        require(project, Act.CHANGE_STATION, by)
    old = station.settings
    station.change(**changes)
    if project and changes:
        before, after = (
            each.model_dump(mode="json", include=set(changes)) for each in (old, station.settings)
        )
        project.acts.add(Act.CHANGE_STATION, by, before=before, after=after)
        if station.settings.outbox_folder and not old.outbox_folder:
            start_from_now(project)

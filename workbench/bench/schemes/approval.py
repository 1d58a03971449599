"""The factors that a scheme can draw on, and putting a version in force."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from instruments.errors import Problem
from workbench.bench.people import require
from workbench.bench.schemes.binding import bind, current_models, predicted_names
from workbench.grading.factors import COLOUR_SPREAD, Source
from workbench.grading.limits import FactorSpec
from workbench.grading.photo_factors import (
    COLOUR_FACTORS,
    INJURY_FACTORS,
    PHOTO_FACTORS,
    WITH_OWN_ERROR,
    unit_of,
)
from workbench.grading.schemes import CLASS
from workbench.grading.table import TableScheme
from workbench.project.acts import Act, Signature
from workbench.project.models import ModelState, StoredModel
from workbench.project.project import Project
from workbench.project.schemes import SchemeVersion

MOST_BY_HAND = 5
"""The bench has a key for each hand factor, and this many keys."""


@dataclass(frozen=True)
class Offer:
    """A factor that a scheme could use. `model` names the model that it is tied to, if any."""

    spec: FactorSpec
    model: str = ""


def offers(project: Project, product: str, scheme: TableScheme) -> list[Offer]:
    """List what the scheme's instruments measure, and what approved models predict.

    The product's own current models come untied, so that the scheme follows a new harvest's.
    """
    found = [
        Offer(FactorSpec(name=name, source=Source.MEASURED, unit=unit_of(name)))
        for name in _measured(scheme)
    ]
    current = current_models(project, product)
    for name in dict.fromkeys([*(INJURY_FACTORS if scheme.subject == "leaf" else ()), *current]):
        found.append(Offer(_predicted(name, current.get(name))))
    for model in project.models.all():
        if model.state is ModelState.APPROVED and not model.finds_injury:
            for name in predicted_names(model):
                tied = {"model": model.hash, "name": model.name if name == CLASS else name}
                found.append(Offer(_predicted(name, model).model_copy(update=tied), model.name))
    return found


def faults(project: Project, product: str, scheme: TableScheme) -> list[str]:
    """Say in sentences why the scheme could not grade this product."""
    bound = bind(project, product, scheme)
    assert bound.table
    models = {each.hash: each for each in bound.stored}
    found = []
    for spec in bound.table.factors:
        model = models.get(spec.model)
        if spec.source is Source.MEASURED and spec.name not in _measured(scheme):
            found.append(f"The scheme's instruments do not measure “{spec.name}”.")
        elif lacks_error(spec, scheme):
            found.append(f"“{spec.name}” has no known error: give the factor a least error.")
        elif spec.source is not Source.PREDICTED:
            continue
        elif model is None:
            found.append(f"No approved model of “{product}” predicts “{spec.name}”.")
        elif model.finds_injury and scheme.subject != "leaf":
            found.append(f"“{spec.name}” needs the camera to measure a leaf.")
        elif model.targets and spec.name not in model.targets:
            found.append(f"“{model.name}” does not predict “{spec.name}”.")
    if not (scheme.subject or scheme.illuminant or bound.stored):
        found.append("A scheme needs a factor that is measured or predicted.")
    if len(scheme.by_hand) > MOST_BY_HAND:
        found.append(f"At most {MOST_BY_HAND} factors can be entered by key.")
    return [*found, *islice(_unreachable(scheme), 1)]


def _unreachable(scheme: TableScheme) -> Iterator[str]:
    """Name each grade whose samples all take an earlier one, as when the order is upside down."""
    for row, grade in enumerate(scheme.grades):
        for earlier in scheme.grades[:row]:
            if all(each.contains(grade.limits.get(name)) for name, each in earlier.limits.items()):
                yield (
                    f"No sample can be “{grade.name}”, since “{earlier.name}” comes first and asks "
                    "no more. Put the best grade first, or change a limit."
                )
                break


def lacks_error(spec: FactorSpec, scheme: TableScheme) -> bool:
    """Whether a measured factor has no error, so that a limit on it is never surely met."""
    known = (*WITH_OWN_ERROR, *(COLOUR_FACTORS if scheme.illuminant else ()))
    return spec.source is Source.MEASURED and spec.error is None and spec.name not in known


def approve_scheme(
    project: Project, product: str, scheme: TableScheme, by: Signature
) -> SchemeVersion:
    """Save a scheme as a version, and grade the product by it from now on."""
    require(project, Act.APPROVE_SCHEME, by)
    if found := faults(project, product.strip(), scheme):
        raise Problem(" ".join(found))
    bind(project, product.strip(), scheme).loaded(project)
    return project.schemes.approve(project.schemes.add(product, scheme, by.operator).id, by)


def retire_scheme(project: Project, version_id: int, by: Signature) -> SchemeVersion:
    """Take a version out of force. Its product is then graded by its models alone."""
    require(project, Act.RETIRE_SCHEME, by)
    return project.schemes.retire(version_id, by)


def _measured(scheme: TableScheme) -> list[str]:
    by_spectrophotometer = (*COLOUR_FACTORS, COLOUR_SPREAD) if scheme.illuminant else ()
    return list(dict.fromkeys([*PHOTO_FACTORS[scheme.subject], *by_spectrophotometer]))


def _predicted(name: str, model: StoredModel | None) -> FactorSpec:
    summary = model.summary if model else {}
    unit = summary.get("targets", {}).get(name, {}).get("unit") or unit_of(name)
    levels = tuple(summary.get("classes", ()))
    return FactorSpec(name=name, source=Source.PREDICTED, unit=unit, levels=levels)

"""A calibration against the laboratory's later results, and its correction by them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from instruments.errors import Problem
from workbench.bench.people import require
from workbench.bench.schemes.binding import current_models
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry, Search
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.samples import find_property
from workbench.validation.monitoring import Alarm, Performance, alarms, gross_errors, performance

if TYPE_CHECKING:
    from workbench.models.numeric_card import TargetCard
    from workbench.models.numeric_model import NumericModel

USUAL_COUNT = 20


@dataclass(frozen=True)
class Comparison:
    """A laboratory's result beside the current model's value, which an unfamiliar sample lacks.

    A `gross` difference is charted, but has no part in the figures or in a correction.
    """

    entry: Entry
    reference: float
    predicted: float | None
    alarm: Alarm | None = None
    gross: bool = False

    @property
    def difference(self) -> float | None:
        return None if self.predicted is None else self.predicted - self.reference


@dataclass(frozen=True)
class Monitoring:
    """The last results for one target, oldest first. The model's own `sep` sets the limits."""

    stored: StoredModel
    target: TargetCard
    sep: float
    comparisons: tuple[Comparison, ...]
    performance: Performance | None

    @property
    def simulated(self) -> bool:
        return any(each.entry.simulated for each in self.comparisons)


def predicted_units(project: Project, product: str) -> dict[str, str]:
    """Return the unit of each number that a product's current models predict."""
    models = current_models(project, product).items()
    return {name: each.summary["targets"][name]["unit"] for name, each in models if each.targets}


def monitor(project: Project, product: str, name: str, count: int = USUAL_COUNT) -> Monitoring:
    """Compare the last `count` results with the product's current model of this number.

    A sample that an earlier model graded is predicted anew, so no bias is corrected twice.
    """
    stored = current_models(project, product).get(name)
    if not (stored and stored.targets):
        raise Problem(f"No approved model of “{product}” predicts {name}.")
    model = _load(project, stored)
    target = model.card.targets[model.card.position(name)]
    learned, results = set(model.table.ids.tolist()), []
    for sample_id, found in reversed(project.lab_results.found_by(Search(product=product)).items()):
        result = find_property(found, name)
        if result and result.unit in ("", target.unit or result.unit) and sample_id not in learned:
            entry = project.history.find(sample_id)
            if entry and not entry.void:
                results.append((entry, float(result.value)))
        if len(results) == count:
            break
    results.reverse()
    values = [_value(project, stored, model, entry, name) for entry, _ in results]
    known = [at for at, value in enumerate(values) if value is not None]
    predicted = np.array([values[at] for at in known], dtype=float)
    reference = np.array([results[at][1] for at in known])
    sep, differences = target.scores.sep or target.scores.rmse, predicted - reference
    gross = gross_errors(differences, sep)
    marks = dict(
        zip(known, zip(alarms(differences, sep), gross.tolist(), strict=True), strict=True)
    )
    return Monitoring(
        stored,
        target,
        sep,
        tuple(
            Comparison(*result, values[at], *marks.get(at, (None, False)))
            for at, result in enumerate(results)
        ),
        performance(predicted[~gross], reference[~gross], sep, target.scores.samples),
    )


def correct(project: Project, monitoring: Monitoring, slope: bool, by: Signature) -> StoredModel:
    """Correct the bias, or slope and bias, in a new version that becomes the current model."""
    from workbench.bench.models import store_model
    from workbench.models.numeric_model import fit_correction

    require(project, Act.APPROVE_MODEL, by)
    stored, name, figures = monitoring.stored, monitoring.target.name, monitoring.performance
    current = current_models(project, stored.product)
    own = [key for key, each in current.items() if each.id == stored.id]
    if name not in own:
        raise Problem(f"“{stored.name}” is no longer the current model of {name}.")
    _require_untied(project, stored.product, name)
    used = [c for c in monitoring.comparisons if c.predicted is not None and not c.gross]
    predicted, reference = np.array([[c.predicted, c.reference] for c in used]).reshape(-1, 2).T
    correction = fit_correction(predicted, reference, slope)
    if not (figures and (figures.is_skewed if slope else figures.is_biased)):
        kind = "slope" if slope else "bias"
        raise Problem(f"The {kind} of {name} is within its limits, so there is nothing to correct.")
    samples = (project.history.sample(each.entry.sample_id) for each in used)
    digests = tuple(reading.digest() for sample in samples for reading in sample.readings)
    correction = correction.model_copy(update={"digests": digests})
    # It must not take back a target that a later model has taken over.
    model = _load(project, stored).only(own).corrected(name, correction)
    title = f"{re.sub(r',? v[0-9]+$', '', stored.name)}, v{model.card.version}"
    return project.models.approve(store_model(project, model, title, stored.product).id, by)


def _require_untied(project: Project, product: str, name: str) -> None:
    version = project.schemes.current(product)
    if version and name.casefold() in map(str.casefold, version.scheme.predictors):
        raise Problem(
            f"The scheme “{version.scheme.title}” ties {name} to one model, and would not use a "
            "corrected one. Let the scheme follow the product's current model first."
        )


def _load(project: Project, stored: StoredModel) -> NumericModel:
    from workbench.models.model_file import load_any_model
    from workbench.models.numeric_model import NumericModel

    model = load_any_model(project.models.path(stored.id))
    assert isinstance(model, NumericModel)
    return model


def _value(
    project: Project, stored: StoredModel, model: NumericModel, entry: Entry, name: str
) -> float | None:
    values = entry.verdict.values
    if stored.id not in entry.models or name not in values:
        values = model.grade(project.history.sample(entry.sample_id)).values
    return values[name].value if name in values else None

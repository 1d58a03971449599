"""A trained recipe: it grades samples, and says when it does not know."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Floats
from workbench.estimators.class_operations import FRONTIER
from workbench.models.card import Card
from workbench.models.novelty import EXPLANATIONS, NoveltyDetector, stray_readings
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import require_weights
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.measuring import Measurement, Measurer, Procedure
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Doubt
from workbench.recipes.table import FeatureTable
from workbench.samples import Sample
from workbench.validation.calibration import Record, Workload, probabilities
from workbench.verdicts import Cause, RefusedError, Status, Verdict

_NEIGHBOURS = 3


@dataclass(frozen=True)
class Neighbour:
    """A training sample. `preview` is a JPEG where it had a photo; `position` is in the table."""

    name: str
    label: str
    preview: bytes
    position: int


@dataclass(frozen=True)
class Finding:
    """A verdict, with the sample's features and the nearest training samples of its two grades."""

    verdict: Verdict
    features: Floats | None = None
    neighbours: dict[str, list[Neighbour]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Model:
    """`table` holds the training samples, and `record` the held-out answers that set its doubt.

    `probes` are a few small samples whose answers are stored in the file and checked on loading.
    """

    card: Card
    fitted: FittedPipeline
    table: FeatureTable
    record: Record
    probes: tuple[Sample, ...]

    @cached_property
    def familiarity(self) -> NoveltyDetector:
        return NoveltyDetector(self.table.views, self.table.design().groups)

    @property
    def workload(self) -> Workload:
        return self.record.workload(self.card.threshold)

    def accepting(self, error: float) -> "Model":
        """Give this model with another share of wrong grades accepted, and no frontier rule."""
        changes = {"rule": "calibrated", "accepted_error": error}
        settled = self.card.settled.changed(changes)
        update = {
            "recipe": self.card.recipe.changed(changes),
            "settled": settled,
            "threshold": threshold_of(settled, self.record),
        }
        return replace(self, card=self.card.model_copy(update=update))

    def grade(self, sample: Sample) -> Verdict:
        """Grade one sample, whatever else is graded with it. A bad reading is `refused`."""
        measured = self._measure(sample)
        return measured if isinstance(measured, Verdict) else self._judge(measured)

    def grade_all(self, samples: Sequence[Sample], progress: Progress = unwatched) -> list[Verdict]:
        return in_parallel(self.grade, samples, progress, "Grading")

    def examine(self, sample: Sample) -> Finding:
        """Grade one sample, and find what it resembles."""
        measured = self._measure(sample)
        if isinstance(measured, Verdict):
            return Finding(measured)
        verdict, table = self._judge(measured), self.table
        offsets = self._prepared_training - self.fitted.prepared(measured.vector[None])
        nearest = np.argsort(np.linalg.norm(offsets, axis=1))
        neighbours = {
            grade: [
                Neighbour(str(table.names[at]), grade, table.previews[at], int(at))
                for at in nearest[table.labels[nearest] == grade][:_NEIGHBOURS]
            ]
            for grade in (verdict.grade, verdict.runner_up)
        }
        return Finding(verdict, measured.vector, neighbours)

    def probabilities(self, vectors: Floats) -> Floats:
        """Give (samples, classes) for (samples, features)."""
        return probabilities(self.fitted.scores(vectors, self.card.classes), self.card.temperature)

    @cached_property
    def _prepared_training(self) -> Floats:
        return self.fitted.prepared(self.table.vectors)

    @cached_property
    def _procedure(self) -> Procedure:
        # Altered copies are for training only.
        recipe = self.card.settled
        if recipe.settings.get("augment"):
            recipe = recipe.changed({"augment": False})
        return Procedure(recipe, self.card.expects, self.probes)

    def _measure(self, sample: Sample) -> Measurement | Verdict:
        require_weights(self.card.settled)
        try:
            return Measurer(sample).measure(self._procedure)
        except RefusedError as refusal:
            return Verdict(Status.REFUSED, cause=refusal.cause, detail=str(refusal))
        except FileProblem as problem:
            return Verdict(Status.REFUSED, cause=Cause.UNREADABLE, detail=str(problem))

    def _temperature_for(self, measurement: Measurement) -> float:
        """The mean of many readings earns a sureness that a few of them do not."""
        rows, usual = measurement.rows, len(self.table.rows) / len(self.table)
        few = rows is not None and len(rows) < usual / 2
        return max(self.card.temperature, 1.0) if few else self.card.temperature

    @cached_property
    def _known_spots(self) -> Floats:
        table = self.table
        return table.rows[:, -3:] if self.card.settled.grades_readings else np.vstack(table.spots)

    def _strays(self, spots: Floats) -> str:
        """List the readings of a foreign colour, such as a spot that missed the leaf."""
        if not len(self._known_spots):
            return ""
        return ", ".join(map(str, stray_readings(spots, self._known_spots) + 1))

    def _judge(self, measurement: Measurement) -> Verdict:
        classes = self.card.classes
        scores = self.fitted.scores(measurement.vector[None], classes)[0]
        chances = probabilities(scores, self._temperature_for(measurement))
        best, second = np.argsort(-chances, kind="stable")[:2]
        cause, readings = self.familiarity.cause(measurement.views), measurement.rows
        if measurement.doubt:
            status, (cause, detail) = Status.UNFAMILIAR, measurement.doubt
        elif cause:
            status, detail = Status.UNFAMILIAR, EXPLANATIONS[cause]
        elif strays := self._strays(measurement.spots):
            status, cause = Status.UNFAMILIAR, Cause.OTHER_COLOUR
            detail = f"The model knows no colour like that of reading {strays}."
        elif chances[best] > self.card.threshold:
            status, detail = Status.GRADED, ""
        else:
            status, detail = Status.BORDERLINE, f"Between {classes[best]} and {classes[second]}."
        return Verdict(
            status=status,
            grade=classes[best],
            runner_up=classes[second],
            probabilities=dict(zip(classes, chances.tolist(), strict=True)),
            cause=cause,
            detail=detail,
            reading_grades=()
            if readings is None
            else tuple(classes[each] for each in self.probabilities(readings).argmax(axis=1)),
        )


def threshold_of(recipe: Recipe, record: Record) -> float:
    doubt = recipe.part(Doubt)
    return FRONTIER if doubt.rule == "frontier" else record.threshold(doubt.accepted_error)

"""A trained recipe: it grades samples, and says when it does not know."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Floats
from workbench.models.card import Card
from workbench.models.class_limits import NO_CLASS, ClassLimits
from workbench.models.class_space import ClassData, ClassSpace, Points
from workbench.models.held_out import HeldOut
from workbench.models.novelty import EXPLANATIONS, NoveltyDetector, stray_readings
from workbench.models.results import ClassResults
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.recipes.cache import CacheLookup, feature_cache, uncached
from workbench.recipes.extraction import require_weights
from workbench.recipes.extractor import ExtractionPlan, FeatureExtractor, SampleFeatures
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Abstention
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset, Sample
from workbench.validation.calibration import probabilities
from workbench.validation.thresholds import NOTHING_GRADED, Workload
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


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """`table` holds the training samples, and `held_out` the answers that set the threshold.

    `probes` are a few small samples whose answers are stored in the file and checked on loading.
    `results` are those behind the card's scores, which a file of version 1 did not keep.
    """

    card: Card
    fitted: FittedPipeline
    table: FeatureTable
    limits: ClassLimits
    held_out: HeldOut
    probes: tuple[Sample, ...]
    results: ClassResults | None = None

    def grade(self, sample: Sample) -> Verdict:
        """Grade one sample, whatever else is graded with it. A bad reading is `refused`."""
        return self._grade(uncached, sample)

    def grade_all(
        self,
        samples: Sequence[Sample] | Dataset,
        progress: Progress = unwatched,
        cached: bool = False,
    ) -> list[Verdict]:
        """Grade on all cores. With `cached`, photos' features go through the feature cache."""
        on_photos = cached and bool(self.card.expects.side_px)
        return grade_in_parallel(self._grade, samples, progress, on_photos)

    def examine(self, sample: Sample) -> Finding:
        """Grade one sample, and find what it resembles."""
        extracted = features_or_refusal(sample, self.card.best_recipe, self.plan, uncached)
        if isinstance(extracted, Verdict):
            return Finding(extracted)
        point, table = Points.of(self.fitted, extracted.vector[None]), self.table
        verdict = self._decide(extracted, point)
        nearest = np.argsort(np.linalg.norm(self._transformed_table - point.transformed, axis=1))
        neighbours = {
            grade: [
                Neighbour(str(table.names[at]), grade, table.previews[at], int(at))
                for at in nearest[table.labels[nearest] == grade][:_NEIGHBOURS]
            ]
            for grade in (verdict.grade, verdict.runner_up)
            if grade
        }
        return Finding(verdict, extracted.vector, neighbours)

    def probabilities(self, vectors: Floats) -> Floats:
        """Return (samples, classes) for (samples, features)."""
        return probabilities(self.fitted.scores(vectors, self.card.classes), self.card.temperature)

    def class_distances(self, vectors: Floats, grade: str) -> Floats:
        """Return the distances of (samples, features) from a grade, in multiples of its limit."""
        distances = self._class_space.distances(Points.of(self.fitted, vectors))
        guesses = np.full(len(vectors), self.card.classes.index(grade))
        return self.limits.place(distances, guesses).distance

    def __repr__(self) -> str:
        card = self.card
        return f"<Model {card.recipe.name} of {card.dataset}: {', '.join(card.classes)}>"

    def save(self, path: str | PathLike[str], *, with_samples: bool = False) -> None:
        """Write the model as one file. The training photos and names go in only `with_samples`."""
        from workbench.models.anonymity import anonymised
        from workbench.models.model_file import save_model

        save_model(self if with_samples else anonymised(self), Path(path))

    def accepting(self, error: float) -> "Model":
        """Return this model with another share of wrong grades accepted, and no frontier rule."""
        changes = {"rule": "calibrated", "accepted_error": error}
        best_recipe = self.card.best_recipe.changed(changes)
        threshold = self.held_out.threshold(best_recipe.part(Abstention), self.card.weakness)
        recipe = self.card.recipe.changed(changes)
        return self.with_card(recipe=recipe, best_recipe=best_recipe, threshold=threshold)

    def with_card(self, **changes: object) -> "Model":
        """Return this model with some fields of its card changed."""
        return replace(self, card=self.card.model_copy(update=changes))

    @property
    def workload(self) -> Workload:
        return self.held_out.workload(self.card.threshold)

    @property
    def held_back(self) -> dict[str, float]:
        """For each class, the share that a model trained without it did not grade."""
        return dict(
            zip(self.card.classes, self.held_out.held_back(self.card.threshold), strict=False)
        )

    @property
    def why_nothing_is_graded(self) -> str:
        """The reason why every sample would go to a person, or nothing if some would not."""
        if self.card.weakness:
            return f"This model grades nothing. {self.card.weakness}"
        if self.card.threshold >= NOTHING_GRADED:
            error = self.card.best_recipe.part(Abstention).accepted_error
            return (
                "This model grades nothing. Too few of its held-out answers were sure enough to "
                f"keep every class within an error of {100 * error:g} %. Accept more error, or "
                "add samples."
            )
        # An identity model is right to grade none of a dataset of other products.
        if not (self.workload.graded or self.card.is_identity):
            unfamiliar = self.workload.unfamiliar
            return (
                "This model graded none of the samples that it was scored on: "
                f"{unfamiliar:.0%} were unfamiliar. Grade one of them to see why."
            )
        return ""

    @property
    def warning(self) -> str:
        """Why the model must not become current unasked, or nothing if it may."""
        abstention, second = self.card.best_recipe.part(Abstention), self.held_out.second
        accepted, threshold = abstention.accepted_error, self.card.threshold
        if second and abstention.rule != "frontier" and second.exceed(accepted, threshold):
            return (
                "This model graded {} of {} labelled samples wrongly, far more than the {:g} % "
                "that is accepted. Check the labels, or add such samples to its training."
            ).format(*second.errors(threshold), 100 * accepted)
        return self.why_nothing_is_graded

    @cached_property
    def detector(self) -> NoveltyDetector:
        return NoveltyDetector(self.table.novelty, self.table.splitter().groups)

    @cached_property
    def grading_recipe(self) -> Recipe:
        """The recipe less its augmentation, which is for training only."""
        recipe = self.card.best_recipe
        return recipe.changed({"augment": False}) if recipe.settings.get("augment") else recipe

    @cached_property
    def plan(self) -> ExtractionPlan:
        return ExtractionPlan(self.grading_recipe, self.card.expects, self.probes)

    @cached_property
    def _transformed_table(self) -> Floats:
        return self.fitted.transform(self.table.vectors)

    @cached_property
    def _class_space(self) -> ClassSpace:
        data = ClassData.of(self.card.best_recipe, self.table, self.card.classes)
        return data.space(self.fitted, self.limits.shrinkage)

    @cached_property
    def _known_spots(self) -> Floats:
        return np.vstack(self.table.spots)

    def _grade(self, lookup: CacheLookup, sample: Sample) -> Verdict:
        extracted = features_or_refusal(sample, self.card.best_recipe, self.plan, lookup)
        if isinstance(extracted, Verdict):
            return extracted
        return self._decide(extracted, Points.of(self.fitted, extracted.vector[None]))

    def _decide(self, features: SampleFeatures, point: Points) -> Verdict:
        card, classes, readings = self.card, self.card.classes, features.rows
        scores = self.fitted.classify(point.transformed, classes)[0]
        chances = probabilities(scores, self._temperature_for(features))
        best, *others = np.argsort(-chances, kind="stable").tolist()
        (distance,), (towards,) = self.limits.place(
            self._class_space.distances(point), np.array([best])
        )
        novelty = {name: values[None] for name, values in features.novelty.items()}
        distance = max(distance, *self.detector.novelty_scores(novelty))
        runner_up = (
            "" if card.is_identity else classes[others[0] if towards == NO_CLASS else towards]
        )
        between = f"Between {classes[best]} and {runner_up}"
        cause: Cause | None = None
        if unfamiliar := self._why_unfamiliar(features, distance):
            status, (cause, detail) = Status.UNFAMILIAR, unfamiliar
        elif card.weakness:
            status, cause, detail = Status.BORDERLINE, Cause.WEAK_MODEL, self.why_nothing_is_graded
        elif towards != NO_CLASS:
            status, cause = Status.BORDERLINE, Cause.BETWEEN_CLASSES
            detail = f"{between}, and outside both. It may be a blend."
        elif chances[best] <= card.threshold:
            status, detail = Status.BORDERLINE, f"{between}."
        else:
            status, detail = Status.GRADED, self._likeness(distance) if card.is_identity else ""
        return Verdict(
            status=status,
            grade=classes[best],
            runner_up=runner_up,
            probabilities=dict(zip(classes, chances.tolist(), strict=True)),
            cause=cause,
            detail=detail,
            reading_grades=()
            if readings is None
            else tuple(classes[each] for each in self.probabilities(readings).argmax(axis=1)),
            distance=float(distance),
        )

    def _temperature_for(self, features: SampleFeatures) -> float:
        """The mean of many readings earns a confidence that a few of them do not."""
        rows, usual = features.rows, len(self.table.rows) / len(self.table)
        few = rows is not None and len(rows) < usual / 2
        return max(self.card.temperature, 1.0) if few else self.card.temperature

    def _why_unfamiliar(
        self, features: SampleFeatures, distance: float
    ) -> tuple[Cause, str] | None:
        if features.misfit:
            return features.misfit
        likeness = self._likeness(distance) if self.card.is_identity else ""
        if cause := self.detector.cause(features.novelty):
            return cause, f"{likeness} {EXPLANATIONS[cause]}".strip()
        known = self._known_spots
        if len(known) and len(strays := stray_readings(features.spots, known)):
            listed = ", ".join(map(str, strays + 1))
            return Cause.OTHER_COLOUR, f"The model knows no colour like that of reading {listed}."
        if distance > 1:
            return Cause.NO_CLASS, likeness or "It is like none of the classes."
        return None

    def _likeness(self, distance: float) -> str:
        like = "Like" if distance <= 1 else "Unlike"
        return f"{like} {self.card.classes[0]}: its distance is {distance:.2f}, and the limit is 1."


def features_or_refusal(
    sample: Sample, recipe: Recipe, plan: ExtractionPlan, lookup: CacheLookup
) -> SampleFeatures | Verdict:
    """Return a sample's features, or the verdict that refuses its readings."""
    if not isinstance(sample, Sample):
        raise Problem("Grade a sample, such as `load_dataset(path).samples[0]`.")
    require_weights(recipe)
    try:
        return FeatureExtractor(sample, lookup).extract(plan)
    except RefusedError as refusal:
        return Verdict(Status.REFUSED, cause=refusal.cause, detail=str(refusal))
    except FileProblem as problem:
        return Verdict(Status.REFUSED, cause=Cause.UNREADABLE, detail=str(problem))


def grade_in_parallel(
    grade: Callable[[CacheLookup, Sample], Verdict],
    samples: Sequence[Sample] | Dataset,
    progress: Progress,
    cached: bool,
) -> list[Verdict]:
    samples = samples.samples if isinstance(samples, Dataset) else samples
    with feature_cache() if cached else nullcontext(uncached) as lookup:
        return in_parallel(partial(grade, lookup), samples, progress, "Grading")

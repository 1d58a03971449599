"""A calibration: it predicts numbers, each with its interval, and says when it does not know."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from instruments.errors import Problem
from instruments.readings import Floats
from workbench.estimators.runtime import Chain
from workbench.estimators.spectral_space import SpectralNovelty
from workbench.models.model import Finding, features_or_refusal, grade_in_parallel
from workbench.models.novelty import EXPLANATIONS, NoveltyDetector
from workbench.models.numeric_card import Correction, NumericCard, TargetCard
from workbench.models.results import NumericResults
from workbench.progress import Progress, unwatched
from workbench.recipes.cache import CacheLookup, uncached
from workbench.recipes.extractor import ExtractionPlan, SampleFeatures
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset, Sample
from workbench.verdicts import Cause, Estimate, Status, Verdict

_LEAST_FOR_BIAS, _LEAST_FOR_SLOPE = 3, 8


@dataclass(frozen=True, eq=False, repr=False)
class NumericModel:
    """A target's fitted value is the sum of its `chains`.

    `references` and `held_out` are (samples of `table`, targets): the laboratory's values and the
    mean of their held-out predictions, NaN where there is none. `probes` are as for classes.
    """

    card: NumericCard
    chains: tuple[tuple[Chain, ...], ...]
    table: FeatureTable
    references: Floats
    held_out: Floats
    probes: tuple[Sample, ...]
    results: NumericResults | None = None

    def grade(self, sample: Sample) -> Verdict:
        """Predict one sample's `values`. A bad reading is `refused`, and has none."""
        return self._grade(uncached, sample)

    def grade_all(
        self,
        samples: Sequence[Sample] | Dataset,
        progress: Progress = unwatched,
        cached: bool = False,
    ) -> list[Verdict]:
        """Predict on all cores. With `cached`, photos' features go through the feature cache."""
        on_photos = cached and bool(self.card.expects.side_px)
        return grade_in_parallel(self._grade, samples, progress, on_photos)

    def examine(self, sample: Sample) -> Finding:
        """Predict one sample's values, and keep its features."""
        return self._examine(uncached, sample)

    def predict(self, vectors: Floats) -> Floats:
        """Return best guesses (samples, targets) for (samples, features), with no check at all."""
        return np.hstack(
            [
                target.correction.offset
                + target.correction.slope * np.sum([chain(vectors) for chain in chains], axis=0)
                for target, chains in zip(self.card.targets, self.chains, strict=True)
            ]
        )

    def held_out_of(self, target: int) -> tuple[list[str], Floats, Floats]:
        """Return the names, references and held-out predictions of one target's samples."""
        known = np.isfinite(self.held_out[:, target])
        names = self.table.names[known].tolist()
        return names, self.references[known, target], self.held_out[known, target]

    def novelty_scores(self, table: FeatureTable) -> Floats:
        """Return each sample's distance as a multiple of the limit: above 1 it is unfamiliar."""
        return np.maximum(
            self.detector.novelty_scores(table.novelty), self._spectral_scores(table.vectors)
        )

    def corrected(self, name: str, correction: Correction) -> "NumericModel":
        """Return the next version, in which `correction` acts on what this one reports for `name`.

        The interval grows with the slope, and never shrinks. A second dataset's scores are dropped.
        """
        targets, at = list(self.card.targets), self.card.position(name)
        targets[at] = _corrected(targets[at], correction)
        return self.with_card(
            targets=tuple(targets), version=self.card.version + 1, created=datetime.now(UTC)
        )

    def only(self, names: Sequence[str]) -> "NumericModel":
        """Return this model with only some of its targets."""
        kept = list(dict.fromkeys(map(self.card.position, names)))
        return replace(
            self.with_card(targets=tuple(self.card.targets[at] for at in kept)),
            chains=tuple(self.chains[at] for at in kept),
            references=self.references[:, kept],
            held_out=self.held_out[:, kept],
        )

    def __repr__(self) -> str:
        card = self.card
        return f"<NumericModel {card.recipe.name} of {card.dataset}: {', '.join(card.names)}>"

    def save(self, path: str | PathLike[str], *, with_samples: bool = False) -> None:
        """Write the model as one file. The training photos and names go in only `with_samples`."""
        from workbench.models.anonymity import anonymised_numeric
        from workbench.models.model_file import save_model

        save_model(self if with_samples else anonymised_numeric(self), Path(path))

    def with_card(self, **changes: object) -> "NumericModel":
        """Return this model with some fields of its card changed."""
        return replace(self, card=self.card.model_copy(update=changes))

    @property
    def why_nothing_is_graded(self) -> str:
        """The reason why no sample would get a number, or nothing if some would."""
        targets = self.card.targets
        if not all(each.weakness for each in targets):
            return ""
        return " ".join(["This model gives no numbers.", *map(_weakness, targets)])

    @property
    def warning(self) -> str:
        """What an analyst must know before the model goes to the bench, if anything."""
        disproofs = (f"{each.name}: {each.disproof}" for each in self.card.targets if each.disproof)
        return self.why_nothing_is_graded or " ".join(disproofs)

    @cached_property
    def detector(self) -> NoveltyDetector:
        return NoveltyDetector(self.table.novelty, self.table.splitter().groups)

    @cached_property
    def plan(self) -> ExtractionPlan:
        return ExtractionPlan(self.card.recipe, self.card.expects)

    @cached_property
    def _spectral_novelty(self) -> SpectralNovelty:
        columns = self.card.recipe.spectral_columns(self.table.widths)
        return SpectralNovelty.fit(self.table.vectors[:, columns])

    def _spectral_scores(self, vectors: Floats) -> Floats:
        """A regression can make much of a spike or a step that the detector's bands smooth away."""
        if not self.card.expects.axis:
            return np.zeros(len(vectors))
        columns = self.card.recipe.spectral_columns(self.table.widths)
        return self._spectral_novelty.novelty_scores(vectors[:, columns])

    def _grade(self, lookup: CacheLookup, sample: Sample) -> Verdict:
        return self._examine(lookup, sample).verdict

    def _examine(self, lookup: CacheLookup, sample: Sample) -> Finding:
        extracted = features_or_refusal(sample, self.card.recipe, self.plan, lookup)
        if isinstance(extracted, Verdict):
            return Finding(extracted)
        return Finding(self._decide(extracted), extracted.vector)

    def _decide(self, features: SampleFeatures) -> Verdict:
        targets, vectors = self.card.targets, features.vector[None]
        novelty = {name: values[None] for name, values in features.novelty.items()}
        distance = max(*self.detector.novelty_scores(novelty), *self._spectral_scores(vectors))
        cause, detail = features.misfit or (None, "")
        if cause is None and distance > 1:
            cause = self.detector.cause(features.novelty) or Cause.OUTSIDE_SPECTRAL_SPACE
            detail = EXPLANATIONS[cause]
        values = {
            target.name: _estimate(target, guess, cause)
            for target, guess in zip(targets, self.predict(vectors)[0].tolist(), strict=True)
        }
        outside = [each for each in targets if values[each.name].cause is Cause.OUTSIDE_RANGE]
        if cause:
            status = Status.UNFAMILIAR
        elif outside:
            status, cause = Status.UNFAMILIAR, Cause.OUTSIDE_RANGE
            detail = " ".join(_outside(each, values[each.name]) for each in outside)
        elif detail := self.why_nothing_is_graded:
            status, cause = Status.BORDERLINE, Cause.WEAK_MODEL
        else:
            status = Status.GRADED
        return Verdict(status, cause=cause, detail=detail, distance=float(distance), values=values)


def fit_correction(predicted: ArrayLike, reference: ArrayLike, slope: bool = False) -> Correction:
    """Return the bias correction, or with `slope` the line, that takes predicted to reference."""
    x, y = np.asarray(predicted, dtype=float), np.asarray(reference, dtype=float)
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    kind, least = ("slope", _LEAST_FOR_SLOPE) if slope else ("bias", _LEAST_FOR_BIAS)
    if len(x) < least:
        raise Problem(f"A {kind} correction needs {least} laboratory results. There are {len(x)}.")
    factor = 1.0
    if slope:
        from scipy import stats

        line = stats.linregress(x, y) if np.ptp(x) else None
        if line is None or not line.slope > 3 * line.stderr:
            raise Problem("These results span too little to show a slope. Correct the bias only.")
        factor = float(line.slope)
    basis = f"{kind} from {len(x)} laboratory results"
    return Correction(slope=factor, offset=float(y.mean() - factor * x.mean()), basis=basis)


def _corrected(target: TargetCard, new: Correction) -> TargetCard:
    old = target.correction
    both = Correction(
        slope=new.slope * old.slope,
        offset=new.offset + new.slope * old.offset,
        basis="; ".join(filter(None, (old.basis, new.basis or "entered by hand"))),
        digests=(*old.digests, *new.digests),
    )
    margin = target.margin * max(new.slope, 1)
    return target.model_copy(update={"correction": both, "margin": margin, "test": None})


def _estimate(target: TargetCard, guess: float, novel: Cause | None) -> Estimate:
    if target.weakness:
        return Estimate(Status.BORDERLINE, target.unit, cause=Cause.WEAK_MODEL)
    low, high = target.range
    if novel or not low <= guess <= high:
        cause = novel or Cause.OUTSIDE_RANGE
        return Estimate(Status.UNFAMILIAR, target.unit, best_guess=guess, cause=cause)
    margin = target.margin
    return Estimate(Status.GRADED, target.unit, guess, guess - margin, guess + margin, guess)


def _outside(target: TargetCard, estimate: Estimate) -> str:
    low, high = target.range
    side = "below" if (estimate.best_guess or 0) < low else "above"
    span = f"{low:g} to {high:g} {target.unit}".strip()
    return f"{target.name} is {side} the calibrated range, {span}."


def _weakness(target: TargetCard) -> str:
    return f"{target.name}: {target.weakness}"

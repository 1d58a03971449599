"""Trying a scheme on a dataset. Nothing is saved."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from workbench.bench.schemes.binding import bind, may_be_predicted, with_models
from workbench.grading.factors import Factor
from workbench.grading.table import TableScheme
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.verdicts import Status, Verdict

_BYTES_A_PHOTO = 400_000_000


@dataclass(frozen=True)
class TriedSample:
    """A sample's factors and verdict, beside the label that a person gave it."""

    name: str
    label: str
    factors: tuple[Factor, ...]
    verdict: Verdict


@dataclass(frozen=True)
class SchemeTrial:
    """What a scheme makes of a dataset. `predictors` has each factor's model, by its SHA-256."""

    scheme: TableScheme
    predictors: Mapping[str, str]
    samples: tuple[TriedSample, ...]
    simulated: bool

    @property
    def statuses(self) -> Counter[Status]:
        return Counter(each.verdict.status for each in self.samples)

    @property
    def agreement(self) -> tuple[int, int]:
        """How many best guesses equal their label, and how many labels are the scheme's grades."""
        grades = set(map(str.casefold, self.scheme.scale))
        labelled = [each for each in self.samples if each.label.casefold() in grades]
        agreed = sum(each.verdict.grade.casefold() == each.label.casefold() for each in labelled)
        return agreed, len(labelled)

    def under(self, scheme: TableScheme) -> Self | None:
        """Decide again by other limits, at once. Return None if that needs other measuring."""
        if _inputs(scheme) != _inputs(self.scheme):
            return None
        bound = with_models(scheme, self.predictors)
        samples = (replace(each, verdict=bound.decide(each.factors)) for each in self.samples)
        return replace(self, scheme=scheme, samples=tuple(samples))


def try_scheme(
    project: Project,
    product: str,
    scheme: TableScheme,
    samples: Sequence[Sample],
    progress: Progress = unwatched,
) -> SchemeTrial:
    """Grade samples as the bench would. Hand factors come from their properties."""
    bound = bind(project, product, scheme).loaded(project)

    def tried(sample: Sample) -> TriedSample:
        assessment = bound.assess(sample)
        return TriedSample(sample.name, sample.label, assessment.factors, assessment.verdict)

    found = in_parallel(tried, samples, progress, "Grading", _BYTES_A_PHOTO)
    simulated = bound.simulated or any(each.simulated for each in samples)
    return SchemeTrial(scheme, bound.scheme.predictors, tuple(found), simulated)


def _inputs(scheme: TableScheme) -> object:
    predicted = [(each.name, each.model) for each in scheme.factors if may_be_predicted(each)]
    return scheme.subject, scheme.illuminant, scheme.broken_below, scheme.whole_grain_mm, predicted

"""One sample's way from its readings, through its factors, to a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from workbench.grading.factors import LAB, Factor, entered_factors, find_estimate, predicted_factor
from workbench.grading.photo_factors import measure_sample, photo_factors
from workbench.grading.schemes import Scheme
from workbench.grading.table import TableScheme
from workbench.samples import Sample
from workbench.verdicts import Status, Verdict

if TYPE_CHECKING:
    from workbench.grading.findings import Findings
    from workbench.models.injury import InjuryModel
    from workbench.models.model import Finding
    from workbench.models.model_file import AnyModel

Predictor: TypeAlias = "AnyModel | InjuryModel"
"""A model that gives factors: a class, numbers, or a leaf's injury."""


@dataclass(frozen=True)
class Assessment:
    """A verdict with all that it rests on.

    `findings` holds what each model saw, by its SHA-256, and `photo` what the camera measured.
    They are for showing, and are not stored.
    """

    scheme: Scheme
    factors: tuple[Factor, ...]
    verdict: Verdict
    findings: Mapping[str, Finding] = field(default_factory=dict, compare=False)
    photo: Findings | None = field(default=None, compare=False)


def assess(sample: Sample, scheme: Scheme, models: Mapping[str, Predictor]) -> Assessment:
    """Grade a sample by a scheme. `models` has the scheme's predictors, by their SHA-256."""
    predictors = scheme.predictors
    sample_models, injury_key, injury = by_kind({key: models[key] for key in predictors.values()})
    findings = {key: model.examine(sample) for key, model in sample_models.items()}
    answers = {name: findings[key].verdict for name, key in predictors.items() if key in findings}
    factors = [predicted_factor(name, predictors[name], each) for name, each in answers.items()]
    photo = None
    if isinstance(scheme, TableScheme):
        if scheme.subject:
            photo = measure_sample(sample, scheme, injury)
            factors += photo_factors(photo, scheme, injury_key)
        if scheme.illuminant:
            factors += _colour(sample, scheme.illuminant, polar=True)
    if not any(each.name in LAB for each in factors):
        factors += _colour_under_a_models_light(sample, sample_models, findings)
    factors += entered_factors(sample)
    verdict = scheme.decide(factors)
    if verdict.status is not Status.REFUSED:
        values = ((name, find_estimate(each, name)) for name, each in answers.items())
        verdict = replace(verdict, values={name: each for name, each in values if each})
    return Assessment(scheme, tuple(factors), verdict, findings, photo)


class PredictorsByKind(NamedTuple):
    """The models of classes and of numbers by their SHA-256, and the injury model with its own."""

    sample_models: dict[str, AnyModel]
    injury_key: str
    injury: InjuryModel | None


def by_kind(models: Mapping[str, Predictor]) -> PredictorsByKind:
    from workbench.models.injury import InjuryModel

    others = {key: each for key, each in models.items() if not isinstance(each, InjuryModel)}
    injuries = ((key, each) for key, each in models.items() if isinstance(each, InjuryModel))
    key, injury = next(injuries, ("", None))
    return PredictorsByKind(others, key, injury)


def _colour(
    sample: Sample, illuminant: str, observer: int = 2, polar: bool = False
) -> list[Factor]:
    from workbench.grading.colour import colour_factors  # Late: it brings colour-science.

    return colour_factors(sample, illuminant, observer, polar)


def _colour_under_a_models_light(
    sample: Sample, models: Mapping[str, AnyModel], findings: Mapping[str, Finding]
) -> list[Factor]:
    """Measure the colour under the light of the first model that has one and took the readings."""
    for key, finding in findings.items():
        expects = models[key].card.expects
        if expects.illuminant and finding.verdict.status is not Status.REFUSED:
            spots = replace(
                sample, readings=tuple(expects.spectra_on(sample, expects.colour_channel))
            )
            return _colour(spots, expects.illuminant, expects.observer or 2)
    return []

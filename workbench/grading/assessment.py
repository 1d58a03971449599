"""One sample's way from its readings, through its factors, to a verdict."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from workbench.grading.factors import Factor, entered_factors, predicted_class
from workbench.grading.schemes import Scheme
from workbench.samples import Sample
from workbench.verdicts import Status, Verdict

if TYPE_CHECKING:
    from workbench.models.model import Finding, Model


@dataclass(frozen=True)
class Assessment:
    """A verdict with all that it rests on.

    `findings` holds what each model saw, by its SHA-256. It is for showing, and is not stored.
    """

    scheme: Scheme
    factors: tuple[Factor, ...]
    verdict: Verdict
    findings: Mapping[str, Finding] = field(default_factory=dict, compare=False)


def assess(sample: Sample, scheme: Scheme, models: Mapping[str, Model]) -> Assessment:
    """Grade a sample by a scheme. `models` has the scheme's predictors, by their SHA-256."""
    predictors = scheme.predictors
    findings = {model: models[model].examine(sample) for model in predictors.values()}
    factors = (
        *(predicted_class(name, key, findings[key].verdict) for name, key in predictors.items()),
        *_measured_colour(sample, models, findings),
        *entered_factors(sample),
    )
    return Assessment(scheme, factors, scheme.decide(factors), findings)


def _measured_colour(
    sample: Sample, models: Mapping[str, Model], findings: Mapping[str, Finding]
) -> list[Factor]:
    """Measure the colour under the light of the first model that has one and took the readings."""
    from workbench.grading.colour import colour_factors

    for key, finding in findings.items():
        expects = models[key].card.expects
        if expects.illuminant and finding.verdict.status is not Status.REFUSED:
            spots = tuple(expects.spectra_on(sample, expects.colour_channel))
            observer = expects.observer or 2
            return colour_factors(replace(sample, readings=spots), expects.illuminant, observer)
    return []

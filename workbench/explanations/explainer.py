"""The explanations of one model: of its answers as a whole, and of one sample's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.explanations import bands
from workbench.explanations.attribution import contributions
from workbench.explanations.bands import Profile, UsualSpectra
from workbench.explanations.latent import Projection, pls_projection
from workbench.explanations.response import (
    NO_POINT,
    Member,
    SpectralResponse,
    outputs,
    set_columns,
    spectral_response,
)
from workbench.models.model import Finding, Model
from workbench.models.model_file import AnyModel
from workbench.progress import Progress, unwatched
from workbench.recipes.extractor import FeatureExtractor
from workbench.recipes.feature_sets import FEATURE_SETS
from workbench.recipes.novelty_features import NoveltyFeature
from workbench.recipes.photo_features import PhotoStep
from workbench.samples import Sample
from workbench.verdicts import Verdict

if TYPE_CHECKING:
    from workbench.explanations.maps import PhotoMap

_LOADINGS = 3


class Topic(StrEnum):
    """What is asked about one sample."""

    ANSWER = "answer"
    UNFAMILIAR = "unfamiliar"


@dataclass(frozen=True, eq=False)
class Explanation:
    """The bands, cells of photos and leaf's measurements behind a `verdict`, where it has any.

    For the answer, values are in log-odds of the grade against the runner-up, or in the unit of
    the `target` from its mean. For what is unfamiliar, the highest are the most so.
    """

    topic: Topic
    verdict: Verdict
    target: str
    bands: Profile | None
    maps: tuple[PhotoMap, ...]
    measurements: dict[str, float]
    simulated: bool
    sample_name: str

    @property
    def is_of_answer(self) -> bool:
        return self.topic is Topic.ANSWER

    @property
    def is_diffuse(self) -> bool:
        """Whether the maps single out no place for the answer, so that their peaks may be luck."""
        return self.is_of_answer and bool(self.maps) and all(m.is_diffuse for m in self.maps)


class _Question(NamedTuple):
    """A function of feature vectors to share out, and the vector to start from."""

    answer: Callable[[Floats], Floats]
    reference: Floats


class Explainer:
    """Explains a model of classes, or one `target` of a model of numbers. It keeps what it fits."""

    def __init__(self, model: AnyModel, target: int = 0) -> None:
        self.model, self._target = model, target
        self.target = "" if isinstance(model, Model) else model.card.names[target]
        self._sets = set_columns(model)
        self._response = spectral_response(model, target)
        self._means: dict[str, tuple[Floats, list[Floats]]] = {}

    @property
    def has_answer(self) -> bool:
        """An identity model has none to explain: it only tells what is unfamiliar."""
        return not (isinstance(self.model, Model) and self.model.card.is_identity)

    @property
    def has_bands(self) -> bool:
        """A calibration may have been offered a spectrum, and done better without it."""
        return self.has_answer and bool(self._response and self._response.members)

    @property
    def has_loadings(self) -> bool:
        return "spectrum" in self._sets and bool(self._response and self._response.members)

    @property
    def has_coefficients(self) -> bool:
        return self.has_answer and self.has_loadings and self._leading.weights is not None

    @property
    def has_sets(self) -> bool:
        return self.has_answer and len(self._sets) > 1

    @property
    def regression(self) -> str:
        """The regression of a calibration that its loadings, coefficients and VIP are of."""
        return self._leading.title

    def band_importance(self, progress: Progress = unwatched) -> Profile:
        """Return each band's share of how much the answers depend on the spectrum."""
        return self._profile({"": bands.band_importance(self._spectral, progress)})

    def set_importance(self) -> dict[str, float]:
        """Return each feature set's share of the change in the answers when samples swap it."""
        vectors, changes = self.model.table.vectors, []
        own, other = bands.partners(len(vectors))
        before = self._outputs(vectors[own])
        for columns in self._sets.values():
            swapped = vectors[own]
            swapped[:, columns] = vectors[other, columns]
            changes.append(self._outputs(swapped) - before)
        titles = [FEATURE_SETS[name].title for name in self._sets]
        return dict(zip(titles, bands.as_shares(changes).tolist(), strict=True))

    def coefficients(self) -> Profile:
        """Return a linear model's weights on its pretreated spectra, by class or for the target."""
        if (weights := self._leading.weights) is None:
            raise Problem("This model is not linear, so it has no coefficients.")
        names = self.model.card.classes if isinstance(self.model, Model) else [self.target]
        return self._along_axis(dict(zip(names, weights.T, strict=True)))

    def loadings(self) -> Profile:
        """Return the first loadings: of PCA for classes, and of PLS for a calibration."""
        if isinstance(self.model, Model):
            from workbench.estimators.pca import PrincipalComponents

            name, rows = "PC", PrincipalComponents(_LOADINGS).fit(self._pretreated).components_
        else:
            name, rows = "LV", self._projection.loadings[:_LOADINGS]
        return self._along_axis({f"{name}{at}": row for at, row in enumerate(rows, 1)})

    def vip(self) -> Profile:
        """Return the VIP of PLS on the model's pretreated spectra; for classes, of PLS-DA."""
        return self._along_axis({"VIP": self._projection.vip})

    def explain(
        self, sample: Sample, topic: Topic | None = None, progress: Progress = unwatched
    ) -> Explanation:
        """Explain one sample. With no `topic`, an unfamiliar one is asked what makes it so."""
        finding = self.model.examine(sample)
        verdict = finding.verdict
        if finding.features is None:
            raise Problem(verdict.detail)
        if not self.has_answer or (topic is None and (verdict.distance or 0) > 1):
            topic = Topic.UNFAMILIAR
        topic = topic or Topic.ANSWER
        banded = self.has_bands if topic is Topic.ANSWER else self._response is not None
        return Explanation(
            topic,
            verdict,
            self.target,
            self._bands(sample, finding, topic) if banded else None,
            self._maps(sample, finding, topic, progress) if self.model.plan.needs_photos else (),
            self._measurements(finding, topic),
            sample.simulated or self.model.card.simulated,
            sample.name,
        )

    def _bands(self, sample: Sample, finding: Finding, topic: Topic) -> Profile:
        response, inputs = self._spectral, finding.features
        if "spectrum" not in self._sets:
            novelty = FeatureExtractor(sample).extract(self.model.plan).novelty
            inputs = novelty[NoveltyFeature.SPECTRUM_PRINT]
        assert inputs is not None
        spectrum = inputs[response.columns]
        if topic is Topic.UNFAMILIAR:
            reference, values = self._usual.deviations(spectrum)
        else:
            reference, pretreated = self._spectral_means(finding.verdict.runner_up)
            contrast = self._contrast(finding.verdict)
            values = bands.band_contributions(response, inputs, pretreated, contrast)
        return Profile(
            response.x, response.x_unit, response.y_kind, spectrum, {"": values}, reference
        )

    def _maps(
        self, sample: Sample, finding: Finding, topic: Topic, progress: Progress
    ) -> tuple[PhotoMap, ...]:
        from workbench.explanations import maps  # Late: it brings OpenCV.

        model, vector = self.model, finding.features
        assert vector is not None
        paired = zip(model.plan.steps, self._sets.values(), strict=True)
        steps = [(step, columns) for step, columns in paired if isinstance(step, PhotoStep)]
        if topic is Topic.ANSWER and not steps:  # A leaf's measurements belong to no cell.
            return ()
        photos, question = (
            FeatureExtractor(sample).photos(model.plan),
            self._question(finding, topic),
        )
        values = np.zeros(1)
        if topic is Topic.UNFAMILIAR:
            values = maps.cell_novelty(photos, model.detector)
            # The recipe's features count only where they, and not the photo's look, stand out most.
            if question and question.answer(vector[None])[0] <= values.sum():
                question = None
        if question:
            ends = question.reference, vector
            values = values + maps.cell_contributions(
                photos, steps, question.answer, ends, progress
            )
        return maps.photo_maps(photos, values, [step for step, _ in steps])

    def _measurements(self, finding: Finding, topic: Topic) -> dict[str, float]:
        vector, columns = finding.features, self._sets.get("leaf")
        if vector is None or not (columns and (question := self._question(finding, topic))):
            return {}
        parts = np.diag(vector - question.reference)[columns]
        values = contributions(question.answer, question.reference, vector, parts)
        return dict(zip(self.model.table.feature_names[columns], values.tolist(), strict=True))

    def _question(self, finding: Finding, topic: Topic) -> _Question | None:
        """A calibration has no class for its features to be unfamiliar to."""
        model, verdict, vectors = self.model, finding.verdict, self.model.table.vectors
        if topic is Topic.ANSWER:
            contrast, rival = self._contrast(verdict), vectors[self._rows_of(verdict.runner_up)]
            return _Question(lambda rows: self._outputs(rows) @ contrast, rival.mean(axis=0))
        if not isinstance(model, Model):
            return None
        nearest = vectors[finding.neighbours[verdict.grade][0].position]
        return _Question(lambda rows: model.class_distances(rows, verdict.grade) ** 2, nearest)

    def _outputs(self, vectors: Floats) -> Floats:
        return outputs(self.model, self._target, vectors)

    def _contrast(self, verdict: Verdict) -> Floats:
        if not isinstance(self.model, Model):
            return np.ones(1)
        classes = np.array(self.model.card.classes)
        return (classes == verdict.grade) * 1.0 - (classes == verdict.runner_up)

    def _rows_of(self, grade: str) -> Indices:
        """Find the training samples of a grade, or with none all of them."""
        return np.flatnonzero((self.model.table.labels == grade) | (not grade))

    def _spectral_means(self, grade: str) -> tuple[Floats, list[Floats]]:
        """Give a grade's mean spectrum, as measured and as each member pretreats it."""
        if grade not in self._means:
            rows, response = self._rows_of(grade), self._spectral
            pretreated = [
                each.pretreat(response.inputs[rows]).mean(axis=0) for each in response.members
            ]
            self._means[grade] = response.spectra[rows].mean(axis=0), pretreated
        return self._means[grade]

    @property
    def _spectral(self) -> SpectralResponse:
        if self._response is None:
            raise Problem("This model reads no spectrum.")
        return self._response

    @cached_property
    def _usual(self) -> UsualSpectra:
        return UsualSpectra(self._spectral.x, self._spectral.spectra)

    @cached_property
    def _leading(self) -> Member:
        """The heaviest linear member, or else the heaviest."""
        return min(self._spectral.members, key=lambda member: member.weights is None)

    @cached_property
    def _pretreated(self) -> Floats:
        return self._leading.pretreat(self._spectral.inputs)

    @cached_property
    def _projection(self) -> Projection:
        model = self.model
        if isinstance(model, Model):
            truth = (model.table.labels[:, None] == np.array(model.card.classes)).astype(float)
        else:
            truth = model.references[:, [self._target]]
        known = np.isfinite(truth[:, 0])
        return pls_projection(self._pretreated[known], truth[known], self._leading.components)

    def _along_axis(self, by_column: dict[str, Floats]) -> Profile:
        """Put values for the leading member's columns at their points of the axis."""
        points, series = self._leading.points, {}
        for name, values in by_column.items():
            series[name] = np.full(len(self._spectral.x), np.nan)
            series[name][points[points != NO_POINT]] = values[points != NO_POINT]
        return self._profile(series)

    def _profile(self, series: dict[str, Floats]) -> Profile:
        each = self._spectral
        return Profile(each.x, each.x_unit, each.y_kind, each.spectra.mean(axis=0), series)

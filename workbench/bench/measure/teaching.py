"""Teach injury from painted leaves, and validate it on leaves that are held out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.stats import t as student
from sklearn.model_selection import GroupKFold, GroupShuffleSplit

from instruments.errors import Problem
from instruments.readings import Indices, Pixels
from workbench import __version__
from workbench.bench.measure.label_checks import looks_swapped
from workbench.estimators.pixel_classifier import fit_pixel_classifier
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.injury import (
    TISSUE_NAMES,
    Labels,
    Tissue,
    appearance,
    pixel_features,
    share_percent,
    tissue_map,
)
from workbench.features.objects.outline import UNCALIBRATED, find_leaf
from workbench.features.objects.rasters import Field, dilated
from workbench.features.objects.surface import Surface, leaf_surface
from workbench.models.injury import InjuryCard, InjuryModel, InjuryScores
from workbench.progress import Progress, unwatched
from workbench.validation.splits import ValidationSettings

_TRAINING_PIXELS = 40_000
_UNPAINTED_PIXELS = 10_000
_KEPT_PIXELS = 10_000
_LEAST_PIXELS = 20
_FULL_MASK = 0.8  # the share of a leaf that must be labelled for its true injury to be known
_ENOUGH_MASKS = 5  # to state an error by, with no estimate from strokes
_PROBE_SIDE_PX = 96
_NAMED = 5


@dataclass(frozen=True, eq=False)
class PaintedLeaf:
    """A leaf with a `Tissue` for some or all of its pixels. Those of a `group` are never split."""

    name: str
    surface: Surface
    labels: Labels
    """At the surface's size."""
    group: str = ""
    simulated: bool = False

    @classmethod
    def from_photo(
        cls,
        name: str,
        pixels: Pixels,
        painted: Labels,
        calibration: CameraCalibration = UNCALIBRATED,
    ) -> "PaintedLeaf":
        """Find the leaf, and keep the labels (the photo's height and width) that lie on it."""
        surface = leaf_surface(pixels, find_leaf(pixels, calibration), calibration)
        return cls(name, surface, surface.labels_of(painted))

    def repainted(self, painted: Labels) -> "PaintedLeaf":
        """Take new labels of the photo's size, without finding the leaf again."""
        return replace(self, labels=self.surface.labels_of(painted))

    @property
    def true_percent(self) -> float | None:
        """The injured share of the surface, if enough is labelled to tell."""
        labelled = share_percent(self.surface, self.labels, Tissue.SOUND)
        if labelled < 100 * _FULL_MASK:
            return None
        return 100 * share_percent(self.surface, self.labels) / labelled

    @cached_property
    def examples(self) -> tuple[Field, NDArray[np.uint8], Field]:
        """Random painted pixels' features, their labels, and unpainted pixels' features."""
        features, labels = pixel_features(self.surface), self.labels[self.surface.mask > 0]
        order = np.random.default_rng(0).permutation(len(labels))
        painted = order[labels[order] > 0][:_KEPT_PIXELS]
        unpainted = order[labels[order] == 0][: _KEPT_PIXELS if self.true_percent is None else 0]
        return features[painted], labels[painted], features[unpainted]


@dataclass(frozen=True)
class Prediction:
    """A held-out leaf's injured share of its surface, in per cent."""

    name: str
    truth: float | None
    predicted: float


def fit_injury(leaves: Sequence[PaintedLeaf], dataset: str = "") -> InjuryModel:
    """Fit a model with no scores, quickly enough to follow a brush."""
    if not leaves:
        raise Problem("There is no painted leaf to learn injury from.")
    each = max(1, _TRAINING_PIXELS // len(leaves))
    features = np.vstack([leaf.examples[0][:each] for leaf in leaves])
    labels = np.concatenate([leaf.examples[1][:each] for leaf in leaves])
    unpainted = np.vstack([a.examples[2][: _UNPAINTED_PIXELS // len(leaves)] for a in leaves])
    if min(np.sum(labels == Tissue.SOUND), np.sum(labels > Tissue.SOUND)) < _LEAST_PIXELS:
        raise Problem("Injury is learned from both sound and injured areas. Mark more of each.")
    names = np.array(TISSUE_NAMES)[labels - 1]
    classifier = fit_pixel_classifier(features, names, unpainted, TISSUE_NAMES[0], len(leaves))
    card = InjuryCard(
        dataset=dataset,
        leaves=len(leaves),
        tissues=tuple(name for name in TISSUE_NAMES if name in classifier.classes),
        simulated=any(leaf.simulated for leaf in leaves),
        created=datetime.now(UTC),
        release=__version__,
    )
    appearances = np.array([appearance(leaf.surface) for leaf in leaves])
    worst = max(leaves, key=lambda leaf: share_percent(leaf.surface, leaf.labels))
    return InjuryModel(card, classifier, appearances, worst.surface.swatch(_PROBE_SIDE_PX))


def train_injury(
    leaves: Sequence[PaintedLeaf],
    dataset: str = "",
    settings: ValidationSettings | None = None,
    test: Sequence[PaintedLeaf] = (),
    progress: Progress = unwatched,
) -> tuple[InjuryModel, list[Prediction]]:
    """Fit to all the leaves. Score on `test` if it is given, and else by cross-validation."""
    _require_unswapped([*leaves, *test])
    model = fit_injury(leaves, dataset)
    answers: list[tuple[PaintedLeaf, Labels]] = []
    if test:
        taught = {leaf.surface.rgb.tobytes() for leaf in leaves}
        answers = [(a, _answer(model, a)) for a in test if a.surface.rgb.tobytes() not in taught]
        validation = f"a second set of {len(answers)} leaves"
    else:
        splits, validation = _splits(leaves, settings or ValidationSettings(repeats=1))
        for done, (train, held_out) in enumerate(splits):
            progress(done, len(splits), "Validating")
            try:
                fold = fit_injury([leaves[at] for at in train])
            except Problem as problem:
                raise Problem(
                    "To validate, mark sound and injured areas on more of the leaves."
                ) from problem
            answers += [(leaves[at], _answer(fold, leaves[at])) for at in held_out]
    if not answers:
        raise Problem("The second set holds only leaves that the model learned from.")
    predictions = [
        Prediction(leaf.name, leaf.true_percent, share_percent(leaf.surface, tissue))
        for leaf, tissue in answers
    ]
    scores = _scores(answers, predictions)
    stroked = [(leaf, tissue) for leaf, tissue in answers if leaf.true_percent is None]
    if stroked and len(answers) - len(stroked) < _ENOUGH_MASKS:
        informed = fit_injury([*leaves, *test]) if test else model
        factor = max(scores.error_factor or 0, _error_factor_of_strokes(informed, stroked))
        scores = scores.model_copy(update={"error_factor": factor})
    changes = {"validation": validation, "scores": scores}
    return replace(model, card=model.card.model_copy(update=changes)), predictions


def _require_unswapped(leaves: Sequence[PaintedLeaf]) -> None:
    # A few that look swapped may stand for many that cannot tell, so none is simply left out.
    if names := [leaf.name for leaf in leaves if looks_swapped(leaf.surface, leaf.labels)]:
        listed = ", ".join(names[:_NAMED]) + ", …" * (len(names) > _NAMED)
        raise Problem(
            f"Sound and injured seem to be swapped on {len(names)} of {len(leaves)} leaves "
            f"({listed}): the leaf's usual colour is marked as injured. Correct those leaves, or "
            "leave them out. In a mask, sound is 128 and injured is 255."
        )


def _answer(model: InjuryModel, leaf: PaintedLeaf) -> Labels:
    return tissue_map(leaf.surface, model.probabilities(pixel_features(leaf.surface)))


def _splits(
    leaves: Sequence[PaintedLeaf], settings: ValidationSettings
) -> tuple[list[tuple[Indices, Indices]], str]:
    # Copies of a photo go with the group of the first.
    first: dict[bytes, str] = {}
    groups = [
        first.setdefault(leaf.surface.rgb.tobytes(), leaf.group or f"\0{at}")
        for at, leaf in enumerate(leaves)
    ]
    count = len(set(groups))
    if count < 2:
        raise Problem("To validate, injury needs at least two leaves, of different groups.")
    if settings.method == "split":
        held_out = min(count - 1, max(1, round(settings.held_out_share * count)))
        splitters = [
            GroupShuffleSplit(settings.repeats, test_size=held_out, random_state=settings.seed)
        ]
        how = f"{held_out} of {count} held out"
    else:
        folds = min(settings.folds, count)
        seeds = range(settings.seed, settings.seed + (settings.repeats if folds < count else 1))
        splitters = [GroupKFold(folds, shuffle=True, random_state=seed) for seed in seeds]
        how = f"{folds}-fold validation"
    splits = [split for each in splitters for split in each.split(groups, groups=groups)]
    return splits, f"{how}, by {'group' if any(leaf.group for leaf in leaves) else 'leaf'}"


def _scores(
    answers: Sequence[tuple[PaintedLeaf, Labels]], predictions: Sequence[Prediction]
) -> InjuryScores:
    pairs = (
        np.bincount((4 * leaf.labels + found).ravel(), minlength=16) for leaf, found in answers
    )
    confusion = np.sum(list(pairs), axis=0).reshape(4, 4)[1:, 1:]
    recall = {
        name: float(row[at] / row.sum())
        for at, (name, row) in enumerate(zip(TISSUE_NAMES, confusion, strict=True))
        if row.any()
    }
    known = [(each.truth, each.predicted) for each in predictions if each.truth is not None]
    if not known:
        return InjuryScores(recall=recall)
    truth, predicted = np.transpose(known)
    errors = predicted - truth
    return InjuryScores(
        recall=recall,
        mean_error=np.abs(errors).mean(),
        bias=errors.mean(),
        error_factor=np.quantile(np.abs(errors) / np.sqrt(predicted + 1), 0.95, method="higher"),
    )


def _error_factor_of_strokes(
    informed: InjuryModel, answers: Sequence[tuple[PaintedLeaf, Labels]]
) -> float:
    """Estimate `error_factor` where no mask tells the truth, as a 95 % prediction interval.

    A held-out answer is compared with that of a model `informed` by the leaf's own strokes. What
    both get wrong cannot be seen, and is given as much variance again. Strokes keep clear of edges,
    so a rim of one pixel round the injury is added.
    """
    doubts = []
    for leaf, tissue in answers:
        surface, injured = leaf.surface, (tissue >= Tissue.INJURED).astype(np.uint8)
        share = share_percent(surface, tissue)
        shift = abs(share - share_percent(surface, _answer(informed, leaf)))
        rim = 100 * surface.weights[dilated(injured, 1) > injured].sum()
        doubts.append(np.divide((shift, rim), np.sqrt(share + 1)))
    usual_shift, usual_rim = np.sqrt(np.mean(np.square(doubts), axis=0))
    count = len({leaf for leaf, _ in answers})
    return float(student.ppf(0.975, count) * np.sqrt(2) * usual_shift + usual_rim)

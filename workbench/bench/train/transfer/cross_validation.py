"""Each way to transfer, judged by a model's answers for transfer samples that were left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from instruments.readings import Floats, Indices
from workbench.bench.train.transfer.candidates import Candidate, without_nearest
from workbench.bench.train.transfer.pairs import Pairs
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.recipes.table import group_names
from workbench.verdicts import Verdict

_MOST_FOLDS = 20
_LEAST_GROUPS = 5
# A way may leave this share more of the samples unfamiliar than the one that leaves fewest.
_TOLERATED_UNFAMILIAR = 0.15
_LEAST_PROBABILITY = 1e-100


@dataclass(frozen=True, eq=False)
class Trial:
    """The second instrument's `spectra` and `verdicts`, each made without its own sample.

    `differences` (samples, answers) are from the first instrument's answers. `losses` (samples,)
    are their mean squares, with each target in multiples of its RMSECV.
    """

    candidate: Candidate
    spectra: Floats
    verdicts: Sequence[Verdict]
    differences: Floats
    losses: Floats

    @property
    def errors(self) -> Floats:
        """The root mean square difference of each answer."""
        return np.sqrt(np.mean(self.differences**2, axis=0))

    @property
    def unfamiliar(self) -> np.ndarray:
        return unfamiliar(self.verdicts)


def unfamiliar(verdicts: Sequence[Verdict]) -> np.ndarray:
    return np.array([each.distance is None or each.distance > 1 for each in verdicts])


def folds_of(pairs: Pairs) -> Indices:
    """Number the folds. Groups stay whole where there are enough of them."""
    names = [name or f"\n{at}" for at, name in enumerate(group_names(pairs.samples))]
    groups = np.unique(names, return_inverse=True)[1]
    return (groups if groups.max() + 1 >= _LEAST_GROUPS else np.arange(len(names))) % _MOST_FOLDS


def held_out_spectra(candidate: Candidate, pairs: Pairs, training: Floats) -> Floats:
    folds, spectra = folds_of(pairs), np.empty_like(pairs.second)
    for fold in np.unique(folds):
        held = folds == fold
        others = without_nearest(training, pairs.first[held])
        fit = candidate.fit(pairs.first[~held], pairs.second[~held], others)
        spectra[held] = fit(pairs.second[held])
    return spectra


def trial_of(
    model: AnyModel, pairs: Pairs, first: Sequence[Verdict], candidate: Candidate, spectra: Floats
) -> Trial:
    """Compare the model's answers for `spectra` with its verdicts on the `first` instrument."""
    verdicts = model.grade_all(pairs.with_spectra(model.card.expects, spectra), cached=True)
    differences = answers(model, verdicts, first) - answers(model, first, first)
    # A spectrum that a transfer has made unreadable is as wrong as can be.
    differences = np.nan_to_num(differences, nan=1e12)
    scales = np.ones(1)
    if isinstance(model, NumericModel):
        scales = np.array([t.cross_validation.rmse for t in model.card.targets if not t.weakness])
    losses = np.mean((differences / np.maximum(scales, 1e-12)) ** 2, axis=1)
    return Trial(candidate, spectra, verdicts, differences, losses)


def answers(model: AnyModel, verdicts: Sequence[Verdict], first: Sequence[Verdict]) -> Floats:
    """Return (samples, answers): what the two instruments should agree on.

    Those are the values of the sound targets, the log-odds of the first instrument's grade against
    its runner-up or, for a model of one class, the distance.
    """
    if isinstance(model, NumericModel):
        names = [each.name for each in model.card.targets if not each.weakness]
        rows = [[v.values[n].best_guess if v.values else None for n in names] for v in verdicts]
        return np.array(rows, dtype=float)
    if model.card.is_identity:
        return np.array([[each.distance] for each in verdicts], dtype=float)
    chances = [
        [own.probabilities.get(name, np.nan) for name in (like.grade, like.runner_up)]
        for own, like in zip(verdicts, first, strict=True)
    ]
    return -np.diff(np.log(np.maximum(chances, _LEAST_PROBABILITY)))


def best_by_method(trials: Sequence[Trial], samples: np.ndarray) -> list[Trial]:
    """Return each method's best trial on these samples, simplest first. Familiar ones go first."""
    sound = _sound(trials, samples)
    return [
        min(
            (each for each in trials if each.candidate.method is method),
            key=lambda each: (each not in sound, each.losses[samples].mean()),
        )
        for method in dict.fromkeys(each.candidate.method for each in trials)
    ]


def choose(trials: Sequence[Trial], samples: np.ndarray) -> Trial:
    """Return the best trial on these samples, if it beats doing nothing by a standard error.

    Doing nothing is `trials[0]`. It also loses where it leaves many more samples unfamiliar.
    """
    nothing, sound = trials[0], _sound(trials, samples)
    best = min(sound, key=lambda each: each.losses[samples].mean())
    gains = (nothing.losses - best.losses)[samples]
    is_clear = gains.mean() > gains.std(ddof=1) / np.sqrt(len(gains)) + 1e-12
    return best if is_clear or nothing not in sound else nothing


def nested_spectra(trials: Sequence[Trial], pairs: Pairs) -> Floats:
    """Give each sample the spectrum of the way that the other samples' errors would choose."""
    folds, spectra = folds_of(pairs), np.empty_like(pairs.second)
    for fold in np.unique(folds):
        spectra[folds == fold] = choose(trials, folds != fold).spectra[folds == fold]
    return spectra


def _sound(trials: Sequence[Trial], samples: np.ndarray) -> list[Trial]:
    """Right answers are of no use where the model would withhold them."""
    shares = np.array([each.unfamiliar[samples].mean() for each in trials])
    return list(compress(trials, shares <= shares.min() + _TOLERATED_UNFAMILIAR))

"""A model's answer as plain functions, cut where the pretreatment of its spectra ends.

Bands are swapped after the cut. Before it, a swap leaves steps that a derivative would magnify.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats, Indices, Kind, Unit
from workbench.estimators import operations as op
from workbench.estimators.runtime import Chain
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.recipes.classifiers import PartialLeastSquares
from workbench.recipes.extractor import COLOUR_AXIS_NM
from workbench.recipes.feature_sets import FEATURE_SETS, Colour
from workbench.recipes.novelty_features import NoveltyFeature

NO_POINT = -1
_USUAL_COMPONENTS = 10


@dataclass(frozen=True, eq=False)
class Member:
    """One term of an answer: `head(pretreat(inputs))`, as (samples, outputs).

    `points` has each pretreated column's position on the axis, or `NO_POINT`. `weights` (columns,
    outputs) are those of a linear head, and `components` sizes a PLS model of the same input.
    """

    pretreat: Callable[[Floats], Floats]
    head: Callable[[Floats], Floats]
    points: Indices
    weights: Floats | None = None
    components: int = _USUAL_COMPONENTS
    title: str = ""


@dataclass(frozen=True, eq=False)
class SpectralResponse:
    """The members that read a spectrum, heaviest first, and the training samples' `inputs`.

    The `columns` of an input are its spectrum over `x`.
    """

    members: tuple[Member, ...]
    inputs: Floats
    columns: slice
    x: Floats
    x_unit: Unit
    y_kind: Kind

    @property
    def spectra(self) -> Floats:
        return self.inputs[:, self.columns]


def outputs(model: AnyModel, target: int, vectors: Floats) -> Floats:
    """Return the classes' log-odds about their mean, or one target's value, a row a sample."""
    if isinstance(model, NumericModel):
        return model.predict(vectors)[:, [target]]
    return _log_odds(model, model.fitted.transform(vectors))


def set_columns(model: AnyModel) -> dict[str, slice]:
    """Locate each feature set, by its id, in the model's feature vectors."""
    names = [name for name in FEATURE_SETS if name in model.card.best_recipe.features]
    ends = np.cumsum([0, *model.table.widths]).tolist()
    return {name: slice(*ends[at : at + 2]) for at, name in enumerate(names)}


def spectral_response(model: AnyModel, target: int) -> SpectralResponse | None:
    """Return how the model reads spectral points or, if it has only colour, reflectance."""
    expects, sets = model.card.expects, set_columns(model)
    if list(sets) == ["colour"]:
        return _colour_response(model, target)
    if "spectrum" not in sets:
        return None
    points = np.full(sum(model.table.widths), NO_POINT)
    points[sets["spectrum"]] = np.arange(len(expects.x))
    members = (
        _regressors(model, target, points)
        if isinstance(model, NumericModel)
        else [_classifier(model, points)]
    )
    axis = expects.x, expects.x_unit, expects.y_kind
    reading = tuple(each for each in members if (each.points != NO_POINT).any())
    return SpectralResponse(reading, model.table.vectors, sets["spectrum"], *axis)


def _log_odds(model: Model, transformed: Floats) -> Floats:
    scores = model.fitted.classify(transformed, model.card.classes)
    scores = np.nan_to_num(scores, neginf=np.log(op.LEAST_PROBABILITY))
    return (scores - scores.mean(axis=1, keepdims=True)) / model.card.temperature


def _classifier(model: Model, points: Indices) -> Member:
    fitted, card = model.fitted, model.card
    weights = _weights([*fitted.joint.operations, *fitted.classifier.operations])
    if weights is not None:
        weights = weights[:, [fitted.classifier.classes.index(name) for name in card.classes]]
        weights = (weights - weights.mean(axis=1, keepdims=True)) / card.temperature
    kind = card.best_recipe.classifier_settings
    return Member(
        fitted.scale,
        lambda scaled: _log_odds(model, fitted.joint(scaled)),
        points,
        weights,
        kind.components if isinstance(kind, PartialLeastSquares) else _USUAL_COMPONENTS,
    )


def _regressors(model: NumericModel, target: int, points: Indices) -> list[Member]:

    card, members = model.card.targets[target], []
    correction = op.Linear(np.array([[card.correction.slope]]), np.zeros(1))
    pairs = zip(card.members, model.chains[target], strict=True)
    for regressor, chain in sorted(pairs, key=lambda pair: -pair[0].weight):
        operations = (*chain.operations, correction)
        mixing = [isinstance(each, op.Linear | op.Distances) for each in operations]
        before, after = operations[: mixing.index(True)], operations[mixing.index(True) :]
        own = points[before[0].columns] if isinstance(before[0], op.Select) else points
        weights = _weights(after)
        components = _USUAL_COMPONENTS if weights is None else regressor.components
        pretreat, head = Chain(chain.inputs, before), Chain(len(own), after)
        members.append(Member(pretreat, head, own, weights, components, regressor.title))
    return members


def _colour_response(model: AnyModel, target: int) -> SpectralResponse:
    colour = model.card.best_recipe.part(Colour)
    member = Member(
        np.asarray,
        lambda reflectance: outputs(model, target, colour.of(COLOUR_AXIS_NM, reflectance)),
        np.arange(len(COLOUR_AXIS_NM)),
    )
    spectra = model.table.novelty[NoveltyFeature.SPECTRUM_PRINT]
    axis = COLOUR_AXIS_NM, Unit.NM, Kind.REFLECTANCE
    return SpectralResponse((member,), spectra, slice(None), *axis)


def _weights(operations: Sequence[op.Operation]) -> Floats | None:
    """Multiply out the operations, if they are linear. A closing softmax changes no log-odds."""
    *first, last = operations
    operations = first if isinstance(last, op.LogSoftmax) else operations
    matrices = [each.weights for each in operations if isinstance(each, op.Linear)]
    if len(matrices) < len(operations):
        return None
    return matrices[0] if len(matrices) == 1 else np.linalg.multi_dot(matrices)

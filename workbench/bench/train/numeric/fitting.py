"""From features and reference values to fitted targets: outliers, the nested search, the refit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats
from workbench.bench.train.numeric.references import check_values
from workbench.estimators.runtime import Chain
from workbench.estimators.spectral_space import outlyingness
from workbench.models.numeric_card import DoubtfulValue, Outlier, Regressor, TargetCard
from workbench.parallel import in_parallel
from workbench.progress import Progress
from workbench.recipes.regression import Regression, RegressionRecipe
from workbench.recipes.regression_candidates import Candidate, candidates_of
from workbench.recipes.table import FeatureTable
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.pls_search import PlsSearch, Tuned
from workbench.validation.regression_metrics import (
    Residuals,
    doubtful_samples,
    prediction_margin,
    score_regression,
    why_not_above_mean,
)
from workbench.validation.splits import Names, Split, ValidationSettings

_LEAST_FOR_OUTLIERS = 10


@dataclass(frozen=True)
class FittedTarget:
    """A target's card and regressions, and the nested predictions behind its scores."""

    card: TargetCard
    chains: tuple[Chain, ...]
    residuals: Residuals


def find_outliers(
    recipe: RegressionRecipe, table: FeatureTable, batches: Names, put_back: Collection[str] = ()
) -> dict[int, Outlier]:
    """Return the gross spectral outliers by position. `put_back` holds ids or names."""
    if "spectrum" not in recipe.features or len(table) < _LEAST_FOR_OUTLIERS:
        return {}
    distances = outlyingness(table.vectors[:, recipe.spectral_columns(table.widths)], batches)
    keep_all = recipe.part(Regression).outliers == "keep"
    return {
        at: Outlier(
            id=str(table.ids[at]),
            name=str(table.names[at]),
            distance=float(distances[at]),
            put_back=keep_all or table.ids[at] in put_back or table.names[at] in put_back,
        )
        for at in np.flatnonzero(distances > 1).tolist()
    }


def fit_targets(
    recipe: RegressionRecipe,
    axis: Floats,
    table: FeatureTable,
    targets: Sequence[NumericTarget],
    validation: ValidationSettings,
    progress: Progress,
) -> list[FittedTarget]:
    """Search the recipe's regressions for each target, and refit the best to all of `table`."""
    for each in targets:
        check_values(each.name, each.values, each.splitter.duplicates, each.splitter.groups)
    splits = [each.splits(validation, each.known) for each in targets]
    candidates, searches = search_regressions(recipe, axis, table, targets, splits, progress)
    return in_parallel(
        lambda search: _refit(search, candidates, table), searches, progress, "Fitting the model"
    )


def search_regressions(
    recipe: RegressionRecipe,
    axis: Floats,
    table: FeatureTable,
    targets: Sequence[NumericTarget],
    splits: Sequence[Sequence[Split]],
    progress: Progress,
) -> tuple[list[Candidate], list[PlsSearch]]:
    """Try the recipe's regressions for each target, on that target's entry in `splits`."""
    components = recipe.part(Regression).components
    searches = [PlsSearch(*each, components) for each in zip(targets, splits, strict=True)]
    for each in targets:
        if (components or 0) > (most := min(len(each.known) - 1, sum(table.widths))):
            raise Problem(
                f"Too many components: the samples of {each.name} allow {most} at most. "
                "Leave the setting empty, and the data decide."
            )
    candidates = candidates_of(recipe, axis, table.vectors, table.widths)

    def tune(candidate: Candidate) -> list[list[Tuned]]:
        X = candidate.transform(table.vectors)[1]
        return [search.tune(X, candidate.most_components) for search in searches]

    results = in_parallel(tune, candidates, progress, "Validating", 3 * table.fitting_bytes)
    for candidate, result in zip(candidates, results, strict=True):
        for search, tuned in zip(searches, result, strict=True):
            search.add(tuned, candidate.plain)
    return candidates, searches


def held_out_means(fitted: Sequence[FittedTarget], samples: int) -> Floats:
    """Return (samples, targets): the mean nested prediction, or NaN if there was none."""
    means = np.full((samples, len(fitted)), np.nan)
    for column, each in zip(means.T, fitted, strict=True):
        column[each.residuals.distinct] = each.residuals.by_sample(each.residuals.predicted)
    return means


def _refit(search: PlsSearch, candidates: Sequence[Candidate], table: FeatureTable) -> FittedTarget:
    target, members, residuals = search.target, search.best(), search.residuals()
    weights = {each.candidate: each.weight for each in members}
    tried = {
        at: Regressor(
            title=candidate.title,
            components=search.components(at),
            weight=weights.get(at, 0.0),
            curve=tuple(search.curve(at).tolist()),
        )
        for at, candidate in enumerate(candidates)
    }
    used = [tried.pop(each.candidate) for each in members]
    margin, means = prediction_margin(residuals), residuals.by_sample(residuals.predicted)
    card = TargetCard(
        name=target.name,
        unit=target.unit,
        range=(float(np.nanmin(target.values)), float(np.nanmax(target.values))),
        margin=margin,
        cross_validation=score_regression(residuals, margin),
        weakness=why_not_above_mean(residuals),
        regressors=(*used, *sorted(tried.values(), key=lambda each: each.rmse)),
        doubtful=tuple(
            DoubtfulValue(
                name=str(table.names[residuals.distinct[at]]),
                reference=target.values[residuals.distinct[at]],
                predicted=means[at],
            )
            for at in doubtful_samples(residuals, margin)
        ),
    )
    chains = tuple(
        candidates[at].fit(table.vectors, target.values, components, weight)
        for at, components, weight in members
    )
    return FittedTarget(card, chains, residuals)

"""The figures behind the wizard's plots of a trained model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from instruments.readings import Floats
from workbench.bench.train.colour_study import ColourStudy, study_colour
from workbench.bench.train.ranking import Rank, Ranking
from workbench.bench.train.result import TrainingResult
from workbench.bench.train.training import OnRank, compare, train
from workbench.estimators.hotelling import Hotelling, hotelling
from workbench.estimators.pca import PrincipalComponents
from workbench.models.model import Model
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.fitted import split_sets
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import ColourClasses
from workbench.validation.metrics import Scores
from workbench.validation.splits import ValidationSettings

_CLASS_SOURCES = ("experts", "clusters")
_PLOTTED_COMPONENTS = 20


@dataclass(frozen=True)
class Diagnostics:
    """A training result with its plots' figures. What does not apply is None, or empty."""

    result: TrainingResult
    pca_scores: Floats
    """The training samples' leading principal components."""
    variance_shares: Floats
    outliers: Hotelling | None
    colour: ColourStudy | None
    by_class_source: dict[str, Scores]
    """The scores of learning from the experts' labels, and from the clusters."""


def train_or_compare(
    stored: StoredDataset,
    recipes: tuple[Recipe, ...],
    validation: ValidationSettings,
    stored_test: StoredDataset | None,
    progress: Progress,
    on_rank: OnRank,
) -> Diagnostics | Ranking:
    """Train one recipe, or compare several, on a project's datasets as they are now."""
    dataset = stored.load(progress)
    test = stored_test.load(progress) if stored_test else None
    if len(recipes) > 1:
        return compare(dataset, recipes, validation, test, progress, on_rank)
    result = train(dataset, recipes[0], validation, test, progress, on_rank)
    progress(0, 0, "Preparing the results")
    report = diagnose(result)
    if report.colour and len(report.by_class_source) < len(_CLASS_SOURCES):
        both = [result.model.card.best_recipe.changed({"classes": each}) for each in _CLASS_SOURCES]
        ranks = compare(dataset, both, validation, progress=progress).ranks
        return replace(report, by_class_source=_by_class_source(ranks))
    return report


def diagnose(result: TrainingResult) -> Diagnostics:
    """Compute the plots' figures from what the result and its model hold."""
    model, colour = result.model, study_colour(result.model)
    transformed = model.fitted.transform(model.table.vectors)
    pca = PrincipalComponents(_PLOTTED_COMPONENTS).fit(transformed)
    return Diagnostics(
        result=result,
        pca_scores=pca.transform(transformed),
        variance_shares=pca.explained_variance_ratio_,
        outliers=None if (spectra := pretreated_spectra(model)) is None else hotelling(spectra),
        colour=colour,
        by_class_source=_by_class_source(result.choices) if colour else {},
    )


def pretreated_spectra(model: Model) -> Floats | None:
    """Return the training spectra as the model pretreats them, if it has any that differ."""
    sets = split_sets(model.table.vectors, model.table.widths)
    for kind, chain, own in zip(
        model.card.best_recipe.feature_sets, model.fitted.sets, sets, strict=True
    ):
        if isinstance(kind, SpectralPoints) and ((spectra := chain(own)) != spectra[0]).any():
            return spectra
    return None


def _by_class_source(ranks: Sequence[Rank]) -> dict[str, Scores]:
    rising = sorted(ranks, key=lambda rank: rank.scores.value)
    return {rank.recipe.part(ColourClasses).classes: rank.scores for rank in rising}

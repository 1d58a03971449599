"""One run of the wizard, and all that its results show."""

from dataclasses import dataclass

from workbench.bench.train.colour_study import ColourStudy, study_colour
from workbench.bench.train.study import Projection, Ranking, Study, ranked
from workbench.bench.train.training import OnRank, compare, train
from workbench.estimators.hotelling import Hotelling, hotelling
from workbench.models.model import Model
from workbench.progress import Progress, unwatched
from workbench.project.datasets import StoredDataset
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.fitted import split_sets
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import ColourClasses
from workbench.samples import Dataset
from workbench.validation.metrics import Scores
from workbench.validation.splits import ValidationSettings

_CLASS_SOURCES = ("experts", "clusters")


@dataclass(frozen=True)
class Report:
    """A study with its pictures. What does not apply to the recipe is None, or empty.

    `by_class_source` scores learning from the experts' labels and from the clusters.
    """

    study: Study
    projection: Projection
    outliers: Hotelling | None
    colour: ColourStudy | None
    by_class_source: dict[str, Scores]


@dataclass(frozen=True)
class Outcome:
    """A comparison gives a `ranking`, a recipe gives a `report`, and `auto` gives both."""

    simulated: bool
    ranking: Ranking | None
    report: Report | None = None


def carry_out(
    stored: StoredDataset,
    recipes: tuple[Recipe, ...],
    plan: ValidationSettings,
    stored_test: StoredDataset | None = None,
    progress: Progress = unwatched,
    on_rank: OnRank | None = None,
) -> Outcome:
    """Train one recipe, or compare several, on the datasets as they are now."""
    dataset = stored.load(progress)
    test = stored_test.load(progress) if stored_test else None
    simulated = dataset.simulated or bool(test and test.simulated)
    if len(recipes) > 1:
        return Outcome(simulated, compare(dataset, recipes, plan, test, progress, on_rank))
    study = train(dataset, recipes[0], plan, test, progress, on_rank)
    progress(0, 0, "Preparing the results")
    by_colour = study.model.card.settled.grades_readings
    report = Report(
        study=study,
        projection=study.projection(),
        outliers=_outliers(study.model),
        colour=study_colour(study.model) if by_colour else None,
        by_class_source=_by_class_source(study, dataset, plan, progress) if by_colour else {},
    )
    validation = "on the training data's own folds" if test else study.model.card.validation
    ranking = Ranking(*ranked(study.ranking), validation) if len(study.ranking) > 1 else None
    return Outcome(simulated, ranking, report)


def _outliers(model: Model) -> Hotelling | None:
    """Give T2 and Q of the training spectra, pretreated as the model has them."""
    sets = split_sets(model.table.vectors, model.table.widths)
    for kind, chain, own in zip(
        model.card.settled.feature_sets, model.fitted.sets, sets, strict=True
    ):
        if isinstance(kind, SpectralPoints) and ((spectra := chain(own)) != spectra[0]).any():
            return hotelling(spectra)
    return None


def _by_class_source(
    study: Study, dataset: Dataset, plan: ValidationSettings, progress: Progress
) -> dict[str, Scores]:
    tried = sorted(study.choices, key=lambda rank: rank.scores.macro_recall)
    if len({rank.recipe.part(ColourClasses).classes for rank in tried}) < len(_CLASS_SOURCES):
        settled = study.model.card.settled
        both = [settled.changed({"classes": source}) for source in _CLASS_SOURCES]
        tried = list(compare(dataset, both, plan, progress=progress).ranks)
    return {rank.recipe.part(ColourClasses).classes: rank.scores for rank in tried}

"""Training a model and comparing recipes, with scores that no choice has seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from instruments.errors import Problem
from workbench.bench.train.data import TrainingData, prepare
from workbench.bench.train.evaluation import tested
from workbench.bench.train.ranking import Rank, Ranking
from workbench.bench.train.readiness import labelled
from workbench.bench.train.refit import Provenance, build_model
from workbench.bench.train.result import TrainingResult, check_labels, duplicates_among
from workbench.bench.train.run_record import run_record
from workbench.models.archive import probes_from
from workbench.models.model import Model
from workbench.models.results import ClassResults
from workbench.progress import Progress, unwatched
from workbench.recipes.candidates import recipes_to_try
from workbench.recipes.cross_validation import RecipeSearch
from workbench.recipes.fitting import check_size
from workbench.recipes.recipe import Recipe
from workbench.samples import Dataset
from workbench.validation.metrics import Scores
from workbench.validation.search import SearchResult, one_standard_error_rule
from workbench.validation.splits import Split, ValidationSettings
from workbench.validation.targets import ClassTarget

OnRank = Callable[[Rank], None]
"""Told of each recipe's score as soon as it is known."""


def train(
    dataset: Dataset,
    recipe: Recipe,
    validation: ValidationSettings | None = None,
    test: Dataset | None = None,
    progress: Progress = unwatched,
    on_rank: OnRank = lambda _: None,
) -> TrainingResult:
    """Cross-validate a recipe, or all that `auto` tries, then refit the best to all of `dataset`.

    With `test`, the score and the workload are the finished model's on that dataset, and
    `validation` serves only to make the choices and to calibrate.
    """
    recipes = recipes_to_try(recipe, labelled(dataset))
    validation = validation or ValidationSettings()
    data = prepare(dataset, recipes, validation, test, progress)
    searches, ranks, passed_over = _search_each(data, recipes, progress, on_rank)

    metrics = [rank.scores.value for rank in ranks.values()]
    best = list(ranks)[one_standard_error_rule(data.target, metrics, len(data.training))]
    winner, expects, samples = searches[best], data.input_specs[best], data.extraction.samples
    provenance = Provenance(
        recipe=recipes[best],
        picked_by_auto=recipe.is_auto,
        expects=expects,
        scale=dataset.scale,
        dataset=dataset.name,
        simulated=data.simulated,
        validation=data.validation,
        plan=validation,
        notes=(*data.notes, *passed_over),
        probes=probes_from(data.samples_at(data.training), expects),
    )
    table = data.training_table(best)
    model, predictions, own = build_model([*searches.values()], winner, table, provenance, progress)
    label_checks = (
        () if model.card.is_identity else check_labels(own, samples, model.card.temperature)
    )

    if test:
        groups = data.target.splitter.groups
        model, predictions = tested(model, samples, data.test, groups, test.name, progress)
    else:
        model = model.with_card(random_scores=_score_ignoring_groups(model, data, progress))
    candidates = recipes[best].candidates() if recipes[best].choices else []
    choices = tuple(
        Rank.of(each, data.target, winner.predictions(at)) for at, each in enumerate(candidates)
    )
    record = run_record(data.extraction.left_out, samples[len(table) :], ranks.values(), choices)
    return TrainingResult(
        model=replace(model, results=ClassResults(predictions, own, record)),
        samples=samples,
        predictions=predictions,
        left_out=data.extraction.left_out,
        own_predictions=predictions if test else own,
        ranking=Ranking.of(
            list(ranks.values()), "on the training data's own folds" if test else data.validation
        ),
        choices=choices,
        label_checks=label_checks,
        duplicates=duplicates_among(samples, data.target.splitter.duplicates),
    )


def compare(
    dataset: Dataset,
    recipes: Sequence[Recipe],
    validation: ValidationSettings | None = None,
    test: Dataset | None = None,
    progress: Progress = unwatched,
    on_rank: OnRank = lambda _: None,
) -> Ranking:
    """Score recipes on the same splits, or on `test`."""
    if len(dataset.balance) == 1:
        raise Problem(
            f"Every sample is {labelled(dataset)[0].label}. A comparison needs two classes."
        )
    data = prepare(dataset, recipes, validation or ValidationSettings(), test, progress)
    splits = [Split(data.training, data.test)] if test else data.splits
    tables, ranks = data.extraction.tables, {}
    for table in dict.fromkeys(tables):
        sharing = {at: recipe for at, recipe in enumerate(recipes) if tables[at] is table}
        searches = RecipeSearch(list(sharing.values()), data.target).run(table, splits, progress)
        for at, search in zip(sharing, searches, strict=True):
            ranks[at] = Rank.of(recipes[at], data.target, search.nested_predictions())
            on_rank(ranks[at])
    ranking = Ranking.of([ranks[at] for at in sorted(ranks)], data.validation)
    left_out = data.extraction.left_out
    return replace(ranking, simulated=data.simulated, notes=data.notes, left_out=left_out)


def _search_each(
    data: TrainingData, recipes: Sequence[Recipe], progress: Progress, on_rank: OnRank
) -> tuple[dict[int, SearchResult], dict[int, Rank], list[str]]:
    """Return the results by the recipes' positions, and a note on each that cannot be fitted."""
    searches, ranks, failures = {}, {}, {}
    for at, recipe in enumerate(recipes):
        table, search = (
            data.extraction.tables[at],
            RecipeSearch([recipe], data.target, competing=len(recipes) > 1),
        )
        try:
            check_size(recipe, table, data.training)
            (searches[at],) = search.run(table, data.splits, progress)
        except Problem as problem:
            failures[recipe.name] = problem
        else:
            ranks[at] = Rank.of(recipe, data.target, searches[at].nested_predictions())
            on_rank(ranks[at])
    if not searches:
        raise failures[recipes[0].name]
    return searches, ranks, [f"{name} was passed over. {why}" for name, why in failures.items()]


def _score_ignoring_groups(model: Model, data: TrainingData, progress: Progress) -> Scores | None:
    """Score on random folds too, where there are groups, to show how much that would flatter."""
    if model.card.is_identity or not data.target.splitter.has_groups:
        return None
    target = ClassTarget(data.target.splitter.ignoring_groups(), data.target.classes)
    splits = target.splitter.splits(ValidationSettings(repeats=1), data.training)
    (search,) = RecipeSearch([model.card.best_recipe], target).run(model.table, splits, progress)
    return target.score(search.nested_predictions())

"""Cross-validating recipes on a table of features."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from instruments.readings import Floats
from workbench.parallel import in_parallel
from workbench.progress import Progress
from workbench.recipes.fitting import Fitter, tolerating_early_stops
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable
from workbench.validation.search import FoldResult, SearchResult, evaluate_fold
from workbench.validation.splits import Split
from workbench.validation.targets import ClassTarget


class RecipeSearch:
    """The candidates of recipes that use the same features, fitted together to share work.

    An inner loop runs if any recipe has choices, or if the recipes are `competing` with others.
    """

    def __init__(
        self, recipes: Sequence[Recipe], target: ClassTarget, competing: bool = False
    ) -> None:
        self._recipes, self._target = recipes, target
        self._candidates = [candidate for recipe in recipes for candidate in recipe.candidates()]
        self._nested = competing or any(recipe.choices for recipe in recipes)

    def run(
        self, table: FeatureTable, splits: Sequence[Split], progress: Progress
    ) -> list[SearchResult]:
        """Evaluate all the splits, on all cores, and return a result for each recipe."""
        stage = f"Validating {self._recipes[0].name.partition(':')[0]}"
        with tolerating_early_stops():
            evaluate = partial(self.evaluate, table)
            return self.results(in_parallel(evaluate, splits, progress, stage, table.fitting_bytes))

    def evaluate(self, table: FeatureTable, split: Split) -> FoldResult:
        return evaluate_fold(partial(self._fit_predict, table), self._target, self._nested, split)

    def results(self, folds: Sequence[FoldResult]) -> list[SearchResult]:
        """Share out what `evaluate` returned among the recipes."""
        edges = accumulate((len(recipe.choices) or 1 for recipe in self._recipes), initial=0)
        return [
            SearchResult(self._target, [f.only(slice(*span)) for f in folds], recipe.favour_first)
            for recipe, span in zip(self._recipes, pairwise(edges), strict=True)
        ]

    def _fit_predict(self, table: FeatureTable, split: Split) -> list[Floats]:
        classes, learnable = self._target.classes, np.unique(self._target.truth[split.train])
        if len(learnable) == 1:
            only = np.where(np.arange(len(classes)) == learnable[0], 0.0, -np.inf)
            return [np.tile(only, (len(split.test), 1))] * len(self._candidates)
        fitter, vectors = Fitter(table, split.train), table.vectors[split.test]
        transformed: dict[object, Floats] = {}
        outputs = []
        for fitted in map(fitter.fit, self._candidates):
            if fitted.joint not in transformed:
                transformed[fitted.joint] = fitted.transform(vectors)
            outputs.append(fitted.classify(transformed[fitted.joint], classes))
        return outputs

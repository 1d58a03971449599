"""The feature tables of many samples, computed on all cores and only once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import numpy as np

from instruments.errors import FileProblem, Problem
from workbench.features.pretrained.weights import WEIGHTS_NAME, find_weights
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.recipes.cache import CacheLookup, feature_cache, uncached
from workbench.recipes.extractor import ExtractionPlan, FeatureExtractor, SampleFeatures
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable
from workbench.samples import Sample
from workbench.verdicts import RefusedError


@dataclass(frozen=True)
class Extraction:
    """A table for each recipe, all of the same `samples`. Recipes with like features share one."""

    samples: tuple[Sample, ...]
    tables: tuple[FeatureTable, ...]
    left_out: tuple[FileProblem, ...]


class NoneUsable(Problem):
    """Every sample was left out."""

    def __init__(self, left_out: Sequence[FileProblem]) -> None:
        super().__init__(f"No sample can be used. {left_out[0] if left_out else 'There are none.'}")
        self.left_out = left_out


def extract(
    samples: Sequence[Sample],
    recipes: Sequence[tuple[Recipe, InputSpec]],
    progress: Progress = unwatched,
    check: bool = True,
) -> Extraction:
    """Measure the samples. One that any recipe refuses is left out of all, by name.

    Without `check`, photos are measured whatever their quality.
    """
    plans = [ExtractionPlan(recipe, expects) for recipe, expects in recipes]
    distinct = {each.key: each for each in plans}
    for recipe, _ in recipes:
        require_weights(recipe)
    on_photos = any(each.needs_photos for each in plans)
    with _measuring_photos() if on_photos else nullcontext(uncached) as lookup:

        def measure(sample: Sample) -> list[SampleFeatures] | FileProblem:
            extractor = FeatureExtractor(sample, lookup, check)
            try:
                return [extractor.extract(each) for each in distinct.values()]
            except FileProblem as problem:
                return FileProblem(sample.name, problem.cause)
            except RefusedError as refusal:
                return FileProblem(sample.name, str(refusal))

        outcomes = in_parallel(measure, samples, progress, "Computing features")
    left_out = tuple(each for each in outcomes if isinstance(each, FileProblem))
    measured = [each for each in outcomes if isinstance(each, list)]
    if not measured:
        raise NoneUsable(left_out)
    kept = tuple(s for s, each in zip(samples, outcomes, strict=True) if isinstance(each, list))
    tables = {
        key: FeatureTable.of(kept, [each[position] for each in measured], plan.expects.axis)
        for position, (key, plan) in enumerate(distinct.items())
    }
    return Extraction(kept, tuple(tables[each.key] for each in plans), left_out)


def require_weights(recipe: Recipe) -> None:
    if "pretrained" in recipe.features and find_weights() is None:
        raise Problem(
            f"This needs the weights of {WEIGHTS_NAME}. Download them, or install them from a "
            "folder, on the wizard's recipe page or with `leafbench weights`."
        )


@contextmanager
def _measuring_photos() -> Iterator[CacheLookup]:
    """Open the cache, and keep the threads from slowing one another."""
    import cv2

    # Once it has freed a block this large, glibc reuses smaller ones instead of mapping each anew.
    np.empty(30 * 2**20, np.uint8)
    opencv_threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with feature_cache() as lookup:
            yield lookup
    finally:
        cv2.setNumThreads(opencv_threads)

"""The NIR paper's seven classifiers over 100 splits, at the paper's size (simulated spectra)."""

import time

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import balanced_accuracy_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from tests.benchmarks.timing import assert_faster
from tests.simulated_data import spectra
from workbench.bench.train.training import compare
from workbench.recipes.candidates import COMPARISONS
from workbench.recipes.presets import PRESETS, preset
from workbench.validation.splits import GroupSplitter

COMPONENTS = 20
# The plain loop costs the same on every split, so some are timed and scaled.
TIMED_SPLITS = 10


def plain_classifier(recipe):
    if recipe.classifier == "svm":
        return OneVsRestClassifier(SVC(C=1, gamma=0.001))
    return recipe.classifier_settings.estimator()


@pytest.mark.timeout(1800)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_seven_classifier_study():
    dataset, plan = spectra(1447, points=4148), PRESETS["nir-origin"].published_validation
    whole_range = {"pca": COMPONENTS, "range_from": None, "range_to": None}
    recipes = COMPARISONS["classifiers"].recipes(preset("nir-origin", True).changed(whole_range))
    values = np.array([sample.spectra[0].y for sample in dataset.samples])
    labels = np.array([sample.label for sample in dataset.samples])
    groups = np.unique([sample.group for sample in dataset.samples], return_inverse=True)[1]
    design = GroupSplitter(labels, groups, np.arange(len(labels)))

    splits = design.splits(plan, design.everyone)[:TIMED_SPLITS]
    start = time.perf_counter()
    for train, test, _ in splits:
        for recipe in recipes:
            pipeline = make_pipeline(MinMaxScaler(), PCA(COMPONENTS), plain_classifier(recipe))
            pipeline.fit(values[train], labels[train]).predict(values[test])
    baseline_s = (time.perf_counter() - start) * plan.repeats / TIMED_SPLITS

    start = time.perf_counter()
    ranking = compare(dataset, recipes, plan)
    ours_s = time.perf_counter() - start

    # The loop's PCA is randomised, which moves the scores of SGD and the trees by several points.
    plain = {recipe.name: [] for recipe in recipes}
    for train, test, _ in splits:
        exact = make_pipeline(MinMaxScaler(), PCA(COMPONENTS, svd_solver="full"))
        scores = exact.fit(values[train]).transform(values)
        for recipe in recipes:
            guesses = (
                plain_classifier(recipe).fit(scores[train], labels[train]).predict(scores[test])
            )
            plain[recipe.name].append(balanced_accuracy_score(labels[test], guesses))
    for rank in ranking.ranks:
        ours = np.mean(rank.metric_by_repeat[:TIMED_SPLITS])
        print(f"\n{rank.recipe.name}: {ours:.3f} against {np.mean(plain[rank.recipe.name]):.3f}")
        assert ours == pytest.approx(np.mean(plain[rank.recipe.name]), abs=0.01)
    assert_faster("Seven classifiers, 100 splits", baseline_s, ours_s, 3)

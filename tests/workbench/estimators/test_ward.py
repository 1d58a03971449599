import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, ward
from scipy.stats import variation
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline

from tests.workbench.estimators.blobs import blobs
from workbench.estimators.bayes import GaussianBayes
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.ward import WardClasses, coefficients_of_variation, ward_classes


def test_clusters_equal_scipys():
    xyz, labels = blobs([20] * 12, columns=3)
    clusters, names = ward_classes(xyz, labels)
    assert adjusted_rand_score(clusters, cut_tree(ward(xyz), 12).ravel()) == 1
    expert_y = {name: xyz[labels == name, 1].mean() for name in labels}
    for cluster, name in enumerate(names):
        gaps = {n: abs(y - xyz[clusters == cluster, 1].mean()) for n, y in expert_y.items()}
        assert name == min(gaps, key=gaps.get)


def test_readings_past_the_limit_join_the_nearest_cluster(monkeypatch):
    monkeypatch.setattr("workbench.estimators.ward.MAX_CLUSTERED_READINGS", 30)
    xyz, labels = blobs((60, 60, 60), columns=3, apart=20)
    clusters, names = ward_classes(xyz, labels)
    assert (names[clusters] == labels).all()


def test_same_named_clusters_add_and_an_unused_name_gets_nothing():
    levels = np.repeat([40.0, 37, 10, 10.5], 20)
    xyz = levels[:, None] + np.random.default_rng(0).normal(size=(80, 3))
    labels = np.repeat(["pale", "deep", "rare"], [40, 39, 1])
    xyz[-1] = 7.5
    model = WardClasses(make_pipeline(StepwiseSelector(1), GaussianBayes())).fit(xyz, labels)
    assert model.cluster_names_.tolist() == ["pale", "pale", "deep"]
    inner = model.estimator_.predict_proba(xyz)
    expected = np.column_stack([inner[:, 2], inner[:, :2].sum(axis=1), np.zeros(80)])
    np.testing.assert_allclose(model.predict_proba(xyz), expected, atol=1e-5)


def test_agreement_is_with_its_own_clusters():
    xyz, labels = blobs((80, 80, 80), columns=3)
    model = WardClasses(GaussianBayes()).fit(xyz, labels)
    frontier = model.estimator_.predict_proba(xyz).max(axis=1) <= 0.6
    wrong = model.estimator_.predict(xyz) != model.clusters_
    assert model.agreement_.frontier == frontier.mean() > 0
    assert model.agreement_.error == (wrong & ~frontier).mean() > 0
    assert sum(vars(model.agreement_).values()) == pytest.approx(1)


def test_coefficients_of_variation():
    found = coefficients_of_variation([9, 10, 14, 3], ["a", "a", "a", "b"])
    assert found == pytest.approx({"a": variation([9, 10, 14], ddof=1), "b": 0})

"""Colour classes rebuilt from the readings themselves by Ward's clustering."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.base import clone

from instruments.readings import Floats, Indices
from workbench.estimators.base import ProbabilityClassifier, class_means
from workbench.estimators.class_operations import FRONTIER, Merge
from workbench.estimators.export import operations_of
from workbench.estimators.operations import LogSoftmax, run, squared_distances

# Clustering holds every pairwise distance twice: half a gigabyte at this many readings.
MAX_CLUSTERED_READINGS = 8000


class Clusters(NamedTuple):
    of_readings: Indices  # (n,), numbered from the lightest cluster to the darkest
    names: NDArray[Any]  # (clusters,); a name may be unused or used twice


@dataclass(frozen=True)
class Agreement:
    """Shares of the training readings, against their own clusters. They add up to 1."""

    correct: float
    frontier: float  # no cluster is more probable than FRONTIER
    error: float


def ward_classes(xyz: ArrayLike, expert_labels: ArrayLike) -> Clusters:
    """Cut (n, 3) readings into as many clusters as the experts had classes, named by mean Y.

    Beyond MAX_CLUSTERED_READINGS, a fixed random draw of that many is clustered and each other
    reading joins the nearest cluster mean. Identical readings can make the clusters fewer.
    """
    xyz = np.asarray(xyz, dtype=np.float64)
    names, experts = np.unique(expert_labels, return_inverse=True)
    drawn = np.sort(np.random.default_rng(0).permutation(len(xyz))[:MAX_CLUSTERED_READINGS])
    cut = _cut(xyz[drawn].tobytes(), xyz.shape[1], len(names))
    clusters = squared_distances(xyz, class_means(xyz[drawn], cut)).argmin(axis=1)
    clusters[drawn] = cut
    cluster_y, expert_y = class_means(xyz, clusters)[:, 1], class_means(xyz, experts)[:, 1]
    order = np.argsort(-cluster_y, kind="stable")
    nearest = np.abs(cluster_y[order, None] - expert_y).argmin(axis=1)
    return Clusters(np.argsort(order)[clusters], names[nearest])


@lru_cache(maxsize=16)
def _cut(readings: bytes, width: int, count: int) -> Indices:
    """Remembered, since each setting tried on a training set asks for the same clusters."""
    points = np.frombuffer(readings).reshape(-1, width)
    return fcluster(linkage(points, "ward"), count, "maxclust") - 1


def coefficients_of_variation(values: ArrayLike, labels: ArrayLike) -> dict[Any, float]:
    """Each class's standard deviation over its mean, as a fraction; 0 for a lone reading."""
    values, labels = np.asarray(values, dtype=np.float64), np.asarray(labels)
    members = {label: values[labels == label] for label in np.unique(labels).tolist()}
    return {
        label: float(own.std(ddof=1) / abs(own.mean())) if len(own) > 1 and own.mean() else 0.0
        for label, own in members.items()
    }


class WardClasses(ProbabilityClassifier):
    """Trains `estimator` on Ward's clusters, and answers in the experts' names.

    `colour_columns` are those of X, Y and Z. The probabilities of clusters with one name add up.
    Fitting sets `estimator_`, `clusters_` (each reading's), `cluster_names_` and `agreement_`.
    """

    def __init__(self, estimator: Any, colour_columns: tuple[int, ...] = (0, 1, 2)) -> None:
        self.estimator = estimator
        self.colour_columns = colour_columns

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y, ensure_min_features=max(self.colour_columns) + 1)
        self.clusters_, owners = ward_classes(X[:, self.colour_columns], codes)
        self.cluster_names_ = self.classes_[owners]
        self.estimator_ = clone(self.estimator).fit(X, self.clusters_)
        to_clusters = (*operations_of(self.estimator_), LogSoftmax())
        self.operations_ = (*to_clusters, Merge(owners, len(self.classes_)))
        self.agreement_ = _agreement(np.exp(run(to_clusters, X)), self.clusters_)
        return self


def _agreement(probabilities: Floats, clusters: Indices) -> Agreement:
    sure = probabilities.max(axis=1) > FRONTIER
    right = probabilities.argmax(axis=1) == clusters
    return Agreement(*(float(share.mean()) for share in (sure & right, ~sure, sure & ~right)))

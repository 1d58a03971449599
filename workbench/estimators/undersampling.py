"""Balancing classes by dropping the most outlying samples of the larger ones."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from sklearn.covariance import EllipticEnvelope
from sklearn.ensemble import IsolationForest
from sklearn.svm import OneClassSVM

from instruments.readings import Floats, Indices
from workbench.estimators.pca import PrincipalComponents

Method = Literal["one-class-svm", "isolation-forest", "elliptic-envelope"]

_ENVELOPE_COMPONENTS = 10
_SAMPLES_PER_COMPONENT = 5


def _one_class_svm(X: Floats, seed: int) -> Floats:
    # Centred, so that the kernel's width follows the samples' spread and not a spectrum's shape.
    centred = X - X.mean(axis=0)
    return OneClassSVM().fit(centred).score_samples(centred)


def _isolation_forest(X: Floats, seed: int) -> Floats:
    return IsolationForest(random_state=seed).fit(X).score_samples(X)


def _elliptic_envelope(X: Floats, seed: int) -> Floats:
    """A robust covariance needs several distinct samples a variable, so it is fitted after PCA."""
    distinct = X[list({row.tobytes(): index for index, row in enumerate(X)}.values())]
    components = min(_ENVELOPE_COMPONENTS, len(distinct) // _SAMPLES_PER_COMPONENT)
    if components == 0:
        return -np.linalg.norm(X - np.median(X, axis=0), axis=1)
    pca = PrincipalComponents(components).fit(distinct)
    spread = np.sqrt(pca.explained_variance_)
    envelope = EllipticEnvelope(random_state=seed).fit(pca.transform(distinct) / spread)
    return envelope.score_samples(pca.transform(X) / spread)


# Each scores a class's samples, highest for the most typical.
METHODS: dict[str, Callable[[Floats, int], Floats]] = {
    "one-class-svm": _one_class_svm,
    "isolation-forest": _isolation_forest,
    "elliptic-envelope": _elliptic_envelope,
}


def balance(X: ArrayLike, y: ArrayLike, method: Method, seed: int = 0) -> Indices:
    """Ascending indices of each class's most typical rows, as many as the smallest class has."""
    X = np.asarray(X, dtype=np.float64)
    _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
    kept = []
    for code, count in enumerate(counts):
        members = np.flatnonzero(codes == code)
        if count > counts.min():
            members = members[np.argsort(-METHODS[method](X[members], seed), kind="stable")]
        kept.append(members[: counts.min()])
    return np.sort(np.concatenate(kept))

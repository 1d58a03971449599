"""How far spectra lie within (Hotelling's T2) and off (Q) the principal components of a set."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from instruments.readings import Floats
from workbench.estimators.pca import PrincipalComponents


@dataclass(frozen=True, eq=False)
class Hotelling:
    t2: Floats
    q: Floats
    t2_limit: float
    q_limit: float
    components: int

    @property
    def multiples_of_limit(self) -> Floats:
        """The greater of each row's two distances, each over its limit."""
        return np.maximum(self.t2 / self.t2_limit, self.q / self.q_limit)


def contributions(reference: Floats, row: int, keep: float = 0.95) -> tuple[Floats, Floats]:
    """Return each variable's part in the T2, and in the Q, of one row of the reference."""
    pca = PrincipalComponents(keep).fit(reference)
    centred = reference[row] - pca.mean_
    scores = pca.components_ @ centred
    t2 = centred * (scores / pca.explained_variance_ @ pca.components_)
    return t2, (centred - scores @ pca.components_) ** 2


def hotelling(
    reference: Floats, X: Floats | None = None, keep: float = 0.95, confidence: float = 0.95
) -> Hotelling:
    """T2 and Q of the rows of X, or of the reference itself, under the reference's PCA.

    The limit of T2 is the F limit for a new observation. That of Q is Box's scaled chi-square,
    matched to the mean and variance of the reference's Q.
    """
    pca = PrincipalComponents(keep).fit(reference)
    rows, components = len(reference), pca.n_components_
    if not pca.explained_variance_.all():
        raise ValueError("T2 and Q need at least two different spectra.")

    def distances(values: Floats) -> tuple[Floats, Floats]:
        scores = pca.transform(values)
        residuals = values - pca.mean_ - scores @ pca.components_
        return (scores**2 / pca.explained_variance_).sum(axis=1), np.vecdot(residuals, residuals)

    t2, q = distances(reference)
    freedom = rows - components
    f = stats.f.ppf(confidence, components, freedom)
    t2_limit = components * (rows**2 - 1) / (rows * freedom) * f
    q_limit = q.max()
    if q.var() > 0:
        scale = q.var(ddof=1) / (2 * q.mean())
        q_limit = scale * stats.chi2.ppf(confidence, q.mean() / scale)
    # When the components span the whole reference, its Q is rounding and must not be flagged.
    q_limit = max(q_limit, 1e-12 * pca.explained_variance_.sum())
    if X is not None:
        t2, q = distances(X)
    return Hotelling(t2, q, float(t2_limit), float(q_limit), components)

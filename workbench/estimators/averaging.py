"""The average of two linear classifiers."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from workbench.estimators.base import ProbabilityClassifier, varies_within_classes
from workbench.estimators.operations import Linear, LogSoftmax, column_per_class

# Newton's method is quick on badly scaled inputs such as principal components, while they are few.
_MOST_NEWTON_WEIGHTS = 400
# LDA has no penalty, so its log-odds run larger. At equal shares it would all but decide.
_SHARES = (2, 1)


class LogisticLDA(ProbabilityClassifier):
    """A weighted mean of the log-odds of logistic regression and LDA, with balanced classes.

    The first suits grades cut from a continuum and the second distinct types. On a few hundred
    samples their mean is steadier than a choice between them.
    """

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._labelled(X, y)
        classes = len(self.classes_)
        solver = "newton-cg" if X.shape[1] * classes <= _MOST_NEWTON_WEIGHTS else "lbfgs"
        members = [
            LogisticRegression(C=self.C, class_weight="balanced", solver=solver, max_iter=1000)
        ]
        if varies_within_classes(X, codes):
            members.append(LinearDiscriminantAnalysis(priors=[1 / classes] * classes))
        fitted = [member.fit(X, codes) for member in members]
        shares = _SHARES[: len(fitted)]
        weights = np.average([each.coef_.T for each in fitted], 0, shares)
        bias = np.average([each.intercept_ for each in fitted], 0, shares)
        self.operations_ = (Linear(column_per_class(weights), column_per_class(bias)), LogSoftmax())
        return self

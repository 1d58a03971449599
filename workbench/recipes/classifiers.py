"""The classifiers. Each is its settings, and the scikit-learn estimator that they make.

scikit-learn is imported late: it takes seconds, and grading never needs it.
"""

import math
from abc import abstractmethod
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from workbench.recipes.settings import Settings

Estimator = Any

Penalty = Annotated[
    float, Field(gt=0, le=1e6, title="C", description="Higher follows the training data closer.")
]
KernelWidth = Annotated[
    float | None, Field(gt=0, le=1e6, title="Gamma", description="Leave empty to suit the data.")
]
ClassBalance = Annotated[bool, Field(title="Weigh classes equally")]


class Classifier(Settings):
    # Where time or memory grows with the square or the cube, the size past which it is refused.
    most_rows: ClassVar[float] = math.inf
    most_features: ClassVar[float] = math.inf

    @abstractmethod
    def estimator(self) -> Estimator: ...


class Bayes(Classifier):
    title = "Bayes, a Gaussian for each class"
    most_features = 1000

    def estimator(self) -> Estimator:
        from workbench.estimators.bayes import GaussianBayes

        return GaussianBayes()


class Discriminant(Classifier):
    title = "Linear discriminant"

    def estimator(self) -> Estimator:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        return LinearDiscriminantAnalysis()


class PartialLeastSquares(Classifier):
    title = "PLS-DA"

    components: int = Field(10, ge=1, le=100, title="Latent variables")

    def estimator(self) -> Estimator:
        from workbench.estimators.plsda import PLSDA

        return PLSDA(components=self.components)


class Logistic(Classifier):
    title = "Logistic regression"

    C: Penalty = 1.0
    weigh_classes: ClassBalance = True

    def estimator(self) -> Estimator:
        from sklearn.linear_model import LogisticRegression

        weights = "balanced" if self.weigh_classes else None
        return LogisticRegression(C=self.C, class_weight=weights, max_iter=1000)


class LogisticAndDiscriminant(Classifier):
    title = "Logistic regression and LDA, averaged"

    C: Penalty = 1.0

    def estimator(self) -> Estimator:
        from workbench.estimators.averaging import LogisticLDA

        return LogisticLDA(C=self.C)


class _SupportVectors(Classifier):
    kernel: Literal["rbf", "linear"] = Field("rbf", title="Kernel")
    C: Penalty = 10.0
    gamma: KernelWidth = None
    weigh_classes: ClassBalance = True

    def _arguments(self) -> dict[str, Any]:
        return {
            "kernel": self.kernel,
            "C": self.C,
            "gamma": self.gamma or "scale",
            "class_weight": "balanced" if self.weigh_classes else None,
        }


class FuzzySupportVectors(_SupportVectors):
    title = "Fuzzy SVM"

    def estimator(self) -> Estimator:
        from workbench.estimators.fuzzy_svm import FuzzySVM

        return FuzzySVM(**self._arguments())


class SupportVectors(_SupportVectors):
    title = "SVM"

    def estimator(self) -> Estimator:
        from workbench.estimators.fuzzy_svm import FuzzySVM

        return FuzzySVM(fuzzy=False, **self._arguments())


class LeastSquaresSupportVectors(Classifier):
    title = "LS-SVM"
    most_rows = 6000

    C: float | None = Field(
        None, gt=0, le=1e6, title="C", description="Leave empty to tune by leave-one-out error."
    )
    gamma: KernelWidth = None

    def estimator(self) -> Estimator:
        from workbench.estimators.lssvm import LSSVM

        return LSSVM(C=self.C, gamma=self.gamma)


class Neighbours(Classifier):
    title = "Nearest neighbours"

    neighbours: int = Field(5, ge=1, le=100, title="Neighbours")

    def estimator(self) -> Estimator:
        from sklearn.neighbors import KNeighborsClassifier

        return KNeighborsClassifier(self.neighbours, algorithm="brute")


class VectorQuantisation(Classifier):
    title = "LVQ"

    prototypes: int = Field(24, ge=2, le=1000, title="Prototypes")

    def estimator(self) -> Estimator:
        from workbench.estimators.lvq import LVQ

        return LVQ(prototypes=self.prototypes, random_state=0)


class GradientDescent(Classifier):
    title = "SGD with hinge loss"

    def estimator(self) -> Estimator:
        from sklearn.linear_model import SGDClassifier

        return SGDClassifier(loss="hinge", random_state=0)


class Tree(Classifier):
    title = "Decision tree"

    def estimator(self) -> Estimator:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(random_state=0)


class Forest(Classifier):
    title = "Random forest"

    trees: int = Field(15, ge=1, le=1000, title="Trees")

    def estimator(self) -> Estimator:
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, random_state=0)


class Boosting(Classifier):
    title = "AdaBoost (SAMME)"

    def estimator(self) -> Estimator:
        from sklearn.ensemble import AdaBoostClassifier

        return AdaBoostClassifier(random_state=0)


class Perceptron(Classifier):
    title = "MLP (L-BFGS)"

    hidden_units: int = Field(15, ge=1, le=1000, title="Hidden units")

    def estimator(self) -> Estimator:
        from sklearn.neural_network import MLPClassifier

        return MLPClassifier((self.hidden_units,), solver="lbfgs", random_state=0)


CLASSIFIERS: dict[str, type[Classifier]] = {
    "bayes": Bayes,
    "lda": Discriminant,
    "pls-da": PartialLeastSquares,
    "logistic": Logistic,
    "logistic-lda": LogisticAndDiscriminant,
    "fuzzy-svm": FuzzySupportVectors,
    "svm": SupportVectors,
    "ls-svm": LeastSquaresSupportVectors,
    "knn": Neighbours,
    "lvq": VectorQuantisation,
    "sgd": GradientDescent,
    "tree": Tree,
    "forest": Forest,
    "adaboost": Boosting,
    "mlp": Perceptron,
}

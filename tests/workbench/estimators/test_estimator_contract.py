import pytest
from sklearn.utils.estimator_checks import check_estimator

from workbench.estimators.averaging import LogisticLDA
from workbench.estimators.bayes import GaussianBayes
from workbench.estimators.columns import OneColumn, Root, Standardiser, TotalVariance
from workbench.estimators.fuzzy_svm import FuzzySVM
from workbench.estimators.lssvm import LSSVM
from workbench.estimators.lvq import LVQ
from workbench.estimators.pca import PrincipalComponents
from workbench.estimators.plsda import PLSDA
from workbench.estimators.pretreatment import MSC, SNV, SavitzkyGolay
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.ward import WardClasses

ESTIMATORS = [
    LogisticLDA(),
    PrincipalComponents(),
    FuzzySVM(),
    FuzzySVM(kernel="linear", fuzzy=False),
    GaussianBayes(),
    LSSVM(),
    LVQ(epochs=3),
    MSC(),
    PLSDA(),
    SNV(),
    SavitzkyGolay(),
    Standardiser(least_spread=0.1),
    OneColumn(),
    Root(),
    TotalVariance(),
    StepwiseSelector(),
    # Most of the checks have only two columns.
    WardClasses(GaussianBayes(), colour_columns=(0, 1)),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_passes_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    assert len(results) > 40
    assert not {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}

import json
import subprocess
import sys
from contextlib import suppress
from copy import deepcopy
from functools import cache

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from tests.workbench.estimators.blobs import blobs
from workbench.estimators.bayes import GaussianBayes
from workbench.estimators.columns import Standardiser
from workbench.estimators.export import export_classifier
from workbench.estimators.fuzzy_svm import FuzzySVM
from workbench.estimators.lssvm import LSSVM
from workbench.estimators.lvq import LVQ
from workbench.estimators.operations import Detrend, Emsc, SmoothRanges
from workbench.estimators.pca import PrincipalComponents
from workbench.estimators.plsda import PLSDA
from workbench.estimators.pretreatment import MSC, SNV, SavitzkyGolay
from workbench.estimators.runtime import OPERATIONS, Chain, RuntimeClassifier
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.ward import WardClasses
from workbench.features.spectra import polynomial_basis

MODELS = {
    "adaboost": AdaBoostClassifier(n_estimators=15, random_state=0),
    "adaboost stopping early": AdaBoostClassifier(DecisionTreeClassifier(), random_state=0),
    "forest": RandomForestClassifier(14, random_state=0),
    "fuzzy": make_pipeline(Standardiser(0.1), PrincipalComponents(0.9), FuzzySVM()),
    "knn": KNeighborsClassifier(4),
    "knn by distance": KNeighborsClassifier(weights="distance"),
    "lda": make_pipeline(
        SNV(), SavitzkyGolay(5), PrincipalComponents(4), LinearDiscriminantAnalysis()
    ),
    "logistic": make_pipeline(
        "passthrough", make_pipeline(StandardScaler(with_mean=False)), LogisticRegression()
    ),
    "lssvm": LSSVM(),
    "lvq": LVQ(epochs=2),
    "plsda": make_pipeline(MSC(), PLSDA(3)),
    "sgd": make_pipeline(StandardScaler(), SGDClassifier(random_state=0)),
    "svc linear": SVC(kernel="linear"),
    "svc rbf": make_pipeline(MinMaxScaler(), SVC()),
    "tree": DecisionTreeClassifier(random_state=0),
    "ward": WardClasses(make_pipeline(StepwiseSelector(), GaussianBayes())),
} | {
    f"mlp {name}": MLPClassifier((6, 5), name, solver="lbfgs", tol=0.1, random_state=0)
    for name in ("identity", "logistic", "relu", "tanh")
}
BASIS = polynomial_basis(np.arange(8.0))
PRETREATMENTS = Chain(
    8, (Emsc(np.sin(np.arange(8)), BASIS), Detrend(BASIS), SmoothRanges(3, 2, 1, np.array([0, 4])))
)
NEW = 2 * np.random.default_rng(1).normal(size=(400, 8))


@cache
def fitted(name, classes=5):
    return clone(MODELS[name]).fit(*blobs([15] * classes, columns=8, apart=1))


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("name", MODELS)
def test_exported_answers_equal_the_estimators_and_survive_saving(name, classes, tmp_path):
    model = fitted(name, classes)
    exported = export_classifier(model)
    scores = exported.scores(NEW)
    assert scores.shape == (len(NEW), classes)
    assert np.isfinite(scores).all()
    assert (np.array(exported.classes)[scores.argmax(axis=1)] == model.predict(NEW)).all()
    if hasattr(model, "predict_proba"):
        np.testing.assert_allclose(softmax(scores, axis=1), model.predict_proba(NEW), atol=1e-5)
    elif classes == 2:
        np.testing.assert_allclose(scores @ [-1, 1], model.decision_function(NEW), atol=1e-8)

    description, arrays = exported.to_plain()
    np.savez(tmp_path / "arrays.npz", allow_pickle=False, **arrays)
    with np.load(tmp_path / "arrays.npz") as stored:
        loaded = RuntimeClassifier.from_plain(json.loads(json.dumps(description)), stored)
    assert loaded.classes == exported.classes
    np.testing.assert_allclose(loaded.scores(NEW), scores, atol=1e-9)
    np.testing.assert_allclose(loaded.scores(NEW[:1]), scores[:1], atol=1e-9)


def test_the_pretreatments_of_regressions_survive_saving():
    description, arrays = PRETREATMENTS.to_plain()
    loaded = Chain.from_plain(json.loads(json.dumps(description)), arrays)
    np.testing.assert_array_equal(loaded(NEW), PRETREATMENTS(NEW))


def test_every_operation_is_exercised():
    used = {
        type(operation)
        for name in MODELS
        for operation in export_classifier(fitted(name)).operations
    }
    assert used | set(map(type, PRETREATMENTS.operations)) == set(OPERATIONS.values())


@pytest.mark.parametrize("model", [GaussianNB(), SVC(kernel="poly"), KNeighborsClassifier(p=1)])
def test_what_has_no_exported_form_is_refused(model):
    with pytest.raises(TypeError, match="no exported form"):
        export_classifier(model.fit(*blobs()))


@pytest.mark.parametrize("X", [NEW[0], NEW[:, :3], NEW * np.nan])
def test_rows_that_do_not_fit_are_refused(X):
    with pytest.raises(ValueError, match="8 finite values"):
        export_classifier(fitted("tree")).scores(X)


def damaged(description, arrays):
    for key, array in arrays.items():
        yield description, {name: kept for name, kept in arrays.items() if name != key}
        changes = array[1:], array[..., 1:], array[None], array.flat[0], -array, array + 1000
        for changed in (*changes, array * 0, array * np.nan, array.astype(str)):
            yield description, arrays | {key: changed}
    for junk in (None, -1, 0, 1000, 0.5, "x", [], {}, [[]]):
        yield junk, arrays
        for key in description:
            yield description | {key: junk}, arrays
        for index, entry in enumerate(description["stages"]):
            for key in entry:
                changed = deepcopy(description)
                changed["stages"][index][key] = junk
                yield changed, arrays


@pytest.mark.parametrize("name", MODELS)
def test_a_damaged_form_is_refused_or_still_scores(name):
    for description, arrays in damaged(*export_classifier(fitted(name)).to_plain()):
        loaded = None
        with suppress(ValueError):
            loaded = RuntimeClassifier.from_plain(description, arrays)
        if loaded:
            scores = loaded.scores(np.resize(NEW, (3, loaded.inputs)))
            assert scores.shape == (3, 5)
            assert np.isfinite(scores).all()


def test_a_tree_with_a_loop_is_refused():
    description, arrays = export_classifier(fitted("tree")).to_plain()
    arrays["0.children"][1] = 0
    with pytest.raises(ValueError, match="Trees"):
        RuntimeClassifier.from_plain(description, arrays)


def test_the_exported_form_needs_neither_scikit_learn_nor_scipy(pytestconfig):
    code = (
        "import sys, workbench.estimators.runtime; print({'sklearn', 'scipy'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert printed.strip() == b"set()"

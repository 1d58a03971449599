import numpy as np
from sklearn.datasets import make_classification
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from workbench.validation.search import SearchResult, evaluate_fold, one_standard_error_rule
from workbench.validation.splits import GroupSplitter, ValidationSettings
from workbench.validation.targets import ClassTarget

X, Y = make_classification(90, 6, flip_y=0.2, random_state=0)
EVERYONE = np.arange(90)
TARGET = ClassTarget(GroupSplitter(Y.astype(str), EVERYONE, EVERYONE), ("0", "1"))
CANDIDATES = [KNeighborsClassifier(neighbours) for neighbours in (1, 5, 15)]


def fit_predict(split):
    fitted = (each.fit(X[split.train], Y[split.train]) for each in CANDIDATES)
    return [each.predict_proba(X[split.test]) for each in fitted]


def test_nested_answers_are_those_of_the_candidate_that_scikit_learn_finds_best_inside():
    splits = TARGET.splitter.splits(ValidationSettings(repeats=1), EVERYONE)
    folds = [evaluate_fold(fit_predict, TARGET, True, split) for split in splits]
    expected = []
    for train, test, _ in splits:
        inner = [np.searchsorted(train, each.train) for each in TARGET.inner_splits(train)]
        cv = [(part, np.setdiff1d(np.arange(len(train)), part)) for part in inner]
        recalls = [
            balanced_accuracy_score(Y[train], cross_val_predict(each, X[train], Y[train], cv=cv))
            for each in CANDIDATES
        ]
        expected += [*CANDIDATES[np.argmax(recalls)].fit(X[train], Y[train]).predict(X[test])]
    assert SearchResult(TARGET, folds, False).nested_predictions().guesses.tolist() == expected


def test_the_simplest_within_a_standard_error_wins():
    assert one_standard_error_rule(TARGET, [0.7, 0.88, 0.9], sample_count=100) == 1
    assert one_standard_error_rule(TARGET, [0.7, 0.88, 0.9], sample_count=10_000) == 2

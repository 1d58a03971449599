import pytest
from sklearn.metrics import cohen_kappa_score

WORDS = "--recipe", "nir-linear", "--set", "pca=2", "--folds", 2, "--repeats", 1


@pytest.fixture(scope="module")
def trained(leafbench, harvests, tmp_path_factory):
    file = tmp_path_factory.mktemp("model") / "tea.leafmodel"
    return file, leafbench("train", harvests[0], *WORDS, "--out", file, "--json").json


def test_a_scale_orders_the_classes_and_counts_distance(leafbench, harvests, trained):
    file, unordered = trained
    assert unordered["weighted_kappa"] is unordered["within_one_grade"] is None
    scale = unordered["classes"][1:] + unordered["classes"][:1]
    for words in (("evaluate", harvests[0], *WORDS), ("score", file, harvests[1])):
        found = leafbench(*words, "--scale", ", ".join(scale).upper(), "--json").json
        truth, guesses = (
            [scale.index(each[key]) for each in found["predictions"]]
            for key in ("truth", "predicted")
        )
        assert found["classes"] == found["scale"] == scale
        kappa = cohen_kappa_score(truth, guesses, weights="quadratic")
        assert found["weighted_kappa"] == pytest.approx(kappa)
        near = [abs(a - b) <= 1 for a, b in zip(truth, guesses, strict=True)]
        assert found["within_one_grade"] == pytest.approx(sum(near) / len(near))


@pytest.mark.parametrize(("scale", "cause"), [("A,B", "lacks the grade"), ("A;a", "twice")])
def test_a_scale_that_does_not_fit_is_refused(leafbench, harvests, scale, cause):
    run = leafbench("evaluate", harvests[0], "--scale", scale)
    assert run.status == 1
    assert cause in run.err

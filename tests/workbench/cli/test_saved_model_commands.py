import csv

import pytest
from sklearn.metrics import balanced_accuracy_score


@pytest.fixture(scope="module")
def model(leafbench, harvests, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "old.leafmodel"
    run = leafbench("train", harvests[0], "--recipe", "nir-linear", "--repeats", 1, "--out", path)
    assert run.status == 0
    return path


def partly_labelled(source, target, labelled):
    header, *rows = csv.reader(source.read_text().splitlines())
    for row in rows[labelled:]:
        row[header.index("label")] = ""
    with target.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return target


def test_score_counts_the_very_verdicts_of_grade(leafbench, model, harvests):
    scored = leafbench("score", model, harvests[1], "--json").json
    verdicts = leafbench("grade", model, harvests[1], "--json").json
    answers = [(each["name"], each["predicted"]) for each in scored["predictions"]]
    assert answers == [(each["name"], each["grade"]) for each in verdicts]
    truth, guesses = zip(
        *((p["truth"], p["predicted"]) for p in scored["predictions"]), strict=True
    )
    assert scored["macro_recall"] == pytest.approx(balanced_accuracy_score(truth, guesses))
    graded = sum(each["status"] == "graded" for each in verdicts)
    assert scored["workload"]["graded"] == pytest.approx(graded / len(verdicts))


def test_a_score_on_the_training_samples_says_that_it_flatters(leafbench, model, harvests):
    assert "trained on these very samples" in leafbench("score", model, harvests[0]).out


def test_update_learns_from_the_labelled_rows(leafbench, model, harvests, tmp_path):
    new, out = partly_labelled(harvests[1], tmp_path / "new.csv", 16), tmp_path / "new.leafmodel"
    report = leafbench(
        "update", model, new, "--out", out, "--set", "accepted-error=0.2", "--json"
    ).json
    assert report["samples"] == 48 + 16
    assert len({each["name"] for each in report["predictions"]}) == 16
    assert report["macro_recall"] >= report["old_model"]["macro_recall"]
    rest = leafbench("score", out, harvests[1], "--json").json
    assert len(rest["predictions"]) == 48 - 16
    assert (
        rest["workload"]["graded"]
        > leafbench("score", model, new, "--json").json["workload"]["graded"]
    )


def test_mistakes_are_named(leafbench, model, harvests, tmp_path):
    few = partly_labelled(harvests[1], tmp_path / "few.csv", 2)
    for words, message in (
        (("update", model, few, "--out", tmp_path / "m"), "Label at least 4"),
        (("update", model, few, "--out", few), "is not a model"),
        (("score", model, few, "--set", "pca=3"), "Only accepted_error"),
        (("score", model, few, "--set", "accepted_error=15"), "cannot be 15"),
        (("score", model, harvests[1], "--label", "group"), "none of the model's classes"),
    ):
        run = leafbench(*words)
        assert (run.status, run.out) == (1, "")
        assert message in run.err


def test_score_sets_models_against_one_another(leafbench, harvests, tmp_path):
    files = [tmp_path / f"{pca}.leafmodel" for pca in (1, 8)]
    for file in files:
        words = "--recipe", "nir-linear", "--set", f"pca={file.stem}", "--repeats", 1, "--folds", 2
        leafbench("train", harvests[0], *words, "--out", file)
    words = "score", files[0], harvests[1], "--against", files[1]
    first, second = leafbench(*words, "--json").json["targets"]["label"]["models"]
    alone = [leafbench("score", each, harvests[1], "--json").json["macro_recall"] for each in files]
    assert [first["macro_recall"], second["macro_recall"]] == alone
    assert second["difference"]["value"] == pytest.approx(alone[1] - alone[0])
    assert "8.leafmodel" in leafbench(*words).out

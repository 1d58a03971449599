import numpy as np
import pytest

QUICK = ("--recipe", "nir-origin", "--set", "classifier=lda", "--set", "pca=6")
QUICK += ("--set", "scatter=snv", "--set", "derivative=0")


@pytest.fixture(scope="module")
def trained(leafbench, harvests, tmp_path_factory):
    model = tmp_path_factory.mktemp("model") / "tea.leafmodel"
    return model, leafbench("train", harvests[0], *QUICK, "--out", model, "--json")


def test_the_scores_follow_from_the_confusion_matrix(trained):
    _, run = trained
    report = run.json
    counts = np.array(report["confusion"])
    recalls = counts.diagonal() / counts.sum(axis=1)
    assert (run.status, counts.sum(), report["simulated"]) == (0, 3 * 48, True)
    assert report["recall"] == pytest.approx(dict(zip(report["classes"], recalls, strict=True)))
    assert report["macro_recall"] == pytest.approx(recalls.mean())
    assert report["accuracy"] == pytest.approx(counts.trace() / counts.sum())
    assert report["interval"][0] < report["macro_recall"] < report["interval"][1]
    assert "16 groups kept whole" in report["validation"]
    assert report["random_folds"]["macro_recall"] > 0.7


def test_grade_lists_what_it_refuses(leafbench, trained, harvests, tmp_path):
    (tmp_path / "short.csv").write_text("900,1\n910,2\n920,3\n")
    words = "grade", trained[0], harvests[0], tmp_path / "short.csv", "absent.0"
    run = leafbench(*words, "--json")
    *graded, short, absent = run.json
    assert np.mean([each["name"].startswith(each["grade"]) for each in graded]) > 0.8
    assert sum(graded[0]["probabilities"].values()) == pytest.approx(1)
    for refused in (short, absent):
        assert (refused["status"], refused["grade"]) == ("refused", None)
        assert refused["name"] in run.err
    assert run.status == 1
    assert leafbench(*words).out.count("simulated") == 50
    assert leafbench(*words[:3]).status == 0


def test_a_second_set_may_lack_the_group_column_and_spell_otherwise(leafbench, harvests, tmp_path):
    new = tmp_path / "new.csv"
    new.write_text(harvests[1].read_text().upper().replace("GROUP", "PLOT"))
    words = "--group", "group", "--test", new, "--positive", "anhui", "--json"
    report = leafbench("evaluate", harvests[0], *QUICK, *words).json
    assert (report["validation"], np.sum(report["confusion"])) == ("tested on new.csv", 48)
    assert report["classes"] == ["Anhui", "Fujian", "Yunnan", "Zhejiang"]
    assert list(report["measures"]) == ["Anhui"]


@pytest.mark.parametrize(
    ("words", "validation"),
    [
        (["--folds", 3, "--repeats", 1], "stratified 3-fold validation"),
        (["--split", 0.25, "--repeats", 2, "--seed", 7], "2 repeats of a split with 25% held out"),
        (["--published", "--repeats", 2], "2 repeats of a split with 30% held out"),
    ],
)
def test_validation_options(leafbench, harvests, words, validation):
    assert f": {validation}" in leafbench("evaluate", harvests[0], *QUICK, *words).out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--split", 30], "--split cannot be 30"),
        (["--label", "grade"], "The columns are id, label, group"),
        (["--set", "colour=red"], "has no setting colour"),
        (["--set", "pca"], "write NAME=VALUE"),
        (["--positive", "Assam"], "has no class Assam"),
    ],
)
def test_a_mistake_is_explained(leafbench, harvests, words, message):
    run = leafbench("evaluate", harvests[0], *QUICK, *words)
    assert run.status
    assert (run.out, message in run.err) == ("", True)


def test_train_checks_its_target_before_it_reads_anything(leafbench, trained, harvests, tmp_path):
    assert "cannot be written" in leafbench("train", "x", "--out", tmp_path / "no" / "m").err
    before = harvests[0].read_bytes()
    assert "is not a model" in leafbench("train", harvests[0], "--out", harvests[0]).err
    assert harvests[0].read_bytes() == before
    assert "x: does not exist" in leafbench("train", "x", "--out", trained[0]).err


def test_auto_finds_the_colour_recipe_for_the_munsell_chips(leafbench, shared):
    chips = shared("colour/munsell/matt_yellow_orange_brown_1nm.csv")
    run = leafbench("evaluate", chips, "--label", "value", "--folds", 3, "--repeats", 1)
    assert run.out.startswith("tobacco-colour (picked by auto)")
    assert float(run.out.split("Macro recall")[1].split()[0]) >= 0.95
    for part in ("Within one grade", "Recipes tried", "Ward clusters", "Stepwise selection"):
        assert part in run.out


def test_compare_ranks_the_variants(leafbench, harvests):
    words = "compare", harvests[0], *QUICK, "--vary", "pretreatments", "--folds", 2, "--repeats", 2
    report = leafbench(*words, "--json").json
    recalls = [row["macro_recall"] for row in report["ranking"]]
    assert (len(recalls), recalls) == (9, sorted(recalls, reverse=True))
    assert (report["anova"]["df"], report["ranking"][0]["letters"][0]) == (8, "a")
    assert "ANOVA: F(8, 9)" in leafbench(*words).out


def test_drift_shows_that_new_labels_help(leafbench, harvests):
    run = leafbench("drift", *harvests, *QUICK, "--rates", "0,50", "--repeats", 4, "--json")
    none, half = run.json
    assert (none["rate"], half["rate"], half["added"]) == (0, 50, 24)
    assert half["macro_recall"] > none["macro_recall"]


def test_drift_compares_recipes(leafbench, harvests):
    words = "--rates", "0,20", "--repeats", 2, "--pick", "random", "--scale-by-batch"
    run = leafbench("drift", *harvests, *QUICK, *words, "--vary", "pretreatments")
    assert "Two-way ANOVA, interaction: F(8, 18)" in run.out


def test_demo_into_a_folder_in_use_is_refused(leafbench, harvests):
    run = leafbench("demo", "--into", harvests[0].parent)
    assert (run.status, "is not empty" in run.err) == (1, True)

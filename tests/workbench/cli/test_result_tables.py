from dataclasses import replace

import pytest
from sklearn.metrics import balanced_accuracy_score, root_mean_squared_error

import workbench
from tests.mixtures import calibrated, calibration, mixtures, write_table
from tests.tables import column, read_records

QUICK = ("--recipe", "nir-linear", "--set", "pca=3", "--folds", "2", "--repeats", "2")


@pytest.fixture(scope="module")
def trained(leafbench, harvests, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    model, table = folder / "tea.leafmodel", folder / "held out.xlsx"
    run = leafbench("train", harvests[0], *QUICK, "--out", model, "--predictions", table, "--json")
    return model, read_records(table), run.json


def macro_recall(rows):
    return balanced_accuracy_score(column(rows, "truth"), column(rows, "predicted"))


def test_the_predictions_give_the_score(trained, harvests):
    _, rows, report = trained
    assert macro_recall(rows) == pytest.approx(report["macro_recall"])
    samples = workbench.load_dataset(harvests[0]).samples
    assert [(r["sample"], r["group"], r["truth"], r["repeat"], r["simulated"]) for r in rows] == [
        (each.name, each.group, each.label, repeat, "yes") for each in samples for repeat in (1, 2)
    ]


def test_a_saved_models_predictions_give_its_score(leafbench, trained, harvests, tmp_path):
    table = tmp_path / "new.csv"
    run = leafbench("score", trained[0], harvests[1], "--predictions", table, "--json")
    assert macro_recall(read_records(table)) == pytest.approx(run.json["macro_recall"])


def test_verdicts_give_a_grade_only_where_it_can_be_acted_on(
    leafbench, trained, harvests, tmp_path
):
    table, inputs = tmp_path / "verdicts.csv", [*harvests, tmp_path / "missing.csv"]
    verdicts = leafbench("grade", trained[0], *inputs, "--out", table, "--json").json
    assert {each["status"] for each in verdicts} > {"refused"}
    for row, verdict in zip(read_records(table), verdicts, strict=True):
        assert (row["sample"], row["status"]) == (verdict["name"], verdict["status"])
        assert row["best guess"] == (verdict["grade"] or "")
        assert row["grade"] == (verdict["grade"] if verdict["status"] == "graded" else "")
        for name, chance in verdict["probabilities"].items():
            assert float(row[f"probability of {name}"]) == chance


def test_features_are_the_same_in_a_table_in_json_and_from_python(leafbench, harvests, tmp_path):
    table, scripted = tmp_path / "features.csv", tmp_path / "scripted.csv"
    run = leafbench("features", harvests[0], "--recipe", "nir-linear", "--out", table, "--json")
    for row, listed in zip(read_records(table), run.json, strict=True):
        assert row["sample"] == listed["name"]
        assert {name: float(row[name]) for name in listed["features"]} == listed["features"]
    workbench.export_features(workbench.load_dataset(harvests[0]), "nir-linear", scripted)
    assert scripted.read_bytes() == table.read_bytes()


def test_a_calibrations_predictions_give_its_errors(leafbench, tmp_path):
    write_table(data := tmp_path / "nir.csv", mixtures(30))
    table, options = tmp_path / "held out.csv", "--target moisture --folds 2 --repeats 2 --json"
    run = leafbench("evaluate", data, *options.split(), "--predictions", table)
    ((target, scores),) = run.json["targets"].items()
    rows = read_records(table)
    assert set(column(rows, "target")) == {target}
    truth, predicted = (column(rows, name, float) for name in ("truth", "predicted"))
    assert root_mean_squared_error(truth, predicted) == pytest.approx(scores["rmse"])


def test_a_calibrations_predictions_have_groups_and_batches(tmp_path):
    data = mixtures(30)
    samples = [
        replace(s, group=f"g{n // 3}", batch=f"b{n // 15}") for n, s in enumerate(data.samples)
    ]
    result = calibrated(replace(data, samples=tuple(samples)), settings={"components": 2})
    workbench.export_predictions(result, table := tmp_path / "held out.csv")
    rows = {(row["sample"], row["group"], row["batch"]) for row in read_records(table)}
    assert rows == {(each.name, each.group, each.batch) for each in samples}


def test_verdicts_of_numbers_have_their_intervals(tmp_path):
    model, data = calibration().model, mixtures(6, seed=5)
    workbench.export_verdicts(data, model, table := tmp_path / "values.xlsx")
    target = model.card.targets[0]
    for row, verdict in zip(read_records(table), model.grade_all(data.samples), strict=True):
        estimate = verdict.values[target.name]
        written = row[target.heading], row[f"{target.name} low"], row[f"{target.name} high"]
        assert written == pytest.approx((estimate.value, estimate.low, estimate.high))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("2024.csv", "among the inputs"), ("a.txt", "must end in"), ("no/a.csv", "folder is missing")],
)
def test_a_bad_table_is_refused_before_the_work(leafbench, harvests, name, cause):
    before = harvests[0].read_bytes()
    run = leafbench("evaluate", harvests[0], "--predictions", harvests[0].parent / name)
    assert (run.status, run.out, harvests[0].read_bytes()) == (1, "", before)
    assert cause in run.err

import numpy as np
import pytest

import workbench
from tests.mixtures import mixtures, write_table
from tests.shared_data import shared_path


@pytest.fixture(scope="module")
def files(tmp_path_factory, leafbench):
    folder = tmp_path_factory.mktemp("targets")
    old = write_table(folder / "old.csv", mixtures())
    new = write_table(folder / "new.csv", mixtures(12, seed=1, drift=0.05))
    model = folder / "nir.leafmodel"
    run = leafbench("train", old, "--target", "moisture,Nicotine", "--out", model, "--json")
    assert run.status == 0
    return old, new, model, run.json


def test_the_figures_follow_from_the_predictions(files):
    report = files[3]
    for name, target in report["targets"].items():
        own = [each for each in report["predictions"] if each["target"] == name]
        errors = np.array([each["predicted"] - each["truth"] for each in own])
        assert len(errors) == 3 * 40
        assert target["rmse"] == target["rmsecv"] == pytest.approx(np.sqrt(np.mean(errors**2)))
        assert target["bias"] == pytest.approx(errors.mean())
        assert (target["unit"], target["rmsep"]) == ("%", None)


def test_grade_gives_numbers_only_for_familiar_samples(files, leafbench):
    old, new, model, _ = files
    value = leafbench("grade", model, old, "--json").json[0]["values"]["Moisture"]
    assert value["low"] < value["value"] < value["high"]
    assert " ± " in leafbench("grade", model, old).out
    for row in leafbench("grade", model, new, "--json", "--target", "moisture").json:
        assert (row["status"], list(row["values"])) == ("unfamiliar", ["Moisture"])
        assert row["values"]["Moisture"]["value"] is None
    assert "±" not in leafbench("grade", model, new).out
    assert "and not sugar" in leafbench("grade", model, new, "--target", "sugar").err


def test_score_update_and_propose(files, leafbench, tmp_path):
    _, new, model, _ = files
    before = leafbench("score", model, new, "--json").json["targets"]["Moisture"]["rmse"]
    assert "drops" in leafbench("update", model, new, "--target", "moisture", "--out", model).err
    report = leafbench("update", model, new, "--out", tmp_path / "next", "--json").json
    assert report["old_model"]["targets"]["Moisture"]["rmse"] == pytest.approx(before)
    assert report["targets"]["Moisture"]["rmse"] < before
    assert "RMSEP" in leafbench("score", tmp_path / "next", new).out
    assert len(leafbench("propose", new, "--count", 5, "--json").json) == 5


def test_drift_gives_the_error_at_each_rate(files, leafbench):
    words = "drift", *files[:2], "--target", "moisture", "--recipe", "pls", "--rates", "0,50"
    none, half = leafbench(*words, "--repeats", 2, "--json").json
    assert (none["rate"], half["rate"], half["added"]) == (0, 50, 6)
    assert half["targets"]["Moisture"]["rmse"] < none["targets"]["Moisture"]["rmse"]
    assert "RMSEP" in leafbench(*words, "--repeats", 1, "--pick", "random").out


def test_text_in_a_numeric_column_is_named_and_the_rest_are_used(files, leafbench, tmp_path):
    header, first, *rows = files[0].read_text().splitlines()
    name, _, rest = first.split(",", 2)
    (table := tmp_path / "text.csv").write_text("\n".join([header, f"{name},lost,{rest}", *rows]))
    run = leafbench("evaluate", table, "--target", "moisture", "--recipe", "pls", "--json")
    assert (run.status, run.json["samples"]) == (1, 39)
    assert 'm0-00: has "lost" for Moisture' in run.err


def test_the_python_api_agrees(files):
    data = workbench.load_dataset(files[0])
    result = workbench.train(data, targets=["moisture"])
    assert result.scores["Moisture"].rmse == pytest.approx(files[3]["targets"]["Moisture"]["rmse"])
    model = workbench.load_model(files[2])
    assert workbench.evaluate(data, model).scores["Nicotine"].r2 > 0.99


@pytest.mark.parametrize(
    ("prefix", "target", "most"),
    [("corn/m5_", "protein", 0.06), ("tablets/instrument1_", "assay", 3.0), ("meat/", "fat", 0.6)],
)
def test_real_calibrations(leafbench, prefix, target, most):
    data, test = (shared_path(f"calibration/{prefix}{part}.csv") for part in ("cal", "test"))
    run = leafbench("evaluate", data, "--test", test, "--target", target, "--json")
    scores = run.json["targets"][target]
    assert scores["rmse"] <= most
    assert target != "assay" or 0.9 <= scores["coverage"] <= 0.99

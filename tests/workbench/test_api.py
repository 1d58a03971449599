"""The examples in the manual's Python page run in `tests/test_docs.py`."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

import workbench
from tests.mixtures import calibration, mixtures
from tests.simulated_data import spectra
from tests.test_docs import write_table
from workbench.cli.main import main


@pytest.fixture
def table(tmp_path):
    write_table(tmp_path / "tea.csv", spectra(), {"origin": "label", "garden": "group"})
    return tmp_path / "tea.csv"


def test_the_names_load_no_qt(pytestconfig):
    code = "import sys; from workbench import *; print('PySide6' in sys.modules, train.__name__)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath)
    assert printed.split() == [b"False", b"train"]


def test_a_script_scores_as_the_command_line_does(table, capsys):
    options = "--label origin --group garden --unit cm-1 --recipe nir-linear --set pca=3 --folds 3"
    assert main(["evaluate", str(table), "--json", *options.split()]) == 0
    data = workbench.load_dataset(str(table), label="origin", group="garden", unit="cm-1")
    scores = workbench.evaluate(data, "nir-linear", settings={"pca": 3}, folds=3).scores
    assert scores.counts.tolist() == json.loads(capsys.readouterr().out)["confusion"]


def test_a_bad_row_is_named_in_a_warning(table):
    table.write_text(table.read_text().rstrip().rpartition(",")[0] + ",broken\n")
    with pytest.warns(UserWarning, match="tea.csv"):
        assert len(workbench.load_dataset(table, label="origin", group="garden").samples) == 47


@pytest.mark.parametrize(
    ("options", "message"),
    [({"lable": "origin"}, "no option lable"), ({"unit": "m"}, "unit cannot")],
)
def test_a_mistyped_option_is_named(table, options, message):
    with pytest.raises(workbench.Problem, match=message):
        workbench.load_dataset(table, **options)


def test_a_sample_that_is_left_out_of_a_score_is_named_in_a_warning(table):
    data = workbench.load_dataset(table, label="origin", group="garden", unit="cm-1")
    empty = replace(data.samples[0], name="Empty", readings=(), id="empty")
    data = replace(data, samples=(*data.samples, empty))
    with pytest.warns(UserWarning, match="Empty"):
        model = workbench.train(data, "nir-linear", settings={"pca": 3}, folds=3, repeats=1).model
    with pytest.warns(UserWarning, match="Empty"):
        workbench.evaluate(data, model)


def test_a_model_of_numbers_takes_what_one_of_classes_does():
    model, data = calibration().model, mixtures(2, seed=4)
    assert model.grade_all(data) == [model.grade(each) for each in data.samples]
    assert repr(model).endswith(": Moisture, Nicotine>")
    with pytest.raises(workbench.Problem, match="Grade a sample"):
        model.grade("leaf.csv")

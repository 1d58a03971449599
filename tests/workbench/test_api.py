"""The examples in the manual's Python page run in `tests/test_docs.py`."""

import json
import subprocess
import sys

import pytest

import workbench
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

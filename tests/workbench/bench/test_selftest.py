import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from instruments.errors import Problem
from workbench.bench.selftest.runner import passed, run_checks, run_in_own_process
from workbench.cli.commands import selftest
from workbench.cli.main import main
from workbench.home import user_folder
from workbench.progress import CancelledError
from workbench.station import Station


def only(monkeypatch, *parts):
    monkeypatch.setattr(selftest, "PARTS", {part: selftest.PARTS[part] for part in parts})


def failures(capsys):
    assert main(["selftest", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["passed"] is False
    assert any(each["result"] == "passed" for each in report["checks"])
    return {each["name"]: each["detail"] for each in report["checks"] if each["result"] == "failed"}


def test_a_missing_library_fails_its_part_and_the_others_still_run(monkeypatch, capsys):
    only(monkeypatch, "Instruments", "Files")
    monkeypatch.delitem(sys.modules, selftest.PARTS["Instruments"], raising=False)
    monkeypatch.setitem(sys.modules, "cv2", None)
    assert "cv2" in failures(capsys)["Its libraries and files"]


def test_a_library_that_is_imported_late_is_missed_too(monkeypatch, capsys):
    only(monkeypatch, "Recipes")
    monkeypatch.setattr(f"{selftest.PARTS['Recipes']}.PRESETS", ["pretrained"])
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert list(failures(capsys)) == ["ONNX Runtime"]


def test_checks_see_neither_the_users_folders_nor_the_installers_instruments(monkeypatch, tmp_path):
    installed = tmp_path / "station.json"
    installed.write_text('{"instruments": {"spectrophotometer": {"driver": "cm-700d"}}}')
    monkeypatch.setenv("LEAFBENCH_STATION", str(installed))
    before = dict(os.environ)
    checks = {
        "folder": lambda: str(user_folder("config").parent),
        "instruments": lambda: str(Station().settings.instruments),
    }
    monkeypatch.setitem(sys.modules, "probe", SimpleNamespace(checks=lambda _: checks.items()))
    folder, instruments = results = run_checks({"Probe": "probe"})
    assert passed(results)
    assert not Path(folder.detail).exists()
    assert instruments.detail == "{}"
    assert dict(os.environ) == before


def test_a_crash_of_its_process_is_a_problem(monkeypatch, tmp_path):
    (tmp_path / "workbench.py").write_text("raise SystemExit('No more.')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Problem, match=r"broke off with status 1\. No more"):
        run_in_own_process()


def test_its_process_can_be_cancelled(monkeypatch, tmp_path):
    def cancel(*_):
        raise CancelledError

    (tmp_path / "workbench.py").write_text("import time; time.sleep(1000)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(CancelledError):
        run_in_own_process(cancel)

import runpy
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "start.py"


@pytest.fixture
def start(tmp_path):
    """The script, in a checkout of its own."""
    (tmp_path / "packaging").mkdir()
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "packaging" / "constraints.txt").touch()
    return SimpleNamespace(**runpy.run_path(shutil.copy(SCRIPT, tmp_path / "packaging")))


def test_installs_again_only_after_a_failure_or_a_change(start, monkeypatch):
    installs = []

    def pip(command, **_):
        installs.append(command)
        if len(installs) == 1:
            raise subprocess.CalledProcessError(1, "pip")

    start.PROGRAMS.mkdir(parents=True)
    start.PYTHON.touch()
    monkeypatch.setattr("venv.create", lambda *_, **__: None)
    monkeypatch.setattr(subprocess, "run", pip)
    with pytest.raises(subprocess.CalledProcessError):
        start.provide_environment()
    start.provide_environment()
    start.provide_environment()
    assert len(installs) == 2
    (start.ROOT / start.CONSTRAINTS).write_text("numpy==2.4.6")
    start.provide_environment()
    assert len(installs) == 3


def test_windows_finds_the_checkout_whatever_letters_its_path_has(start, monkeypatch):
    pointer = start.ENVIRONMENT / "Lib" / "site-packages" / "_leafbench.pth"
    pointer.parent.mkdir(parents=True)
    monkeypatch.setattr("venv.create", lambda *_, **__: None)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pointer.write_text("实验室", "utf-8"))
    start.provide_environment()
    assert (pointer.parent / pointer.read_text("ascii")).resolve() == start.ROOT


def test_prints_one_line_where_it_may_not_install(start, monkeypatch, capsys):
    def load(library):
        if library == "libEGL.so.1":
            raise OSError

    monkeypatch.setattr("ctypes.CDLL", load)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    start.provide_system_packages("demo")
    assert capsys.readouterr().err.splitlines()[-1] == (
        "sudo apt-get update && sudo apt-get install -y --no-install-recommends libegl1"
    )

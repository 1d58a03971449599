import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from workbench import __version__
from workbench.cli.main import COMMANDS
from workbench.cli.output import Output

CHECKOUT = Path(__file__).parents[3]


def start(*words, **environment):
    return subprocess.Popen(
        [sys.executable, *map(str, words)],
        cwd=CHECKOUT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def test_version(leafbench):
    assert leafbench("--version") == (0, f"Leafbench {__version__}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(leafbench, command):
    run = leafbench(command, "--help")
    assert run.status == 0
    assert f"leafbench {command}" in run.out


def test_the_window_opens_on_what_was_asked_for(leafbench, monkeypatch):
    calls = []
    monkeypatch.setattr("workbench.ui.app.run", lambda *a, **k: calls.append((a, k)) or 0)
    monkeypatch.setattr("gc.disable", lambda: None)
    assert [leafbench(*words).status for words in ([], ["--project", "p"], ["demo"])] == [0, 0, 0]
    assert calls == [((None,), {}), ((Path("p"),), {}), ((), {"demo": True})]


def test_nothing_heavy_is_imported_on_the_way_to_the_window():
    script = "import sys, workbench.cli.main as m; m._parser([]); print(*sys.modules)"
    modules = start("-c", script).communicate()[0].decode().split()
    assert "argparse" in modules
    assert not {"numpy", "pydantic", "rich", "PySide6"} & set(modules)


def test_ctrl_c_is_no_error(leafbench, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("workbench.cli.commands.recipes.run", interrupted)
    assert leafbench("recipes") == (130, "", "Stopped.\n")


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_silent(harvests):
    with start("-m", "workbench", "inspect", harvests[0]) as process:
        process.stdout.close()
        assert process.stderr.read().splitlines()[1:] == []  # all but what was read
        assert process.wait() == 141


def test_a_console_that_lacks_a_character_shows_its_code(tmp_path):
    table = tmp_path / "t.csv"
    table.write_text("id,900,910,920\n茶,1,2,3\n", encoding="utf-8")
    process = start("-m", "workbench", "inspect", table, PYTHONIOENCODING="cp1252")
    out, err = process.communicate()
    assert (process.returncode, len(err.splitlines())) == (0, 1)
    assert rb"\u8336" in out


def test_json_has_no_nan(capsys):
    Output().json({"f": float("inf"), "values": [float("nan"), 1.5]})
    assert json.loads(capsys.readouterr().out) == {"f": None, "values": [None, 1.5]}


def test_tables_align_wide_characters_and_leave_text_as_text(capsys):
    Output().table(["Name", "N"], [["[red]a\x1b[2J", 1], ["茶叶", 20]])
    assert capsys.readouterr().out.splitlines()[2:] == ["[red]a [2J   1", "茶叶        20"]


def test_a_terminal_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    output = Output()
    with output:
        output.progress(1, 2, "[/b]Reading")
    shown = capsys.readouterr()
    assert ("[/b]Reading" in shown.err, shown.out) == (True, "")

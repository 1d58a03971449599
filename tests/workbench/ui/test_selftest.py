import json
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from workbench.assets import RESOURCES
from workbench.home import user_folder
from workbench.recipes.presets import PRESETS
from workbench.ui.selftest_dialog import SelftestDialog

WITHOUT_RESOURCES = """
import pathlib, sys
from workbench import assets
from workbench.cli.commands import selftest
from workbench.cli.main import main
assets.RESOURCES = pathlib.Path(sys.argv[1])
selftest.PARTS = {"Window": selftest.PARTS["Window"]}
sys.exit(main(["selftest", "--json"]))
"""


def test_help_proves_this_installation(qtbot, window, monkeypatch):
    if sys.platform == "win32":  # Offscreen, it would find no fonts under a non-ASCII path.
        monkeypatch.setenv("QT_QPA_PLATFORM", "windows")
    window.menus.commands["selftest"].trigger()
    dialog = window.findChild(SelftestDialog)
    qtbot.waitUntil(dialog.banner.isVisible, timeout=200_000)
    results, said = dialog.table.rows, dialog.banner.label.text()
    dialog.close()
    skipped = [("pretrained", "skipped"), ("leaf-pretrained", "skipped")]
    not_passed = [each for each in results if each.result != "passed"]
    assert [(each.name, each.result) for each in not_passed] == skipped, not_passed or said
    assert said == "This installation works."
    assert {*PRESETS, "ONNX Runtime", "Train", "Lot report"} <= {each.name for each in results}


def test_a_missing_font_icon_or_translation_fails_it(tmp_path):
    lost = shutil.ignore_patterns("LeafbenchHan*", "leafbench.svg", "leafbench_es.qm")
    resources = shutil.copytree(RESOURCES, tmp_path / "resources", ignore=lost)
    command = [sys.executable, "-c", WITHOUT_RESOURCES, resources]
    run = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[3])
    results = {each["name"]: each["result"] for each in json.loads(run.stdout)["checks"]}
    assert run.returncode == 1
    assert results["Language: 简体中文"] == "passed"
    for name in ("Fonts", "Icons and pictures", "Language: Español"):
        assert results[name] == "failed"


def test_the_support_archive_holds_only_logs_and_versions(qtbot, window, answers, tmp_path):
    user_folder("log").mkdir(parents=True, exist_ok=True)
    for name in ("leafbench.log", "leafbench.log.1", "leaf.jpg"):
        (user_folder("log") / name).write_text(name)
    answers.give(target := tmp_path / "支持.zip")
    window.menus.commands["support"].trigger()
    qtbot.waitUntil(window.banner.isVisible)
    with ZipFile(target) as archive:
        assert archive.namelist() == ["versions.json", "logs/leafbench.log", "logs/leafbench.log.1"]
        assert "numpy" in json.loads(archive.read("versions.json"))["packages"]

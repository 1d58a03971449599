import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from workbench.home import user_folder
from workbench.progress import CancelledError
from workbench.project.acts import Signature
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.navigation import WORKSPACES, Entry
from workbench.ui.station_dialog import StationDialog
from workbench.ui.workspace import Workspace


class Probe(Workspace):
    loss = ""

    def __init__(self, context):
        super().__init__(context)
        self.calls = vars(context).setdefault("calls", [])
        self.setCentralWidget(QWidget())
        self.dock = self.add_dock("panel", "Panel", QWidget())

    def entered(self):
        self.calls.append("entered")

    def left(self):
        self.calls.append("left")

    def closing(self):
        self.calls.append("closing")

    def unsaved_work(self):
        return self.loss


@pytest.fixture(autouse=True)
def _probes(monkeypatch):
    for name in WORKSPACES:
        monkeypatch.setitem(WORKSPACES, name, Entry("leaf", Probe))


@pytest.fixture
def command(qtbot):
    def command(window, name):
        window.menus.commands[name].trigger()
        qtbot.waitUntil(lambda: not window.projects.busy)

    return command


def press_ctrl(qtbot, window, key):
    qtbot.keyClick(window, key, Qt.KeyboardModifier.ControlModifier)


def test_workspaces_are_built_when_first_shown_and_told_what_happens(window, qtbot):
    calls = window.workspace.calls
    assert list(window.workspaces) == ["grade"]
    press_ctrl(qtbot, window, "3")
    qtbot.waitUntil(lambda: window.current == "train")
    assert list(window.workspaces) == ["grade", "train"]
    window.shut_down()
    assert calls == ["entered", "left", "entered", "left", "closing", "closing"]


def test_grading_only_puts_collect_and_train_out_of_reach(window, command):
    window.go_to("train")
    command(window, "station")
    dialog = window.findChild(StationDialog)
    dialog.form.editors["grading_only"].setChecked(True)
    dialog.accept()
    window.context.go_to("collect")
    assert window.current == "grade"
    assert [button.isVisible() for button in window.rail.buttons.values()] == [True, False, False]
    assert Station().settings.grading_only


def test_the_installers_lock_is_not_offered(station, show, tmp_path, monkeypatch):
    (tmp_path / "locked.json").write_text('{"grading_only": true}')
    monkeypatch.setenv("LEAFBENCH_STATION", str(tmp_path / "locked.json"))
    assert not StationDialog(Station(), show(QWidget()), None, Signature("Ana")).form.editors


def test_docks_are_remembered_and_can_be_reset(window, open_window, command):
    left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
    folder = window.context.project.folder
    window.workspace.addDockWidget(left, window.workspace.dock)
    window.shut_down()
    again = open_window(Project.open(folder))
    assert again.workspace.dockWidgetArea(again.workspace.dock) == left
    command(again, "reset_layout")
    assert again.workspace.dockWidgetArea(again.workspace.dock) == right


def test_the_language_changes_in_place(window, command):
    window.go_to("collect")
    context = window.context
    command(window, "zh_CN")
    assert window.rail.buttons["grade"].text() == "分级"
    assert (window.current, window.context) == ("collect", context)
    command(window, "es")
    command(window, "station")
    dialog = window.findChild(StationDialog)
    assert "Guardar" in [button.text() for button in dialog.findChildren(QPushButton)]


@pytest.mark.parametrize("name", ["quit", "es"])
def test_unsaved_work_is_not_lost_unasked(window, answers, command, name):
    workspace = window.workspace
    workspace.loss = "A leaf is half measured."
    answers.give(False)
    command(window, name)
    assert answers.asked == [workspace.loss]
    assert window.workspace is workspace
    assert workspace.isVisible()


def test_a_project_is_made_backed_up_checked_and_restored(open_window, answers, command, tmp_path):
    window = open_window()
    answers.give(tmp_path / "云南", tmp_path / "b.zip", tmp_path / "b.zip", tmp_path / "copy")
    command(window, "new")
    for name, said in (("back_up", "saved"), ("check", "sound"), ("restore", "restored")):
        command(window, name)
        assert said in window.banner.label.text()
    assert window.context.project.name == "copy"
    assert [path.name for path in Station().settings.recent_projects] == ["copy", "云南"]


def test_a_folder_that_is_no_project_leaves_the_open_one(window, project, tmp_path):
    window.projects.open(tmp_path)
    assert "not a Leafbench project" in window.banner.label.text()
    assert window.context.project is project


def test_every_trouble_is_told_in_the_users_language(window, command):
    command(window, "zh_CN")
    for trouble in Trouble:
        window.context.show_problem(ProjectProblem(trouble, "Lot 7"))
        assert window.banner.label.text().startswith("Lot 7")
        assert window.banner.label.text().endswith("\u3002")


def test_the_demo_is_built_once_and_never_opened_half_built(open_window, command, monkeypatch):
    builds = []

    def build_demo(folder, progress):
        Project.create(folder).close()
        builds.append(folder)
        if len(builds) == 1:
            raise CancelledError

    monkeypatch.setitem(sys.modules, "workbench.bench.demo", SimpleNamespace(build_demo=build_demo))
    window = open_window()
    command(window, "demo")
    assert window.context is None
    command(window, "demo")
    command(window, "demo")
    assert (len(builds), window.context.project.name) == (2, "demo")


def test_an_earlier_demo_gains_whole_leaves_and_keeps_what_it_holds(
    open_window, command, monkeypatch
):
    from workbench.bench import demo

    two = demo.simulated_leaves(["B2F", "C4L"])
    monkeypatch.setattr(demo, "simulated_leaves", lambda progress: two)
    monkeypatch.setattr("workbench.bench.schemes.simulated._TAUGHT", 1)
    with Project.create(user_folder("data") / "demo") as old:
        old.values.set("demo", True)
        old.datasets.create("Whole leaves")
        lot = old.lots.start("Mine", "Tobacco")
    window = open_window()
    command(window, "demo")
    project = window.context.project
    assert project.lots.current().product == "Whole leaf"
    assert (project.lots.get(lot.id).is_open, project.datasets.get("Whole leaves").size) == (
        True,
        0,
    )
    command(window, "demo")
    assert window.context.project is project

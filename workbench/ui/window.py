"""The main window: the rail, one workspace at a time, and the place where problems are shown."""

import logging
from functools import partial

import shiboken6
from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from instruments.errors import Problem
from workbench.home import user_folder
from workbench.project.errors import ProjectProblem
from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.jobs import Jobs
from workbench.ui.language import set_language
from workbench.ui.menus import MenuBar
from workbench.ui.navigation import WORKSPACES, Rail
from workbench.ui.projects import ProjectActions
from workbench.ui.services import Services
from workbench.ui.theme import MARGIN, theme
from workbench.ui.troubles import Troubles
from workbench.ui.welcome import Welcome
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context, Workspace

log = logging.getLogger(__name__)

_FIRST_SIZE = QSize(1440, 900)
# The title bar and border that a desktop adds, which are not known before the window is shown.
_FRAME = QSize(16, 48)
_NOTICE_MS = 6000


class MainWindow(QMainWindow):
    """Owns the open project. `jobs` is for the menus' work; workspaces have `context.jobs`."""

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.station = station
        self.context: Context | None = None
        self.workspaces: dict[str, Workspace] = {}
        self.current = ""
        self.jobs = Jobs(self)
        self.jobs.unhandled.connect(self.show_problem)
        self._layouts = QSettings(
            str(user_folder("config") / "layout.ini"), QSettings.Format.IniFormat, self
        )
        self._language = station.settings.language
        set_language(self._language)
        theme().choose(station.settings.theme)
        self._project_label = Label(tone="muted")
        self.statusBar().addPermanentWidget(self._project_label)
        self.statusBar().setSizeGripEnabled(False)
        self._furnish()
        self._show_state("grade")
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))
        self.restoreGeometry(self._remembered("window"))

    @property
    def workspace(self) -> Workspace | None:
        """The workspace in front."""
        return self.workspaces.get(self.current)

    def set_project(self, project: Project | None) -> None:
        """Close the open project, with no questions, and show this one."""
        self._close_workspaces()
        if self.context:
            self.context.project.close()
            self.context.deleteLater()
            self.context = None
        if project:
            self.context = Context(project, self.station)
            self.context.setParent(self)
            self.context.problem_raised.connect(self.show_problem)
            self.context.notice_given.connect(self.show_notice)
            self.context.workspace_wanted.connect(self.go_to)
        self.banner.clear()
        self.setWindowTitle(project.name if project else "")
        self._project_label.setText(project.name if project else "")
        self._show_state("grade")

    def go_to(self, name: str) -> None:
        """Bring a workspace to the front, building it the first time."""
        self.rail.mark(self.current)
        if not self.context or name == self.current or not self._offers(name):
            return
        if name not in self.workspaces:
            built = self.workspaces[name] = WORKSPACES[name].build(self.context)
            # Or the remembered docks would be squeezed into a new widget's small size.
            built.resize(self._pages.size())
            built.adopt_layout(self._remembered(name))
            self._pages.addWidget(built)
        if self.workspace:
            self.workspace.left()
        self.current = name
        self.rail.mark(name)
        self._pages.setCurrentWidget(self.workspaces[name])
        self.workspaces[name].entered()

    def change_station(self, **fields: object) -> None:
        """Change station settings, and put them into effect even if they cannot be saved."""
        try:
            self.station.change(**fields)
        finally:
            self.follow_station()

    def follow_station(self) -> None:
        """Bring the window into line with the station's settings."""
        settings, wanted = self.station.settings, self.current
        theme().choose(settings.theme)
        if settings.language != self._language:
            self._language = settings.language
            self._close_workspaces()
            set_language(settings.language)
            self._furnish()
        self._show_state(wanted)
        if self.context:
            self.context.station_changed.emit()

    def may_close_workspaces(self) -> bool:
        """Ask the user first if that would lose work."""
        losses = [loss for each in self.workspaces.values() if (loss := each.unsaved_work())]
        return not losses or confirm(self, "\n".join(losses), self.tr("Discard and continue"))

    def show_problem(self, error: BaseException) -> None:
        """Log an error and show it. Anything but a `Problem` is the program's own fault."""
        if isinstance(error, Problem):
            log.warning("%s", error)
            text = Troubles().explain(error) if isinstance(error, ProjectProblem) else str(error)
            self.banner.say(text, "error")
            return
        log.error("Unexpected error", exc_info=error)
        text = self.tr("Something unexpected went wrong. Your saved work is safe.")
        folder = QUrl.fromLocalFile(user_folder("log"))
        self.banner.say(
            f"{text}\n{type(error).__name__}: {error!s:.300}",
            "error",
            (self.tr("Show the log"), partial(QDesktopServices.openUrl, folder)),
        )

    def show_notice(self, text: str) -> None:
        self.statusBar().showMessage(text, _NOTICE_MS)

    def shut_down(self) -> None:
        """Stop all work, wait for it, and close the project."""
        self._layouts.setValue("window", self.saveGeometry())
        self.jobs.stop()
        self.set_project(None)
        self._layouts.sync()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close_workspaces())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.context:
            self.banner.clear()
        else:
            self.progress.cancel()

    def _furnish(self) -> None:
        """Build everything that has words in it."""
        self.rail = Rail()
        self.rail.chosen.connect(self.go_to)
        self.banner = Banner()
        self.progress = ProgressStrip(self.jobs)
        # As the only button it would get the focus, and a newcomer's first Space would press it.
        self.progress.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        services = Services(
            window=self,
            station=self.station,
            jobs=self.jobs,
            banner=self.banner,
            progress=self.progress,
            project=lambda: self.context.project if self.context else None,
            workspace=lambda: self.workspace,
            may_close_workspaces=self.may_close_workspaces,
            set_project=self.set_project,
            change_station=self.change_station,
            follow_station=self.follow_station,
            show_problem=self.show_problem,
        )
        self.projects = ProjectActions(services)
        self._welcome = Welcome(self.projects, self.station)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome)
        self.banner.setObjectName("windowBanner")
        self.progress.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        body = column(self.banner, self.progress, (self._pages, 1), gap=0)
        whole = QWidget()
        whole.setLayout(row(self.rail, (body, 1), gap=0))
        self.setCentralWidget(whole)
        self.menus = MenuBar(services, self.projects)
        self.setMenuBar(self.menus)

    def _show_state(self, wanted: str) -> None:
        self.rail.setVisible(self.context is not None)
        for name, button in self.rail.buttons.items():
            button.setVisible(self._offers(name))
        self._welcome.refresh()
        self.menus.refresh()
        self.go_to(wanted if self._offers(wanted) else "grade")

    def _offers(self, name: str) -> bool:
        return name == "grade" or (name in WORKSPACES and not self.station.settings.grading_only)

    def _close_workspaces(self) -> None:
        try:
            if self.workspace:
                self.workspace.left()
            for name, workspace in self.workspaces.items():
                self._layouts.setValue(name, workspace.saveState())
                workspace.closing()
        finally:
            if self.context:
                self.context.jobs.stop()
            for workspace in self.workspaces.values():
                self._pages.removeWidget(workspace)
                shiboken6.delete(workspace)
            self.workspaces, self.current = {}, ""

    def _remembered(self, name: str) -> QByteArray:
        value = self._layouts.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

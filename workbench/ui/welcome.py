"""What the window shows while no project is open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.station import Station
from workbench.ui.icons import IconView, application_icon
from workbench.ui.projects import ProjectActions
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label


class Welcome(QWidget):
    """The ways to get a project."""

    def __init__(self, projects: ProjectActions, station: Station) -> None:
        super().__init__()
        self._projects = projects
        self._station = station
        title = Label(self.tr("Welcome to Leafbench"), "title")
        about = Label(
            self.tr("A project is a folder that holds your samples, models and grades."),
            tone="muted",
        )
        for label in (title, about):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = Button(
            self.tr("Open a project…"), projects.ask_open, icon_name="folder-open", primary=True
        )
        self.new_button = Button(self.tr("New project…"), projects.ask_new, icon_name="plus")
        self.demo_button = Button(self.tr("Try the demo"), projects.open_demo, icon_name="play")
        mark = row(STRETCH, IconView(application_icon(), 88), STRETCH, margin=MARGIN)
        buttons = self.open_button, self.new_button, self.demo_button
        actions = row(STRETCH, *buttons, STRETCH, margin=MARGIN)
        self.setLayout(column(STRETCH, mark, title, about, actions, STRETCH, margin=MARGIN))
        projects.busy_changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setEnabled(not self._projects.busy)
        for button in (self.new_button, self.demo_button):
            button.setHidden(self._station.settings.grading_only)

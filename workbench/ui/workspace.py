"""What the main window asks of a workspace, and what it gives one."""

from dataclasses import dataclass, field

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from workbench.bench.acquisition import Devices
from workbench.project.datasets import StoredDataset
from workbench.project.project import Project
from workbench.recipes.recipe import Changes
from workbench.samples import Sample
from workbench.station import Station
from workbench.ui.jobs import Jobs
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.text import plain_caption


@dataclass
class Kept:
    """What outlives the workspaces, or passes from one to another."""

    devices: Devices
    unfinished: dict[str, Sample | None] = field(default_factory=dict)
    """Collect's samples in progress, by instrument."""
    unsaved: list[Sample] = field(default_factory=list)
    """Collect's samples that are measured but not stored yet."""
    training_request: tuple[StoredDataset, Changes] | None = None
    """The dataset and the pretreatment with which Collect sends the analyst to Train."""
    product_request: str = ""
    """The product with which Train sends the analyst to Grade."""


class Context(QObject):
    """The open project and the window's services. Whoever changes something emits its signal.

    Connect the signals to methods of widgets, not to lambdas: this outlives the workspaces,
    which are rebuilt when the language changes.
    """

    datasets_changed = Signal()
    models_changed = Signal()
    history_changed = Signal()
    lots_changed = Signal()
    """A lot or a product's terms were changed outside Grade."""
    station_changed = Signal()

    problem_raised = Signal(object)
    notice_given = Signal(str)
    workspace_wanted = Signal(str)

    def __init__(self, project: Project, station: Station) -> None:
        super().__init__()
        self.project = project
        self.station = station
        self.jobs = Jobs(self)
        self.jobs.unhandled.connect(self.problem_raised)
        self.kept = Kept(Devices(project, station))

    def show_problem(self, error: Exception) -> None:
        """Show an error above the workspace."""
        self.problem_raised.emit(error)

    def show_notice(self, text: str) -> None:
        """Say briefly that something went well."""
        self.notice_given.emit(text)

    def go_to(self, workspace: str) -> None:
        """Switch to "grade", "collect" or "train"."""
        self.workspace_wanted.emit(workspace)


class _ShareOfWidth(QWidget):
    """Holds a dock's content, and asks for a share of the workspace's width."""

    def __init__(self, content: QWidget, workspace: QWidget, share: float) -> None:
        super().__init__()
        self._workspace, self._share = workspace, share
        self.setLayout(column(content))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(int(self._share * self._workspace.width()), 0))


class Workspace(QMainWindow):
    """A page of the main window. A subclass sets its central widget and docks in `__init__`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.docks: list[QDockWidget] = []
        self._default_layout = QByteArray()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)

    def add_dock(
        self,
        name: str,
        title: str,
        content: QWidget,
        area: Qt.DockWidgetArea = Qt.DockWidgetArea.RightDockWidgetArea,
        behind: QDockWidget | None = None,
        width_share: float = 0,
    ) -> QDockWidget:
        """Add a panel that the user can move or close. Its place is remembered by `name`.

        Until it has one, it goes in `area`, or as a tab `behind` another, and it widens to
        any `width_share` of the workspace.
        """
        dock = QDockWidget(plain_caption(title), self)
        dock.setObjectName(name)
        features = QDockWidget.DockWidgetFeature
        dock.setFeatures(features.DockWidgetMovable | features.DockWidgetClosable)
        dock.setWidget(_ShareOfWidth(content, self, width_share) if width_share else content)
        if not self.restoreDockWidget(dock):
            self.addDockWidget(area, dock)
            if behind:
                self.tabifyDockWidget(behind, dock)
        self.docks.append(dock)
        return dock

    def adopt_layout(self, remembered: QByteArray) -> None:
        """Note the docks' arrangement as the default, then take on a remembered one."""
        self._default_layout = self.saveState()
        self.restoreState(remembered)

    def reset_layout(self) -> None:
        self.restoreState(self._default_layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for dock in self.docks:
            if isinstance(content := dock.widget(), _ShareOfWidth):
                content.updateGeometry()

    def entered(self) -> None:
        """Called when the user switches here: start live views, take the focus."""

    def left(self) -> None:
        """Called when the user switches away, and before `closing`: let go of instruments."""

    def unsaved_work(self) -> str:
        """Say in a sentence what closing now would lose, so that the user is asked first."""
        return ""

    def closing(self) -> None:
        """Called once, before this workspace's jobs are stopped and it is destroyed."""

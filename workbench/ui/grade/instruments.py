"""The panels of the instruments that the model needs, with the one whose turn it is in front."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from workbench.bench.acquisition import Acquisition
from workbench.bench.grade.controller import GradingController
from workbench.samples import Sample
from workbench.ui.panels.base import InstrumentPanel
from workbench.ui.panels.catalogue import panel_for
from workbench.ui.widgets.layout import Scrolling, column
from workbench.ui.widgets.text import plain_caption
from workbench.ui.workspace import Context

_PANEL_PX = 370
_LEAST_VIEW_PX = 240


class Instruments(QStackedWidget):
    """Holds a panel for each of the controller's acquisitions."""

    step_changed = Signal()

    def __init__(self, context: Context, controller: GradingController) -> None:
        super().__init__()
        # The room is there before the panel, so that nothing moves when it comes.
        self.setMinimumWidth(_PANEL_PX)
        self._context = context
        self._controller = controller
        self.panels: dict[str, InstrumentPanel] = {}
        self._pages = {"": QWidget()}
        self.addWidget(self._pages[""])
        controller.acquisition_added.connect(self._add_panel)
        controller.changed.connect(self._turn)

    @property
    def panel(self) -> InstrumentPanel | None:
        """The panel whose turn it is."""
        return self.panels.get(self._controller.assembly.role)

    def open_paths(self, paths: list[Path]) -> None:
        if self.panel:
            self.panel.open_paths(paths)

    def show_sample(self, sample: Sample | None) -> None:
        for panel in self.panels.values():
            panel.show_stored(sample)

    def _add_panel(self, acquisition: Acquisition) -> None:
        panel = self.panels[acquisition.ROLE] = panel_for(acquisition, self._context)
        panel.step_changed.connect(self.step_changed)
        views = QTabWidget(tabBarAutoHide=True)
        views.setMinimumHeight(_LEAST_VIEW_PX)
        for view in panel.views():
            views.addTab(view.widget, plain_caption(view.title))
        page = QWidget()
        page.setLayout(column((panel, 0 if views.count() else 1), (views, 1)))
        views.setVisible(views.count() > 0)
        self._pages[acquisition.ROLE] = Scrolling(page)
        self.addWidget(self._pages[acquisition.ROLE])

    def _turn(self) -> None:
        self.setCurrentWidget(self._pages[self._controller.assembly.role])

"""The panels of the instruments that the model needs, with the one whose turn it is in front."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from instruments.errors import Problem
from workbench.ui.grade.controller import GradingController
from workbench.ui.panels.base import InstrumentPanel, build_panel
from workbench.ui.widgets.layout import Scrolling, column
from workbench.ui.widgets.text import plain_caption
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Model

_PANEL_PX = 370
_LEAST_VIEW_PX = 240


class Instruments(QStackedWidget):
    """A panel is built when a model first needs it, and is live only while one does."""

    def __init__(self, context: Context, controller: GradingController) -> None:
        super().__init__()
        # The room is there before the panel, so that nothing moves when it comes.
        self.setMinimumWidth(_PANEL_PX)
        self._context = context
        self._controller = controller
        self.panels: dict[str, InstrumentPanel] = {}
        self._pages = {"": QWidget()}
        self.addWidget(self._pages[""])
        self._in_front = False
        self._live: set[str] = set()
        self._model: Model | None = None
        controller.session_changed.connect(self._follow_session)
        controller.resumed.connect(self._resume)
        controller.changed.connect(self._turn)

    @property
    def panel(self) -> InstrumentPanel | None:
        """The panel whose turn it is."""
        return self.panels.get(self._controller.assembly.role)

    def misfit(self) -> Problem | None:
        session = self._controller.session
        found = (session.misfit(role, self.panels[role].origin()) for role in session.roles)
        return next(filter(None, found), None)

    def open_paths(self, paths: list[Path]) -> None:
        if self.panel:
            self.panel.open_paths(paths)

    def set_in_front(self, in_front: bool) -> None:
        """Take up the instruments, or let go of them."""
        self._in_front = in_front
        wanted = set(self._controller.session.roles if in_front else ())
        for role in self._live - wanted:
            self.panels[role].deactivate()
        started, self._live = wanted - self._live, wanted
        for role in started:
            self.panels[role].activate()

    def _follow_session(self) -> None:
        session = self._controller.session
        if session.model is not self._model:
            self._model = session.model
            for role in session.roles:
                (self.panels.get(role) or self._build(role)).follow_model(session.model)
        self.set_in_front(self._in_front)

    def _build(self, role: str) -> InstrumentPanel:
        panel = self.panels[role] = build_panel(role, self._context, grading=True)
        panel.sample_grew.connect(partial(self._controller.grow, role))
        panel.sample_taken.connect(partial(self._controller.take, role))
        panel.step_changed.connect(self._controller.changed)
        views = QTabWidget(tabBarAutoHide=True)
        views.setMinimumHeight(_LEAST_VIEW_PX)
        for view in panel.views():
            views.addTab(view.widget, plain_caption(view.title))
        page = QWidget()
        page.setLayout(column((panel, 0 if views.count() else 1), (views, 1)))
        views.setVisible(views.count() > 0)
        self._pages[role] = Scrolling(page)
        self.addWidget(self._pages[role])
        return panel

    def _resume(self) -> None:
        assembly = self._controller.assembly
        for role in assembly.roles:
            self.panels[role].resume(assembly.part if role == assembly.role else None)

    def _turn(self) -> None:
        self.setCurrentWidget(self._pages[self._controller.assembly.role])

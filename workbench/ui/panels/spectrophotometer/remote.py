"""A session worked from the window: its jobs in order on one thread, and a state after each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from instruments.errors import Problem
from workbench.bench.spectrophotometer.connection import ROLE, Connection
from workbench.bench.spectrophotometer.session import Session
from workbench.ui.jobs import SerialWorker
from workbench.ui.panels.spectrophotometer.state import State, state_of
from workbench.ui.workspace import Context

Action = Callable[[Session], object]
Then = Callable[[State], object]


class Remote(QObject):
    """`state` and `problem` are those of the last job. All panels share the one connection."""

    changed = Signal()

    def __init__(self, context: Context, grading: bool, parent: QObject) -> None:
        super().__init__(parent)
        if ROLE not in context.kept:
            context.kept[ROLE] = Connection(context.project, context.station)
        connection: Connection = context.kept[ROLE]
        self.session = Session(connection, grading)
        tolerance = context.station.settings.tile_tolerance
        self.state = State(connection.choice, connection.method, self.session.leaf, tolerance)
        self.problem: Problem | None = None
        self.observer = 2
        self._pending = 0
        self._context = context
        self._worker = SerialWorker(context.jobs, self, partial(_release, connection))

    @property
    def busy(self) -> bool:
        return self._pending > 0

    def run(self, action: Action, then: Then | None = None) -> None:
        """Do something with the session. `then` gets the new state, unless that failed."""
        session, observer = self.session, self.observer

        def work(_: object) -> tuple[State, Problem | None]:
            with session.connection.lock:
                try:
                    action(session)
                except Problem as problem:
                    return state_of(session, observer), problem
                return state_of(session, observer), None

        def done(outcome: tuple[State, Problem | None]) -> None:
            self._pending -= 1
            self.state, self.problem = outcome
            if then and not self.problem:
                then(self.state)
            self.changed.emit()

        self._pending += 1
        self._worker.run(work, done, failed=self._fail)
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self._pending -= 1
        self._context.show_problem(error)
        self.changed.emit()


def _release(connection: Connection) -> None:
    with connection.lock:
        connection.release()

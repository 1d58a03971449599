"""The factors that a grader judges by hand, each with its one key."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.grading.limits import FactorSpec
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import set_look
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.text import plain_caption

KEYS = ("Home", "End", "PgUp", "PgDown", "F10")
"""No barcode reader types these."""

_ACROSS = 3


class HandBar(QWidget):
    """Shows the levels that the next sample gets. It is hidden while the scheme has none."""

    def __init__(self, controller: GradingController) -> None:
        super().__init__()
        self._controller = controller
        self.buttons = [Button("", partial(self.turn, place)) for place in range(len(KEYS))]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        for place, button in enumerate(self.buttons):
            grid.addWidget(button, *divmod(place, _ACROSS))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setMinimumWidth(1)
            button.setToolTip(self.tr("It holds for this lot's next samples, until you change it"))
        controller.session_changed.connect(self._show)
        self._show()

    def turn(self, place: int) -> None:
        """Turn a factor to its next level."""
        lot = self._controller.session.lot
        for spec in self._factors[place : place + 1] if lot and lot.is_open else ():
            self._controller.change(partial(GradingSession.with_next_level, spec=spec))

    @property
    def _factors(self) -> tuple[FactorSpec, ...]:
        table = self._controller.session.table
        return table.by_hand if table else ()

    def _show(self) -> None:
        session, words, factors = self._controller.session, SchemeWords(), self._factors
        self.setVisible(bool(factors))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(factors))
        for spec, key, button in zip(factors, KEYS, self.buttons, strict=False):
            level = session.by_hand.level(spec, session.lot)
            key_name = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
            caption = f"{words.factor(spec.name)} ({key_name})\n{words.level(level) or '?'}"
            button.setText(plain_caption(caption))
            set_look(button, kind="plain" if level else "unset")

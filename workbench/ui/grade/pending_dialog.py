"""The scans that are stored and have no verdict, and the decision on each."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from workbench.bench.grade.controller import GradingController
from workbench.project.pending import Doubt, PendingSample
from workbench.ui.formats import moment
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, plain_caption


class PendingDialog(QDialog):
    """Lists the pending samples. It closes when none is left."""

    def __init__(self, controller: GradingController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self._lot_names: dict[int | None, str] = {}
        self.setWindowTitle(self.tr("Scans without a verdict"))
        self.banner = Banner(closable=False)
        self.table = RowTable[PendingSample](
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Time"), lambda each: each.at, moment),
                Column(self.tr("Lot"), lambda each: self._lot_names.get(each.destination.lot_id)),
                Column(self.tr("Why it waits"), self._why),
            ],
            multiple=True,
            key=lambda each: each.id,
        )
        self.grade_button = Button("", self._grade, primary=True)
        self.grade_button.setDefault(True)
        leave = Button(self.tr("Leave ungraded (Del)"), self._dismiss)
        QShortcut(QKeySequence(Qt.Key.Key_Delete), self).activated.connect(self._dismiss)
        hint = self.tr("Shift+↓ or Ctrl+A chooses several. For another lot, scan that lot first.")
        buttons = row(leave, STRETCH, Button(self.tr("Close"), self.reject), self.grade_button)
        self.setLayout(
            column(
                (self.table, 1),
                self.banner,
                Label(hint, "caption", "muted"),
                buttons,
                margin=MARGIN,
            )
        )
        self.resize(1060, 480)
        controller.changed.connect(self._follow)

    def open(self) -> None:
        session = self._controller.session
        self._lot_names = {lot.id: lot.name for lot in session.project.lots.all()}
        lot = session.lot.name if session.lot and session.ready else "…"
        self.grade_button.setText(plain_caption(self.tr("Grade in {lot} (Enter)").format(lot=lot)))
        self.banner.clear()
        self._list()
        self.table.fit_columns()
        self.table.setFocus()
        super().open()

    def _follow(self) -> None:
        if self.isVisible() and list(self._controller.inbox.pending) != list(self.table.rows):
            self._list()
            if not self.table.rows:
                self.accept()

    def _list(self) -> None:
        self.table.set_rows(self._controller.inbox.pending)
        if not self.table.selected_rows():
            self.table.select_rows(self.table.rows[:1])

    def _grade(self) -> None:
        chosen = self.table.selected_rows()
        if not self._controller.session.ready:
            self.banner.say(self.tr("Scan an open lot first."), "warning")
        elif not all(each.readings for each in chosen):
            self.banner.say(self.tr("A file that cannot be read cannot be graded."), "warning")
        elif held := [each for each in chosen if each.destination.tag.unclear and not each.doubt]:
            self.banner.say(self._why(held[0]), "warning")
        else:
            self.banner.clear()
            self._controller.send_to_lot([each.id for each in chosen])

    def _dismiss(self) -> None:
        chosen = self.table.selected_rows()
        question = self.tr("Scans that will not be graded: {count}.").format(count=len(chosen))
        if chosen and confirm(self, question, self.tr("Leave ungraded")):
            self._controller.dismiss([each.id for each in chosen])

    def _why(self, pending: PendingSample) -> str:
        if (unclear := pending.destination.tag.unclear) and not pending.doubt:
            words = self.tr("Waits for the answer about bale {bale}")
            return words.format(bale=unclear.details.bale)
        return {
            None: self.tr("Waits for the bench to be ready"),
            Doubt.NO_LOT: self.tr("Written while no lot was open"),
            Doubt.LATE: self.tr("It may have been written for an earlier lot"),
            Doubt.LOT_CLOSED: self.tr("Its lot was closed first"),
            Doubt.OTHER_PRODUCT: self.tr("Its lot's model cannot grade it"),
            Doubt.OTHER_PROJECT: self.tr("Written while another project was in use"),
            Doubt.COLLECTING: self.tr("Written while Collect was taking scans"),
            Doubt.REPEAT: self.tr("The same scan as {detail}"),
            Doubt.REPLICATE: self.tr(
                "The same sample as {detail}? Then set “Scans of each sample”"
            ),
            Doubt.OVERWRITTEN: self.tr("Written over an earlier file"),
            Doubt.INCOMPLETE: self.tr("More scans are expected; it has {count}"),
            Doubt.UNREADABLE: self.tr("Cannot be read: {detail}"),
        }[pending.doubt].format(detail=pending.detail, count=pending.readings)

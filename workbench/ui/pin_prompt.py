"""The question before a guarded act: whose PIN allows it, and why it is done."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from workbench.bench.people import (
    PinProblem,
    TooManyTries,
    needs_pin,
    operator_at,
    sign,
    who_may_allow,
)
from workbench.project.acts import Act, Signature
from workbench.project.project import Project
from workbench.ui.record_wording import RecordWords
from workbench.ui.theme import GAP, MARGIN
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, plain_caption
from workbench.ui.workspace import Context


class ActDialog(QDialog):
    """Asks for a reason if `reasoned`, for a name if there is no `operator`, and for a PIN if due.

    Once accepted, `signature` is set.
    """

    def __init__(
        self,
        parent: QWidget,
        project: Project,
        act: Act,
        operator: str,
        question: str = "",
        *,
        reasoned: bool = False,
    ) -> None:
        super().__init__(parent)
        self._project, self._act = project, act
        self._reasoned = reasoned
        self.signature: Signature | None = None
        title = RecordWords().act(act)
        self.setWindowTitle(title)
        self.banner = Banner(closable=False)
        self.reason = QLineEdit()
        self.operator = QLineEdit(operator)
        self.person = ChoiceBox(choices=((name, name) for name in who_may_allow(project, act)))
        self.person.choose(operator)
        self.pin = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.form = QFormLayout()
        self.form.setSpacing(GAP)
        if reasoned:
            self.form.addRow(Label(self.tr("Reason")), self.reason)
        if not operator:
            self.form.addRow(Label(self.tr("Your name")), self.operator)
        if needs_pin(project, act):
            self.form.addRow(Label(self.tr("Allowed by")), self.person)
            self.form.addRow(Label(self.tr("PIN")), self.pin)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.button(kinds.Ok).setText(plain_caption(title))
        buttons.button(kinds.Ok).setProperty("kind", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = Label(question or title, "heading", wrap=True)
        self.setLayout(column(heading, self.form, self.banner, buttons, gap=MARGIN, margin=24))
        self.setMinimumWidth(460)
        (self.reason if reasoned else self.pin).setFocus()

    def put_first(self, fields: Sequence[tuple[str, QWidget]]) -> None:
        """Add titled fields above the reason, and start in the first."""
        for place, (title, field) in enumerate(fields):
            self.form.insertRow(place, Label(title), field)
        order = [*(field for _, field in fields), self.reason, self.operator, self.person, self.pin]
        shown = [field for field in order if field.parent()]
        for earlier, later in pairwise(shown):
            self.setTabOrder(earlier, later)
        shown[0].setFocus()

    def carry_out(self, by: Signature) -> bool:
        """A subclass may do the act here, and keep the dialog open by returning False."""
        return True

    def accept(self) -> None:
        if self._reasoned and not self.reason.text().strip():
            self.banner.say(self.tr("Give a reason."), "warning")
            self.reason.setFocus()
        elif not self.operator.text().strip():
            self.banner.say(self.tr("Give your name."), "warning")
            self.operator.setFocus()
        elif needs_pin(self._project, self._act) and not self.pin.text():
            self.pin.setFocus()
        elif (by := self._sign()) and self.carry_out(by):
            self.signature = by
            super().accept()

    def _sign(self) -> Signature | None:
        name, pin = self.person.currentText(), self.pin.text()
        try:
            return sign(self._project, self._act, self.operator.text(), name, pin)
        except TooManyTries:
            self.banner.say(self.tr("Too many wrong PINs. Wait a minute, and try again."), "error")
        except PinProblem:
            self.banner.say(self.tr("That PIN is wrong."), "error")
        self.pin.clear()
        self.pin.setFocus()
        return None


def ask_signature(parent: QWidget, project: Project, act: Act, operator: str) -> Signature | None:
    """Return the signature for an act, or None if cancelled. Only a guarded one asks anything."""
    if not needs_pin(project, act):
        return Signature(operator)
    dialog = ActDialog(parent, project, act, operator)
    return dialog.signature if run_dialog(dialog) else None


def run_dialog(dialog: QDialog) -> bool:
    """Wait for the answer. The dialog can be read until control returns to the event loop."""
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def ask_permission(parent: QWidget, context: Context, act: Act) -> Signature | None:
    """As `ask_signature`, on a screen where nobody has given a name."""
    return ask_signature(parent, context.project, act, operator_at(context.station))

"""The dialog in which people get their roles and PINs."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from instruments.errors import Problem
from workbench.bench.people import pins_in_force, remove_person, save_person
from workbench.project.acts import Signature
from workbench.project.people import Person, Role
from workbench.project.project import Project
from workbench.ui.record_wording import RecordWords
from workbench.ui.theme import GAP, MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.wording import fault_text


class PeopleDialog(QDialog):
    """Each change is saved at once, under the signature with which the dialog was opened."""

    def __init__(self, project: Project, by: Signature, parent: QWidget) -> None:
        super().__init__(parent)
        self._project, self._by = project, by
        words = RecordWords(self)
        self.setWindowTitle(self.tr("People and PINs"))
        self.banner = Banner(closable=False)
        self.table: RowTable[Person] = RowTable(
            [
                Column(self.tr("Name"), lambda each: each.name),
                Column(self.tr("Role"), lambda each: words.role(each.role)),
                Column(self.tr("PIN"), lambda each: "••••" if each.pin_hash else ""),
            ],
            empty_text=self.tr("Type a name to add a person."),
            key=lambda each: each.name,
        )
        self.name = QLineEdit()
        self.role = ChoiceBox(choices=((role.value, words.role(role)) for role in Role))
        self.pin, self.pin_again = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in "12")
        self.save_button = Button(self.tr("Save"), self._save, primary=True)
        self.no_pin_button = Button(self.tr("Remove the PIN"), lambda: self._store(""))
        self.remove_button = Button(self.tr("Remove"), self._remove)
        self._lay_out()
        self.table.selection_changed.connect(self._follow_selection)
        self.name.textChanged.connect(self._offer)
        self._refresh()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setSpacing(GAP)
        form.addRow(Label(self.tr("Name")), self.name)
        form.addRow(Label(self.tr("Role")), self.role)
        form.addRow(Label(self.tr("New PIN")), self.pin)
        form.addRow(Label(self.tr("PIN again")), self.pin_again)
        scope = self.tr(
            "An analyst's PIN approves or changes a model. A supervisor's also voids, reopens, and "
            "changes terms, people and station settings. A PIN does not stop somebody who can "
            "edit the project's files, and a forgotten one can be reset only by another supervisor."
        )
        actions = row(self.save_button, self.no_pin_button, self.remove_button, STRETCH)
        editor = column(form, actions, Label(scope, "caption", "muted", wrap=True), STRETCH, gap=12)
        close = row(STRETCH, Button(self.tr("Close"), self.accept))
        body = row((self.table, 1), (editor, 1), gap=MARGIN)
        self.setLayout(column(self.banner, (body, 1), close, gap=MARGIN, margin=24))
        self.save_button.setDefault(True)
        self.name.setFocus()
        self.resize(860, 460)

    def _refresh(self) -> None:
        self.table.set_rows(self._project.operators.people())
        self.table.fit_columns()
        for field in (self.pin, self.pin_again):
            field.clear()
        if pins_in_force(self._project):
            self.banner.say(self.tr("PINs are asked for."), "success")
        else:
            self.banner.say(self.tr("No PINs are asked for until a supervisor has one."))
        self._offer()

    def _offer(self) -> None:
        known = self._project.operators.find(self.name.text())
        self.no_pin_button.setEnabled(bool(known and known.pin_hash))
        self.remove_button.setEnabled(known is not None)
        if known:
            self.role.choose(known.role.value)

    def _follow_selection(self) -> None:
        for person in self.table.selected_rows():
            self.name.setText(person.name)

    def _save(self) -> None:
        if self.pin.text() == self.pin_again.text():
            self._store(self.pin.text() or None)
        else:
            self.banner.say(self.tr("The two PINs differ. Type them again."), "error")

    def _store(self, pin: str | None) -> None:
        def store() -> None:
            role = Role(self.role.currentData())
            person = save_person(self._project, self.name.text(), role, self._by, pin)
            if pin and role is Role.SUPERVISOR and not self._by.authorised_by:
                # Whoever has just set the first PIN knows it.
                self._by = Signature(self._by.operator, person.name)

        self._change(store)

    def _remove(self) -> None:
        if known := self._project.operators.find(self.name.text()):
            self._change(lambda: remove_person(self._project, known.name, self._by))

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Problem as problem:
            self.banner.say(fault_text(problem), "error")
        else:
            self.table.clearSelection()
            self._refresh()

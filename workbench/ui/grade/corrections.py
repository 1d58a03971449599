"""The questions that correct a sample or a lot, each with its reason and, where set, a PIN."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from instruments.errors import Problem
from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.scanning import weight_kg, weight_text
from workbench.bench.people import needs_pin
from workbench.bench.record import void_sample
from workbench.bench.report.products import known_grades
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry, SampleDetails
from workbench.project.lots import LotDetails
from workbench.ui.formats import editable
from workbench.ui.grade.sample_names import heading_of, listed_name
from workbench.ui.grade.tag_bar import LONGEST_ID, LONGEST_NOTE
from workbench.ui.grade_names import GradeNames, grade_text
from workbench.ui.new_terms_box import NewTermsBox
from workbench.ui.pin_prompt import ActDialog
from workbench.ui.widgets.number_edit import NumberEdit
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

Answered = Callable[[str, Signature], object]
"""Takes the reason and the signature."""


class _GradeEdit(QLineEdit):
    """Takes one of a product's grades, typed or scanned, or nothing."""

    def __init__(self, grade: str, grades: list[str]) -> None:
        super().__init__(grade_text(grade))
        self._grades = list(dict.fromkeys(filter(None, [*grades, grade])))

    def grade(self) -> str:
        text = self.text().strip()
        return text and GradeNames().typed(text, self._grades)

    @property
    def fault(self) -> str:
        try:
            self.grade()
        except Problem as problem:
            return str(problem)
        return ""


class _FieldsDialog(ActDialog):
    """An act's question with fields of its own. Enter, and so a scan, leads to the next one."""

    def add_fields(self, fields: list[tuple[str, QLineEdit]]) -> None:
        for place, (title, field) in enumerate(fields):
            self.form.insertRow(place, Label(title), field)
        for earlier, later in zip(self._fields, self._fields[1:], strict=False):
            self.setTabOrder(earlier, later)
        if fields:
            self._turn_to(fields[0][1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused, fields = self.focusWidget(), self._fields
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and focused in fields[:-1]:
            self._turn_to(fields[fields.index(focused) + 1])
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        for field in self._fields:
            if isinstance(field, NumberEdit | _GradeEdit) and field.fault:
                self.banner.say(field.fault, "warning")
                self._turn_to(field)
                return
        super().accept()

    @property
    def _fields(self) -> list[QLineEdit]:
        role = self.form.ItemRole.FieldRole
        items = (self.form.itemAt(place, role) for place in range(self.form.rowCount()))
        widgets = (item.widget() for item in items if item)
        return [each for each in widgets if isinstance(each, QLineEdit)]

    def _turn_to(self, field: QLineEdit) -> None:
        field.setFocus()
        field.selectAll()


class Corrections(QObject):
    """Asks, and hands the answer to the controller."""

    corrected = Signal(object)
    """The `Entry` as it is now."""

    def __init__(self, screen: QWidget, context: Context, controller: GradingController) -> None:
        super().__init__(screen)
        self._screen, self._context, self._controller = screen, context, controller

    def amend(self, entry: Entry) -> None:
        old = entry.details
        bale = QLineEdit(old.bale, maxLength=LONGEST_ID)
        weight = NumberEdit(self.tr("Weight (kg)"), weight_kg, 120)
        weight.setText(editable(weight_text(old.weight_kg)))
        note = QLineEdit(old.note, maxLength=LONGEST_NOTE)

        def answered(reason: str, by: Signature) -> None:
            details = SampleDetails(bale.text(), weight_kg(weight.text()), note.text())
            self._correct(
                lambda s: s.project.placements.amend(entry.sample_id, details, reason, by)
            )

        fields = [
            (self.tr("Bale"), bale),
            (self.tr("Weight (kg)"), weight),
            (self.tr("Note"), note),
        ]
        asked = self._ask(Act.AMEND_SAMPLE, heading_of(entry), answered, fields)
        if asked and old.bale and not old.weight_kg:
            weight.setFocus()  # Or the scale would type over the bale.

    def measure_again(self, entry: Entry) -> None:
        def answered(reason: str, _: Signature) -> None:
            self._controller.measure_again(entry, reason)

        question = self.tr("The next measurement replaces “{sample}”.")
        self._ask(Act.MEASURE_AGAIN, question.format(sample=listed_name(entry)), answered)

    def move(self, entry: Entry) -> None:
        lot = QLineEdit(maxLength=LONGEST_ID, placeholderText=self.tr("Scan or type a lot"))

        def answered(reason: str, by: Signature) -> None:
            name = lot.text()
            self._correct(lambda session: session.move(entry, name, reason, by))

        self._ask(Act.MOVE_OUT, heading_of(entry), answered, [(self.tr("Lot"), lot)])

    def void(self, entry: Entry) -> None:
        def answered(reason: str, by: Signature) -> None:
            self._correct(lambda s: void_sample(s.project, entry.sample_id, reason, by))

        question = self.tr("“{sample}” will stay on record, and count for nothing.")
        self._ask(Act.VOID_SAMPLE, question.format(sample=listed_name(entry)), answered)

    def reopen_lot(self) -> None:
        def answered(reason: str, by: Signature) -> None:
            new = box.isChecked()
            self._controller.change(lambda session: session.with_lot_reopened(reason, by, new))

        if lot := self._controller.session.lot:
            box = NewTermsBox()
            box.offer(self._ask(Act.REOPEN_LOT, lot.name, answered), self._context.project, lot)

    def describe_lot(self) -> None:
        lot, terms = self._controller.session.lot, self._controller.session.terms
        if not (lot and lot.is_open and terms_describe_lots(self._controller.session)):
            return
        old = lot.details
        supplier = QLineEdit(old.supplier)
        declared = _GradeEdit(old.declared, known_grades(self._context.project, lot.product))
        own = {name: QLineEdit(old.fields.get(name, "")) for name in terms.lot_fields}

        def answered(reason: str, by: Signature) -> None:
            typed = {**old.fields, **{name: field.text() for name, field in own.items()}}
            details = LotDetails(supplier.text(), declared.grade(), typed)
            self._controller.correct(
                lambda session: session.project.lots.describe(lot.id, details, by, reason),
                lambda _: self._context.history_changed.emit(),
            )

        fields = [(self.tr("Supplier"), supplier)]
        fields += [(self.tr("Declared class"), declared)] * terms.asks_for_declared_class
        self._ask(Act.DESCRIBE_LOT, lot.name, answered, [*fields, *own.items()], bool(old.supplier))

    def change_model(self, change: Callable[[GradingSession, Signature], GradingSession]) -> None:
        def answered(_: str, by: Signature) -> None:
            self._controller.change(lambda session: change(session, by))

        if needs_pin(self._context.project, Act.APPROVE_MODEL):
            self._ask(Act.APPROVE_MODEL, "", answered, reasoned=False)
        else:
            answered("", Signature(self._controller.session.operator))

    def _ask(
        self,
        act: Act,
        question: str,
        answered: Answered,
        fields: list[tuple[str, QLineEdit]] | None = None,
        reasoned: bool = True,
    ) -> ActDialog | None:
        operator = self._controller.session.operator
        if not operator:
            self._context.show_notice(self.tr("Type your name first."))
            return None
        project = self._context.project
        dialog = _FieldsDialog(self._screen, project, act, operator, question, reasoned=reasoned)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.add_fields(fields or [])
        dialog.accepted.connect(partial(_answer, dialog, answered))
        dialog.open()
        return dialog

    def _correct(self, act: Callable[[GradingSession], Entry]) -> None:
        self._controller.correct(act, self.corrected.emit)


def terms_describe_lots(session: GradingSession) -> bool:
    """Whether the product's lots have a supplier or any other field."""
    terms = session.terms
    return terms.asks_for_bales or terms.asks_for_declared_class or bool(terms.lot_fields)


def _answer(dialog: ActDialog, answered: Answered) -> None:
    assert dialog.signature
    answered(dialog.reason.text(), dialog.signature)

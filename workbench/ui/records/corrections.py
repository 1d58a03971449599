"""The dialogs in which a sample or a lot is corrected from the records."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from instruments.errors import Problem
from workbench.bench import record
from workbench.bench.grade.scanning import weight_kg, weight_text
from workbench.bench.report.lot_summary import LotSummary
from workbench.project.acts import Act, Signature
from workbench.project.entries import Entry, SampleDetails
from workbench.project.lots import Lot, LotDetails
from workbench.ui.formats import editable
from workbench.ui.grade_names import grade_text
from workbench.ui.new_terms_box import NewTermsBox
from workbench.ui.pin_prompt import ActDialog
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

Do = Callable[[str, Signature], object]


class CorrectionDialog(ActDialog):
    """Does the act as it is accepted, so that a refusal leaves what was typed in place."""

    def __init__(
        self, parent: QWidget, context: Context, act: Act, question: str, do: Do, *, reasoned: bool
    ) -> None:
        super().__init__(parent, context.project, act, "", question, reasoned=reasoned)
        self.operator.setText(context.station.settings.last_operator)
        self._context, self._do = context, do
        self.finished.connect(self.deleteLater)

    def carry_out(self, by: Signature) -> bool:
        try:
            self._do(self.reason.text(), by)
        except Problem as problem:
            self.banner.say(fault_text(problem), "error")
            return False
        self._context.lots_changed.emit()
        self._context.history_changed.emit()
        return True


class Corrections(QObject):
    """Each method opens a dialog over `parent`."""

    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._project, self._parent = context, context.project, parent

    def amend(self, entry: Entry) -> None:
        old = entry.details
        bale, note = QLineEdit(old.bale), QLineEdit(old.note)
        weight = QLineEdit(editable(weight_text(old.weight_kg)))

        def do(reason: str, by: Signature) -> None:
            new = SampleDetails(bale.text(), weight_kg(weight.text()), note.text())
            self._project.placements.amend(entry.sample_id, new, reason, by)

        fields = [
            (self.tr("Bale"), bale),
            (self.tr("Weight (kg)"), weight),
            (self.tr("Note"), note),
        ]
        self._ask(
            Act.AMEND_SAMPLE, entry.title, do, *fields, reasoned=bool(old.bale or old.weight_kg)
        )
        if old.bale and not old.weight_kg:
            weight.setFocus()  # Or the scale would type over the bale.

    def move(self, entry: Entry) -> None:
        lots = [
            (lot.id, lot.name)
            for lot in self._project.lots.all()
            if lot.is_open
            and lot.product == entry.product
            and lot.id != entry.lot_id
            and not lot.bench
        ]
        if not lots:
            self._context.show_problem(Problem(self.tr("This product has no other open lot.")))
            return
        target, move = ChoiceBox(choices=lots), self._project.placements.move
        self._ask(
            Act.MOVE_OUT,
            f"{entry.title} · {entry.lot_name}",
            lambda reason, by: move(entry.sample_id, target.currentData(), reason, by),
            (self.tr("To the lot"), target),
        )

    def void_sample(self, entry: Entry) -> None:
        self._ask(
            Act.VOID_SAMPLE,
            self.tr("Void {name}? It stays in the record, and no longer counts.").format(
                name=entry.title
            ),
            lambda reason, by: record.void_sample(self._project, entry.sample_id, reason, by),
        )

    def describe(self, summary: LotSummary) -> None:
        lot, terms, old = summary.lot, summary.terms, summary.lot.details
        supplier = QLineEdit(old.supplier)
        classes = dict.fromkeys(["", *summary.grades, old.declared])
        declared = ChoiceBox(choices=((name, grade_text(name)) for name in classes))
        declared.choose(old.declared)
        own = {
            name: QLineEdit(old.fields.get(name, "")) for name in (*terms.lot_fields, *old.fields)
        }

        def do(reason: str, by: Signature) -> None:
            typed = {name: field.text() for name, field in own.items()}
            new = LotDetails(supplier.text(), declared.currentData(), typed)
            self._project.lots.describe(lot.id, new, by, reason)

        fields: list[tuple[str, QWidget]] = [(self.tr("Supplier"), supplier), *own.items()]
        if terms.asks_for_declared_class or old.declared:
            fields.insert(1, (self.tr("Declared class"), declared))
        self._ask(Act.DESCRIBE_LOT, lot.name, do, *fields, reasoned=old != LotDetails())

    def rename(self, lot: Lot) -> None:
        name = QLineEdit(lot.name)
        self._ask(
            Act.RENAME_LOT,
            lot.name,
            lambda reason, by: self._project.lots.rename(lot.id, name.text(), reason, by),
            (self.tr("New name"), name),
        )

    def close(self, summary: LotSummary) -> None:
        question = self.tr("Close {name}? Its result is stored, and it can no longer be changed.")
        if summary.provisional:
            question += " " + self.tr("Some samples still wait for a grade or a weight.")
        self._ask(
            Act.CLOSE_LOT,
            question.format(name=summary.lot.name),
            lambda reason, by: record.close_lot(self._project, summary.lot.id, by, reason),
            reasoned=False,
        )

    def reopen(self, lot: Lot) -> None:
        box, project = NewTermsBox(), self._project
        dialog = self._ask(
            Act.REOPEN_LOT,
            self.tr("Reopen {name}? Its certificate then no longer holds.").format(name=lot.name),
            lambda reason, by: record.reopen_lot(project, lot.id, reason, by, box.isChecked()),
        )
        box.offer(dialog, project, lot)

    def void_lot(self, lot: Lot) -> None:
        self._ask(
            Act.VOID_LOT,
            self.tr("Void {name}? It stays in the record, and no longer counts.").format(
                name=lot.name
            ),
            lambda reason, by: record.void_lot(self._project, lot.id, reason, by),
        )

    def _ask(
        self, act: Act, question: str, do: Do, *fields: tuple[str, QWidget], reasoned: bool = True
    ) -> ActDialog:
        dialog = CorrectionDialog(self._parent, self._context, act, question, do, reasoned=reasoned)
        dialog.put_first(fields)
        dialog.open()
        return dialog

"""Who grades which lot of which product, and with which model."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QVBoxLayout, QWidget

from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.ui.grade.corrections import Corrections
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import Part, column, row
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.workspace import Context

_LONGEST_NAME = 120


class SetupBar(QWidget):
    """The fields for operator, product, lot and model.

    A lot is taken only with Enter or Tab, so that a stray key never starts one. Until then, or
    until Esc, its text stays and nothing is measured.
    """

    finished = Signal()
    """A field is done with, and the focus should go on."""

    def __init__(
        self, context: Context, controller: GradingController, corrections: Corrections
    ) -> None:
        super().__init__()
        self._context = context
        self._controller = controller
        self._corrections = corrections
        self.operators, self.product, self.model = (ChoiceBox(letters=10) for _ in range(3))
        self.operators.setEditable(True)
        self.name = cast(QLineEdit, self.operators.lineEdit())
        self.name.setMaxLength(_LONGEST_NAME)
        # Space pressed too early must not hide the placeholder behind blanks.
        self.name.setValidator(QRegularExpressionValidator(QRegularExpression(r"(\S.*)?"), self))
        self.name.setPlaceholderText(self.tr("Type or pick your name"))
        self.operators.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing would sign Ann in as Anna.
        self.name.setCompleter(None)  # type: ignore[arg-type]
        self.lot = QLineEdit(maxLength=_LONGEST_NAME, placeholderText=self.tr("Scan or type a lot"))
        self.lot.setProperty("scannable", True)
        self.back = IconButton(
            "arrow-u-up-left", self.tr("Go back to the model before"), self.go_back
        )
        self.simulated = SimulatedBadge()
        self.simulated.hide()
        self._model_title = Label("", "caption", "muted")
        models = row((self.model, 1), self.back, self.simulated, gap=4)
        fields = row(
            (_field(self.tr("Name"), self.operators), 3),
            (_field(self.tr("Product"), self.product), 3),
            (_field(self.tr("Lot"), self.lot), 4),
            (column(self._model_title, models, gap=2), 5),
            gap=12,
        )
        fields.setContentsMargins(0, 0, 0, 8)
        self.setLayout(fields)

        self.name.returnPressed.connect(self.take_name)
        self.operators.installEventFilter(self)
        self.operators.view().pressed.connect(self._take_listed_name)
        self.lot.returnPressed.connect(self.take_lot)
        self.product.activated.connect(self._take_product)
        self.model.activated.connect(self._take_model)
        controller.session_changed.connect(self._show_session)
        self._show_session()

    def take_name(self) -> None:
        self._sign_in()
        self.finished.emit()

    def take_lot(self) -> None:
        name = self.lot.text().strip()
        self.lot.setModified(False)
        if name:
            self._controller.change(lambda session: session.with_scanned_lot(name))
        else:
            self._show_lot()
        self.finished.emit()

    def go_back(self) -> None:
        self._corrections.change_model(GradingSession.with_model_before)
        self.finished.emit()

    def abandon(self) -> None:
        """Put back what is in force, in place of whatever was half typed."""
        session = self._controller.session
        self.name.setText(session.operator)
        self._show_lot()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.isActiveWindow():
            self._sign_in()
        return False

    def _take_listed_name(self, index: QModelIndex) -> None:
        self.name.setText(index.data())
        self.operators.hidePopup()
        self.take_name()

    def _sign_in(self) -> None:
        name = self.name.text().strip() or self._controller.session.operator
        self.name.setText(name)
        if name != self._controller.session.operator:
            self._controller.change(lambda session: session.with_operator(name))
            self._context.station.change(last_operator=name)

    def _take_product(self) -> None:
        product = self.product.currentText()
        self._controller.change(lambda session: session.with_chosen_product(product))
        self.finished.emit()

    def _take_model(self, place: int) -> None:
        model_id = self._controller.session.models[place].id
        self.model.setCurrentIndex(0)
        self._corrections.change_model(lambda session, by: session.with_model(model_id, by))
        self.finished.emit()

    def _show_session(self) -> None:
        session = self._controller.session
        if not self.operators.hasFocus() or not self.name.text():
            _fill(self.operators, session.operators, session.operator)
            self.name.setText(session.operator)
        if not self.lot.isModified():
            self._show_lot()
        _fill(self.product, session.products, session.product)
        names = [session.table.title] if session.table else [each.name for each in session.models]
        _fill(self.model, names, "")
        self.model.setEnabled(not session.table)
        self._model_title.setText(self.tr("Scheme") if session.table else self.tr("Model"))
        self.model.setCurrentIndex(0)
        self.back.setEnabled(len(session.models) > 1)
        self.simulated.setVisible(bool(session.scheme and session.scheme.simulated))

    def _show_lot(self) -> None:
        lot = self._controller.session.lot
        self.lot.setText(lot.name if lot else "")
        if self.lot.hasFocus():
            self.lot.selectAll()


def _fill(box: QComboBox, names: Sequence[str], current: str) -> None:
    if [box.itemText(place) for place in range(box.count())] != list(names):
        box.clear()
        box.addItems(names)
    box.setCurrentIndex(names.index(current) if current in names else -1)


def _field(title: str, *parts: Part) -> QVBoxLayout:
    return column(Label(title, "caption", "muted"), row(*parts, gap=4), gap=2)

"""The dialog in which a product gets its specification, price list and lot fields."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import partial

from pydantic import ValidationError
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from instruments.errors import Problem
from workbench.bench.record import set_terms
from workbench.bench.report.products import (
    known_factors,
    known_grades,
    known_levels,
    known_products,
)
from workbench.grading.specifications import Limit
from workbench.grading.terms import Terms
from workbench.project.acts import Signature
from workbench.project.project import Project
from workbench.ui.formats import editable
from workbench.ui.grade_names import grade_text
from workbench.ui.records.limit_row import LimitRow
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.form import typed_number
from workbench.ui.widgets.layout import STRETCH, Scrolling, column, page, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.ui.wording import fault_text

_PRICE_ROWS = 6
_PRICE_PX, _PRICES_PX = 100, 890
# Nobody needs the last zero of 12.500 for 12.5, and in much of the world it means 12500.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d\d0")


class TermsEditor(QTabWidget):
    """One product's terms."""

    def __init__(self, project: Project, product: str) -> None:
        super().__init__()
        terms = project.products.terms(product)
        self._grades = list(dict.fromkeys([*known_grades(project, product), *terms.prices]))
        self._factors = known_factors(project, product)
        self._levels = known_levels(project, product)
        self.limits: list[LimitRow] = []
        self._limit_rows = column()
        self.add_button = Button(self.tr("Add a limit"), lambda: self._add(None), icon_name="plus")
        self.by_weight = QCheckBox(self.tr("Shares, means and the overall grade go by weight"))
        self.by_weight.setChecked(terms.by_weight)
        self.currency = QLineEdit(terms.currency, maxLength=8)
        self.prices = {
            grade: QLineEdit(editable(str(terms.prices.get(grade, "")))) for grade in self._grades
        }
        self.bales = QCheckBox(self.tr("Samples have a bale id and a weight, and lots a supplier"))
        self.bales.setChecked(terms.bales)
        self.lot_fields = QPlainTextEdit("\n".join(terms.lot_fields), tabChangesFocus=True)
        self._lay_out()
        for limit in terms.limits:
            self._add(limit)

    def value(self) -> Terms:
        """Return the terms, or raise a `Problem` that says what is wrong with them."""
        typed = {grade: self._price(grade) for grade in self.prices}
        names = filter(None, map(str.strip, self.lot_fields.toPlainText().splitlines()))
        limits = tuple(each.value() for each in self.limits)
        try:
            return Terms(
                limits=limits,
                prices={
                    k: Decimal(f"{price:.15g}") for k, price in typed.items() if price is not None
                },
                currency=self.currency.text(),
                by_weight=self.by_weight.isChecked(),
                bales=self.bales.isChecked(),
                lot_fields=tuple(dict.fromkeys(names)),
            )
        except ValidationError as error:
            raise Problem(self.tr("A price is 0 or more, with at most six decimals.")) from error

    def _price(self, grade: str) -> float | None:
        """Read a price that may carry its currency and "/kg"."""
        text = self.prices[grade].text().casefold()
        text = text.replace(self.currency.text().strip().casefold(), "").replace("/kg", "")
        text = "".join(each for each in text if unicodedata.category(each) != "Sc").strip()
        try:
            if _THOUSANDS.fullmatch(text):
                doubt = self.tr("{text} could be {whole} or {decimal}. Type one of those.")
                whole = text.replace(".", "")
                raise Problem(doubt.format(text=text, whole=whole, decimal=f"{float(text):g}"))
            return typed_number(text)
        except Problem as problem:
            raise Problem(f"{grade_text(grade)}: {problem}") from problem

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(MARGIN)
        names_px = (self.fontMetrics().horizontalAdvance(grade_text(each)) for each in self.prices)
        columns = max(_PRICES_PX // (max(names_px, default=0) + _PRICE_PX + 2 * MARGIN), 1)
        per_column = max(_PRICE_ROWS, math.ceil(len(self.prices) / columns))
        for place, (grade, field) in enumerate(self.prices.items()):
            across, down = divmod(place, per_column)
            grid.addWidget(Label(grade_text(grade)), down, 2 * across)
            grid.addWidget(field, down, 2 * across + 1)
            field.setAccessibleName(grade_text(grade))
        for field in (self.currency, *self.prices.values()):
            field.setFixedWidth(_PRICE_PX)
        notes = (
            self.tr("A lot passes when it meets every limit. Closed lots keep their result."),
            self.tr(
                "Prices are for a kilogram. A lot with a grade that has no price gets no value."
            ),
            self.tr(
                "What else is noted of each lot, such as village or contract. One name a line."
            ),
        )
        limits, prices, fields = (Label(note, tone="muted", wrap=True) for note in notes)
        implied = Label(
            self.tr("With prices, or shares by weight, they always do."), "caption", "muted"
        )
        implied.setIndent(26)
        currency = row(Label(self.tr("Currency")), self.currency, STRETCH)
        pages = {
            self.tr("Specification"): page(
                limits, self._limit_rows, row(self.add_button, STRETCH), self.by_weight, STRETCH
            ),
            self.tr("Price list"): page(prices, currency, row(grid, STRETCH), STRETCH),
            self.tr("Bales and lots"): page(self.bales, implied, fields, self.lot_fields),
        }
        for title, content in pages.items():
            self.addTab(Scrolling(content), title)

    def _add(self, limit: Limit | None) -> None:
        line = LimitRow(self._grades, self._factors, self._levels, limit)
        line.removed.connect(partial(self._remove, line))
        self.limits.append(line)
        self._limit_rows.addWidget(line)

    def _remove(self, line: LimitRow) -> None:
        self.limits.remove(line)
        line.deleteLater()


class TermsDialog(QDialog):
    """Saves every product's terms when it is accepted, or none."""

    def __init__(self, project: Project, by: Signature, parent: QWidget) -> None:
        super().__init__(parent)
        self._project, self._by = project, by
        self.setWindowTitle(self.tr("Specification and prices"))
        self.banner = Banner(closable=False)
        self.editors = {name: TermsEditor(project, name) for name in known_products(project)}
        self.product = ChoiceBox(self.tr("Product"), ((name, name) for name in self.editors), 24)
        stack = QStackedWidget()
        for editor in self.editors.values():
            stack.addWidget(editor)
        self.product.currentIndexChanged.connect(stack.setCurrentIndex)
        if lot := project.lots.current():
            self.product.choose(lot.product)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.button(kinds.Save).setProperty("kind", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        top = row(Label(self.tr("Product")), self.product, STRETCH)
        self.setLayout(column(top, (stack, 1), self.banner, buttons, gap=MARGIN, margin=24))
        buttons.button(kinds.Save).setDefault(True)
        self.resize(980, 600)
        if not self.editors:
            self.banner.say(self.tr("There are no products yet. Train or import a model first."))

    def accept(self) -> None:
        edited = {}
        try:
            for name, editor in self.editors.items():
                self.product.choose(name)
                edited[name] = editor.value()
            for name, terms in edited.items():
                set_terms(self._project, name, terms, self._by)
        except Problem as problem:
            self.banner.say(fault_text(problem), "error")
        else:
            super().accept()

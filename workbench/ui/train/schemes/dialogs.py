"""The questions of the scheme editor: a factor, and what the scheme measures."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QWidget,
)

from instruments.errors import Problem
from workbench.bench.schemes import editing
from workbench.bench.schemes.approval import Offer, lacks_error
from workbench.grading.factors import Source
from workbench.grading.limits import FactorSpec
from workbench.grading.notation import read_list
from workbench.grading.schemes import CLASS
from workbench.grading.table import TableScheme
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import GAP, MARGIN
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label


class _SchemeDialog(QDialog):
    """A form that gives a changed scheme, and stays open while it cannot."""

    made = Signal(object)

    def __init__(self, parent: QWidget, title: str, scheme: TableScheme) -> None:
        super().__init__(parent)
        self._scheme = scheme
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)
        self.form = QFormLayout()
        self.form.setSpacing(GAP)
        self.banner = Banner(closable=False)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.button(kinds.Ok).setProperty("kind", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, self.banner, buttons, gap=MARGIN, margin=24))
        self.setMinimumWidth(540)

    def accept(self) -> None:
        try:
            scheme = self._changed()
        except Problem as problem:
            self.banner.say(str(problem), "warning")
        else:
            super().accept()
            self.made.emit(scheme)

    def _changed(self) -> TableScheme:
        raise NotImplementedError


class FactorDialog(_SchemeDialog):
    """Adds a factor, or changes `spec`."""

    def __init__(
        self,
        parent: QWidget,
        scheme: TableScheme,
        offers: Sequence[Offer],
        spec: FactorSpec | None = None,
    ) -> None:
        super().__init__(parent, parent.tr("Factor"), scheme)
        self._spec = spec
        used = {each.name for each in scheme.factors}
        self._offers = [Offer(spec)] if spec else [o for o in offers if o.spec.name not in used]
        titles = [self._title(each) for each in self._offers]
        if spec is None:
            titles.append(self.tr("Another, entered by the grader"))
        self.kind = ChoiceBox(choices=enumerate(titles), letters=30)
        self.kind.setEnabled(spec is None)
        self.name, self.unit = QLineEdit(maxLength=60), QLineEdit(maxLength=20)
        self.levels = QLineEdit(placeholderText=self.tr("lean, oily, rich; empty for a number"))
        self.error = QLineEdit(placeholderText=self.tr("Only what the measurement itself knows"))
        self.sorts = QCheckBox(self.tr("It tells kinds apart, as colour does, and not quality"))
        for title, field in (
            (self.tr("Factor"), self.kind),
            (self.tr("Name"), self.name),
            (self.tr("Levels, low to high"), self.levels),
            (self.tr("Unit"), self.unit),
            (self.tr("Least error (±, 95 %)"), self.error),
            ("", self.sorts),
        ):
            self.form.addRow(Label(title), field)
        self.kind.currentIndexChanged.connect(self._fill)
        self._fill()
        self.kind.setFocus()

    @property
    def _chosen(self) -> FactorSpec | None:
        place = self.kind.currentIndex()
        return self._offers[place].spec if place < len(self._offers) else None

    def _title(self, offer: Offer) -> str:
        name = SchemeWords().factor(CLASS if offer.spec.name == offer.model else offer.spec.name)
        source = offer.spec.source
        by = self.tr("by “{model}” only").format(model=offer.model) if offer.model else source
        return f"{name} ({by})"

    def _fill(self) -> None:
        spec = self._chosen
        by_hand = spec is None or spec.source is Source.ENTERED
        self.name.setText(spec.name if spec else "")
        self.levels.setText("; ".join(spec.levels) if spec else "")
        self.unit.setText(spec.unit if spec else "")
        self.error.setText("" if spec is None or spec.error is None else f"{spec.error:g}")
        self.sorts.setChecked(bool(spec and spec.sorts))
        self.form.setRowVisible(self.name, by_hand or bool(spec and spec.model and spec.levels))
        self.form.setRowVisible(self.levels, by_hand)
        self.form.setRowVisible(self.unit, by_hand)
        self.form.setRowVisible(self.error, by_hand or not (spec and spec.levels))

    def _changed(self) -> TableScheme:
        if not self.name.text().strip():
            raise Problem(self.tr("Give the factor a name."))
        chosen = self._chosen
        predicted = chosen and chosen.source is Source.PREDICTED
        spec = FactorSpec(
            name=self.name.text(),
            source=chosen.source if chosen else Source.ENTERED,
            unit=self.unit.text(),
            levels=chosen.levels if chosen and predicted else read_list(self.levels.text()),
            model=chosen.model if chosen else "",
            error=editing.optional_size(self.error.text()),
            sorts=self.sorts.isChecked(),
        )
        if lacks_error(spec, self._scheme):
            raise Problem(self.tr("This measurement has no error of its own. Enter one, or 0."))
        return editing.with_factor(self._scheme, spec, self._spec.name if self._spec else "")


class SettingsDialog(_SchemeDialog):
    """The scheme's name and instruments. Colour is read under the bench's `illuminant`."""

    def __init__(self, parent: QWidget, scheme: TableScheme, illuminant: str) -> None:
        super().__init__(parent, parent.tr("Name and instruments"), scheme)
        self._illuminant = illuminant
        self.name, self.note = QLineEdit(scheme.name, maxLength=120), QLineEdit(scheme.note)
        self.note.setCursorPosition(0)
        self.note.setMinimumWidth(480)
        subjects = {"leaf": self.tr("A whole leaf"), "grains": self.tr("Scattered grains")}
        self.subject = ChoiceBox(choices=(subjects | {"": self.tr("Nothing")}).items())
        self.subject.choose(scheme.subject)
        self.spectrophotometer = QCheckBox(self.tr("Read it with the spectrophotometer"))
        self.spectrophotometer.setChecked(bool(scheme.illuminant))
        self.broken_below = QLineEdit(f"{100 * scheme.broken_below:g}")
        self.whole_grain = QLineEdit(placeholderText=self.tr("Found in each photo"))
        self.whole_grain.setText(f"{scheme.whole_grain_mm:g}" if scheme.whole_grain_mm else "")
        for title, field in (
            (self.tr("Name"), self.name),
            (self.tr("Note"), self.note),
            (self.tr("The camera measures"), self.subject),
            (self.tr("Broken below (% of a whole grain)"), self.broken_below),
            (self.tr("A whole grain (mm)"), self.whole_grain),
            (self.tr("Colour"), self.spectrophotometer),
        ):
            self.form.addRow(Label(title), field)
        self.subject.currentIndexChanged.connect(self._show_grain_fields)
        self._show_grain_fields()
        self.name.setFocus()
        self.name.selectAll()

    def _show_grain_fields(self) -> None:
        for field in (self.broken_below, self.whole_grain):
            self.form.setRowVisible(field, self.subject.currentData() == "grains")

    def _changed(self) -> TableScheme:
        percent = editing.optional_size(self.broken_below.text()) or 0
        if not 10 <= percent < 100:
            raise Problem(self.tr("A grain is broken below 10 to 99 % of a whole one's length."))
        return editing.changed(
            self._scheme,
            name=self.name.text().strip(),
            note=self.note.text().strip(),
            subject=self.subject.currentData(),
            illuminant=self._illuminant if self.spectrophotometer.isChecked() else "",
            broken_below=percent / 100,
            whole_grain_mm=editing.optional_size(self.whole_grain.text()) or None,
        )

"""What a new model is to predict: the label, or numeric properties."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QRadioButton, QWidget

from workbench.ui.widgets.layout import column
from workbench.ui.widgets.text import Label

_NAME = Qt.ItemDataRole.UserRole


class TargetChoice(QWidget):
    """The choice between classes and numbers. Hidden where no property is numeric."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.classes = QRadioButton(self.tr("The label: a class"))
        self.numbers = QRadioButton(self.tr("Numbers, such as moisture"))
        self.properties = QListWidget()
        self.properties.setAccessibleName(self.tr("Properties to predict"))
        self.properties.setMinimumHeight(60)
        self.classes.setChecked(True)
        self.numbers.toggled.connect(self.changed)
        self.properties.itemChanged.connect(self._follow_tick)
        self.properties.currentItemChanged.connect(self.changed)
        heading = Label(self.tr("Predict"), "heading")
        self.setLayout(column(heading, self.classes, self.numbers, (self.properties, 1), gap=6))
        self.hide()

    @property
    def wants_numbers(self) -> bool:
        return self.numbers.isChecked()

    @property
    def targets(self) -> tuple[str, ...]:
        items = map(self.properties.item, range(self.properties.count() * self.wants_numbers))
        return tuple(i.data(_NAME) for i in items if i.checkState() == Qt.CheckState.Checked)

    @property
    def in_view(self) -> str:
        """The property that was last pointed at."""
        item = self.properties.currentItem()
        return item.data(_NAME) if item else ""

    def offer(self, properties: Mapping[str, tuple[str, int]], labelled: bool) -> None:
        """List each property's unit and count. Ticks stay while their properties do."""
        ticked = [name for name in self.targets if name in properties]
        with QSignalBlocker(self), QSignalBlocker(self.properties):
            self.properties.clear()
            for name, (unit, count) in properties.items():
                heading = f"{name} ({unit})" if unit else name
                item = QListWidgetItem(self.tr("{0}: {1:,} values").format(heading, count))
                item.setData(_NAME, name)
                on = name in ticked or (len(properties) == 1 and not labelled)
                item.setCheckState(Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
                self.properties.addItem(item)
            self.properties.setCurrentRow(list(properties).index(ticked[0]) if ticked else 0)
            numeric = ticked or (properties and not labelled)
            (self.numbers if numeric else self.classes).setChecked(True)
        self.setVisible(bool(properties))

    def choose(self, targets: Sequence[str]) -> None:
        """Tick these properties and no others. With none, the label is predicted."""
        wanted, states = {name.casefold() for name in targets}, Qt.CheckState
        with QSignalBlocker(self), QSignalBlocker(self.properties):
            for item in map(self.properties.item, range(self.properties.count())):
                on = item.data(_NAME).casefold() in wanted
                item.setCheckState(states.Checked if on else states.Unchecked)
                if on:
                    self.properties.setCurrentItem(item)
            (self.numbers if targets and self.in_view else self.classes).setChecked(True)
        self.changed.emit()

    def _follow_tick(self, item: QListWidgetItem) -> None:
        with QSignalBlocker(self):
            self.numbers.setChecked(True)
            self.properties.setCurrentItem(item)
        self.changed.emit()

"""The panel's small forms: what to connect to, how to measure, moisture, and what to simulate."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from instruments.link import Port
from instruments.spectrophotometer.catalogue import DRIVERS
from workbench.bench.scales import preset_scales
from workbench.bench.spectrophotometer.connection import ANY_PORT, SIMULATOR, Choice, Method
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_file
from workbench.ui.widgets.layout import row
from workbench.ui.widgets.text import Label

_MOST_READINGS = 24


class Picker(ChoiceBox):
    """A list that stays narrow, and leaves Space to the bench after a click."""

    def __init__(self, name: str) -> None:
        super().__init__(name, letters=8)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class ConnectionForm(QWidget):
    """The kind of instrument, and its port: listed, typed, sought or simulated."""

    entered = Signal()

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.driver = Picker(self.tr("Instrument"))
        for entry in DRIVERS.values():
            self.driver.addItem(entry.title, entry.id)
        self.port = Picker(self.tr("Port"))
        typed = QLineEdit()
        typed.returnPressed.connect(self.entered)
        self.port.setLineEdit(typed)
        # Completing would turn a typed COM1 into COM10.
        self.port.setCompleter(None)  # type: ignore[arg-type]
        self.port.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.port.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.port.setToolTip(self.tr("Choose a port, or type its name"))
        self.port.addItem(self.tr("Find automatically"), ANY_PORT)
        self.port.addItem(self.tr("Simulator"), SIMULATOR)
        self.refresh = IconButton("arrows-clockwise", self.tr("List the ports again"))
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(Label(self.tr("Instrument")), self.driver)
        form.addRow(Label(self.tr("Port")), row((self.port, 1), self.refresh))
        self.set_choice(choice)

    def choice(self) -> Choice:
        text = self.port.currentText().strip()
        listed = self.port.findText(text)
        return Choice(self.driver.currentData(), text if listed < 0 else self.port.itemData(listed))

    def set_choice(self, choice: Choice) -> None:
        self.driver.setCurrentIndex(self.driver.findData(choice.driver))
        listed = self.port.findData(choice.port)
        self.port.setCurrentIndex(listed)
        self.port.setEditText(choice.port if listed < 0 else self.port.itemText(listed))

    def show_ports(self, ports: Sequence[Port]) -> None:
        choice = self.choice()
        while self.port.count() > 2:
            self.port.removeItem(2)
        for port in ports:
            self.port.addItem(f"{port.device}  {port.description}".strip(), port.device)
        self.set_choice(choice)


class MethodForm(QWidget):
    """The analyst's settings, which grading follows."""

    changed = Signal(dict)
    """Fields of a `Method`."""

    def __init__(self) -> None:
        super().__init__()
        self.specular = Picker(self.tr("Specular"))
        self.specular.addItem(self.tr("Excluded"), "excluded")
        self.specular.addItem(self.tr("Included"), "included")
        self.specular.activated.connect(self._change)
        self.readings = QSpinBox(minimum=1, maximum=_MOST_READINGS)
        self.readings.setKeyboardTracking(False)
        self.readings.setAccessibleName(self.tr("Readings per sample"))
        self.readings.setToolTip(self.tr("Readings per sample: 12 for a leaf, 1 for a chip"))
        self.readings.valueChanged.connect(self._change)
        specular, readings = Label(self.tr("Specular")), Label(self.tr("Readings"))
        self.setLayout(row(specular, (self.specular, 1), readings, self.readings))

    def show_method(self, method: Method) -> None:
        with QSignalBlocker(self):
            self.specular.setCurrentIndex(self.specular.findData(method.specular))
            self.readings.setValue(method.readings)

    def _change(self) -> None:
        specular, readings = self.specular.currentData(), self.readings.value()
        self.changed.emit({"specular": specular, "readings": readings})


class SimulatorControls(QWidget):
    """What lies under the simulated instrument."""

    leaves_chosen = Signal(object, bool)
    """The position of a class on the scale or None for any, and whether the leaf is green."""
    replay_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.subject = Picker(self.tr("Simulated sample"))
        self.subject.addItem(self.tr("Any leaf"))
        self.subject.addItem(self.tr("Green leaf"), "green")
        self.subject.addItem(self.tr("Replay a file…"), "replay")
        self.subject.insertSeparator(self.subject.count())
        for position, name in enumerate(preset_scales()["tobacco-colour"]):
            self.subject.addItem(name, position)
        self.subject.activated.connect(self._choose)
        self._in_force = 0
        self.remaining = Button(self.tr("Measure remaining spots"), icon_name="fast-forward")
        self.setLayout(row((self.subject, 1), self.remaining))

    def confirm_replay(self) -> None:
        """Show that the chosen file was read."""
        self._in_force = self.subject.findData("replay")
        self.subject.setCurrentIndex(self._in_force)

    def _choose(self, index: int) -> None:
        subject = self.subject.itemData(index)
        if subject == "replay":
            self.subject.setCurrentIndex(self._in_force)
            if path := choose_file(self, self.tr("Replay measured spectra")):
                self.replay_chosen.emit(path)
        else:
            self._in_force = index
            self.leaves_chosen.emit(None if subject == "green" else subject, subject == "green")

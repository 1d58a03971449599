"""The dialog in which a station's settings are changed."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QKeySequenceEdit, QWidget

from instruments.errors import Problem
from workbench.station import SAFEGUARDS, Station
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.form import SettingsForm
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label


class StationDialog(QDialog):
    """Saves when it is accepted. On a locked station only the pedal can be changed."""

    def __init__(self, station: Station, parent: QWidget) -> None:
        super().__init__(parent)
        self._station = station
        self.setWindowTitle(self.tr("Station settings"))
        self.banner = Banner(closable=False)
        self.form = SettingsForm(station.settings, () if station.locked else SAFEGUARDS)
        self.pedal = QKeySequenceEdit(QKeySequence(station.settings.pedal_key))
        self.pedal.setMaximumSequenceLength(1)
        self.pedal.setFixedWidth(180)
        title = Label(self.tr("Foot pedal key"))
        title.setMinimumHeight(30)
        hint = Label(self.tr("Click the box, then press the pedal."), "caption", "muted")
        self.form.rows.addRow(title, column(row(self.pedal, STRETCH), hint, gap=3))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.button(kinds.Save).setProperty("kind", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.banner, self.form, STRETCH, buttons, gap=MARGIN, margin=24))
        self.setMinimumWidth(640)
        if station.locked:
            self.banner.say(self.tr("The installer has set this station to grading only."))

    def accept(self) -> None:
        try:
            edited = self.form.value().model_dump(include=set(self.form.editors))
            edited["pedal_key"] = self.pedal.keySequence().toString()
            # What was left alone goes on following the installer's file.
            before = self._station.settings.model_dump()
            self._station.change(**{k: value for k, value in edited.items() if value != before[k]})
        except Problem as problem:
            self.banner.say(str(problem), "error")
        else:
            super().accept()

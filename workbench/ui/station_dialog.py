"""The dialog in which a station's settings are changed."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QKeySequenceEdit, QWidget

from instruments.errors import Problem
from workbench.station import Station
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.form import SettingsForm, Words
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.notices import Banner


class StationDialog(QDialog):
    """Saves when it is accepted. On a locked station only the pedal can be changed."""

    def __init__(self, station: Station, parent: QWidget) -> None:
        super().__init__(parent)
        self._station = station
        self.setWindowTitle(self.tr("Station settings"))
        self.banner = Banner(closable=False)
        self.form = SettingsForm(station.settings, {} if station.locked else self._safeguards())
        self.pedal = QKeySequenceEdit(QKeySequence(station.settings.pedal_key))
        self.pedal.setMaximumSequenceLength(1)
        self.pedal.setFixedSize(180, 30)
        hint = self.tr("Click the box, then press the pedal.")
        self.form.add_row(Words(self.tr("Foot pedal key"), hint), self.pedal)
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

    def _safeguards(self) -> dict[str, Words]:
        return {
            "calibration_hours": Words(
                self.tr("A calibration lasts"),
                self.tr("Grading then waits for a new one. Leave empty for no time limit."),
                self.tr("hours"),
            ),
            "calibration_readings": Words(
                self.tr("Or at most"),
                self.tr("Whichever comes first. Leave empty for no limit on the count."),
                self.tr("readings"),
            ),
            "tile_tolerance": Words(
                self.tr("Check tile tolerance"),
                self.tr("Grading waits when the tile is further than this from its reference."),
                "ΔE00",
            ),
            "shift_hours": Words(
                self.tr("Shift length"),
                self.tr("The check tile is measured at the start of each shift."),
                self.tr("hours"),
            ),
            "illuminant": Words(
                self.tr("Illuminant"),
                self.tr("Models must be made for it. Each has its own check tile reference."),
            ),
            "grading_only": Words(self.tr("Grading only"), self.tr("Hides Collect and Train.")),
        }

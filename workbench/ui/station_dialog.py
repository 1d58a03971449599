"""The dialog in which a station's settings are changed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QKeySequenceEdit,
    QLineEdit,
    QTabWidget,
    QWidget,
)

from instruments.errors import Problem
from workbench.bench.record import change_station
from workbench.project.acts import Signature
from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.dialogs import choose_file, choose_folder
from workbench.ui.widgets.form import SettingsForm, Words
from workbench.ui.widgets.layout import STRETCH, column, page, row
from workbench.ui.widgets.notices import Banner

_WIDE = 420


class _PathField(QWidget):
    def __init__(self, path: Path | None, choose: Callable[[], Path | None]) -> None:
        super().__init__()
        self.text = QLineEdit(str(path or ""), clearButtonEnabled=True)
        self._choose = choose
        self.setLayout(
            row((self.text, 1), IconButton("folder-open", self.tr("Choose…"), self._ask))
        )
        self.setFixedWidth(_WIDE)

    @property
    def path(self) -> Path | None:
        typed = self.text.text().strip().strip('"')
        return Path(typed).absolute() if typed else None

    def _ask(self) -> None:
        if path := self._choose():
            self.text.setText(str(path))


class StationDialog(QDialog):
    """Saves when it is accepted. On a locked station the safeguards are not offered."""

    def __init__(
        self, station: Station, parent: QWidget, project: Project | None, by: Signature
    ) -> None:
        super().__init__(parent)
        self._station, self._project, self._by = station, project, by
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
        self.tabs = QTabWidget()
        self.tabs.addTab(page(self.form, STRETCH), self.tr("Bench"))
        self.tabs.addTab(page(self._documents(), STRETCH), self.tr("Certificates and export"))
        self.setLayout(column(self.banner, self.tabs, buttons, gap=MARGIN, margin=24))
        self.setMinimumWidth(700)
        if station.locked:
            self.banner.say(self.tr("The installer has set this station to grading only."))

    def accept(self) -> None:
        from workbench.ui.reports.certificate import load_logo

        try:
            edited = self.form.value().model_dump(include=set(self.form.editors))
            edited["pedal_key"] = self.pedal.keySequence().toString()
            edited |= self.documents.value().model_dump(include=set(self.documents.editors))
            edited |= {name: field.path for name, field in self.paths.items()}
            # What was left alone goes on following the installer's file.
            before = self._station.settings.model_dump()
            changes = {name: value for name, value in edited.items() if value != before[name]}
            if changes.get("logo"):
                load_logo(changes["logo"])
            change_station(self._station, self._project, changes, self._by)
        except Problem as problem:
            self.banner.say(str(problem), "error")
        else:
            super().accept()

    def _documents(self) -> QWidget:
        settings = self._station.settings
        heading = {
            "name": Words(self.tr("Station's name"), self.tr("Heads certificates and tickets.")),
            "address": Words(self.tr("Address")),
        }
        form = self.documents = SettingsForm(settings, heading)
        for editor in form.editors.values():
            editor.setFixedWidth(_WIDE)
        logo = Words(self.tr("Logo"), self.tr("A PNG or JPEG file that stays on this PC."))
        pictures = "PNG, JPEG (*.png *.jpg *.jpeg)"
        self.paths = {
            "logo": _PathField(settings.logo, lambda: choose_file(self, logo.title, pictures))
        }
        form.add_row(logo, self.paths["logo"])
        if self._station.locked:
            return form
        outbox = Words(
            self.tr("Send closed lots to"),
            self.tr("A folder that a laboratory system reads. If it is away, lots follow later."),
        )
        folder = _PathField(settings.outbox_folder, lambda: choose_folder(self, outbox.title))
        self.paths["outbox_folder"] = folder
        form.add_row(outbox, folder)
        form.add_field("outbox_format", Words(self.tr("Format")))
        return form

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

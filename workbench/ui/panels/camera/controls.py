"""The analyst's settings: the camera's, the lamp's, the references and the simulator's product."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QGridLayout,
    QSizePolicy,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from instruments.camera.simulated.products import PRODUCTS
from instruments.camera.source import LEAST_KELVINS, RANGES, Applied, CameraSettings
from instruments.lighting.dollar import FULL_BRIGHTNESS, MOST_CHANNELS
from instruments.lighting.drivers import LAMP_DRIVERS
from instruments.link import Port, list_ports
from workbench.bench.camera.session import CameraBench
from workbench.bench.camera.setup import CameraSetup
from workbench.ui.jobs import Jobs
from workbench.ui.theme import GAP
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, Part, column, row
from workbench.ui.widgets.text import Label

Send = Callable[[Callable[[], object]], None]
"""Has the bench do something, off the GUI thread."""

_RESOLUTIONS_PX = ((640, 360), (640, 480), (1280, 720), (1920, 1080), (2592, 1944), (3840, 2160))


class _Page(QWidget):
    """Sends the user's changes to the bench, and shows what the bench then says."""

    def __init__(self, bench: CameraBench, send: Send) -> None:
        super().__init__()
        self._bench, self._send = bench, send

    def _lay_out(self, *parts: Part) -> None:
        self.setLayout(body := column(*parts, STRETCH, gap=6))
        body.setContentsMargins(0, GAP, 0, 0)


class CameraPage(_Page):
    """Resolution, exposure, gain and white balance, as the camera reads them back."""

    def __init__(self, bench: CameraBench, send: Send) -> None:
        super().__init__(bench, send)
        self._shown: Applied | None = None
        self._titles = {
            "width_px": self.tr("Resolution"),
            "exposure_ms": self.tr("Exposure (ms)"),
            "gain": self.tr("Gain"),
            "white_balance_k": self.tr("White balance"),
        }
        self.resolution = ChoiceBox(letters=8)
        self.resolution.activated.connect(self._resize)
        self.numbers = {
            "exposure_ms": self._number("exposure_ms", decimals=2, step=1),
            "gain": self._number("gain", decimals=0, step=1),
            "white_balance_k": self._number("white_balance_k", decimals=0, step=100),
        }
        editors = [self.resolution, *self.numbers.values()]
        self.note = Label(kind="caption", wrap=True)
        self._lay_out(_grid(dict(zip(self._titles.values(), editors, strict=True)), 2), self.note)

    def refresh(self) -> None:
        applied = self._bench.stream.applied if self._bench.stream else None
        self.setEnabled(applied is not None)
        if applied is None or applied is self._shown:
            return
        self._shown, actual = applied, applied.actual
        size = actual.width_px or 0, actual.height_px or 0
        self._sizes = sorted({*_RESOLUTIONS_PX, size})
        self.resolution.clear()
        self.resolution.addItems([f"{width} × {height}" for width, height in self._sizes])  # noqa: RUF001
        self.resolution.setCurrentIndex(self._sizes.index(size))
        for name, editor in self.numbers.items():
            with QSignalBlocker(editor):
                editor.setValue(getattr(actual, name) or 0)
        in_kelvins = (actual.white_balance_k or 0) >= LEAST_KELVINS
        self.numbers["white_balance_k"].setSuffix(" K" if in_kelvins else "")
        self.numbers["white_balance_k"].setSingleStep(100 if in_kelvins else 1)
        ignored = dict.fromkeys(name.replace("height", "width") for name in applied.ignored)
        names = ", ".join(self._titles[name] for name in ignored)
        self.note.setText(
            self.tr("The camera ignored: {names}.").format(names=names)
            if ignored
            else self.tr("All locked, and read back from the camera.")
        )
        self.note.set_tone("warning" if ignored else "muted")

    def _number(self, name: str, decimals: int, step: int) -> QDoubleSpinBox:
        editor = QDoubleSpinBox(decimals=decimals, singleStep=step)
        editor.setKeyboardTracking(False)
        editor.setRange(*RANGES[name])
        editor.valueChanged.connect(lambda value: self._adjust(CameraSettings(**{name: value})))
        return editor

    def _resize(self, index: int) -> None:
        self._adjust(CameraSettings(*self._sizes[index]))

    def _adjust(self, settings: CameraSettings) -> None:
        self._send(partial(self._bench.adjust, settings))


class LampPage(_Page):
    """The kind of lamp, its port, and a controller's brightness channel by channel."""

    def __init__(self, bench: CameraBench, send: Send, jobs: Jobs) -> None:
        super().__init__(bench, send)
        self._jobs = jobs
        self._found: list[Port] = []
        self._ports: list[Port | None] = []
        self._shown: CameraSetup | None = None
        self.kind, self.port = ChoiceBox(letters=8), ChoiceBox(letters=8)
        lamps = ((key, driver.title) for key, driver in LAMP_DRIVERS.items())
        self.kind.offer([(None, self.tr("No lamp")), *lamps])
        self.kind.view().setMinimumWidth(self.kind.view().sizeHintForColumn(0))
        self.port.setPlaceholderText(self.tr("Choose a port"))
        self.kind.activated.connect(self._choose)
        self.port.activated.connect(self._choose)
        self.levels = [self._level(channel) for channel in range(1, MOST_CHANNELS + 1)]
        self._levels_title = Label(self.tr("Brightness by channel"), "caption", "muted")
        grid = _grid({self.tr("Lamp"): self.kind, self.tr("Port"): self.port}, 2)
        again = IconButton("arrows-clockwise", self.tr("Look for ports"), self.look_for_ports)
        grid.addWidget(again, 1, 2)
        grid.addWidget(self._levels_title, 2, 0, 1, 3)
        grid.addLayout(row(*self.levels, gap=4), 3, 0, 1, 3)
        self._lay_out(grid)

    def look_for_ports(self) -> None:
        self._jobs.run(self, lambda _: list_ports(), self._show_ports)

    def refresh(self) -> None:
        setup = self._bench.setup
        if setup is None or setup is self._shown:
            return
        self._shown = setup
        self.kind.choose(setup.lamp)
        self._fill_ports(setup)
        self._levels_title.setVisible(bool(setup.brightness))
        for position, editor in enumerate(self.levels):
            editor.setVisible(position < len(setup.brightness))
        for editor, level in zip(self.levels, setup.brightness, strict=False):
            with QSignalBlocker(editor):
                editor.setValue(level)

    def _show_ports(self, ports: list[Port]) -> None:
        self._found = ports
        if self._shown:
            self._fill_ports(self._shown)

    def _fill_ports(self, setup: CameraSetup) -> None:
        own = [setup.lamp_port] if setup.lamp_port else []
        simulated = [None] if setup.source == "simulated" else []
        self._ports = list(dict.fromkeys([*simulated, *self._found, *own]))
        self.port.clear()
        for port in self._ports:
            self.port.addItem(f"{port.device} {port.description}" if port else self.tr("Simulated"))
        known = setup.lamp_port in self._ports
        self.port.setCurrentIndex(self._ports.index(setup.lamp_port) if known else -1)

    def _level(self, channel: int) -> QSpinBox:
        editor = QSpinBox(maximum=FULL_BRIGHTNESS, singleStep=5)
        editor.setKeyboardTracking(False)
        editor.setAccessibleName(self.tr("Channel {number}").format(number=channel))
        editor.setToolTip(editor.accessibleName())
        editor.valueChanged.connect(
            lambda level: self._send(partial(self._bench.set_brightness, channel, level))
        )
        return editor

    def _choose(self) -> None:
        kind, index, setup = self.kind.currentData(), self.port.currentIndex(), self._bench.setup
        if setup and (index >= 0 or not kind):
            port = self._ports[index] if kind else None
            if (kind, port) != (setup.lamp, setup.lamp_port):
                changed = setup.changed(lamp=kind, lamp_port=port, brightness=())
                self._send(partial(self._bench.choose, changed))


class ReferencesPage(_Page):
    """Whether photos are corrected. The panel's own steps then ask for the references."""

    def __init__(self, bench: CameraBench, send: Send) -> None:
        super().__init__(bench, send)
        self.corrected = QCheckBox(self.tr("Correct uneven light and colour cast"))
        self.corrected.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.corrected.clicked.connect(self._correct)
        self.note = Label(kind="caption", tone="muted", wrap=True)
        self.retake = Button(self.tr("Take them again"), lambda: send(bench.discard_references))
        self._lay_out(self.corrected, self.note, row(self.retake, STRETCH))

    def refresh(self) -> None:
        setup, field = self._bench.setup, self._bench.flat_field
        self.corrected.setChecked(bool(field or (setup and setup.corrected)))
        self.retake.setEnabled(field is not None)
        self.note.setText(
            self.tr("Dark and white references of {time:%H:%M} are in force.").format(
                time=field.calibration.at.astimezone()
            )
            if field
            else self.tr("This needs a lens cap and a white sheet, again after each change.")
        )

    def _correct(self, corrected: bool) -> None:
        self._send(partial(self._bench.change, corrected=corrected))
        if not corrected:
            self._send(self._bench.discard_references)


class SimulatorPage(_Page):
    """What the simulated camera is shown."""

    def __init__(self, bench: CameraBench, send: Send) -> None:
        super().__init__(bench, send)
        self.product, self.label = ChoiceBox(letters=8), ChoiceBox(letters=8)
        titles = {"tea": self.tr("Tea"), "rice": self.tr("Rice"), "tobacco": self.tr("Tobacco")}
        titles["whole-leaf"] = self.tr("Whole leaves on the mat")
        titles["scattered-rice"] = self.tr("Rice on the mat")
        for product in PRODUCTS:
            self.product.addItem(titles[product], product)
        self.product.setCurrentIndex(-1)
        self.product.currentIndexChanged.connect(self._list_classes)
        self.product.activated.connect(self._simulate)
        self.label.activated.connect(self._simulate)
        self.chart = QCheckBox(self.tr("A colour chart beside samples on the mat"))
        self.chart.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chart.clicked.connect(lambda shown: send(partial(bench.simulate_chart, shown)))
        choices = _grid({self.tr("Product"): self.product, self.tr("Class"): self.label}, 2)
        self._lay_out(choices, self.chart)

    def refresh(self) -> None:
        if self._bench.scene and not self.product.view().isVisible():
            self.product.setCurrentIndex(self.product.findData(self._bench.scene.product))
            self.chart.setChecked(self._bench.scene.chart_in_view)

    def _list_classes(self) -> None:
        self.label.clear()
        self.label.addItem(self.tr("Any"), "")
        for label in PRODUCTS[self.product.currentData()].classes:
            self.label.addItem(label, label)

    def _simulate(self) -> None:
        product, label = self.product.currentData(), self.label.currentData()
        self._send(partial(self._bench.simulate, product, label))


class Controls(QTabWidget):
    """The pages that apply to the source in use."""

    def __init__(self, bench: CameraBench, send: Send, jobs: Jobs) -> None:
        super().__init__()
        self._bench = bench
        self.camera = CameraPage(bench, send)
        self.lamp = LampPage(bench, send, jobs)
        self.references = ReferencesPage(bench, send)
        self.simulator = SimulatorPage(bench, send)
        self.addTab(self.camera, self.tr("Camera"))
        self.addTab(self.lamp, self.tr("Lamp"))
        self.addTab(self.references, self.tr("References"))
        self.addTab(self.simulator, self.tr("Simulator"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self) -> None:
        setup = self._bench.setup
        self.setVisible(bool(setup and setup.adjustable))
        if setup and setup.adjustable:
            position, simulated = self.indexOf(self.simulator), setup.source == "simulated"
            if self.isTabVisible(position) != simulated:
                self.setTabVisible(position, simulated)
            for page in (self.camera, self.lamp, self.references, self.simulator):
                page.refresh()


def _grid(editors: dict[str, QWidget], columns: int) -> QGridLayout:
    """Lay editors out under their titles."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(2)
    for position, (title, editor) in enumerate(editors.items()):
        line, place = divmod(position, columns)
        editor.setAccessibleName(title)
        grid.addWidget(Label(title, "caption", "muted"), 2 * line, place)
        grid.addWidget(editor, 2 * line + 1, place)
        grid.setColumnStretch(place, 1)
    return grid

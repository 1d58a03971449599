"""The list of cameras, recordings and the simulator to choose from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.bench.camera.setup import SIMULATED, CameraSetup
from workbench.ui.icons import icon
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_file, choose_folder
from workbench.ui.widgets.layout import row

_ICONS = {"camera": "camera", "video": "film-strip", "folder": "folder", "simulated": "flask"}


class SourcePicker(QWidget):
    """A list of sources. `chosen` carries a `CameraSetup`."""

    chosen = Signal(object)

    def __init__(self, look_for_cameras: Callable[[], object]) -> None:
        super().__init__()
        self.cameras: list[CameraSetup] = []
        self._current: CameraSetup | None = None
        self._entries: list[CameraSetup | str] = []
        self.box = ChoiceBox(self.tr("Camera"), letters=0)
        self.box.setPlaceholderText(self.tr("Choose a camera"))
        self.box.activated.connect(self._choose)
        again = IconButton("arrows-clockwise", self.tr("Look for cameras"), look_for_cameras)
        self.setLayout(row((self.box, 1), again, gap=4))
        self._fill()

    def title(self, setup: CameraSetup) -> str:
        if setup.source == "simulated":
            return self.tr("Simulated camera")
        return setup.name if setup.source == "camera" else Path(setup.name).name

    def set_current(self, setup: CameraSetup | None) -> None:
        known, self._current = self._current, setup
        if _identity(setup) != _identity(known):
            self._fill()

    def set_cameras(self, cameras: list[CameraSetup]) -> None:
        if cameras != self.cameras:
            self.cameras = cameras
            self._fill()

    def _fill(self) -> None:
        setups = {_identity(each): each for each in [*self.cameras, SIMULATED]}
        if self._current:
            setups.setdefault(_identity(self._current), self._current)
        self._entries = [*setups.values(), "video", "folder"]
        self.box.clear()
        for setup in setups.values():
            self.box.addItem(icon(_ICONS[setup.source]), self.title(setup))
        self.box.addItem(icon(_ICONS["video"]), self.tr("Video file…"))
        self.box.addItem(icon(_ICONS["folder"]), self.tr("Photo folder…"))
        self.box.setCurrentIndex(
            list(setups).index(_identity(self._current)) if self._current else -1
        )

    def _choose(self, index: int) -> None:
        entry = self._entries[index]
        setup = self._ask_for(entry) if isinstance(entry, str) else entry
        if setup is None:
            self._fill()
        elif _identity(setup) != _identity(self._current):
            self.chosen.emit(setup)

    def _ask_for(self, kind: str) -> CameraSetup | None:
        from instruments.camera.recordings import VIDEO_SUFFIXES  # Late: it brings OpenCV.

        if kind == "folder":
            path = choose_folder(self, self.tr("Choose a folder of photos"))
            return CameraSetup(source="folder", name=str(path)) if path else None
        patterns = " ".join(f"*{suffix}" for suffix in sorted(VIDEO_SUFFIXES))
        path = choose_file(self, self.tr("Choose a video"), self.tr("Videos") + f" ({patterns})")
        return CameraSetup(source="video", name=str(path)) if path else None


def _identity(setup: CameraSetup | None) -> tuple[str, ...]:
    if setup is None:
        return ()
    return ("simulated",) if setup.source == "simulated" else (setup.name, setup.device_path)

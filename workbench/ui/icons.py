"""Icons from the Phosphor set, which follow the theme without being set again."""

from functools import cache

import qtawesome
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.assets import RESOURCES
from workbench.ui.theme import Tone, theme
from workbench.verdicts import Status

STATUS_ICONS = {
    Status.GRADED: "check-circle",
    Status.BORDERLINE: "scales",
    Status.UNFAMILIAR: "question",
    Status.REFUSED: "prohibit",
}


def icon(name: str, tone: Tone = "text") -> QIcon:
    """Give a Phosphor icon by its name, such as "camera" or "camera-fill"."""
    live = theme().live_colour
    return _phosphor().icon(f"ph.{name}", color=live(tone), color_disabled=live("disabled"))


def paper_icon(name: str, colour: str) -> QIcon:
    """Give a Phosphor icon in one colour, whatever the theme."""
    return _phosphor().icon(f"ph.{name}", color=colour)


@cache
def _phosphor() -> qtawesome.IconicFont:
    """Left to itself, qtawesome loads a dozen fonts, and on Windows installs them for the user."""
    folder, _ = qtawesome.get_fonts_info()
    return qtawesome.IconicFont(("ph", "phosphor-1.3.0.ttf", "phosphor-charmap-1.3.0.json", folder))


def application_icon() -> QIcon:
    """Give Leafbench's own mark."""
    return QIcon(str(RESOURCES / "icons" / "leafbench.svg"))


class IconView(QWidget):
    """An icon on its own, sharp at any scaling."""

    def __init__(self, shown: QIcon, pixels: int = 20) -> None:
        super().__init__()
        self._icon = shown
        self.setFixedSize(QSize(pixels, pixels))

    def set_icon(self, shown: QIcon) -> None:
        self._icon = shown
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())

"""Icons from the Phosphor set, which follow the theme without being set again."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QIcon,
    QIconEngine,
    QPainter,
    QPaintEvent,
    QPixmap,
)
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
_GLYPH_SHARE = 0.875  # of the icon's height


@cache
def icon(name: str, tone: Tone = "text") -> QIcon:
    """Give a Phosphor icon by its name, such as "camera" or "camera-fill"."""
    return QIcon(_Glyph(name, theme().live_colour(tone), theme().live_colour("disabled")))


@cache
def paper_icon(name: str, colour: str) -> QIcon:
    """Give a Phosphor icon in one colour, whatever the theme."""
    return QIcon(_Glyph(name, QColor(colour), QColor(colour)))


class _Glyph(QIconEngine):
    def __init__(self, name: str, colour: QColor, disabled: QColor) -> None:
        super().__init__()
        self._family, codes = _phosphor()
        self._character = chr(int(codes[name], 16))
        self._colour, self._disabled = colour, disabled

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        font = QFont(self._family)
        font.setPixelSize(max(round(_GLYPH_SHARE * rect.height()), 1))
        painter.save()
        painter.setFont(font)
        painter.setPen(self._disabled if mode == QIcon.Mode.Disabled else self._colour)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, self._character)
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap


@cache
def _phosphor() -> tuple[str, dict[str, str]]:
    """Give the family and the codes of qtawesome's font.

    Importing qtawesome would wrap every class of Qt, which delays the first paint by a sixth.
    """
    package = find_spec("qtawesome")
    assert package
    folder = Path(str(package.origin)).with_name("fonts")
    font = QFontDatabase.addApplicationFontFromData((folder / "phosphor-1.3.0.ttf").read_bytes())
    codes = json.loads((folder / "phosphor-charmap-1.3.0.json").read_bytes())
    return QFontDatabase.applicationFontFamilies(font)[0], codes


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

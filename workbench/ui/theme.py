"""The product's look: colours, fonts and the stylesheet, switched while the program runs."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from workbench.assets import RESOURCES
from workbench.station import ThemeName
from workbench.verdicts import Status

FONT_FAMILIES = ["Inter", "Leafbench Han"]
FONT_PIXELS = 13

# Pixels between neighbours, and around a page or the inside of a card.
GAP = 8
MARGIN = 16

Tone = Literal["text", "muted", "accent", "on_accent", "success", "warning", "doubt", "error"]


@dataclass(frozen=True)
class Colours:
    """One theme. A `_soft` colour is the background for text in the colour of the same name."""

    window: str
    surface: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_soft: str
    accent_fill: str
    accent_pressed: str
    on_accent: str
    success: str
    success_soft: str
    warning: str
    warning_soft: str
    doubt: str
    doubt_soft: str
    error: str
    error_soft: str


LIGHT = Colours(
    window="#f3f5f6",
    surface="#ffffff",
    hover="#e9edef",
    border="#dde2e5",
    outline="#b9c2c8",
    text="#182126",
    muted="#59666e",
    disabled="#9aa5ab",
    accent="#0a6c74",
    accent_soft="#dff0f1",
    accent_fill="#0b7a83",
    accent_pressed="#095f66",
    on_accent="#ffffff",
    success="#1a7137",
    success_soft="#e2f4e7",
    warning="#8a5500",
    warning_soft="#fdf0d3",
    doubt="#6941b8",
    doubt_soft="#eee8fb",
    error="#b3261e",
    error_soft="#fce8e6",
)
DARK = Colours(
    window="#14191c",
    surface="#1d2428",
    hover="#2a3338",
    border="#303a40",
    outline="#4a575f",
    text="#e6ebed",
    muted="#9ba8b0",
    disabled="#626e75",
    accent="#56c7cf",
    accent_soft="#163a3f",
    accent_fill="#0e7f88",
    accent_pressed="#0b6a72",
    on_accent="#ffffff",
    success="#6bd28c",
    success_soft="#173323",
    warning="#f2bd55",
    warning_soft="#3a2e12",
    doubt="#bda4f6",
    doubt_soft="#2d2547",
    error="#ff9088",
    error_soft="#41201f",
)

STATUS_TONES: dict[Status, Tone] = {
    Status.GRADED: "success",
    Status.BORDERLINE: "warning",
    Status.UNFAMILIAR: "doubt",
    Status.REFUSED: "error",
}

# Okabe and Ito's colours for colour-blind readers, less the two that vanish on white or black.
# Seven colours against eight markers give 56 classes a pair of their own.
_CLASS_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c")
_CLASS_SYMBOLS = ("o", "s", "t1", "d", "t", "+", "star", "x")
_CLASS_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


@dataclass(frozen=True)
class ClassStyle:
    """How one class is drawn, the same in both themes. `symbol` is pyqtgraph's name for it."""

    colour: str
    symbol: str
    dashes: Qt.PenStyle


def class_style(index: int) -> ClassStyle:
    """Give the style of the class at `index` in a model's or dataset's order."""
    lap, place = divmod(index, len(_CLASS_COLOURS))
    return ClassStyle(
        _CLASS_COLOURS[place],
        _CLASS_SYMBOLS[index % len(_CLASS_SYMBOLS)],
        _CLASS_DASHES[lap % len(_CLASS_DASHES)],
    )


class Theme(QObject):
    """The theme in force. Whatever paints itself reads `colours` and listens to `changed`."""

    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._name: ThemeName = "light"
        self._live: dict[str, QColor] = {}
        self.colours = LIGHT
        for path in (RESOURCES / "fonts").glob("*.ttf"):
            QFontDatabase.addApplicationFont(str(path))
        font = QFont(FONT_FAMILIES)
        font.setPixelSize(FONT_PIXELS)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        app.setStyle("Fusion")
        app.setFont(font)
        app.styleHints().colorSchemeChanged.connect(self._refresh)

    def choose(self, name: ThemeName) -> None:
        """Switch every window to a theme."""
        self._name = name
        self._refresh()

    def live_colour(self, role: str) -> QColor:
        """Give a colour that is changed in place whenever the theme is."""
        return self._live.setdefault(role, QColor(getattr(self.colours, role)))

    def _refresh(self) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._name == "system" else self._name == "dark"
        colours = DARK if dark else LIGHT
        if colours is self.colours and self._app.styleSheet():
            return
        self.colours = colours
        for role, colour in self._live.items():
            colour.setRgb(QColor(getattr(colours, role)).rgb())
        sheet = Template((RESOURCES / "theme.qss").read_text("utf-8"))
        self._app.setPalette(_palette(colours))
        self._app.setStyleSheet(
            sheet.substitute(asdict(colours), icons=(RESOURCES / "icons").as_posix())
        )
        self.changed.emit()


@cache
def theme() -> Theme:
    """Give the application's one theme."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return Theme(app)


def set_look(widget: QWidget, **properties: str | bool) -> None:
    """Set the properties that the stylesheet selects on: `kind`, `tone` and `large`."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for colour, roles in (
        (colours.text, texts),
        (colours.surface, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Link,)),
        (colours.accent_fill, (role.Highlight, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    return palette

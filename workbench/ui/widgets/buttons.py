"""Buttons. A view has at most one primary button: the thing to do next."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QToolButton

from workbench.ui.icons import icon
from workbench.ui.widgets.text import plain_caption, plain_tooltip

OnClick = Callable[[], object]


class Button(QPushButton):
    """A button with words, and perhaps an icon by its Phosphor name."""

    def __init__(
        self,
        text: str,
        on_click: OnClick | None = None,
        *,
        icon_name: str = "",
        primary: bool = False,
        large: bool = False,
    ) -> None:
        super().__init__(plain_caption(text))
        self.setProperty("kind", "primary" if primary else "plain")
        self.setProperty("large", large)
        # A click must not take the focus, or the next Space would press this button again.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if icon_name:
            self.setIcon(icon(icon_name, "on_accent" if primary else "text"))
            self.setIconSize(QSize(38, 28) if large else QSize(24, 18))
        if on_click:
            self.clicked.connect(on_click)


class IconButton(QToolButton):
    """A small button whose words are its tooltip, and its name for a screen reader."""

    def __init__(self, icon_name: str, text: str, on_click: OnClick | None = None) -> None:
        super().__init__()
        self.setIcon(icon(icon_name, "muted"))
        self.setIconSize(QSize(18, 18))
        self.setToolTip(plain_tooltip(text))
        self.setAccessibleName(text)
        if on_click:
            self.clicked.connect(on_click)

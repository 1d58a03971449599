"""What a view says of itself: a message, that it is empty, or how far its work has come."""

from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QSizePolicy, QWidget

from workbench.bench.scheduling import Work
from workbench.ui.icons import IconView, icon
from workbench.ui.jobs import Callbacks, Job, Jobs
from workbench.ui.theme import MARGIN, Tone, set_look
from workbench.ui.widgets.buttons import Button, IconButton, OnClick
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label, plain_caption

T = TypeVar("T")
Level = Literal["info", "success", "warning", "error"]

_LOOKS: dict[Level, tuple[str, Tone]] = {
    "info": ("info", "accent"),
    "success": ("check-circle", "success"),
    "warning": ("warning", "warning"),
    "error": ("warning-octagon", "error"),
}


class Banner(QFrame):
    """A message inside the view, which stops nobody's work. It is hidden until it has one."""

    def __init__(self, *, closable: bool = True) -> None:
        super().__init__()
        self._symbol = IconView(icon("info"))
        self._on_action: OnClick | None = None
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button = Button("", self._act)
        close = [IconButton("x", self.tr("Dismiss"), self.clear)] if closable else []
        layout = row(self._symbol, (self.label, 1), self.button, *close, gap=10)
        layout.setContentsMargins(12, 8, 8, 8)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def say(
        self, text: str, level: Level = "info", action: tuple[str, OnClick] | None = None
    ) -> None:
        """Show a message, and perhaps a button as (its words, what it does)."""
        icon_name, tone = _LOOKS[level]
        self._symbol.set_icon(icon(icon_name, tone))
        self.label.setText(text)
        caption, self._on_action = action or ("", None)
        self.button.setText(plain_caption(caption))
        self.button.setVisible(action is not None)
        set_look(self, tone=tone)
        self.show()

    def clear(self) -> None:
        self.label.clear()
        self.hide()

    def _act(self) -> None:
        if self._on_action:
            self._on_action()


class EmptyState(QWidget):
    """Stands where there is nothing to show yet, and says what to do next."""

    def __init__(self, icon_name: str, title: str, advice: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title = Label(title, "heading", wrap=True)
        self.advice = Label(advice, tone="muted", wrap=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        symbol = row(STRETCH, IconView(icon(icon_name, "muted"), 48), STRETCH)
        actions = row(STRETCH, *buttons, STRETCH)
        actions.setContentsMargins(0, 8, 0, 0)
        self.setLayout(
            column(STRETCH, symbol, self.title, self.advice, actions, STRETCH, margin=MARGIN)
        )


class ProgressStrip(QWidget):
    """Runs long work, one job at a time, and shows its progress with a Cancel button meanwhile."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.job: Job | None = None
        self.label = Label(tone="muted")
        self.label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.cancel_button = Button(self.tr("Cancel"), self.cancel)
        self.setLayout(
            row((column(STRETCH, self.label, self.bar, STRETCH, gap=4), 1), self.cancel_button)
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def run(
        self,
        title: str,
        work: Work[T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Exception], object] | None = None,
        ended: Callable[[], object] | None = None,
    ) -> Job:
        """As `Jobs.run`. If work is started before the last has ended, the newer is shown."""

        def show(count: int, total: int, stage: str) -> None:
            if self.job is job:
                self.bar.setRange(0, total)
                self.bar.setValue(count)
                self.label.setText(f"{title} · {stage}" if stage else title)

        def end() -> None:
            if self.job is job:
                self.job = None
                self.hide()
            if ended:
                ended()

        callbacks = Callbacks(progress=show, ended=end)
        if failed:
            callbacks["failed"] = failed
        job = self.job = self._jobs.run(self, work, done, **callbacks)
        show(0, 0, "")
        self.cancel_button.setEnabled(True)
        self.show()
        return job

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.cancel_button.setEnabled(False)

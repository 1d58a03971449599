"""Lists of the project's models and datasets, which follow its changes."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from workbench.ui.jobs import NewestWorker
from workbench.ui.widgets.choices import Choices, OptionalChoiceBox
from workbench.ui.workspace import Context


class _Chooser(OptionalChoiceBox):
    """Offers what `read` returns. That is called off the GUI thread."""

    changed = Signal()
    """Another line was chosen, or the list was read again."""

    def __init__(self, context: Context, prompt: str, read: Callable[[], Choices]) -> None:
        super().__init__(prompt)
        self._read = read
        self._reader = NewestWorker(context.jobs, self, self._show)
        self.currentIndexChanged.connect(self.changed)
        self.refresh()

    def refresh(self) -> None:
        self._reader.run(lambda _: list(self._read()))

    def _show(self, choices: Choices) -> None:
        self.offer(choices)
        self.changed.emit()


class ModelChooser(_Chooser):
    """The models of classes and of numbers. A line's value is its model's id."""

    def __init__(self, context: Context, prompt: str) -> None:
        def read() -> Choices:
            models = (each for each in context.project.models.all() if not each.finds_injury)
            return ((each.id, f"{each.name} · {each.product}") for each in models)

        super().__init__(context, prompt, read)
        context.models_changed.connect(self.refresh)


class DatasetChooser(_Chooser):
    """The datasets. A line's value is its dataset's name."""

    def __init__(self, context: Context, prompt: str) -> None:
        def read() -> Choices:
            return ((each.name, each.name) for each in context.project.datasets.all())

        super().__init__(context, prompt, read)
        context.datasets_changed.connect(self.refresh)

    @property
    def names(self) -> list[str]:
        return [self.itemData(place) for place in range(1, self.count())]

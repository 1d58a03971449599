"""The entry of a recipe step that starts from a saved model."""

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from workbench.recipes.recipe import Recipe
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.text import Label


class EarlierRecipe(QWidget):
    """A saved model's recipe in the list of presets. Hidden until it is offered one."""

    def __init__(self, group: QButtonGroup) -> None:
        super().__init__()
        self.recipe: Recipe | None = None
        self.button = QRadioButton(self.tr("As the saved model"))
        group.addButton(self.button)
        self._summary = Label(kind="caption", tone="muted", wrap=True)
        self._summary.setIndent(26)
        self.setLayout(column(self.button, self._summary, gap=2))
        self.hide()

    @property
    def chosen(self) -> Recipe | None:
        return self.recipe if self.button.isChecked() else None

    def offer(self, name: str, recipe: Recipe) -> None:
        self.recipe = recipe
        words = self.tr("{0}, with the settings of “{1}”. Change what you want to try.")
        self._summary.setText(words.format(recipe.name, name))
        self.button.setChecked(True)
        self.show()

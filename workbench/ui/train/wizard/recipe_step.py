"""Step 2: what to measure, and how to learn from it."""

from PySide6.QtWidgets import QButtonGroup, QFormLayout, QRadioButton, QWidget

from instruments.errors import Problem
from workbench.bench.train.readiness import labelled
from workbench.features.pretrained.weights import find_weights
from workbench.recipes.candidates import COMPARISONS, recipes_to_try
from workbench.recipes.feature_sets import FEATURE_SETS, InputKind, SpectralPoints
from workbench.recipes.presets import PRESETS, preset
from workbench.recipes.recipe import Changes, Recipe
from workbench.samples import Dataset
from workbench.ui.train.wizard.earlier_recipe import EarlierRecipe
from workbench.ui.train.wizard.recipe_editor import RecipeEditor
from workbench.ui.train.wizard.spectra_view import SpectraView
from workbench.ui.train.wizard.step import Step
from workbench.ui.train.wizard.weights_offer import WeightsOffer
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context
from workbench.validation.splits import ValidationSettings


class RecipeStep(Step):
    """`recipes` has the one to train, or those of a comparison; none while a setting is wrong."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._dataset = Dataset("", ())
        self._kinds: set[InputKind] = set()
        self.recipes: tuple[Recipe, ...] = ()
        self.editor: RecipeEditor | None = None
        self.banner = Banner(closable=False)
        self.weights = WeightsOffer(context.jobs)
        self.weights.installed.connect(self._review)
        self.spectra = SpectraView(context.jobs)
        self.spectra.raw.band_changed.connect(self._take_band)
        self.spectra.failed.connect(self._refuse)
        self.presets: dict[str, QRadioButton] = {}
        self._entries: dict[str, QWidget] = {}
        self._group = QButtonGroup(self)
        for name, known in PRESETS.items():
            self._group.addButton(button := QRadioButton(known.title))
            summary = Label(f"{name}: {known.summary}", "caption", "muted", wrap=True)
            summary.setIndent(26)
            self.presets[name], self._entries[name] = button, QWidget()
            self._entries[name].setLayout(column(button, summary, gap=2))
        self.presets["auto"].setChecked(True)
        self._group.buttonClicked.connect(self._start_afresh)
        listing = QWidget()
        self.earlier = EarlierRecipe(self._group)
        listing.setLayout(column(self.earlier, *self._entries.values(), STRETCH, gap=14))
        menu = Card(Scrolling(listing), title=self.tr("Recipes that fit these samples"))
        menu.setFixedWidth(290)
        self.tried = RowTable[Recipe](
            [
                Column(self.tr("Recipe"), lambda each: each.name),
                Column(self.tr("Features"), _feature_titles),
            ]
        )
        advice = self.tr(
            "Each is validated on the same folds, and the choice is itself validated, so the "
            "score is not flattered by it. To change a setting, pick a recipe on the left."
        )
        self._auto = Card(
            Label(advice, tone="muted", wrap=True), self.tried, title=self.tr("These will be tried")
        )
        self._settings = self._settings_card()
        detail = column(self.weights, (self._auto, 1), (self._settings, 1))
        self.setLayout(column(self.banner, (row(menu, (detail, 11), (self.spectra, 10)), 1)))

    @property
    def complete(self) -> bool:
        return bool(self.recipes)

    @property
    def published_validation(self) -> ValidationSettings | None:
        """How the paper validates, if its settings were asked for."""
        published = self.variant.currentData() and not self.earlier.chosen
        return PRESETS[self._name].published_validation if published else None

    def set_dataset(self, dataset: Dataset, kinds: set[InputKind]) -> None:
        """Offer what fits. The choices made so far stay while the kinds of reading do."""
        same_kinds, self._dataset, self._kinds = kinds == self._kinds, dataset, kinds
        if same_kinds:
            self._review()
            return
        for name, entry in self._entries.items():
            entry.setVisible(preset(name).needs <= kinds)
        fits = self.earlier.recipe is not None and self.earlier.recipe.needs <= kinds
        self.earlier.setVisible(fits)
        if not (fits and self.earlier.chosen):
            self.presets["auto"].setChecked(True)
        self._start_afresh()

    def start_from(self, name: str, recipe: Recipe) -> None:
        """Choose a saved model's recipe for the dataset that is set next."""
        self.earlier.offer(name, recipe)
        self._kinds = set()

    def take_settings(self, settings: Changes) -> bool:
        """Choose the recipe for spectra with these settings, if it fits the samples."""
        if InputKind.SPECTRUM not in self._kinds:
            return False
        self.presets["nir-origin"].click()
        assert self.editor
        for form in self.editor.forms.values():
            form.fix(settings)
        return True

    def _settings_card(self) -> Card:
        self.variant = ChoiceBox(self.tr("Settings"), letters=20)
        self.comparison = ChoiceBox(self.tr("Compare"), letters=20)
        self.variant.activated.connect(self._build_editor)
        self.comparison.activated.connect(self._review)
        form = QFormLayout(horizontalSpacing=16)
        for box in (self.variant, self.comparison):
            box.setMaximumWidth(440)
            form.addRow(Label(box.accessibleName()), box)
        form.setContentsMargins(0, 0, 0, 8)
        self._scroll = Scrolling(QWidget())
        return Card(form, (self._scroll, 1))

    @property
    def _name(self) -> str:
        return next(name for name, button in self.presets.items() if button.isChecked())

    def _start_afresh(self) -> None:
        self.comparison.clear()
        self.variant.clear()
        if self.earlier.chosen:
            self.variant.addItem(self.tr("As saved"), False)
        else:
            self.variant.addItem(self.tr("Default: as they measure best"), False)
            if PRESETS[self._name].published:
                self.variant.addItem(self.tr("As published"), True)
        self._build_editor()

    def _build_editor(self) -> None:
        recipe = self.earlier.chosen or preset(self._name, self.variant.currentData())
        self.editor = None if recipe.is_auto else RecipeEditor(recipe, self._kinds)
        if self.editor:
            self.editor.changed.connect(self._review)
            self._scroll.setWidget(self.editor)
        self._auto.setVisible(recipe.is_auto)
        self._settings.setVisible(not recipe.is_auto)
        self._review()

    def _review(self) -> None:
        try:
            recipe = self.editor.recipe() if self.editor else preset("auto")
            self.recipes = self._contenders(recipe)
        except Problem as problem:
            self._refuse(problem)
            return
        self.banner.clear()
        if recipe.is_auto:
            self.tried.set_rows(recipes_to_try(recipe, labelled(self._dataset)))
            self.tried.resizeColumnToContents(0)
        self.spectra.setVisible(InputKind.SPECTRUM in recipe.needs)
        if InputKind.SPECTRUM in recipe.needs:
            self.spectra.show_recipe(self._dataset, recipe)
        needed = any("pretrained" in each.features for each in self.recipes)
        useful = needed or (recipe.is_auto and InputKind.PHOTO in self._kinds)
        self.weights.offer(needed=needed)
        missing = useful and find_weights() is None
        self.weights.setVisible(missing)
        if needed and missing:
            self.recipes = ()
        self.changed.emit()

    def _contenders(self, recipe: Recipe) -> tuple[Recipe, ...]:
        """List the comparisons that apply, and give the recipes of the chosen one."""
        fitting = ((name, c.title) for name, c in COMPARISONS.items() if c.applies_to(recipe))
        self.comparison.offer([("", self.tr("Nothing: train this recipe")), *fitting])
        name = self.comparison.currentData()
        return tuple(COMPARISONS[name].recipes(recipe)) if name else (recipe,)

    def _refuse(self, problem: Problem) -> None:
        self.recipes = ()
        self.banner.say(str(problem), "warning")
        self.changed.emit()

    def _take_band(self, low: float, high: float) -> None:
        if self.editor and (preview := self.spectra.preview):
            points = SpectralPoints.model_validate(preview.stack.range_settings(low, high))
            self.editor.forms[SpectralPoints].set_value(points)


def _feature_titles(recipe: Recipe) -> str:
    return ", ".join(FEATURE_SETS[name].title for name in recipe.features)

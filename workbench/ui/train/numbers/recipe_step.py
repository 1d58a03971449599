"""Step 2 of a calibration: the method, and any settings that the data are not to decide."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from instruments.errors import Problem
from workbench.bench.collect.spectra_pca import SpectraMatrix, spectra_matrix
from workbench.progress import Progress
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.recipe import Changes
from workbench.recipes.regression import PLS, RegressionRecipe, regression_recipe
from workbench.recipes.settings import Settings
from workbench.samples import Dataset
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.train.wizard.earlier_recipe import EarlierRecipe
from workbench.ui.train.wizard.recipe_editor import PartForm
from workbench.ui.train.wizard.step import Step
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label

_MOST_DRAWN = 200

_Preview = tuple[RegressionRecipe, SpectraMatrix | Problem]


class NumericRecipeStep(Step):
    """`recipes` has the one to train, or none while a setting is wrong."""

    published_validation = None

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._dataset = Dataset("", ())
        self._preset: RegressionRecipe | None = None
        self._previewer = NewestWorker(jobs, self, self._show_preview)
        self.recipes: tuple[RegressionRecipe, ...] = ()
        self.forms: dict[type[Settings], PartForm] = {}
        self.banner = Banner(closable=False)
        self.spectra = SpectraPlot(jobs, self.tr("The spectra, within the ranges"))
        self.presets: dict[str, QRadioButton] = {}
        self._group = QButtonGroup(self)
        auto = self.tr(
            "Tries pretreatments, ranges and a non-linear model, and may average them. "
            "It keeps to one PLS where the gain is within the noise."
        )
        plain = self.tr("One regression that anyone can repeat. The data choose its pretreatment.")
        entries = []
        for name, title, words in (
            ("auto", self.tr("Find the best calibration"), auto),
            (PLS, self.tr("Partial least squares"), plain),
        ):
            self._group.addButton(button := QRadioButton(title))
            self.presets[name] = button
            summary = Label(f"{name}: {words}", "caption", "muted", wrap=True)
            summary.setIndent(26)
            entries.append(column(button, summary, gap=2))
        self.presets["auto"].setChecked(True)
        self._group.buttonClicked.connect(self._choose_preset)
        self.earlier = EarlierRecipe(self._group)
        listing = column(self.earlier, *entries, STRETCH, gap=14)
        menu = Card(listing, title=self.tr("Recipes for numbers"))
        menu.setFixedWidth(290)
        self._scroll = Scrolling(QWidget())
        body = row(menu, (Card((self._scroll, 1)), 11), (self.spectra, 10))
        self.setLayout(column(self.banner, (body, 1)))

    @property
    def complete(self) -> bool:
        return bool(self.recipes)

    def set_dataset(self, dataset: Dataset) -> None:
        """Offer the features that fit. Settings stay while the features do."""
        self._dataset = dataset
        self._choose_preset()

    def take_settings(self, settings: Changes) -> bool:
        """Fill in settings for spectra, if the recipe has any."""
        for form in self.forms.values():
            form.fix(settings)
        self._review()
        return SpectralPoints in self.forms

    def start_from(self, name: str, recipe: RegressionRecipe) -> None:
        """Choose a saved model's recipe for the dataset that is set next."""
        self.earlier.offer(name, recipe)
        self._preset = None

    def _choose_preset(self) -> None:
        if isinstance(earlier := self.earlier.chosen, RegressionRecipe):
            preset = earlier
        else:
            name = next(name for name, button in self.presets.items() if button.isChecked())
            preset = regression_recipe(name, self._dataset.samples)
        if preset != self._preset:
            typed = {} if earlier else self._typed()
            kept = {key: value for key, value in typed.items() if key != "method"}
            self._preset, self.forms = preset, {}
            sections = []
            for kind in (each for each in preset.parts if each.model_fields):
                form = self.forms[kind] = PartForm(preset.part(kind), ())
                form.fix(kept)
                form.changed.connect(self._review)
                sections.append(column(Label(kind.title, "heading"), form))
            editor = QWidget()
            editor.setLayout(column(*sections, STRETCH, gap=20))
            editor.setContentsMargins(0, 0, 8, 0)
            self._scroll.setWidget(editor)
        self._review()

    def _changes(self) -> Changes:
        return {name: v for form in self.forms.values() for name, v in form.changes().items()}

    def _typed(self) -> Changes:
        return self._changes() if self.recipes else {}

    def _review(self) -> None:
        assert self._preset
        try:
            recipe = self._preset.changed(self._changes())
        except Problem as problem:
            self._refuse(problem)
            return
        self.recipes = (recipe,)
        self.banner.clear()
        self.spectra.setVisible("spectrum" in recipe.features)
        if "spectrum" in recipe.features:
            self._previewer.run(partial(_preview, self._dataset, recipe))
        self.changed.emit()

    def _show_preview(self, found: _Preview) -> None:
        recipe, stack = found
        if (recipe,) != self.recipes:
            return
        if isinstance(stack, Problem):
            self._refuse(stack)
            return
        self.spectra.set_quantities(stack.x_unit, stack.y_kind)
        self.spectra.set_simulated(self._dataset.simulated)
        self.spectra.show_spectra(stack.x, stack.y, names=stack.names)

    def _refuse(self, problem: Problem) -> None:
        self.recipes = ()
        self.banner.say(str(problem), "warning")
        self.changed.emit()


def _preview(dataset: Dataset, recipe: RegressionRecipe, progress: Progress) -> _Preview:
    drawn = dataset.samples[:: len(dataset.samples) // _MOST_DRAWN + 1]
    try:
        return recipe, spectra_matrix(drawn).only(input_spec_of(recipe, drawn).x)
    except Problem as problem:
        return recipe, problem

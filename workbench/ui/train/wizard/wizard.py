"""The six steps, and the way from one to the next."""

from itertools import compress
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.project.models import ModelState, StoredModel
from workbench.recipes.recipe import Changes
from workbench.recipes.regression import RegressionRecipe
from workbench.ui.train.numbers.recipe_step import NumericRecipeStep
from workbench.ui.train.numbers.results_step import NumericResultsStep
from workbench.ui.train.predictions_export import PredictionsButton
from workbench.ui.train.wizard.data_step import DataStep
from workbench.ui.train.wizard.recipe_step import RecipeStep
from workbench.ui.train.wizard.results_step import ResultsStep
from workbench.ui.train.wizard.run_step import RunStep
from workbench.ui.train.wizard.save_step import SaveStep
from workbench.ui.train.wizard.step import Order, Step, StepBar
from workbench.ui.train.wizard.validation_step import ValidationStep
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics
    from workbench.bench.train.ranking import Ranking
    from workbench.ui.train.wizard.saved_run import SavedRun


class Wizard(QWidget):
    """The step bar above one step. Results stay within reach until another run has finished."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._stale = True
        self._brought: Changes | None = None
        self._taken_up: SavedRun | None = None
        self.data, self.recipe = DataStep(context), RecipeStep(context)
        self.validation, self.run = ValidationStep(context.jobs), RunStep(context)
        self.results, self.save = ResultsStep(context), SaveStep(context)
        self.numeric_recipe = NumericRecipeStep(context.jobs)
        self.numeric_results = NumericResultsStep(context)
        self._results: ResultsStep | NumericResultsStep = self.results
        titles = [self.tr("Data"), self.tr("Recipe"), self.tr("Validation"), self.tr("Run")]
        self.bar = StepBar([*titles, self.tr("Results"), self.tr("Save")])
        self.bar.chosen.connect(self._jump)
        self.back = Button(self.tr("Back"), self._go_back)
        self.forward = Button("", self._go_forward, primary=True)
        self.forward.setMinimumWidth(120)
        self.export = PredictionsButton(context)
        self._stack = QStackedWidget()
        self.data.changed.connect(self._pass_on_data)
        self.recipe.changed.connect(self._pass_on_recipe)
        self.numeric_recipe.changed.connect(self._pass_on_recipe)
        for step in (*self._steps, self.numeric_recipe, self.numeric_results):
            self._stack.addWidget(step)
            step.changed.connect(self._mark)
        self.run.finished.connect(self._show_outcome)
        self.results.run_wanted.connect(self._start)
        self.numeric_results.run_wanted.connect(self._start)
        context.datasets_changed.connect(self._follow_datasets)
        controls = row(self.bar, STRETCH, self.export, self.back, self.forward)
        self.setLayout(column(controls, (self._stack, 1), gap=10))
        self._mark()

    @property
    def step(self) -> Step:
        return cast(Step, self._stack.currentWidget())

    @property
    def _recipe(self) -> RecipeStep | NumericRecipeStep:
        return self.numeric_recipe if self.data.predict.wants_numbers else self.recipe

    @property
    def _steps(self) -> list[Step]:
        return [self.data, self._recipe, self.validation, self.run, self._results, self.save]

    @property
    def _place(self) -> int:
        return self._steps.index(self.step) if self.step in self._steps else 0

    def unsaved_work(self) -> str:
        if self.run.running:
            return self.tr("A model is still being trained.")
        if self._results.model not in (None, self.save.saved):
            return self.tr("The model that you trained has not been saved.")
        return ""

    def begin_with(self, dataset: StoredDataset, settings: Changes) -> None:
        """Open the recipe for this dataset's spectra, with these of its settings fixed."""
        if self.run.running:
            self._context.show_notice(self.unsaved_work())
            return
        self._brought = settings
        self._go_to(self.data)
        self.data.refresh(dataset)

    def take_up(self, stored: StoredModel, with_results: bool) -> None:
        """Set every step as it was for a saved model, and open its results or else its recipe."""

        def read(progress: Progress) -> "SavedRun":
            from workbench.ui.train.wizard.saved_run import SavedRun

            return SavedRun.read(self._context.project, stored, with_results, progress)

        if self.run.running:
            self._context.show_notice(self.unsaved_work())
            return
        if with_results and (loss := self.unsaved_work()):
            question = self.tr("{0} These results will take its place.").format(loss)
            if not confirm(self, question, self.tr("Open")):
                return
        self.setEnabled(False)
        self._context.jobs.run(self, read, self._show_saved, ended=lambda: self.setEnabled(True))

    def _show_saved(self, run: "SavedRun") -> None:
        name, recipe, lacks = run.stored.name, run.model.card.recipe, ""
        if isinstance(recipe, RegressionRecipe):
            self.numeric_recipe.start_from(name, recipe)
        else:
            self.recipe.start_from(name, recipe)
        if run.outcome:
            self.save.take_saved(run.model, run.stored)
            self._show_outcome(run.order, run.outcome)
        else:
            self._go_to(self.data)
            if not run.sources.dataset:
                lacks = self.tr("The dataset of “{0}” is not in this project. Choose another.")
            elif not run.sources.whole:
                lacks = self.tr("“{0}” also learned from samples that this dataset lacks.")
        if lacks:
            self._context.show_notice(lacks.format(name))
        self._taken_up = run
        self.data.refresh(run.sources.dataset)

    def _repeat(self, run: "SavedRun") -> None:
        self._taken_up = None
        self.data.predict.choose(run.targets)
        self.validation.take_plan(run.plan, run.sources.test, run.put_back)
        if run.sources.dataset and self.data.complete and not run.outcome:
            self._go_to(self._recipe)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._follow_datasets()

    def _follow_datasets(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.data.refresh()

    def _pass_on_data(self) -> None:
        if self._taken_up and self.data.dataset:
            self._repeat(self._taken_up)
            return
        brought = self._brought
        # They wait while the analyst ticks the numbers to predict.
        if self.data.dataset and (self.data.complete or self._recipe is self.recipe):
            self._brought = None
        if self.step not in self._steps:
            self._go_to(self.data)
        if self.data.dataset and self.data.complete:
            if self._recipe is self.numeric_recipe:
                self.numeric_recipe.set_dataset(self.data.dataset)
            else:
                self.recipe.set_dataset(self.data.dataset, self.data.kinds)
            if brought and self._recipe.take_settings(brought):
                self._go_to(self._recipe)
        elif (self.data.dataset or not self.data.stored) and self.step in self._steps[:3]:
            self._go_to(self.data)

    def _pass_on_recipe(self) -> None:
        stored, dataset, recipes = self.data.stored, self.data.dataset, self._recipe.recipes
        if stored and dataset and recipes:
            others = [each for each in self.data.all_stored if each != stored]
            validation, targets = self._recipe.published_validation, self.data.predict.targets
            self.validation.set_subject(stored, dataset, recipes, others, validation, targets)

    def _reachable(self) -> list[bool]:
        data, idle = self.data.complete, not self.run.running
        earlier = [True, data, data and self._recipe.complete]
        has_run, has_model = self._results.order is not None, self._results.complete
        later = [has_run, has_run or has_model, has_model]
        return [idle and each for each in earlier + later]

    def _mark(self) -> None:
        step, place, reachable = self.step, self._place, self._reachable()
        self.bar.mark(place, reachable)
        result = self._results.result if step is self._results else None
        self.export.offer(result if result and result.model.results else None)
        self.back.setEnabled(any(reachable[:place]))
        caption, possible = self.tr("Next"), step.complete
        if step in (self.validation, self.run):
            caption = self.tr("Run")
            possible = reachable[2] and self.validation.complete
        elif step is self.save:
            caption = self.tr("Save")
            if self.save.is_saved:
                caption = self.tr("Go to Grade") if self._approved else self.tr("Train another")
        self.forward.setText(caption)
        self.forward.setEnabled(possible)

    @property
    def _approved(self) -> bool:
        return self.save.stored is not None and self.save.stored.state is ModelState.APPROVED

    def _go_to(self, step: Step) -> None:
        if step is self.save and self._results.model:
            self.save.offer(self._results.model)
        self._stack.setCurrentWidget(step)
        self._mark()

    def _jump(self, place: int) -> None:
        self._go_to(self._steps[place])

    def _go_back(self) -> None:
        earlier = compress(self._steps[: self._place], self._reachable())
        self._go_to([step for step in earlier if step is not self.run][-1])

    def _go_forward(self) -> None:
        if self.step in (self.validation, self.run):
            assert self.validation.order
            self._start(self.validation.order)
        elif self.step is not self.save:
            self._jump(self._place + 1)
        elif not self.save.is_saved:
            self.save.save()
        elif self._approved:
            assert self.save.stored
            self._context.kept.product_request = self.save.stored.product
            self._context.go_to("grade")
        else:
            self._go_to(self.data)

    def _start(self, order: Order) -> None:
        if (loss := self.unsaved_work()) and not self._results.outdated:
            question = self.tr("{0} This run's results will take its place.").format(loss)
            if not confirm(self, question, self.tr("Run")):
                return
        self.run.start(order)
        self._go_to(self.run)

    def _show_outcome(
        self, order: Order | None, outcome: "Diagnostics | Ranking | NumericEvaluation"
    ) -> None:
        if isinstance(outcome, NumericEvaluation):
            self._results = self.numeric_results
            self.numeric_results.show_outcome(order, outcome)
        else:
            self._results = self.results
            self.results.show_outcome(order, outcome)
        self._go_to(self._results)

"""A saved model, made ready for the wizard to show or to train again."""

from dataclasses import dataclass

from workbench.bench.train.diagnostics import Diagnostics, diagnose
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.bench.train.reopening import Sources, reopened_classes, reopened_numbers, sources_of
from workbench.models.model_file import AnyModel, read_any_model
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.recipes.regression import Regression
from workbench.ui.train.wizard.step import Order
from workbench.validation.splits import ValidationSettings


@dataclass(frozen=True)
class SavedRun:
    """`outcome` is None unless the results were asked for."""

    stored: StoredModel
    model: AnyModel
    sources: Sources
    outcome: Diagnostics | NumericEvaluation | None

    @classmethod
    def read(
        cls, project: Project, stored: StoredModel, with_results: bool, progress: Progress
    ) -> "SavedRun":
        model = read_any_model(project.models.path(stored.id))
        outcome: Diagnostics | NumericEvaluation | None = None
        if with_results and isinstance(model, NumericModel):
            outcome = reopened_numbers(model)
        elif with_results and not isinstance(model, NumericModel):
            outcome = diagnose(reopened_classes(project, model, progress))
        return cls(stored, model, sources_of(project, model), outcome)

    @property
    def plan(self) -> ValidationSettings:
        return self.model.card.plan or ValidationSettings()

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(self.model.card.names) if isinstance(self.model, NumericModel) else ()

    @property
    def put_back(self) -> frozenset[str]:
        """The outliers that the analyst had fitted, one by one."""
        model = self.model
        if (
            not isinstance(model, NumericModel)
            or model.card.recipe.part(Regression).outliers == "keep"
        ):
            return frozenset()
        return frozenset(each.id for each in model.card.outliers if each.put_back)

    @property
    def order(self) -> Order | None:
        """The run that made the model, if one dataset still has all its samples."""
        dataset, recipes = self.sources.dataset, (self.model.card.recipe,)
        if not (dataset and self.sources.whole):
            return None
        return Order(dataset, recipes, self.plan, self.sources.test, self.targets, self.put_back)

"""The NIR paper's updating study: how many of a new harvest's labels a model needs."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QStackedWidget, QWidget

from workbench.bench.collect.labelling import spelled_alike
from workbench.bench.train.harvest import Drift
from workbench.bench.train.updating_study import REPEATS, Point, UpdatingStudy, updating_study
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.recipes.candidates import COMPARISONS
from workbench.ui.formats import number, p_value, percent, span
from workbench.ui.train.harvest.curve import UpdatingCurve, short_name
from workbench.ui.train.harvest.update import ScalingSwitch
from workbench.ui.train.holding_progress import HoldingProgress
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context
from workbench.validation.statistics import Effect

_CLASSIFIERS = COMPARISONS["classifiers"]


class StudyStep(QWidget):
    """The study's settings, curve and table. It needs the old samples, and labelled new ones."""

    def __init__(self, context: Context, progress: HoldingProgress) -> None:
        super().__init__()
        self._context, self._progress = context, progress
        self._start: tuple[Drift, StoredDataset] | None = None
        self.old = QComboBox(placeholderText=self.tr("Choose…"))
        self.old.setFixedWidth(190)
        self.pick = QComboBox()
        self.pick.addItem(self.tr("Add as proposed"), "proposed")
        self.pick.addItem(self.tr("Add at random"), "random")
        self.repeats = QSpinBox(minimum=2, maximum=1000, value=REPEATS)
        self.scaling = ScalingSwitch()
        self.seven = QCheckBox(self.tr("The seven classifiers"))
        self.seven.setToolTip(
            self.tr("Each under this model's pretreatment. It takes much longer.")
        )
        self.run_button = Button(self.tr("Run the study"), self._run, icon_name="play")
        self.curve = UpdatingCurve()
        self.anova = Label(tone="muted", wrap=True)
        self.table: RowTable[Point] = RowTable(
            [
                Column(self.tr("Recipe"), lambda point: short_name(point.recipe)),
                Column(self.tr("Added"), lambda point: point.rate / 100, percent, numeric=True),
                Column(
                    self.tr("Recall"),
                    lambda point: point.scores.value,
                    percent,
                    numeric=True,
                ),
                Column(self.tr("95 % interval"), lambda point: point.scores.interval, span),
                Column(self.tr("Tukey"), lambda point: point.letters),
            ]
        )
        advice = self.tr(
            "For a new harvest that is labelled already. The study holds out 40 % of it, adds "
            "more and more of the rest to the old samples, and shows when more labels stop paying."
        )
        results = QWidget()
        results.setLayout(column((row((self.curve, 6), (self.table, 5)), 1), self.anova))
        self._views = QStackedWidget()
        self._views.addWidget(EmptyState("chart-line-up", self.tr("Updating study"), advice))
        self._views.addWidget(results)
        settings = row(
            *(Label(self.tr("Old samples")), self.old, self.pick),
            *(Label(self.tr("Repeats")), self.repeats, self.scaling, self.seven),
            *(STRETCH, self.run_button),
        )
        self.setLayout(column(settings, (self._views, 1)))
        self.old.currentIndexChanged.connect(self._offer_running)

    def show_drift(self, drift: Drift, dataset: StoredDataset, others: list[str]) -> None:
        self._start = drift, dataset
        self.old.clear()
        self.old.addItems(others)
        self.old.setCurrentIndex(self.old.findText(drift.model.card.dataset))
        self.scaling.offer_for(drift)
        self.seven.setChecked(False)
        self.seven.setEnabled(_CLASSIFIERS.applies_to(drift.model.card.recipe))
        self._views.setCurrentIndex(0)
        self._offer_running()

    def _offer_running(self) -> None:
        self.run_button.setEnabled(self.old.currentIndex() >= 0)

    def _run(self) -> None:
        if not self._start:
            return
        (drift, dataset), datasets = self._start, self._context.project.datasets
        card, old_name = drift.model.card, self.old.currentText()
        # As in the paper, the seven share one pretreatment: the one that the model settled on.
        recipes = (
            _CLASSIFIERS.recipes(card.best_recipe) if self.seven.isChecked() else [card.recipe]
        )
        settings = {
            "repeats": self.repeats.value(),
            "pick": self.pick.currentData(),
            "scale_by_batch": self.scaling.isChecked(),
        }

        def study(progress: Progress) -> UpdatingStudy:
            old, new = datasets.get(old_name).load(progress), dataset.load(progress)
            new = replace(new, samples=tuple(spelled_alike(new.samples, old.samples)))
            return updating_study(old, new, recipes, progress=progress, **settings)

        self._progress.hold_for(self.tr("Updating study"), study, self._show)

    def _show(self, study: UpdatingStudy) -> None:
        self.curve.show_points(study.points)
        self.curve.set_simulated(study.simulated)
        self.table.set_rows(study.points)
        self.table.fit_columns()
        if two_way := study.two_way:
            anova = self.tr("Two-way ANOVA. Classifier: {0}. Share added: {1}. Interaction: {2}.")
            lines = [anova.format(*map(_effect, two_way))]
        else:
            anova = self.tr("ANOVA of the share added: {0}.")
            lines = [anova.format(*map(_effect, study.anova_by_recipe.values()))]
        lines.append(
            self.tr("A recipe's shares with no letter in common differ (Tukey, p < 0.01).")
        )
        if study.left_out:
            left_out = self.tr("{count} were left out, such as {first}")
            lines.append(left_out.format(count=len(study.left_out), first=study.left_out[0]))
        self.anova.setText(" ".join(lines))
        self._views.setCurrentIndex(1)


def _effect(effect: Effect) -> str:
    return f"F({effect.df}, {effect.residual_df}) = {number(effect.f, 1)}, p {p_value(effect.p)}"

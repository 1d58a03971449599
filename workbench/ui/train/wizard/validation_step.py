"""Step 3: how the score is found, and whether the samples allow it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QWidget

from instruments.errors import Problem
from workbench.bench.train.numeric.training import numeric_readiness
from workbench.bench.train.readiness import Readiness, readiness
from workbench.progress import Progress
from workbench.project.datasets import StoredDataset
from workbench.recipes.recipe import Recipe
from workbench.recipes.regression import RegressionRecipe
from workbench.samples import Dataset
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.train.wizard.figures import sentence
from workbench.ui.train.wizard.step import Order, Step
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.form import SettingsForm, Words
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.validation.splits import ValidationSettings


class ValidationStep(Step):
    """`order` is what Run will do. It is None until nothing stands in its way."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.order: Order | None = None
        self._asked: Order | None = None
        self._subject: tuple[StoredDataset, Dataset, tuple[Recipe, ...]] | None = None
        self._targets: tuple[str, ...] = ()
        self._put_back: frozenset[str] = frozenset()
        self._others: Sequence[StoredDataset] = ()
        self._published: ValidationSettings | None = None
        self._judge = NewestWorker(jobs, self, self._show)
        repeats = Words(self.tr("Repeats"), self.tr("Each with another random deal."))
        shared = {"repeats": repeats, "seed": Words(self.tr("Random seed"))}
        share = Words(self.tr("Share held out"), self.tr("0.3 holds out 30 % of the samples."))
        self.forms = {
            "folds": SettingsForm(
                ValidationSettings(), {"folds": Words(self.tr("Folds")), **shared}
            ),
            "split": SettingsForm(
                ValidationSettings(method="split"), {"held_out_share": share, **shared}
            ),
        }
        self.second = ChoiceBox(self.tr("Second dataset"))
        self.second.setMaximumWidth(320)
        self.second.activated.connect(self._review)
        self.methods: dict[str, QRadioButton] = {}
        self._details: dict[str, QWidget] = {}
        self._group = QButtonGroup(self)
        self.by_batch = QCheckBox(self.tr("Hold out whole batches, instead of groups"))
        self.by_batch.clicked.connect(self._review)
        self._batch_advice = Label(kind="caption", tone="muted", wrap=True)
        self._batch_advice.setIndent(26)
        batches = column(self.by_batch, self._batch_advice, gap=2)
        ways = QWidget()
        ways.setLayout(column(*self._ways(), batches, STRETCH, gap=18))
        self.methods["folds"].setChecked(True)
        self._group.buttonClicked.connect(self._review)
        for form in self.forms.values():
            form.changed.connect(self._review)
        self.summary = Label(wrap=True)
        self.verdict = Banner(closable=False)
        self.notes = Banner(closable=False)
        how = Card(Scrolling(ways), title=self.tr("How to find the score"))
        what = Card(self.summary, self.verdict, self.notes, STRETCH, title=self.tr("What will run"))
        self.setLayout(row((how, 1), (what, 1)))

    @property
    def complete(self) -> bool:
        return self.order is not None

    def set_subject(
        self,
        stored: StoredDataset,
        dataset: Dataset,
        recipes: tuple[Recipe, ...],
        others: Sequence[StoredDataset],
        published: ValidationSettings | None,
        targets: tuple[str, ...] = (),
    ) -> None:
        """Judge this run. Asking for a paper's settings, or leaving them, resets the plan."""
        self._subject = None
        if published != self._published:
            self._published, plan = published, published or ValidationSettings()
            self.forms[plan.method].set_value(plan)
            self.methods[plan.method].setChecked(True)
        self._others, self._targets = others, targets
        self.second.offer((each.name, each.name) for each in others)
        self.methods["second"].setEnabled(bool(others))
        if not others and self.methods["second"].isChecked():
            self.methods["folds"].setChecked(True)
        self._offer_batches(len({each.batch for each in dataset.samples} - {""}))
        self._subject = stored, dataset, recipes
        what = self.tr("Train {0} on the {1:,} labelled samples of {2}.")
        if len(recipes) > 1:
            what = self.tr("Compare {3} forms of {0} on the {1:,} labelled samples of {2}.")
        name = recipes[0].name.partition(":")[0]
        self.summary.setText(what.format(name, dataset.balance.total(), dataset.name, len(recipes)))
        if targets:
            what = self.tr("Calibrate {0} with {1}, on the samples of {2} that have values.")
            self.summary.setText(what.format(", ".join(targets), name, dataset.name))
        self._review()

    def take_plan(
        self, plan: ValidationSettings, test: StoredDataset | None, put_back: frozenset[str]
    ) -> None:
        """Validate as an earlier run did, and fit the outliers that it put back."""
        self._put_back = put_back
        self.by_batch.setChecked(plan.by_batch and self.by_batch.isEnabled())
        self.methods["second" if test in self._others else plan.method].setChecked(True)
        if test:
            self.second.choose(test.name)
        self.forms[plan.method].set_value(plan)

    def _offer_batches(self, count: int) -> None:
        self.by_batch.setEnabled(count > 1)
        self.by_batch.setChecked(count > 1 and self.by_batch.isChecked())
        advice = self.tr("The harder test: what to expect of a new season. There are {0} batches.")
        lack = self.tr("This needs two batches or more. Give the samples theirs in Collect.")
        self._batch_advice.setText(advice.format(count) if count > 1 else lack)

    def _ways(self) -> list[QWidget]:
        words = {
            "folds": (
                self.tr("Repeated stratified folds"),
                self.tr("Every sample is held out in turn, and a group is never split."),
            ),
            "split": (
                self.tr("A split"),
                self.tr("A share is held out, in whole groups. Quicker, and less exact."),
            ),
            "second": (
                self.tr("A second dataset"),
                self.tr("Grade another of the project's datasets, such as the next season."),
            ),
        }
        ways = []
        for name, (title, summary) in words.items():
            self._group.addButton(button := QRadioButton(title))
            self.methods[name] = button
            self._details[name] = self.forms.get(name, self.second)
            inner = column(Label(summary, "caption", "muted", wrap=True), self._details[name])
            inner.setContentsMargins(26, 0, 0, 0)
            ways.append(way := QWidget())
            way.setLayout(column(button, inner, gap=2))
        return ways

    def _review(self) -> None:
        method = next(name for name, button in self.methods.items() if button.isChecked())
        for name, detail in self._details.items():
            detail.setVisible(name == method)
        self.order = self._asked = None
        if self._subject:
            stored, dataset, recipes = self._subject
            test = self._others[self.second.currentIndex()] if method == "second" else None
            try:
                plan = ValidationSettings() if test else self.forms[method].value()
            except Problem as problem:
                self._show((None, Readiness(str(problem))))
                return
            hold_out = "batches" if self.by_batch.isChecked() else "groups"
            plan = plan.model_copy(update={"hold_out": hold_out})
            put_back = self._put_back & {each.id for each in dataset.samples}
            self._asked = Order(stored, recipes, plan, test, self._targets, put_back)
            self._judge.run(partial(_judge, self._asked, dataset))
        self.changed.emit()

    def _show(self, judged: tuple[Order | None, Readiness]) -> None:
        order, found = judged
        if order is not self._asked:
            return
        self.order = None if found.obstacle else order
        if found.obstacle:
            self.verdict.say(found.obstacle, "error")
        else:
            self.verdict.say(self.tr("Ready. {0}").format(sentence(found.validation)), "success")
        if found.notes and not found.obstacle:
            self.notes.say("\n".join(found.notes), "warning")
        else:
            self.notes.clear()
        self.changed.emit()


def _judge(order: Order, dataset: Dataset, progress: Progress) -> tuple[Order | None, Readiness]:
    test = order.test.load(progress) if order.test else None
    if isinstance(recipe := order.recipes[0], RegressionRecipe):
        return order, numeric_readiness(dataset, order.targets, recipe, order.validation, test)
    return order, readiness(dataset, recipe, order.validation, test)

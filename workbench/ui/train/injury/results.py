"""Validating what was painted, and saving it as a model."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from instruments.errors import FileProblem, Problem
from workbench.bench.measure.injury_models import store_injury_model
from workbench.bench.measure.painting import PaintingSession
from workbench.bench.measure.teaching import Prediction
from workbench.bench.models import approve_model
from workbench.models.injury import InjuryModel
from workbench.project.acts import Act, Signature
from workbench.project.models import StoredModel
from workbench.ui.formats import number
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.reports.injury_card import InjuryScoreWords
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Card, Scrolling, column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.workspace import Context


class ResultsCard(Card):
    """Only a validated `model` can be saved, and the next stroke outdates it."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.model: InjuryModel | None = None
        self._context = context
        self._session: PaintingSession | None = None
        self._round = 0
        self.validate_button = Button(self.tr("Validate"), self._validate, primary=True)
        self.badge, self.banner = SimulatedBadge(), Banner()
        self.progress, self._scores = ProgressStrip(context.jobs), Scrolling(QWidget())
        self.name, self.product = QLineEdit(), QComboBox(editable=True)
        self.draft_button = Button(self.tr("Save as a draft"), lambda: self._save(None))
        self.approve_button = Button(self.tr("Save and approve"), self._approve)
        self._saving, fields = QWidget(), column(gap=2)
        for title, field in ((self.tr("Name"), self.name), (self.tr("Product"), self.product)):
            field.setAccessibleName(title)
            fields.addLayout(column(Label(title, "caption", "muted"), field, gap=2))
        self._saving.setLayout(column(fields, row(self.draft_button, self.approve_button)))
        heading = row(self.validate_button, STRETCH, self.badge)
        self.body.addLayout(
            column(heading, self.progress, self.banner, (self._scores, 1), self._saving)
        )
        self.setFixedWidth(310)
        self.follow(None)

    def follow(self, session: PaintingSession | None) -> None:
        """Start again, for another dataset or after a change to the painting."""
        self._session, self.model = session, None
        self._round += 1
        self.progress.cancel()
        self.banner.clear()
        self.badge.hide()
        self.validate_button.setEnabled(session is not None)
        self._saving.setEnabled(False)
        advice = self.tr(
            "Paint five or more leaves of different colours. Each is then held out in turn, and "
            "judged by a model that has not seen it."
        )
        self._show(Label(advice, tone="muted", wrap=True))

    def _show(self, *parts: QWidget) -> None:
        content = QWidget()
        content.setLayout(column(*parts, STRETCH))
        self._scores.setWidget(content)

    def _validate(self) -> None:
        if (session := self._session) is None:
            return
        self.follow(session)
        asked, models = self._round, self._context.project.models
        self.progress.run(
            self.tr("Injury"),
            lambda progress: (session.validate(progress), {each.product for each in models.all()}),
            lambda found: self._show_scores(*found[0], found[1]) if asked == self._round else None,
            failed=self._fail,
        )

    def _show_scores(
        self,
        model: InjuryModel,
        predictions: list[Prediction],
        left_out: list[FileProblem],
        products: set[str],
    ) -> None:
        self.model = model
        self.badge.setVisible(model.card.simulated)
        self._show(
            FactList(InjuryScoreWords().facts(model.card), 100),
            Label(self.tr("Held out"), "heading"),
            FactList(((each.name, self._answer(each)) for each in predictions), 100),
        )
        if left_out:
            text = self.tr("Left out: {0}. The first is {1}").format(len(left_out), left_out[0])
            self.banner.say(text, "warning")
        typed = self.product.currentText()
        self.product.clear()
        self.product.addItems(sorted(products))
        self.product.setCurrentText(typed)
        self.name.setText(self.name.text() or self.tr("{0}, injury").format(model.card.dataset))
        self._saving.setEnabled(True)

    def _answer(self, prediction: Prediction) -> str:
        said = f"{number(prediction.predicted, 1)} %"
        if prediction.truth is None:
            return said
        return self.tr("{0}; its mask has {1} %").format(said, number(prediction.truth, 1))

    def _approve(self) -> None:
        if by := ask_permission(self, self._context, Act.APPROVE_MODEL):
            self._save(by)

    def _save(self, approved_by: Signature | None) -> None:
        if (model := self.model) is None:
            return
        project, name, typed = self._context.project, self.name.text(), self.product.currentText()

        def store(_: object) -> StoredModel:
            known = {each.product.casefold(): each.product for each in project.models.all()}
            product = known.get(typed.strip().casefold(), typed)
            stored = store_injury_model(project, model, name, product)
            return approve_model(project, stored.id, by=approved_by) if approved_by else stored

        def stored(saved: StoredModel) -> None:
            self._context.models_changed.emit()
            self.banner.say(self.tr("“{0}” is among the models.").format(saved.name), "success")

        self._context.jobs.run(self, store, stored, failed=self._fail)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.banner.say(str(error), "error")
        else:
            self._context.show_problem(error)

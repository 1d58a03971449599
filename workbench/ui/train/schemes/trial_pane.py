"""What the scheme in the editor makes of a dataset."""

from PySide6.QtWidgets import QWidget

from workbench.bench.schemes.trial import SchemeTrial, TriedSample, try_scheme
from workbench.grading.table import TableScheme
from workbench.progress import Progress
from workbench.ui.formats import percent, verdict_text
from workbench.ui.icons import STATUS_ICONS, icon
from workbench.ui.jobs import NewestWorker
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.theme import STATUS_TONES
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import ProgressStrip
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import CutLabel, SimulatedBadge
from workbench.ui.wording import cause_text, status_text
from workbench.ui.workspace import Context


class TrialPane(QWidget):
    """Measures a dataset once, and then follows every change of a limit."""

    def __init__(self, context: Context, scheme: TableScheme) -> None:
        super().__init__()
        self._context, self._scheme, self._product = context, scheme, ""
        self.trial: SchemeTrial | None = None
        self._scales: dict[str, tuple[str, ...]] = {}
        self._chosen = False
        self._lister = NewestWorker(context.jobs, self, self._offer)
        self._decider = NewestWorker(context.jobs, self, self._show)
        self.dataset = ChoiceBox(self.tr("Dataset"), letters=18)
        self.try_button = Button(self.tr("Try on this dataset"), self._try, icon_name="play")
        self.summary = CutLabel("body")
        self.simulated = SimulatedBadge()
        self.progress = ProgressStrip(context.jobs)
        self.table: RowTable[TriedSample] = RowTable(
            [
                Column(self.tr("Sample"), lambda each: each.name),
                Column(self.tr("Label"), lambda each: each.label),
                Column(
                    self.tr("Verdict"),
                    lambda each: verdict_text(each.verdict),
                    icon=lambda each: icon(
                        STATUS_ICONS[each.verdict.status], STATUS_TONES[each.verdict.status]
                    ),
                ),
                Column(
                    self.tr("Why"),
                    lambda each: SchemeWords().why(each.verdict) or cause_text(each.verdict),
                ),
            ],
            empty_text=self.tr("Try the scheme on a dataset, to see each sample's grade and why."),
            key=lambda each: each.name,
        )
        top = row(self.dataset, self.try_button, (self.summary, 1), self.simulated)
        self.setLayout(column(top, self.progress, (self.table, 1)))
        self.dataset.activated.connect(self._keep_choice)
        self.try_button.clicked.connect(self._keep_choice)
        context.datasets_changed.connect(self._list_datasets)
        context.models_changed.connect(self._forget)
        self._list_datasets()
        self._show(None)

    def follow(self, product: str, scheme: TableScheme) -> None:
        trial = self.trial if product == self._product else None
        self._product, self._scheme = product, scheme
        self._suggest_dataset()
        self._decider.run(lambda _: trial.under(scheme) if trial else None)

    def _forget(self) -> None:
        self._decider.run(lambda _: None)

    def _list_datasets(self) -> None:
        datasets = self._context.project.datasets
        self._lister.run(lambda _: {each.name: each.scale for each in datasets.all()})

    def _offer(self, scales: dict[str, tuple[str, ...]]) -> None:
        self._scales = scales
        self.dataset.offer((name, name) for name in scales)
        self.try_button.setEnabled(bool(scales))
        self._suggest_dataset()

    def _suggest_dataset(self) -> None:
        """Until the analyst has chosen, offer one that is labelled with the scheme's grades."""
        grades = set(self._scheme.scale)
        fitting = [
            name
            for name, scale in self._scales.items()
            if 2 * len(grades.intersection(scale)) > min(len(grades), len(scale))
        ]
        if fitting and not self._chosen:
            self.dataset.choose(fitting[0])

    def _keep_choice(self) -> None:
        self._chosen = True

    def _try(self) -> None:
        project, name = self._context.project, self.dataset.currentData()
        product, scheme = self._product, self._scheme

        def work(progress: Progress) -> SchemeTrial:
            samples = project.datasets.get(name).load(progress).samples
            return try_scheme(project, product, scheme, samples, progress)

        def done(trial: SchemeTrial) -> None:
            self.trial = trial if product == self._product else None
            self.follow(self._product, self._scheme)

        self.progress.cancel()
        self.progress.run(self.tr("Trying the scheme"), work, done)

    def _show(self, trial: SchemeTrial | None) -> None:
        self.trial = trial
        self.table.set_rows(trial.samples if trial else ())
        self.table.fit_columns()
        self.simulated.setVisible(bool(trial and trial.simulated))
        statuses = trial.statuses.most_common() if trial else []
        parts = [f"{status_text(status)}: {count}" for status, count in statuses]
        agreed, labelled = trial.agreement if trial else (0, 0)
        if labelled:
            words = self.tr("Best guess as labelled: {agreed} of {labelled} ({share})")
            share = percent(agreed / labelled)
            parts.append(words.format(agreed=agreed, labelled=labelled, share=share))
        self.summary.setText("  ·  ".join(parts))

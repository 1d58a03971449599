"""What a comparison found: the scores, whether they differ, and the samples in dispute."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from workbench.bench.text_keys import class_key
from workbench.bench.train.comparison import Answer, ModelComparison, ModelScores, TargetComparison
from workbench.ui.formats import fine_percent, number
from workbench.ui.icons import icon
from workbench.ui.jobs import Jobs
from workbench.ui.theme import GAP
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.gallery import Gallery
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.validation.metrics import Scores
from workbench.validation.regression_metrics import RegressionScores
from workbench.verdicts import decimal_places

_MOST_IN_VIEW = 5


class OutcomeView(QWidget):
    """The scores above the `disputed` samples, whose rows are positions in `standing.samples`."""

    comparison: ModelComparison

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.title, self._simulated = Label(kind="heading", wrap=True), SimulatedBadge()
        self.target = ChoiceBox(self.tr("Target"), letters=16)
        self.target.currentIndexChanged.connect(self._show_target)
        self.scores = RowTable[ModelScores]([])
        self.conclusion = Label(kind="heading", tone="accent", wrap=True)
        self.notes = Banner(closable=False)
        self.dispute = Label(kind="heading", wrap=True)
        self.disputed = RowTable[int]([], multiple=True, key=int)
        self.disputed.selection_changed.connect(self._show_samples)
        self.gallery = Gallery(jobs, self.tr("Click a row."))
        samples = row((column(self.dispute, (self.disputed, 1)), 1), self.gallery)
        samples.setContentsMargins(0, GAP, 0, 0)
        heading = row((self.title, 1), self._simulated, self.target)
        self.setLayout(column(heading, self.scores, self.conclusion, self.notes, (samples, 1)))

    @property
    def standing(self) -> TargetComparison:
        return self.comparison.targets[self.target.currentData()]

    def show_comparison(self, comparison: ModelComparison) -> None:
        self.disputed.clearSelection()
        self.comparison = comparison
        self._simulated.setVisible(comparison.simulated)
        self.target.offer((name, name) for name in comparison.targets)
        self.target.setVisible(self._rmse is not None)
        notes = list(comparison.notes)
        if left_out := comparison.left_out:
            words = self.tr("{0} of the samples could not be used, such as {1}")
            notes.append(words.format(len(left_out), left_out[0]))
        if notes:
            self.notes.say(" ".join(notes))
        else:
            self.notes.clear()
        self._show_target()

    @property
    def _rmse(self) -> float | None:
        """The least RMSE, or None for classes."""
        scores = (each.scores for each in self.standing.models)
        return min(
            (each.rmse for each in scores if isinstance(each, RegressionScores)), default=None
        )

    def _show_target(self) -> None:
        standing, table = self.standing, self.scores
        title = self.tr("Scored on the same {0:,} samples of {1}")
        self.title.setText(title.format(len(standing.samples), self.comparison.dataset))
        table.set_rows([])
        table.set_columns(self._score_columns())
        table.set_rows(standing.models)
        rows_px = table.rowHeight(0) * min(len(standing.models), _MOST_IN_VIEW)
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows_px + 16)
        self.conclusion.setText(" ".join(map(self._conclude, standing.models[1:])))
        words = self.tr("They disagree on {0:,} of the samples")
        if (rmse := self._rmse) is not None:
            words = self.tr(
                "They differ by more than the least RMSEP ({1}) on {0:,} of the samples"
            )
        apart = f"{self._answer(rmse or 0)} {standing.unit}".strip()
        self.dispute.setText(words.format(len(standing.disputed), apart))
        self.disputed.clearSelection()
        self.disputed.set_rows([])
        self.disputed.set_columns(self._sample_columns(standing))
        self.disputed.set_rows(standing.disputed)
        self.disputed.select_rows(standing.disputed[:1])
        self._show_samples()

    def _score_columns(self) -> list[Column[ModelScores]]:
        def figure(title: str, of: Callable[[Any], Any], text: Callable[[Any], str]) -> Any:
            return Column[ModelScores](title, lambda each: of(each.scores), text, numeric=True)

        if self._rmse is None:
            figures = [figure(self.tr("Macro recall"), lambda s: s.value, fine_percent)]
            if all(len(each.scale) > 2 for each in self.standing.models):
                figures.append(Column(self.tr("Weighted kappa"), _kappa, number, True))
        else:
            unit = f" ({self.standing.unit})" if self.standing.unit else ""
            figures = [
                figure(f"RMSEP{unit}", lambda s: s.rmse, self._answer),
                figure(self.tr("Bias"), lambda s: s.bias, self._answer),
                figure("R²", lambda s: s.r2, number),
            ]
        return [
            Column(self.tr("Model"), lambda each: each.name),
            *figures,
            Column(self.tr("Withheld"), lambda each: each.withheld, fine_percent, True),
            Column(self.tr("Difference (95 % interval)"), lambda e: e.difference, self._difference),
        ]

    def _sample_columns(self, standing: TargetComparison) -> list[Column[int]]:
        numeric = self._rmse is not None

        def answers_of(model: ModelScores) -> Column[int]:
            def mark(at: int) -> QIcon:
                right = class_key(str(model.answers[at])) == class_key(str(standing.truth[at]))
                return icon("check-circle", "success") if right else icon("x", "muted")

            return Column(
                model.name, model.answers.__getitem__, self._answer, icon=None if numeric else mark
            )

        truth = self.tr("Reference") if numeric else self.tr("Label")
        return [
            Column(self.tr("Sample"), lambda at: standing.samples[at].name),
            Column(truth, standing.truth.__getitem__, self._answer),
            *map(answers_of, standing.models),
        ]

    def _answer(self, answer: Answer) -> str:
        if isinstance(answer, str):
            return answer
        return number(answer, decimal_places(self._rmse or 1) + 1)

    def _difference(self, difference: tuple[float, tuple[float, float] | None]) -> str:
        def signed(value: float) -> str:
            text = number(100 * value, 1) if self._rmse is None else self._answer(value)
            return f"+{text}" if value > 0 else text

        value, ends = difference
        text = self.tr("{0} points").format(signed(value)) if self._rmse is None else signed(value)
        return self.tr("{0} ({1} to {2})").format(text, *map(signed, ends)) if ends else text

    def _conclude(self, other: ModelScores) -> str:
        assert other.difference
        if other.difference.interval is None:
            words = self.tr("The samples are of one group, which cannot tell “{0}” from “{1}”.")
        elif not other.difference.is_clear:
            words = self.tr("These samples do not show “{0}” to be better or worse than “{1}”.")
        elif (other.difference.value > 0) == isinstance(other.scores, Scores):
            words = self.tr("“{0}” is better than “{1}”.")
        else:
            words = self.tr("“{0}” is worse than “{1}”.")
        return words.format(other.name, self.standing.models[0].name)

    def _show_samples(self) -> None:
        if rows := self.disputed.selected_rows():
            samples = [self.standing.samples[at] for at in rows]
            self.gallery.show_samples(self.tr("Selected"), samples)
        else:
            self.gallery.clear()


def _kappa(model: ModelScores) -> float | None:
    assert isinstance(model.scores, Scores)
    return model.scores.weighted_kappa(model.scale)

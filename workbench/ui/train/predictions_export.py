"""The button that saves the held-out predictions behind a score."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.bench.scheduling import Work
from workbench.ui.records.table_export import TableExportButton
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.evaluation import Evaluation
    from workbench.bench.train.numeric.evaluation import NumericEvaluation


class PredictionsButton(TableExportButton):
    """Exports an evaluation's predictions, and is hidden until it is offered one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Export predictions", self._file_name, self._writing)
        self.offer(None)

    def offer(self, evaluation: Evaluation | NumericEvaluation | None) -> None:
        self._evaluation = evaluation
        self.setVisible(evaluation is not None)

    def _file_name(self) -> str:
        assert self._evaluation
        return f"{self._evaluation.model.card.dataset} predictions"

    def _writing(self, path: Path) -> Work[object]:
        from workbench.bench.report.result_tables import write_predictions

        evaluation = self._evaluation
        assert evaluation
        return lambda _: write_predictions(evaluation, path)

"""The choice of terms for a lot that is reopened."""

from PySide6.QtWidgets import QCheckBox

from workbench.bench.report.lot_summary import outdated_terms
from workbench.project.lots import Lot
from workbench.project.project import Project
from workbench.ui.pin_prompt import ActDialog


class NewTermsBox(QCheckBox):
    """Ticked, a reopened lot takes its product's present terms; else it keeps its own."""

    def offer(self, dialog: ActDialog | None, project: Project, lot: Lot) -> None:
        """Join the dialog, if the product's terms have changed since."""
        if dialog and outdated_terms(project, lot):
            self.setText(self.tr("Apply today's specification and prices, which have changed"))
            dialog.form.addRow(self)

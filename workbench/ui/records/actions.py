"""What the Records menu does, and the station's settings behind their PIN."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from instruments.errors import Problem
from workbench.bench.merging import merge_lots
from workbench.bench.people import operator_at
from workbench.bench.record import guard_station, require_guarding_project
from workbench.project.acts import Act, Signature
from workbench.project.merging import MergeReport
from workbench.ui.pin_prompt import ask_signature
from workbench.ui.projects import ProjectActions
from workbench.ui.services import Services
from workbench.ui.station_dialog import StationDialog
from workbench.ui.widgets.dialogs import choose_files, choose_folder
from workbench.ui.workspace import Context


class RecordActions(QObject):
    """All but `edit_station` need an open project."""

    def __init__(self, services: Services, projects: ProjectActions) -> None:
        super().__init__(services.progress)
        self._services, self._projects = services, projects

    def show_records(self, tab: str) -> None:
        from workbench.ui.records.dialog import RecordsDialog

        dialog = RecordsDialog(self._context, self._services.workspace())
        dialog.show_tab(tab)
        _open(dialog)

    def edit_terms(self) -> None:
        from workbench.ui.records.terms_dialog import TermsDialog

        if by := self._sign(Act.CHANGE_TERMS):
            context = self._context
            dialog = TermsDialog(context.project, by, self._services.window)
            _open(dialog, context.lots_changed.emit, context.history_changed.emit)

    def edit_people(self) -> None:
        from workbench.ui.records.people_dialog import PeopleDialog

        if by := self._sign(Act.CHANGE_PEOPLE):
            services, context = self._services, self._context
            guard = partial(guard_station, services.station, context.project)
            _open(
                PeopleDialog(context.project, by, services.window), guard, services.follow_station
            )

    def edit_station(self) -> None:
        services, project = self._services, self._services.project()
        try:
            require_guarding_project(services.station, project)
            if project:
                guard_station(services.station, project)
        except Problem as problem:
            services.show_problem(problem)
            return
        if by := self._sign(Act.CHANGE_STATION):
            dialog = StationDialog(services.station, services.window, project, by)
            _open(dialog, services.follow_station)

    def merge_folder(self) -> None:
        if folder := choose_folder(self._services.window, self.tr("Choose a bench's project")):
            self._merge([folder])

    def merge_backups(self) -> None:
        title = self.tr("Choose the benches' backups")
        if archives := choose_files(self._services.window, title, "ZIP (*.zip)"):
            self._merge(archives)

    @property
    def _context(self) -> Context:
        workspace = self._services.workspace()
        assert workspace
        return workspace.context

    def _sign(self, act: Act) -> Signature | None:
        services = self._services
        project, operator = services.project(), operator_at(services.station)
        if project is None:
            return Signature(operator)
        return ask_signature(services.window, project, act, operator)

    def _merge(self, sources: list[Path]) -> None:
        office, by = self._context.project, Signature(operator_at(self._services.station))
        self._projects.run(
            self.tr("Merging lots"),
            lambda progress: [merge_lots(office, source, by, progress) for source in sources],
            self._merged,
        )

    def _merged(self, reports: list[MergeReport]) -> None:
        counts = {
            name: sum(len(getattr(report, name)) for report in reports)
            for name in ("added", "updated", "unchanged")
        }
        said = self.tr("New lots: {added}. Updated: {updated}. Here already: {unchanged}.")
        failed = [str(problem) for report in reports for problem in report.failed]
        lines = [said.format(**counts), *failed[:3]]
        self._services.banner.say("\n".join(lines), "warning" if failed else "success")
        self._context.history_changed.emit()


def _open(dialog: QDialog, *afterwards: Callable[[], object]) -> None:
    for call in (dialog.deleteLater, *afterwards):
        dialog.finished.connect(lambda _, call=call: call())
    dialog.open()

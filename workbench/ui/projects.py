"""What the File menu does: make, open, back up, restore and check projects."""

import shutil
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from instruments.errors import Problem
from workbench.bench.scheduling import Work
from workbench.home import user_folder
from workbench.progress import Progress
from workbench.project.backup import back_up, restore
from workbench.project.datasets import StoredDataset
from workbench.project.errors import explaining
from workbench.project.integrity import Defect
from workbench.project.project import Project, is_project
from workbench.ui.services import Services
from workbench.ui.widgets.dialogs import choose_file, choose_folder, choose_target

T = TypeVar("T")

_DEFECTS_SHOWN = 4


class ProjectActions(QObject):
    """The long ones run one at a time; the others are disabled while `busy`."""

    busy_changed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__(services.progress)
        self._services = services

    @property
    def busy(self) -> bool:
        return self._services.progress.job is not None

    def open(self, folder: Path) -> None:
        """Open a project. If it cannot be opened, the one that is open stays."""
        project = self._services.project()
        if not project or project.folder.resolve() != folder.resolve():
            self._switch(Project.open, folder)

    def ask_open(self) -> None:
        if folder := choose_folder(self._services.window, self.tr("Open a project")):
            self.open(folder)

    def ask_new(self) -> None:
        if folder := choose_folder(
            self._services.window, self.tr("Choose an empty folder for the project")
        ):
            self._switch(Project.create, folder)

    def open_demo(self) -> None:
        """Open the demo project, building it the first time, or adding what an old one lacks."""
        folder, title = user_folder("data") / "demo", self.tr("Preparing the demo")
        if not is_project(folder):
            self.run(title, partial(_build_demo, folder), lambda _: self.open(folder))
            return
        self.open(folder)
        project = self._services.project()
        if project and _is_old_demo(project, folder) and self._services.may_close_workspaces():
            self._services.set_project(None)
            self.run(title, partial(_complete_demo, folder), lambda _: self.open(folder))

    def ask_back_up(self) -> None:
        project, title = self._project(), self.tr("Back up the project")
        if archive := choose_target(
            self._services.window, title, f"{project.name} {date.today()}", "zip"
        ):
            report = partial(self._report, self.tr("The backup is saved and complete."))
            self.run(title, partial(back_up, project, archive), report)

    def ask_restore(self) -> None:
        title = self.tr("Restore a backup")
        if not (archive := choose_file(self._services.window, title, "ZIP (*.zip)")):
            return
        if folder := choose_folder(
            self._services.window, self.tr("Choose an empty folder for the project")
        ):

            def restored(defects: list[Defect]) -> None:
                self.open(folder)
                if self._services.banner.isHidden():
                    self._report(self.tr("The backup is restored."), defects)

            self.run(title, partial(restore, archive, folder), restored)

    def ask_export(self, dataset: StoredDataset, suffix: str) -> None:
        """Write a dataset as a table, "csv" or "xlsx", that imports again."""
        from workbench.bench.report.dataset_tables import export_samples

        def report(altered: list[str]) -> None:
            warning = self.tr("These would import under other names or labels: {names}")
            lines = [self.tr("The dataset is exported.")]
            lines += [warning.format(names=", ".join(altered[:_DEFECTS_SHOWN]))] if altered else []
            self._services.banner.say("\n".join(lines), "warning" if altered else "success")

        title = self.tr("Export a dataset")
        if path := choose_target(self._services.window, title, dataset.name, suffix):
            self.run(
                title,
                lambda progress: export_samples(
                    dataset.load(progress).samples, path, progress, dataset.scale
                ),
                report,
            )

    def check(self) -> None:
        report = partial(self._report, self.tr("The project is sound: nothing is missing."))
        self.run(self.tr("Check the project"), self._project().check, report)

    def _project(self) -> Project:
        project = self._services.project()
        assert project
        return project

    def _switch(self, opener: Callable[[Path], Project], folder: Path) -> None:
        if self._services.may_close_workspaces():
            try:
                self._services.set_project(opener(folder))
                self._services.station.remember_project(folder)
            except Problem as problem:
                self._services.show_problem(problem)

    def run(self, title: str, work: Work[T], done: Callable[[T], object]) -> None:
        """Start long work on the project, which stays open until that ends."""
        self._services.banner.clear()
        self._services.progress.run(title, work, done, ended=self.busy_changed.emit)
        self.busy_changed.emit()

    def _report(self, success: str, defects: list[Defect]) -> None:
        if defects:
            heading = self.tr("Missing or damaged files: {count}").format(count=len(defects))
            lines = [heading, *map(str, defects[:_DEFECTS_SHOWN])]
            self._services.banner.say("\n".join(lines), "warning")
        else:
            self._services.banner.say(success, "success")


def _build_demo(folder: Path, progress: Progress) -> None:
    """Build beside `folder` and rename, so that a half-built demo is never opened."""
    from workbench.bench.demo import build_demo

    draft = folder.with_name(".demo.part")
    shutil.rmtree(draft, ignore_errors=True)
    build_demo(draft, progress)
    with explaining(folder):
        draft.rename(folder)


def _is_old_demo(project: Project, folder: Path) -> bool:
    from workbench.bench.grade.grading import SHORTCUTS

    is_demo = project.folder.resolve() == folder.resolve() and project.values.get("demo")
    return bool(is_demo and not project.values.get(SHORTCUTS))


def _complete_demo(folder: Path, progress: Progress) -> None:
    from workbench.bench.demo import complete_demo

    complete_demo(folder, progress)

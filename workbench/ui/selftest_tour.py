"""The real window on the self-test's project, worked as a user would work it."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.bench.selftest.recipes import PLAN
from workbench.bench.selftest.runner import expect
from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.collect.workspace import CollectWorkspace
from workbench.ui.grade.workspace import GradeWorkspace
from workbench.ui.plots.base import Plot
from workbench.ui.plots.image_view import ImageView
from workbench.ui.records.dialog import RecordsDialog
from workbench.ui.train.workspace import TrainWorkspace
from workbench.ui.window import MainWindow

_PATIENCE_S = 60
_TURN_MS = 10


class Tour(MainWindow):
    """Any error that the window would show, or that escapes a slot, fails the step under way."""

    def __init__(self, project_folder: Path) -> None:
        self.project = Project.open(project_folder)
        self._errors: list[BaseException] = []
        super().__init__(Station())
        self.plots_drawn: set[type] = set()
        self._hook, sys.excepthook = sys.excepthook, lambda _, error, __: self.show_problem(error)
        self.project.values.set("demo", True)  # So the panels take up their simulators.
        self.set_project(self.project)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowFlag(Qt.WindowType.WindowTransparentForInput)
        self.show()

    def show_problem(self, error: BaseException) -> None:
        self._errors.append(error)

    def shut_down(self) -> None:
        super().shut_down()
        self.close()
        sys.excepthook = self._hook

    def grade(self, product: str) -> str:
        """Press Measure until a verdict is saved in a lot named after the product."""
        grade = cast(GradeWorkspace, self._enter("grade"))
        self._wait(lambda: grade.started, "Grade is never painted.")
        grade.controller.change(lambda old: old.with_operator("检验员").with_product(product))
        grade.controller.change(lambda old: old.with_lot(f"第一批 {product}"))
        self._wait()
        expect(grade.controller.session.product == product, f"There is no {product} model.")

        def measured() -> bool:
            expect(grade.measure.banner.isHidden(), grade.measure.banner.label.text())
            if not (saved := grade.verdict_pane.entry is not None):
                grade.measure.press()
            return saved

        self._wait(measured, "Measuring gives no verdict.")
        self._look_through(grade)
        self._draw(self)
        return "Measured on the simulator, and saved a verdict"

    def records(self) -> str:
        assert self.context
        dialog = RecordsDialog(self.context, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        dialog.show()
        self._look_through(dialog)
        dialog.close()
        return "Drew each page"

    def collect(self, dataset: str) -> str:
        collect = cast(CollectWorkspace, self._enter("collect"))
        collect.header.choose(self.project.datasets.get(dataset))
        self._wait()
        table = collect.browser.table
        table.select_rows(table.rows[:1])
        self._wait()
        for dock in collect.docks:
            dock.raise_()
            self._look_through(dock)
        return f"Drew the dataset and {len(collect.docks)} panels"

    def train(self) -> str:
        """Go through the wizard on the leaves, as far as the results."""
        train = cast(TrainWorkspace, self._enter("train"))
        wizard = train.wizard
        leaves = self.project.datasets.get("Leaves")
        wizard.data.choice.setCurrentIndex(wizard.data.all_stored.index(leaves))
        self._wait()
        wizard.recipe.presets["tobacco-colour"].click()
        wizard.validation.forms["folds"].set_value(PLAN)

        def finished() -> bool:
            if not (arrived := wizard.step is wizard.results):
                self._draw(wizard)
                wizard.forward.click()
            return arrived

        self._wait(finished, "The wizard gives no results.")
        self._look_through(train)
        return "Ran the wizard, and drew each page"

    def _enter(self, name: str) -> QWidget:
        self.go_to(name)
        self._wait()
        return self.workspaces[name]

    def _look_through(self, widget: QWidget) -> None:
        """Draw a widget, and every tab within it."""
        views = [
            each for each in widget.findChildren(ImageView) if not each.visibleRegion().isEmpty()
        ]
        self._wait(lambda: all(view.prepared for view in views), "A photo's plots stay empty.")
        self._draw(widget)
        in_sight = [each for each in widget.findChildren(QTabWidget) if each.isVisible()]
        for tabs in in_sight:
            if not any(other is not tabs and other.isAncestorOf(tabs) for other in in_sight):
                for tab in filter(tabs.isTabVisible, range(tabs.count())):
                    tabs.setCurrentIndex(tab)
                    self._look_through(tabs.currentWidget())

    def _draw(self, widget: QWidget) -> None:
        """Draw its plots too, even those that wait behind others, unless their kind is done."""
        plots = [
            each
            for each in widget.findChildren(Plot)
            if each.isVisible() or type(each) not in self.plots_drawn
        ]
        for each in (widget, *plots):
            expect(not _is_blank(each), f"{type(each).__name__} is blank.")
        self.plots_drawn.update(map(type, plots))

    def _wait(self, done: Callable[[], bool] = lambda: True, otherwise: str = "") -> None:
        """Let the window run until no job is left and `done` says so."""
        deadline_s = time.monotonic() + _PATIENCE_S
        while True:
            loop = QEventLoop()
            QTimer.singleShot(_TURN_MS, loop.quit)
            loop.exec()
            if errors := self._errors:
                self._errors = []
                raise errors[0]
            if self.context and not self.context.jobs.busy and done():
                return
            expect(time.monotonic() < deadline_s, otherwise or "The window's work does not end.")


def _is_blank(widget: QWidget) -> bool:
    image = widget.grab().toImage()
    plain = image.copy()
    plain.fill(image.pixelColor(0, 0))
    return image == plain

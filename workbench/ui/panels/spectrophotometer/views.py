"""The panel's three plots, and the classes that its leaf is shown among."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from workbench.bench.spectrophotometer.colour import dataset_colours, model_colours
from workbench.bench.spectrophotometer.state import State
from workbench.ui.jobs import NewestWorker
from workbench.ui.panels.base import PanelView
from workbench.ui.panels.spectrophotometer.controls import Picker
from workbench.ui.plots.colour_plane import ColourPlane
from workbench.ui.plots.reflectance import ReflectancePlot
from workbench.ui.plots.tile_chart import TileChart
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel


class Views(QWidget):
    """Owns the panel's plots until a workspace docks them. It is never shown itself.

    In grading the classes are the model's; otherwise those of a dataset that the analyst picks.
    """

    def __init__(self, context: Context, grading: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self._context = context
        self._shown: State | None = None
        self._collected = self._chosen = ""
        self.colour_plane = ColourPlane()
        self.reflectance = ReflectancePlot()
        self.tile_chart = TileChart()
        for view in self.listed():
            view.widget.setParent(self)
        self._classes = NewestWorker(context.jobs, self, self.colour_plane.show_classes)
        if not grading:
            self.dataset = Picker(self.tr("Dataset to compare with"))
            self.dataset.addItem(self.tr("Compare with…"))
            self.dataset.activated.connect(self._choose_dataset)
            self.colour_plane.header.insertWidget(1, self.dataset, 3)
            context.datasets_changed.connect(self._list_datasets)
            self._list_datasets()

    def listed(self) -> list[PanelView]:
        plots = {
            "colour_plane": self.colour_plane,
            "reflectance": self.reflectance,
            "check_tile": self.tile_chart,
        }
        return [PanelView(name, plot.title.text(), plot) for name, plot in plots.items()]

    def show_state(self, state: State) -> None:
        before, self._shown = self._shown, state
        if not before or before.colour is not state.colour:
            self.reflectance.show_spectra(state.colour.spectra if state.colour else ())
            self.colour_plane.show_leaf(state.colour)
        if not before or (before.checks, before.tolerance) != (state.checks, state.tolerance):
            self.tile_chart.show_checks(state.checks, state.tolerance)

    def follow_model(self, model: AnyModel | None) -> None:
        illuminant = self._context.station.settings.illuminant
        self._classes.run(lambda _: model_colours(model, illuminant) if model else None)

    def follow_dataset(self, name: str) -> None:
        """Turn to the dataset being collected. Until that changes, the analyst's pick stands."""
        if name != self._collected:
            self._collected = self._chosen = name
            self._list_datasets()

    def _list_datasets(self) -> None:
        datasets = self._context.project.datasets
        self._context.jobs.run(
            self, lambda _: [each.name for each in datasets.all()], self._offer_datasets
        )

    def _offer_datasets(self, names: list[str]) -> None:
        self.dataset.offer([(None, self.dataset.itemText(0)), *((name, name) for name in names)])
        self.dataset.choose(self._chosen)
        self._show_dataset()

    def _choose_dataset(self) -> None:
        self._chosen = self.dataset.currentData()
        self._show_dataset()

    def _show_dataset(self) -> None:
        name, datasets = self.dataset.currentData(), self._context.project.datasets
        illuminant = self._context.station.settings.illuminant
        self._classes.run(
            lambda progress: name and dataset_colours(datasets.get(name).load(progress), illuminant)
        )

"""Collect: measure or import samples into a dataset, look at them and label them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDockWidget, QWidget

from instruments.errors import Problem
from workbench.bench.collect.collecting import Listing, keep, list_dataset
from workbench.bench.instrument_kinds import instrument_like
from workbench.recipes.recipe import Changes
from workbench.samples import Sample
from workbench.ui.collect.acquisition_pane import AcquisitionPane
from workbench.ui.collect.browser import SampleBrowser
from workbench.ui.collect.header import Header
from workbench.ui.collect.importer import Importer
from workbench.ui.collect.sample_view import SampleView
from workbench.ui.jobs import NewestWorker, SerialWorker
from workbench.ui.panels.base import InstrumentPanel, PanelView
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.drops import DropTarget
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner, EmptyState
from workbench.ui.workspace import Context, Workspace

if TYPE_CHECKING:
    from workbench.ui.panels.camera.panel import CameraPanel
    from workbench.ui.panels.ftnir.panel import FtnirPanel

_Area = Qt.DockWidgetArea


class CollectWorkspace(Workspace):
    """The instrument on the left, its plots above, and the dataset in the middle."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.role = ""
        self._in_front = False
        self._stale = True
        self._unsaved = context.kept.unsaved
        self._view_docks: dict[str, list[QDockWidget]] = {}
        self._writer = SerialWorker(context.jobs, self)
        self._lister = NewestWorker(context.jobs, self, self._show_listing)
        self.header = Header(context)
        self.importer = Importer(context, self.header)
        self.header.instrument_chosen.connect(self.choose_instrument)
        self.header.dataset_chosen.connect(self._refresh)
        self.header.deletion_wanted.connect(self._delete_dataset)
        self.setMenuWidget(self.header)
        self.banner = Banner(closable=False)
        self.browser = SampleBrowser(context, self._writer, self._empty_state())
        self.browser.table.selection_changed.connect(self._show_selected)
        centre = QWidget()
        centre.setLayout(column(self.banner, self.importer, (self.browser, 1), gap=4))
        self.setCentralWidget(centre)
        self.pane = AcquisitionPane(context)
        self.pane.panel_built.connect(self._adopt_panel)
        self.pane.typing_done.connect(self.setFocus)
        self.browser.label_chosen.connect(self.pane.label.setText)
        self.sample_view = SampleView(context.jobs)
        self.sample_view.shown.connect(self._show_in_panel)
        self.pane.attach.toggled.connect(lambda: self._show_in_panel(self.sample_view.sample))
        self.setCorner(Qt.Corner.TopLeftCorner, _Area.LeftDockWidgetArea)
        self.add_dock(
            "instrument",
            self.tr("Instrument"),
            self.pane,
            _Area.LeftDockWidgetArea,
            width_share=0.31,
        )
        self._sample_dock = self._add_view(
            PanelView("sample", self.tr("Selected sample"), self.sample_view)
        )
        self._own_docks = list(self.docks)
        self.drops = DropTarget(self)
        self.drops.dropped.connect(self.importer.preview)
        self._pedal = QShortcut(QKeySequence(), self, self.pane.advance)
        for shortcut in (self._pedal, QShortcut(QKeySequence("Space"), self, self.pane.advance)):
            shortcut.setAutoRepeat(False)
        context.datasets_changed.connect(self._refresh)
        context.station_changed.connect(self._follow_station)
        self._follow_station()

    def entered(self) -> None:
        self._in_front = True
        if self._stale:
            self._refresh()
        if self.pane.panel:
            self.pane.panel.acquisition.activate()
        self.setFocus()

    def left(self) -> None:
        self._in_front = False
        if self.pane.panel:
            self.pane.panel.acquisition.deactivate()

    def unsaved_work(self) -> str:
        if self._unsaved or any(self.pane.unfinished.values()):
            return self.tr("A sample in Collect is not saved yet.")
        return self.tr("An import is still running.") if self.importer.progress.job else ""

    def reset_layout(self) -> None:
        """Also place the panels' docks: the plots came after the default layout was noted."""
        for dock in self.findChildren(QDockWidget):
            self.removeDockWidget(dock)
        self.layout().activate()  # type: ignore[union-attr]  # Or old tabs stay on screen.
        super().reset_layout()
        for role, docks in self._view_docks.items():
            for dock in docks:
                self.addDockWidget(_Area.TopDockWidgetArea, dock)
                self.tabifyDockWidget(self._sample_dock, dock)
                dock.setVisible(role == self.role)

    def choose_instrument(self, role: str) -> None:
        if role == self.role:
            return
        if self.pane.panel:
            self.pane.panel.acquisition.deactivate()
        for dock in self._view_docks.get(self.role, ()):
            dock.hide()
        self.pane.bring_forward(role)
        self.role = role
        self.header.instruments[role].setChecked(True)
        docks = self._view_docks[role]
        self.docks = [*self._own_docks, *docks]
        for dock in docks:
            dock.show()
        if self._in_front:
            self.pane.panels[role].acquisition.activate()
        self._show_in_panel(self.sample_view.sample)
        if docks:
            docks[0].raise_()
        self._show_dataset_in_panel()

    def _empty_state(self) -> EmptyState:
        advice = self.tr("Measure with an instrument, or drop photos, spectra or tables here.")
        return EmptyState(
            "tray",
            self.tr("No samples yet"),
            advice,
            Button(self.tr("Import files…"), self.importer.ask_files),
            Button(self.tr("Import a folder…"), self.importer.ask_folder),
        )

    def _follow_station(self) -> None:
        pedal = QKeySequence(self.context.station.settings.pedal_key)
        # Two shortcuts on one key would cancel each other.
        self._pedal.setKey(QKeySequence() if pedal == QKeySequence("Space") else pedal)

    def _refresh(self) -> None:
        self._stale = not self._in_front
        if self._in_front:
            self.header.refresh()
            if dataset := self.header.dataset:
                self._lister.run(lambda _: list_dataset(dataset))
            else:
                self.browser.show_listing(None)
                self._show_selected()
                self._show_dataset_in_panel()

    def _delete_dataset(self) -> None:
        dataset = self.header.dataset
        assert dataset
        if self._unsaved or self.importer.progress.job:
            self.context.show_problem(Problem(self.unsaved_work()))
            return
        question = self.tr(
            "Delete “{0}” and its {1} samples? This cannot be undone. Models trained on it stay."
        ).format(dataset.name, dataset.size)
        if not dataset.size or confirm(self, question, self.tr("Delete")):
            self._writer.run(lambda _: dataset.delete(), ended=self.context.datasets_changed.emit)

    def _show_listing(self, listing: Listing) -> None:
        if listing.dataset != self.header.dataset:
            return
        before = self.browser.listing
        self.header.listing = listing
        self.browser.show_listing(listing)
        self._show_selected()
        switched = before and before.dataset != listing.dataset
        if switched:
            self.pane.label.clear()
        first_seen = listing.rows and (switched or not (before and before.rows))
        if first_seen and not any(self.pane.unfinished.values()):
            first = partial(listing.dataset.sample, listing.rows[0].id)
            suit = partial(self._suit, listing)
            self.context.jobs.run(self, lambda _: instrument_like(first()), suit)
        self._show_dataset_in_panel()

    def _suit(self, listing: Listing, role: str) -> None:
        if listing.dataset == self.header.dataset:
            self.choose_instrument(role)

    def _adopt_panel(self, role: str, panel: InstrumentPanel) -> None:
        views = panel.views()
        self._view_docks[role] = [self._add_view(view, role, self._sample_dock) for view in views]
        panel.acquisition.sample_taken.connect(self._save)
        panel.acquisition.sample_grew.connect(self._show_live_view)
        if role == "ftnir":
            ftnir = cast("FtnirPanel", panel)
            ftnir.files_chosen.connect(self.importer.preview)
            ftnir.explorer.sample_clicked.connect(self.browser.select)
            ftnir.explorer.training_wanted.connect(self._train_with)

    def _train_with(self, settings: Changes) -> None:
        assert self.header.dataset
        self.context.kept.training_request = self.header.dataset, settings
        self.context.go_to("train")

    def _add_view(
        self, view: PanelView, role: str = "", behind: QDockWidget | None = None
    ) -> QDockWidget:
        name = f"{role}.{view.name}"
        dock = self.add_dock(name, view.title, view.widget, _Area.TopDockWidgetArea, behind)
        # Its tab and its plot both name it already, so its title bar is only a strip to drag.
        grip = QWidget()
        grip.setLayout(column(margin=3))
        grip.setCursor(Qt.CursorShape.OpenHandCursor)
        dock.setTitleBarWidget(grip)
        return dock

    def _show_live_view(self, growing: Sample | None) -> None:
        """Let a new measurement be seen, if the selected sample hides the panel's plots."""
        docks = self._view_docks.get(self.role)
        if growing and docks and not self.sample_view.visibleRegion().isEmpty():
            docks[0].raise_()

    def _show_dataset_in_panel(self) -> None:
        if self.pane.panel and self.browser.listing:
            self.pane.panel.follow_dataset(self.browser.listing.name)
        if self.role == "ftnir":
            cast("FtnirPanel", self.pane.panel).explorer.follow(self.browser.listing)

    def _show_selected(self) -> None:
        selected = self.browser.table.selected_rows()
        self.pane.follow_selection(len(selected) == 1)
        self.sample_view.show_row(self.browser.grid.dataset, selected[0] if selected else None)

    def _show_in_panel(self, sample: Sample | None) -> None:
        is_shown = False
        if self.role == "ftnir":
            explorer = cast("FtnirPanel", self.pane.panel).explorer
            is_shown = explorer.highlight(sample.id if sample else "")
        elif self.role == "camera":
            # A photo that is to be added to the sample has to be framed live.
            stored = sample.photos if sample and not self.pane.attach.isChecked() else []
            cast("CameraPanel", self.pane.panel).show_photo(stored[0] if stored else None)
            is_shown = bool(stored)
        if self.browser.table.selected_rows() and not is_shown:
            self._sample_dock.raise_()

    def _save(self, taken: Sample) -> None:
        selected = self.browser.table.selected_rows()
        if self.pane.attach.isChecked() and len(selected) == 1:
            self._store(taken, selected[0].id)
            return
        # Or the key meant for the next sample would relabel the selected one.
        self.browser.table.clearSelection()
        self._store(self.pane.describe(taken, self.browser.listing))
        self.pane.moisture.clear()

    def _store(self, sample: Sample, host_id: str = "") -> None:
        self._unsaved.append(sample)
        dataset = self.header.dataset_or_new(self.tr("Samples"))

        def store() -> bool:
            if not host_id:
                return keep(dataset, sample)
            dataset.attach(host_id, *sample.readings)
            return True

        def stored(is_new: bool) -> None:
            self._unsaved.remove(sample)
            words = self.tr("Saved {0}.") if is_new else self.tr("{0} is in the dataset already.")
            self.context.show_notice(words.format(sample.name))
            self.context.datasets_changed.emit()

        self._writer.run(lambda _: store(), stored, failed=self._not_saved)

    def _not_saved(self, error: Exception) -> None:
        self.context.show_problem(error)
        text = self.tr("Samples measured but not saved: {0}.").format(len(self._unsaved))
        self.banner.say(text, "error", (self.tr("Save as new samples"), self._save_again))

    def _save_again(self) -> None:
        self.banner.clear()
        waiting, self._unsaved[:] = list(self._unsaved), []
        for sample in waiting:
            self._store(sample)

"""The spectrophotometer's panel: the instrument, the leaf in progress and its colour."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from instruments.errors import Problem
from instruments.link import list_ports
from instruments.readings import Channel
from workbench.bench.moisture import moisture_fault, moisture_percent
from workbench.bench.spectrophotometer.acquisition import SpectrophotometerAcquisition
from workbench.bench.spectrophotometer.colour import LeafColour, leaf_colour
from workbench.bench.spectrophotometer.session import Session, Task
from workbench.bench.spectrophotometer.simulation import Simulation
from workbench.bench.spectrophotometer.state import State
from workbench.samples import Sample
from workbench.ui.formats import localised
from workbench.ui.jobs import NewestWorker
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.spectrophotometer.controls import (
    ConnectionForm,
    MethodForm,
    SimulatorControls,
)
from workbench.ui.panels.spectrophotometer.guide import Guide
from workbench.ui.panels.spectrophotometer.leaf_grid import LeafGrid
from workbench.ui.panels.spectrophotometer.readout import Readout
from workbench.ui.panels.spectrophotometer.views import Views
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.number_edit import NumberEdit
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context


class SpectrophotometerPanel(InstrumentPanel):
    """Draws the acquisition's last `State`."""

    acquisition: SpectrophotometerAcquisition

    def __init__(self, context: Context, acquisition: SpectrophotometerAcquisition) -> None:
        super().__init__(context, acquisition)
        self.plots = Views(context, self.grading, self)
        self._guide = Guide(self)
        self._choice = acquisition.state.choice
        self._active = False
        self._stored: tuple[Sample, LeafColour | None] | None = None
        self._colourer = NewestWorker(context.jobs, self, self._follow_stored)
        self._build()
        self._wire()
        self._show()

    def next_step(self) -> NextStep:
        step = self.acquisition.step()
        caption, advice = self._guide.next_step(self.acquisition.state)
        if step.measures and moisture_fault(self.acquisition.moisture):
            advice = self.tr("Enter the moisture as a number from 0 to 100, or leave it empty.")
        return NextStep(caption, advice, step.possible, step.measures)

    def advance(self) -> None:
        self.acquisition.advance(self.connection_form.choice())

    def views(self) -> list[PanelView]:
        return self.plots.listed()

    def follow_dataset(self, name: str) -> None:
        self.plots.follow_dataset(name)

    def show_stored(self, sample: Sample | None) -> None:
        light = self.context.station.settings.illuminant, self.acquisition.observer
        spectra = [s for s in sample.spectra if s.channel is Channel.REFLECTANCE] if sample else []
        self._colourer.run(
            lambda _: (
                (sample, leaf_colour(spectra, *light) if spectra else None) if sample else None
            )
        )

    def _follow_stored(self, stored: tuple[Sample, LeafColour | None] | None) -> None:
        if stored or self._stored:
            self._stored = stored
            self._show()

    def _build(self) -> None:
        self.title = Label(kind="heading")
        self.badge = SimulatedBadge()
        self.status = Label(kind="caption", tone="muted")
        self.status.setMinimumWidth(1)
        self.menu_button = IconButton("gear", self.tr("Instrument"))
        self.menu_button.setPopupMode(IconButton.ToolButtonPopupMode.InstantPopup)
        self.banner = Banner(closable=False)
        self.connection_form = ConnectionForm(self._choice)
        self.method_form = MethodForm()
        self.grid = LeafGrid()
        self.readout = Readout()
        self.retake = Button(self.tr("Retake"), self.acquisition.retake_earlier)
        self.retake.setToolTip(self.tr("Go back one spot (Backspace)"))
        self.discard = Button(self.tr("Discard"), self.acquisition.discard)
        self.moisture = NumberEdit(self.tr("Moisture (%)"), moisture_percent, 56)
        self.moisture.setToolTip("Ctrl+M")
        self.simulator = SimulatorControls()
        self._leaf = QWidget()
        moisture = Label(self.tr("Moisture (%)"))
        actions = row(self.retake, self.discard, STRETCH, moisture, self.moisture)
        self._leaf.setLayout(column(row((self.grid, 1), self.readout, gap=12), actions))
        heading = row(self.title, self.badge, STRETCH, self.menu_button)
        self.setLayout(
            column(
                column(heading, self.status, gap=0),
                self.banner,
                self.connection_form,
                self._leaf,
                self.simulator,
                self.method_form,
                STRETCH,
            )
        )
        self.method_form.setVisible(not self.grading)
        # Collect asks for moisture itself, whichever the instrument.
        moisture.setVisible(self.grading)
        self.moisture.setVisible(self.grading)

    def _wire(self) -> None:
        menu = QMenu(self)
        menu.addAction(self.tr("Calibrate again"), self._recalibrate)
        menu.addAction(self.tr("Check the tile"), self._ask_for_tile_check)
        if not self.grading:
            menu.addAction(self.tr("Set the tile's reference"), self._ask_for_tile_reference)
        self.review = menu.addAction(self.tr("Wait after the last spot"))
        self.review.setCheckable(True)
        self.review.triggered.connect(self._set_review)
        menu.addAction(self.tr("Disconnect"), self._disconnect)
        self.menu_button.setMenu(menu)
        QShortcut(QKeySequence(Qt.Key.Key_Backspace), self).activated.connect(self.retake.click)
        self.acquisition.changed.connect(self._show)
        self.acquisition.model_changed.connect(self.plots.follow_model)
        self.context.station_changed.connect(self._refresh)
        self.connection_form.refresh.clicked.connect(self._list_ports)
        self.connection_form.entered.connect(self.advance)
        self.method_form.changed.connect(self._set_method)
        self.grid.spot_clicked.connect(self.acquisition.retake)
        self.moisture.textChanged.connect(self._type_moisture)
        self.simulator.leaves_chosen.connect(self._simulate)
        self.simulator.replay_chosen.connect(self._replay)
        self.simulator.remaining.clicked.connect(self._measure_remaining)

    def _show(self) -> None:
        was_active, self._active = self._active, self.acquisition.active
        if self._active and not was_active:
            self._list_ports()
        if self.moisture.text() != self.acquisition.moisture:
            self.moisture.setText(localised(self.acquisition.moisture))
        if not self.acquisition.busy:
            self._show_instrument(self.acquisition.state)
            self._show_leaf(self.acquisition.state)
        self.step_changed.emit()

    def _show_instrument(self, state: State) -> None:
        origin = state.origin
        self.title.setText(origin.instrument if origin else self.tr("Spectrophotometer"))
        self.status.setText(self._guide.status(state))
        self.badge.setVisible(bool(origin and origin.simulated) or state.leaf.simulated)
        self.menu_button.setVisible(origin is not None)
        if origin and (focused := self.connection_form.focusWidget()):
            # Qt would pass the focus on to Retake, which the next Space would then press.
            focused.clearFocus()
        self.connection_form.setVisible(origin is None)
        if origin or state.choice != self._choice:
            self._choice = state.choice
            self.connection_form.set_choice(state.choice)
        self.simulator.setVisible(state.built_in_simulator)
        may_measure = state.due is Task.MEASURE and self.acquisition.measuring_allowed
        self.simulator.remaining.setEnabled(may_measure)
        self.review.setChecked(state.method.review)
        self.method_form.show_method(state.method)
        self.method_form.setEnabled(not state.leaf.readings)
        if self.acquisition.problem:
            self.banner.say(fault_text(self.acquisition.problem), "error")
        elif warning := self._guide.warning(state):
            self.banner.say(warning, "warning")
        elif state.asked:
            self.banner.say(self.tr("The tile is next."), action=(self.tr("Cancel"), self._ask_for))
        else:
            self.banner.clear()

    def _show_leaf(self, state: State) -> None:
        measured, colour = len(state.leaf.readings), state.colour
        tints = [QColor(*rgb) for rgb in colour.cell_rgb.tolist()] if colour and measured else []
        due = state.spot if state.due is Task.MEASURE else None
        self.grid.show_leaf(state.method.readings, measured, due, tints)
        subject = self.tr("Last sample") if state.taken else self.tr("Mean")
        if self._stored:
            subject, colour = self.tr("Sample shown"), self._stored[1]
        illuminant = self.context.station.settings.illuminant
        self.readout.show_colour(colour, f"{subject} · {illuminant}/{self.acquisition.observer}°")
        self.retake.setEnabled(measured > 0)
        self.discard.setEnabled(measured > 0)
        self._leaf.setVisible(state.origin is not None or measured > 0)
        self.plots.show_state(replace(state, colour=colour))

    def _measure_remaining(self) -> None:
        self.acquisition.advance(to_the_end=True)

    def _type_moisture(self, text: str) -> None:
        self.acquisition.moisture = text
        self.step_changed.emit()

    def _refresh(self) -> None:
        self.acquisition.run(lambda _: None)

    def _list_ports(self) -> None:
        self.context.jobs.run(self, lambda _: list_ports(), self.connection_form.show_ports)

    def _disconnect(self) -> None:
        self.acquisition.run(lambda session: session.connection.disconnect())
        self._list_ports()

    def _recalibrate(self) -> None:
        self.acquisition.run(lambda session: session.connection.void_calibration())

    def _ask_for(self, task: Task | None = None) -> None:
        self.acquisition.run(lambda session: session.ask_for(task))

    def _ask_for_tile_check(self) -> None:
        self._ask_for(Task.TILE_CHECK)

    def _ask_for_tile_reference(self) -> None:
        self._ask_for(Task.TILE_REFERENCE)

    def _set_method(self, changes: dict[str, Any]) -> None:
        connection = self.acquisition.connection
        self.acquisition.run(lambda _: connection.set_method(connection.method._replace(**changes)))

    def _set_review(self, review: bool) -> None:
        self._set_method({"review": review})

    def _simulate(self, position: int | None, green: bool) -> None:
        self.acquisition.run(lambda session: _simulation(session).show(position, green=green))

    def _replay(self, path: Path) -> None:
        left_out: list[Problem | None] = []

        def confirm(_: object) -> None:
            self.simulator.confirm_replay()
            self.acquisition.problem = left_out[0]

        self.acquisition.run(
            lambda session: left_out.append(_simulation(session).replay_file(path)), confirm
        )


def _simulation(session: Session) -> Simulation:
    assert session.connection.simulation
    return session.connection.simulation

"""The spectrophotometer's panel: the instrument, the leaf in progress and its colour."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from instruments.link import list_ports
from instruments.readings import Origin
from workbench.bench.collect.collecting import MOISTURE
from workbench.bench.spectrophotometer.session import Session, Task
from workbench.bench.spectrophotometer.simulation import Simulation
from workbench.samples import Sample
from workbench.ui.panels.base import InstrumentPanel, NextStep, PanelView
from workbench.ui.panels.spectrophotometer.controls import (
    ConnectionForm,
    MethodForm,
    MoistureEdit,
    SimulatorControls,
)
from workbench.ui.panels.spectrophotometer.guide import Guide
from workbench.ui.panels.spectrophotometer.leaf_grid import LeafGrid
from workbench.ui.panels.spectrophotometer.readout import Readout
from workbench.ui.panels.spectrophotometer.remote import Remote
from workbench.ui.panels.spectrophotometer.state import State
from workbench.ui.panels.spectrophotometer.views import Views
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, SimulatedBadge
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.models.model import Model


class SpectrophotometerPanel(InstrumentPanel):
    """It draws the last `State`, and sends whatever the user does to the session's thread."""

    def __init__(self, context: Context, grading: bool) -> None:
        super().__init__(context, grading)
        self.remote = Remote(context, grading, self)
        self.plots = Views(context, grading, self)
        self._guide = Guide(self)
        self._choice = self.remote.state.choice
        self._resumptions = 0
        self._allowed = True
        self._build()
        self._wire()
        self._show()

    def next_step(self) -> NextStep:
        step = self._guide.next_step(self.remote.state)
        if step.measures and self.moisture.percent() is None:
            advice = self.tr("Enter the moisture as a number from 0 to 100, or leave it empty.")
            return replace(step, instruction=advice, possible=False)
        return replace(step, possible=not self.remote.busy)

    def advance(self) -> None:
        self._advance(to_the_end=False)

    def origin(self) -> Origin | None:
        return self.remote.state.origin

    def views(self) -> list[PanelView]:
        return self.plots.listed()

    def activate(self) -> None:
        self.remote.run(lambda session: session.connection.take_up())
        self._list_ports()

    def follow_model(self, model: Model | None) -> None:
        self.remote.observer = (model and model.card.expects.observer) or 2
        self.plots.follow_model(model)

    def follow_dataset(self, name: str) -> None:
        self.plots.follow_dataset(name)

    def allow_measuring(self, allowed: bool) -> None:
        self._allowed = allowed
        self._offer_remaining()

    def resume(self, sample: Sample | None) -> None:
        self._resumptions += 1
        self.moisture.setText(sample.notes.get(MOISTURE, "") if sample else "")
        self.remote.run(lambda session: session.resume(sample))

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
        self.retake = Button(self.tr("Retake"), self._retake_earlier)
        self.retake.setToolTip(self.tr("Go back one spot (Backspace)"))
        self.discard = Button(self.tr("Discard"), self._discard)
        self.moisture = MoistureEdit()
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
        self.remote.changed.connect(self._show)
        self.context.station_changed.connect(self._refresh)
        self.connection_form.refresh.clicked.connect(self._list_ports)
        self.connection_form.entered.connect(self.advance)
        self.method_form.changed.connect(self._set_method)
        self.grid.spot_clicked.connect(self._retake)
        self.moisture.textChanged.connect(self.step_changed)
        self.simulator.leaves_chosen.connect(self._simulate)
        self.simulator.replay_chosen.connect(self._replay)
        self.simulator.remaining.clicked.connect(self._measure_remaining)

    def _show(self) -> None:
        if not self.remote.busy:
            self._show_instrument(self.remote.state)
            self._show_leaf(self.remote.state)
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
        self._offer_remaining()
        self.review.setChecked(state.method.review)
        self.method_form.show_method(state.method)
        self.method_form.setEnabled(not state.leaf.readings)
        if self.remote.problem:
            self.banner.say(fault_text(self.remote.problem), "error")
        elif warning := self._guide.warning(state):
            self.banner.say(warning, "warning")
        elif state.asked:
            self.banner.say(self.tr("The tile is next."), action=(self.tr("Cancel"), self._ask_for))
        else:
            self.banner.clear()

    def _offer_remaining(self) -> None:
        due = self.remote.state.due is Task.MEASURE
        self.simulator.remaining.setEnabled(due and self._allowed)

    def _show_leaf(self, state: State) -> None:
        measured, colour = len(state.leaf.readings), state.colour
        tints = [QColor(*rgb) for rgb in colour.cell_rgb.tolist()] if colour and measured else []
        due = state.spot if state.due is Task.MEASURE else None
        self.grid.show_leaf(state.method.readings, measured, due, tints)
        subject = self.tr("Last sample") if state.taken else self.tr("Mean")
        illuminant = self.context.station.settings.illuminant
        self.readout.show_colour(colour, f"{subject} · {illuminant}/{self.remote.observer}°")
        self.retake.setEnabled(measured > 0)
        self.discard.setEnabled(measured > 0)
        self._leaf.setVisible(state.origin is not None or measured > 0)
        self.plots.show_state(state)

    def _advance(self, to_the_end: bool) -> None:
        if not self.next_step().possible:
            return
        before, choice = self.remote.state, self.connection_form.choice()
        resumptions, moisture = self._resumptions, self.moisture.percent()

        def announce(state: State) -> None:
            # A workspace that has moved on to another sample must not be handed this one.
            if resumptions != self._resumptions or state.leaf is before.leaf:
                return
            if state.taken:
                self.moisture.clear()
                self.sample_taken.emit(_with_moisture(state.taken, moisture))
            elif not state.leaf.readings:
                self.sample_grew.emit(None)
            else:
                self.sample_grew.emit(_with_moisture(state.leaf, moisture))
                if to_the_end and self._allowed and state.due is Task.MEASURE:
                    self._advance(to_the_end)

        self.remote.run(lambda session: session.advance(before.due, choice), announce)

    def _measure_remaining(self) -> None:
        self._advance(to_the_end=True)

    def _retake(self, spot: int) -> None:
        if not self.remote.busy and self.remote.state.leaf.readings:
            self.remote.run(lambda session: session.retake(spot))

    def _retake_earlier(self) -> None:
        """Going back past the first spot gives up the retake."""
        state = self.remote.state
        self._retake(state.spot if state.due is Task.FINISH else state.spot - 1)

    def _discard(self) -> None:
        self.resume(None)
        self.sample_grew.emit(None)

    def _refresh(self) -> None:
        self.remote.run(lambda _: None)

    def _list_ports(self) -> None:
        self.context.jobs.run(self, lambda _: list_ports(), self.connection_form.show_ports)

    def _disconnect(self) -> None:
        self.remote.run(lambda session: session.connection.disconnect())
        self._list_ports()

    def _recalibrate(self) -> None:
        self.remote.run(lambda session: session.connection.void_calibration())

    def _ask_for(self, task: Task | None = None) -> None:
        self.remote.run(lambda session: session.ask_for(task))

    def _ask_for_tile_check(self) -> None:
        self._ask_for(Task.TILE_CHECK)

    def _ask_for_tile_reference(self) -> None:
        self._ask_for(Task.TILE_REFERENCE)

    def _set_method(self, changes: dict[str, Any]) -> None:
        connection = self.remote.session.connection
        self.remote.run(lambda _: connection.set_method(connection.method._replace(**changes)))

    def _set_review(self, review: bool) -> None:
        self._set_method({"review": review})

    def _simulate(self, position: int | None, green: bool) -> None:
        self.remote.run(lambda session: _simulation(session).show(position, green=green))

    def _replay(self, path: Path) -> None:
        self.remote.run(
            lambda session: _simulation(session).replay_file(path),
            lambda _: self.simulator.confirm_replay(),
        )


def _simulation(session: Session) -> Simulation:
    assert session.connection.simulation
    return session.connection.simulation


def _with_moisture(sample: Sample, percent: str | None) -> Sample:
    notes = {name: text for name, text in sample.notes.items() if name != MOISTURE}
    return replace(sample, notes=notes | ({MOISTURE: percent} if percent else {}))

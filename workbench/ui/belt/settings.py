"""What a belt run diverts, and through which relay."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from pydantic import BaseModel, ValidationError
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
)

from instruments.lighting.lcus import MOST_CHANNELS
from instruments.link import Port
from workbench.bench.camera.belt import Sorting
from workbench.bench.camera.belt_line import RelayChoice
from workbench.station import RememberedInstrument, Station
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import Card
from workbench.ui.widgets.text import Label

_ROLE = "ejector"


class _Wiring(BaseModel):
    """What belongs to the station's belt, whatever is graded on it."""

    port: Port | None = None
    channel: int = Sorting.channel
    delay_s: float = Sorting.delay_s
    pulse_s: float = Sorting.pulse_s


class SortingCard(Card):
    """The relay and its timing are remembered with the station."""

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._station = station
        wiring = _Wiring()
        with suppress(KeyError, ValidationError):
            wiring = _Wiring.model_validate(station.settings.instruments[_ROLE].settings)
        self._relays: list[RelayChoice] = [wiring.port]
        self.classes = QListWidget()
        self.classes.setMinimumHeight(64)
        self.classes.setAccessibleName(self.tr("Grades to divert"))
        self.doubtful = QCheckBox(self.tr("Borderline and unfamiliar too"))
        self.relay = ChoiceBox(letters=12)
        self.channel = _number(wiring.channel, 1, MOST_CHANNELS, 1)
        self.delay_ms = _number(round(1000 * wiring.delay_s), 0, 60_000, 50)
        self.pulse_ms = _number(round(1000 * wiring.pulse_s), 10, 10_000, 10)
        form = QFormLayout()
        form.addRow(Label(self.tr("Relay")), self.relay)
        form.addRow(Label(self.tr("Channel")), self.channel)
        form.addRow(Label(self.tr("Delay (ms)")), self.delay_ms)
        form.addRow(Label(self.tr("Pulse (ms)")), self.pulse_ms)
        self.body.addWidget(Label(self.tr("Grades to divert"), "heading"))
        self.body.addWidget(self.classes, 1)
        self.body.addWidget(self.doubtful)
        self.body.addLayout(form)
        self.offer_relays([], simulated=False)

    @property
    def relay_choice(self) -> RelayChoice:
        return self._relays[self.relay.currentIndex()]

    def sorting(self) -> Sorting:
        items = map(self.classes.item, range(self.classes.count()))
        return Sorting(
            frozenset(item.text() for item in items if item.checkState() == Qt.CheckState.Checked),
            self.doubtful.isChecked(),
            self.delay_ms.value() / 1000,
            self.pulse_ms.value() / 1000,
            self.channel.value(),
        )

    def offer_classes(self, classes: Sequence[str]) -> None:
        chosen = self.sorting().classes
        self.classes.clear()
        for name in classes:
            state = Qt.CheckState.Checked if name in chosen else Qt.CheckState.Unchecked
            QListWidgetItem(name, self.classes).setCheckState(state)

    def offer_relays(self, ports: list[Port], simulated: bool) -> None:
        """List the ports. A `simulated` camera starts on a simulated relay: no real gate moves."""
        chosen = "simulated" if simulated and "simulated" not in self._relays else self.relay_choice
        own = [chosen] if isinstance(chosen, Port) else []
        stand_ins: list[RelayChoice] = [None, "simulated"] if simulated else [None]
        self._relays = list(dict.fromkeys([*stand_ins, *ports, *own]))
        words = {None: self.tr("None: count only"), "simulated": self.tr("Simulated relay")}
        self.relay.clear()
        for each in self._relays:
            self.relay.addItem(
                f"{each.device} {each.description}" if isinstance(each, Port) else words[each]
            )
        self.relay.setCurrentIndex(self._relays.index(chosen) if chosen in self._relays else 0)

    def remember(self) -> None:
        if (port := self.relay_choice) != "simulated":
            wiring = _Wiring.model_validate(asdict(self.sorting()) | {"port": port})
            relay = RememberedInstrument(driver="lcus", settings=wiring.model_dump(mode="json"))
            self._station.remember_instrument(_ROLE, relay)


def _number(value: int, least: int, most: int, step: int) -> QSpinBox:
    editor = QSpinBox(minimum=least, maximum=most, singleStep=step)
    editor.setValue(value)
    return editor

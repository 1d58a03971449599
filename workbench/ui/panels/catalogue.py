"""The panel of each kind of instrument."""

from importlib import import_module

from workbench.bench.acquisition import Acquisition
from workbench.bench.instrument_kinds import instrument_kind
from workbench.ui.panels.base import InstrumentPanel
from workbench.ui.scheduler import QtScheduler
from workbench.ui.workspace import Context

# By role. Imported late, since each brings slow libraries that the others do not need.
PANELS = {
    "spectrophotometer": ("workbench.ui.panels.spectrophotometer.panel", "SpectrophotometerPanel"),
    "camera": ("workbench.ui.panels.camera.panel", "CameraPanel"),
    "ftnir": ("workbench.ui.panels.ftnir.panel", "FtnirPanel"),
}
_PLAIN_PANEL = ("workbench.ui.panels.plain", "PlainPanel")


def panel_for(acquisition: Acquisition, context: Context) -> InstrumentPanel:
    module, name = PANELS.get(acquisition.ROLE, _PLAIN_PANEL)
    return getattr(import_module(module), name)(context, acquisition)


def build_panel(role: str, context: Context, grading: bool) -> InstrumentPanel:
    """Make a panel with an acquisition of its own, which ends when the panel is destroyed."""
    scheduler = QtScheduler(context.jobs)
    panel = panel_for(instrument_kind(role)(context.kept.devices, scheduler, grading), context)
    scheduler.setParent(panel)
    return panel

"""The panel of a kind of instrument that has none of its own."""

from workbench.bench.acquisition import Acquisition
from workbench.ui.panels.base import InstrumentPanel, NextStep
from workbench.ui.widgets.layout import STRETCH, column
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.ui.wording import fault_text
from workbench.ui.workspace import Context


class PlainPanel(InstrumentPanel):
    """The instrument's name and its last fault. A step's instruction is its task's value."""

    def __init__(self, context: Context, acquisition: Acquisition) -> None:
        super().__init__(context, acquisition)
        self.banner = Banner()
        self.setLayout(column(Label(acquisition.TITLE, "heading"), self.banner, STRETCH))
        acquisition.changed.connect(self.step_changed.emit)
        acquisition.failed.connect(lambda problem: self.banner.say(fault_text(problem), "error"))

    def next_step(self) -> NextStep:
        step = self.acquisition.step()
        caption = self.tr("Measure") if step.measures else self.tr("Continue")
        return NextStep(caption, str(step.task.value), step.possible, step.measures)

    def advance(self) -> None:
        self.banner.clear()
        super().advance()

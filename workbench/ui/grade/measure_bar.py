"""The one large button, and what it does next."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.bench.grade.controller import GradingController, Obstacle
from workbench.bench.grade.scanning import is_weight
from workbench.project.pending import Doubt, PendingSample
from workbench.ui.formats import editable
from workbench.ui.grade.instruments import Instruments
from workbench.ui.grade.setup_bar import SetupBar
from workbench.ui.grade.tag_bar import TagBar
from workbench.ui.theme import set_look
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label, plain_caption
from workbench.ui.wording import cause_text, fault_text
from workbench.verdicts import Cause, RefusedError


class Step(NamedTuple):
    """The button's caption, instruction and action.

    `act` is None while there is nothing to do but wait or mend something.
    """

    caption: str
    instruction: str
    act: Callable[[], object] | None = None


class MeasureBar(QWidget):
    """The Measure button, with its instruction and any obstacle.

    The button is never disabled: it would lose the focus, and Space would press another.
    """

    def __init__(
        self,
        controller: GradingController,
        setup: SetupBar,
        instruments: Instruments,
        show_pending: Callable[[], object],
    ) -> None:
        super().__init__()
        self._controller = controller
        self._setup = setup
        self._instruments = instruments
        self._show_pending = show_pending
        self._notice, self.holding = "", False
        self.tags = TagBar(controller)
        self.banner = Banner(closable=False)
        self.instruction = Label(kind="heading", wrap=True)
        self.instruction.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.instruction.setMinimumHeight(36)
        self.button = Button("", self.press, primary=True, large=True)
        self.setLayout(column(self.banner, self.tags, self.instruction, self.button, gap=4))
        controller.changed.connect(self.refresh)
        instruments.step_changed.connect(self.refresh)
        setup.lot.textChanged.connect(self.refresh)
        self.tags.weight.textChanged.connect(self.refresh)
        self.refresh()

    def warn(self, text: str, holds: bool = True) -> None:
        """Say something of a scan until the next, or Esc. If it `holds`, measuring waits too."""
        self._notice, self.holding = text, holds and bool(text)
        self.refresh()

    def press(self) -> None:
        if self._setup.operators.hasFocus() and self._setup.name.isModified():
            self._setup.take_name()
        elif self.tags.edited and not self.tags.weight.fault and not self._setup.lot.isModified():
            self.tags.commit(self.press)
            self.button.setFocus()
        elif act := self.step().act:
            act()
            if self._controller.session.operator:
                self.button.setFocus()

    def step(self) -> Step:
        if obstacle := self._obstacle():
            return obstacle
        panel = self._instruments.panel
        assert panel
        step = panel.next_step()
        return Step(step.caption, step.instruction, panel.advance if step.possible else None)

    def _obstacle(self) -> Step | None:
        """Give what must be seen to before the instrument's own next step."""
        controller, setup, lot = self._controller, self._setup, self._controller.session.lot
        measure, obstacle = self.tr("Measure"), controller.obstacle()
        match obstacle:
            case Obstacle.UNSAVED:
                advice = self.tr("Save before you go on.")
                return Step(self.tr("Save again"), advice, controller.save_again)
            case Obstacle.PREPARING:
                return Step(measure, self.tr("Getting ready…"))
            case Obstacle.NO_MODEL:
                return Step(measure, "")
            case Obstacle.MISFIT:
                return Step(measure, self.tr("Measuring waits for a model that fits."))
            case Obstacle.NO_OPERATOR:
                advice = self.tr("Type your name, and press Enter.")
                return Step(measure, advice, setup.operators.setFocus)
        if setup.lot.text().strip() not in ("", lot and lot.name):
            advice = self.tr("Enter takes this lot. Esc goes back.")
            return Step(self.tr("Take this lot"), advice, setup.take_lot)
        if unclear := controller.inbox.unclear:
            advice = self.tr("Is {number} the weight of bale {bale}? Ctrl+K: yes. Esc: no.")
            number = editable(unclear.text)
            return Step(measure, advice.format(number=number, bale=unclear.details.bale))
        if self.holding:
            return Step(measure, self.tr("Scan again, or press Esc to go on."))
        if self.tags.weight.fault:
            return Step(measure, self.tags.weight.fault)
        if obstacle is Obstacle.NO_OPEN_LOT:
            closed = self.tr("This lot is closed. Scan the next one, or reopen it.")
            advice = closed if lot else self.tr("Scan a lot, or type it and press Enter.")
            return Step(measure, advice)
        return None

    def refresh(self) -> None:
        step = self.step()
        self.button.setText(plain_caption(step.caption))
        self.instruction.setText(step.instruction)
        kind = "primary" if step.act else "waiting"
        if kind != self.button.property("kind"):
            set_look(self.button, kind=kind)
        if acquisition := self._controller.acquisition:
            acquisition.allow_measuring(self._obstacle() is None)
        self._say_what_stands_in_the_way()

    def _say_what_stands_in_the_way(self) -> None:
        controller = self._controller
        if controller.unsaved:
            text = self.tr("Measured, but not saved yet: {count}.").format(
                count=len(controller.unsaved)
            )
            discard = (self.tr("Discard…"), self._discard)
            self.banner.say(f"{text}\n{fault_text(controller.unsaved[-1].error)}", "error", discard)
        elif problem := controller.session.trouble or controller.misfit():
            text = self.tr("This model cannot be used here.")
            # Only a misfit's own sentence says which instrument or mode the model wants.
            is_misfit = isinstance(problem, RefusedError) and problem.cause is Cause.WRONG_INPUT
            self.banner.say(f"{text}\n{problem if is_misfit else fault_text(problem)}", "error")
        elif unclear := controller.inbox.unclear:
            text = self.tr("If {number} is another bale, press Ctrl+B and scan it again.")
            if is_weight(unclear.text):
                text = self.tr("This weight may be another bale's.")
            weigh = self.tr("It is the weight (Ctrl+K)"), lambda: controller.decide_scan(True)
            self.banner.say(text.format(number=unclear.text), "warning", weigh)
        elif self._notice:
            self.banner.say(self._notice, "warning")
        elif controller.inbox.tag.retake:
            text = self.tr("Measuring again: the next sample replaces the earlier one.")
            self.banner.say(text, "info", (self.tr("Cancel (Esc)"), controller.clear_tag))
        elif doubts := controller.in_doubt:
            self._say_doubts(doubts)
        elif controller.held > controller.grading or controller.grading > 1:
            text = self.tr("Samples waiting to be graded: {count}")
            count = max(controller.held, controller.grading)
            self.banner.say(text.format(count=count), "info", self._list_action)
        elif controller.on_unproved_unit():
            self.banner.say(cause_text(Cause.OTHER_INSTRUMENT), "warning")
        else:
            self.banner.clear()

    @property
    def _list_action(self) -> tuple[str, Callable[[], object]]:
        return self.tr("Show (F12)"), self._show_pending

    def _say_doubts(self, doubts: list[PendingSample]) -> None:
        if len(doubts) == 1 and doubts[0].doubt is Doubt.INCOMPLETE:
            text = self.tr("Scans of {sample} so far: {count}. Scan it again.")
            words = text.format(sample=doubts[0].name, count=doubts[0].readings)
            self.banner.say(words, "info", self._list_action)
        else:
            text = self.tr("Scans that need your decision: {count}")
            self.banner.say(text.format(count=len(doubts)), "warning", self._list_action)

    def _discard(self) -> None:
        if confirm(self, self.tr("What was measured will be lost."), self.tr("Discard")):
            self._controller.drop_unsaved()

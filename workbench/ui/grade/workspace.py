"""The Grade workspace."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLineEdit,
    QSizePolicy,
    QToolBar,
    QWidget,
)

from workbench.bench.grade.controller import GradingController
from workbench.bench.grade.grading import GradingSession
from workbench.bench.grade.scanning import is_weight, is_whole_weight
from workbench.project.entries import Entry
from workbench.ui.grade.corrections import Corrections, terms_describe_lots
from workbench.ui.grade.hand_bar import KEYS, HandBar
from workbench.ui.grade.instruments import Instruments
from workbench.ui.grade.keys import Keys
from workbench.ui.grade.lot_pane import LotPane
from workbench.ui.grade.measure_bar import MeasureBar
from workbench.ui.grade.pending_dialog import PendingDialog
from workbench.ui.grade.scanner import Scanner
from workbench.ui.grade.setup_bar import SetupBar
from workbench.ui.grade.verdict_pane import VerdictPane
from workbench.ui.scheduler import QtScheduler
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import confirm, tell
from workbench.ui.widgets.drops import DropTarget
from workbench.ui.widgets.layout import column
from workbench.ui.widgets.number_edit import NumberEdit
from workbench.ui.widgets.text import CutLabel
from workbench.ui.workspace import Context, Workspace


class GradeWorkspace(Workspace):
    """Where a grader measures samples and reads their verdicts.

    Nothing is loaded until it has been painted once, so that the window is up at once.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.started = False
        self._lot_id: int | None = None
        self._begun_for: dict[str, str] = {}
        self._scan_was_unclear = False
        self.controller = GradingController(context.kept.devices, QtScheduler(context.jobs, self))
        self.corrections = corrections = Corrections(self, context, self.controller)
        self.setup = SetupBar(context, self.controller, corrections)
        self.instruments = Instruments(context, self.controller)
        self.verdict_pane = VerdictPane(context, self.controller, corrections)
        self.measure = MeasureBar(self.controller, self.setup, self.instruments, self._show_pending)
        self.tags = self.measure.tags
        self.by_hand = HandBar(self.controller)
        self.lot_pane = LotPane(
            context, self._close_or_reopen, self._show_records, corrections.describe_lot
        )
        self.scanner = Scanner(self, self._scan_field, self._takes_weight)
        self.scanner.guard_menus()
        self.belt_button = Button(self.tr("Belt mode"), self._show_belt, icon_name="fast-forward")
        self.belt_button.hide()
        self.legend = CutLabel("caption", "muted")
        self._lay_out()
        self._bind_keys()

        self.setup.finished.connect(self._focus_next)
        self.setup.lot.returnPressed.connect(partial(self.measure.warn, ""))
        self.tags.bale.returnPressed.connect(partial(self.measure.warn, ""))
        self.verdict_pane.menu.triggered.connect(lambda _: self.measure.warn(""))
        self.tags.finished.connect(self._focus_next)
        self.scanner.scanned.connect(self._take_scan)
        self.scanner.refused.connect(self.measure.warn)
        self.controller.bale_known.connect(self._show_known_bale)
        self.controller.bale_replaced.connect(self._say_replaced)
        self.controller.weight_refused.connect(self._say_weight_refused)
        self.verdict_pane.sample_shown.connect(self.instruments.show_sample)
        self.verdict_pane.sample_shown.connect(self._write_legend)
        self.controller.session_changed.connect(self._follow_session)
        self.controller.resumed.connect(self._leave_given_name)
        self.controller.saved.connect(lambda *_: context.history_changed.emit())
        self.controller.saved.connect(lambda entry, *_: self._say_if_unnamed(entry))
        self.verdict_pane.turned.connect(self.lot_pane.mark)
        self.lot_pane.chosen.connect(self.verdict_pane.turn_to)
        self.lot_pane.filled.connect(self._follow_list)
        self.lot_pane.table.row_activated.connect(self.verdict_pane.settle)
        context.history_changed.connect(self._list_lot)
        context.station_changed.connect(self._follow_station)
        context.models_changed.connect(self._refresh)
        context.lots_changed.connect(self._refresh)

    def entered(self) -> None:
        self.controller.set_active(True)
        self._refresh()
        self._take_requested_product()
        self._focus_next()

    def left(self) -> None:
        self.controller.set_active(False)

    def closing(self) -> None:
        """A belt run ends with its dialog, which must go while its worker is still there."""
        for dialog in self.findChildren(QDialog):
            dialog.hide()

    def unsaved_work(self) -> str:
        count = self.controller.at_risk
        text = self.tr("Samples that are measured but not saved yet: {count}.")
        return text.format(count=count) if count else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.started:
            QTimer.singleShot(0, self, self._start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.controller.inbox.tag.retake and not self.tags.edited:
                self.controller.clear_tag()
            elif not (self.tags.edited or self.setup.lot.isModified()):
                self.controller.decide_scan(as_weight=False)
            self.setup.abandon()
            self.tags.abandon()
            self.measure.warn("")
            self.measure.button.setFocus()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._in_moisture():
            self._focus_next()
        event.ignore()

    def _in_moisture(self) -> bool:
        return self.focusWidget() in self.instruments.findChildren(NumberEdit)

    def _scan_field(self) -> QLineEdit:
        self._start()
        self.tags.commit()
        return self.tags.bale if self.tags.isVisible() else self.setup.lot

    def _takes_weight(self, field: QLineEdit, text: str) -> bool:
        return (
            field is self.tags.weight
            and is_whole_weight(text, self.tags.bale.text())
            and not self.context.project.lots.named(text)
        )

    def _take_scan(self, text: str, typed: bool) -> None:
        def follow() -> None:
            weight = self.tags.weight
            self._scan_was_unclear = bool(self.controller.inbox.unclear)
            if self.controller.inbox.tag.details.bale != text.strip():
                if weight.hasFocus() and not weight.isModified():
                    self._focus_next()
                return
            if self.focusWidget() is self.measure.button:
                self.tags.ask_weight()
            if self.context.project.lots.named(text):
                words = self.tr("{bale} is taken as a bale. For the lot of that name, press F5.")
                self.measure.warn(words.format(bale=text), holds=False)

        tag = self.controller.inbox.tag
        bale = tag.details.bale
        retyped = typed and bale and is_whole_weight(text, bale)
        # Another bale may be on the scale: the next one, or one that was scanned again.
        doubtful = bale and (self.measure.holding or (tag.details.weight_kg and not typed))
        takes_weight = self.tags.isVisible() and not (tag.unclear or doubtful)
        if takes_weight and (is_weight(text) or retyped):
            self.tags.take_weight(text)
            return
        self.measure.warn("")
        if text.strip():
            self.controller.scan(text, follow)
        if self.tags.isVisible():
            self.tags.ask_weight()
        else:
            self._focus_next()

    def _say_if_unnamed(self, entry: Entry) -> None:
        """A spectrometer's own software measures without waiting for the grader's answer."""
        if self._scan_was_unclear and not entry.details.bale:
            words = self.tr("This sample has no bale or weight. Press F8 to enter them.")
            self.measure.warn(words, holds=False)

    def _say_replaced(self, bale: str) -> None:
        if sample := self.controller.assembly.sample:
            bale = self._begun_for.setdefault(sample.id, bale)
            if bale == self.controller.inbox.tag.details.bale:
                return
            words = self.tr("This sample was begun for {bale}. If it is that bale, scan it again.")
        else:
            words = self.tr("{bale} was not measured. If it is a new lot, press F5 and scan it.")
        self.measure.warn(words.format(bale=bale), holds=sample is not None)

    def _say_weight_refused(self, bale: str) -> None:
        words = self.tr(
            "Not taken: {bale} was measured without a weight. Press F8 to enter its weight, "
            "or scan the next bale and weigh again."
        )
        self.measure.warn(words.format(bale=bale))
        if entry := self.context.project.history.find_bale(bale, self._lot_id):
            self.verdict_pane.turn_to(entry)

    def _show_known_bale(self, entry: Entry) -> None:
        if not self.tags.isVisible():
            words = self.tr("{bale} is a bale of {lot}. For a new lot of that name, press F5.")
        elif entry.lot_id == self._lot_id:
            words = self.tr("{bale} is graded already. F8 measures it again or corrects it.")
            self.verdict_pane.turn_to(entry)
            self._focus_next()
        else:
            words = self.tr("There is also a bale {bale} in the lot {lot}.")
        words = words.format(bale=entry.title, lot=entry.lot_name)
        self.measure.warn(words, holds=self.tags.isVisible() and entry.lot_id == self._lot_id)

    def _start(self) -> None:
        if not self.started:
            self.started = True
            self._keys.watch()
            self.controller.change(GradingSession.resumed)
            self._take_requested_product()

    def _take_requested_product(self) -> None:
        if self.started and (product := self.context.kept.product_request):
            self.context.kept.product_request = ""
            self.controller.change(lambda session: session.with_chosen_product(product))

    def _lay_out(self) -> None:
        middle = self._middle = QWidget()
        middle.setLayout(column((self.verdict_pane, 1), self.measure, gap=4))
        self.setCentralWidget(middle)
        DropTarget(middle).dropped.connect(self.instruments.open_paths)
        left = QWidget()
        left.setLayout(column((self.instruments, 1), self.by_hand, self.belt_button))
        area = Qt.DockWidgetArea.LeftDockWidgetArea
        self.add_dock("instrument", self.tr("Instrument"), left, area, width_share=0.285)
        self.add_dock("lot", self.tr("Lot"), self.lot_pane)
        self.legend.setFixedHeight(24)
        self._add_strip("setup", self.setup, Qt.ToolBarArea.TopToolBarArea)
        self._add_strip("keys", self.legend, Qt.ToolBarArea.BottomToolBarArea)
        self.setContentsMargins(16, 10, 16, 2)

    def _add_strip(self, name: str, content: QWidget, area: Qt.ToolBarArea) -> None:
        strip = QToolBar(self, movable=False)
        strip.setObjectName(name)
        strip.toggleViewAction().setVisible(False)
        content.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        content.setMinimumWidth(1)
        strip.addWidget(content)
        self.addToolBar(area, strip)

    def _bind_keys(self) -> None:
        self._keys = Keys(self)
        self._commands: dict[str, tuple[str, Callable[[], object]]] = {
            "F3": (self.tr("Name"), partial(self._edit, self.setup.name)),
            "F4": (self.tr("Product"), self.setup.product.showPopup),
            "F5": (self.tr("Lot"), partial(self._edit, self.setup.lot)),
            "F6": (self.tr("Close or reopen"), self._close_or_reopen),
            "F7": (self.tr("Records"), self._show_records),
            "F8": (self.tr("Correct"), self.verdict_pane.correct),
            "Ctrl+E": (self.tr("Why"), self.verdict_pane.explain),
        }
        self._shortcuts = [self._keys.bind(key, act) for key, (_, act) in self._commands.items()]
        for key, act in (
            ("Space", self._press_space),
            ("Ctrl+K", partial(self.controller.decide_scan, True)),
            ("F2", self.verdict_pane.settle),
            ("F11", partial(self.controller.change, GradingSession.with_shortcut_taken)),
            ("F12", self._show_pending),
            ("Ctrl+B", partial(self._edit, self.tags.bale)),
            ("Ctrl+L", self.corrections.describe_lot),
            ("Ctrl+M", self._edit_moisture),
            ("Ctrl+R", self.lot_pane.offer_documents),
            ("Ctrl+T", self._print_ticket),
        ):
            self._shortcuts.append(self._keys.bind(key, act))
        for place, key in enumerate(KEYS):
            self._shortcuts.append(self._keys.bind(key, partial(self.by_hand.turn, place)))
        self._pedal = self._keys.bind("", self.measure.press)
        for key, lines in (("Up", -1), ("Down", 1)):
            browse = QShortcut(QKeySequence(key), self.measure.button)
            browse.setContext(Qt.ShortcutContext.WidgetShortcut)
            browse.activated.connect(partial(self.lot_pane.move_by, lines))
        self._follow_station()

    def _follow_station(self) -> None:
        """The pedal's key is the pedal's alone, whatever else it meant."""
        pedal = self.context.station.settings.pedal_key
        self._pedal.setKey(QKeySequence(pedal))
        for shortcut in self._shortcuts:
            shortcut.setEnabled(shortcut.key() != self._pedal.key())
        self._refresh()
        self._write_legend()

    def _write_legend(self) -> None:
        pedal = self.context.station.settings.pedal_key
        bales = self.controller.session.terms.asks_for_bales
        role, _ = self.controller.session.shortcut or ("", "")
        others = {"camera": self.tr("Camera"), "spectrophotometer": self.tr("Spectrophotometer")}
        # The keys of the name and product are left to the guide, so that the rest fit.
        unlisted = {pedal, "F3", "F4", *(["Ctrl+E"] * self.verdict_pane.limits_alone)}
        hints = {
            " / ".join(filter(None, (self.tr("Space"), pedal))): self.tr("Measure"),
            **({"F1": self.tr("Guide")} if pedal != "F1" else {}),
            **({"F11": others[role]} if role else {}),
            "↑ ↓": self.tr("Earlier samples"),
            **({"F2": self.verdict_pane.verdict.settle.text()} if pedal != "F2" else {}),
            **{key: words for key, (words, _) in self._commands.items() if key not in unlisted},
            "Ctrl+R" if bales else "Ctrl+P": self.tr("Report"),
            **({"Ctrl+T": self.tr("Ticket")} if bales else {}),
        }
        self.legend.setText(" · ".join(f"{key}: {words}" for key, words in hints.items()))

    def _refresh(self) -> None:
        if self.started:
            self.controller.refresh()

    def _press_space(self) -> None:
        focused = QApplication.focusWidget()
        (focused if isinstance(focused, QAbstractButton) else self.measure.button).click()

    def _edit(self, field: QLineEdit) -> None:
        if field.isVisible():
            field.setFocus()
            field.selectAll()

    def _edit_moisture(self) -> None:
        for field in self.instruments.findChildren(NumberEdit):
            self._edit(field)

    def _focus_next(self) -> None:
        (self.measure.button if self.setup.name.text() else self.setup.operators).setFocus()

    def _leave_given_name(self) -> None:
        if self.focusWidget() is self.setup.operators and not self.setup.name.isModified():
            self._focus_next()

    def _follow_session(self) -> None:
        session = self.controller.session
        self.belt_button.setVisible(session.roles == ("camera",) and bool(session.model))
        self._write_legend()
        self._middle.setAcceptDrops("ftnir" in session.roles)
        lot_id = session.lot.id if session.lot else None
        if lot_id != self._lot_id:
            self._lot_id = lot_id
            self.verdict_pane.turn_to(None)
            self.tags.abandon()
        self._list_lot()

    def _list_lot(self) -> None:
        session = self.controller.session
        self.lot_pane.follow(session.lot, terms_describe_lots(session))

    def _follow_list(self) -> None:
        """Show a resumed lot's last verdict, and a decision that was made elsewhere."""
        shown, lines = self.verdict_pane.entry, self.lot_pane.table.rows
        controller = self.controller
        busy = controller.changing or controller.grading or controller.assembly.sample
        if shown is None and lines and not busy:
            self.verdict_pane.turn_to(max(lines, key=lambda line: line.number).entry)
        for line in self.lot_pane.table.selected_rows():
            if shown and line.entry.sample_id == shown.sample_id and line.entry != shown:
                self.verdict_pane.turn_to(line.entry)

    def _close_or_reopen(self) -> None:
        lot, inbox = self.controller.session.lot, self.controller.inbox
        if lot is None or self.controller.changing:
            return
        if not lot.is_open:
            self.corrections.reopen_lot()
        elif self.controller.unsaved:
            self.context.show_notice(self.tr("Save before you close the lot."))
        elif any(not p.doubt and p.destination.lot_id == lot.id for p in inbox.pending):
            tell(self, self.tr("Scans of this lot are still to be graded. F12 lists them."))
        elif not (doubts := self._doubts()) or confirm(
            self, "\n".join(doubts), self.tr("Close lot")
        ):
            self.controller.close_lot()

    def _doubts(self) -> list[str]:
        """List what is unfinished in the open lot."""
        controller, summary = self.controller, self.lot_pane.summary
        bales = bool(summary and controller.session.terms.asks_for_bales)
        tag = controller.inbox.tag
        counts = {
            self.tr("Samples still to settle: {count}."): summary and summary.waiting,
            self.tr("Samples without a weight: {count}."): bales and summary and summary.unweighed,
            self.tr("The lot has no supplier."): bales
            and summary
            and not summary.lot.details.supplier,
            self.tr("Scans that need your decision: {count}."): len(controller.in_doubt),
            self.tr("A bale is entered and not measured."): tag.entered_bale,
            self.tr("A sample is only partly measured."): controller.assembly.sample,
        }
        return [words.format(count=count) for words, count in counts.items() if count]

    def _print_ticket(self) -> None:
        if entry := self.verdict_pane.in_hand:
            self.lot_pane.print_ticket(entry)

    def _show_pending(self) -> None:
        if self.controller.inbox.pending:
            (self.findChild(PendingDialog) or PendingDialog(self.controller, self)).open()

    def _show_records(self) -> None:
        from workbench.ui.records.dialog import RecordsDialog

        dialog = RecordsDialog(self.context, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.finished.connect(self._refresh)
        dialog.open()

    def _show_belt(self) -> None:
        from workbench.ui.grade.belt_dialog import BeltDialog

        camera = self.instruments.panels["camera"]
        dialog = self.findChild(BeltDialog) or BeltDialog(camera, self)
        dialog.view.follow_session(self.controller.session)
        dialog.open()

"""The scheme editor: choose a version or a starting point, change it, try it, approve it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QWidget

from instruments.errors import Problem
from workbench.bench.report.products import known_products
from workbench.bench.schemes import editing
from workbench.bench.schemes.approval import approve_scheme, offers, retire_scheme
from workbench.bench.schemes.presets import preset_schemes
from workbench.grading.limits import FactorSpec
from workbench.grading.table import TableScheme
from workbench.project.acts import Act
from workbench.project.lots import Lot
from workbench.project.schemes import SchemeVersion
from workbench.ui.jobs import NewestWorker
from workbench.ui.pin_prompt import ask_permission
from workbench.ui.train.schemes.dialogs import FactorDialog, SettingsDialog
from workbench.ui.train.schemes.grid import Change, SchemeGrid
from workbench.ui.train.schemes.trial_pane import TrialPane
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Badge, Label
from workbench.ui.workspace import Context


class _Start(NamedTuple):
    """What editing can begin from: a saved `version`, or a scheme that comes with Leafbench."""

    title: str
    scheme: TableScheme
    version: SchemeVersion | None = None


class SchemesPage(QWidget):
    """The grid above its trial. Saving or approving an edited scheme adds a new version."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._project = context, context.project
        shipped = [*reversed(preset_schemes().values()), editing.blank_scheme(self.tr("Blank"))]
        self._shipped = [_Start(self.tr("New: {0}").format(each.name), each) for each in shipped]
        self._starts, self._start = self._shipped, self._shipped[0]
        self._edits: list[TableScheme] = []
        self._wanted: SchemeVersion | None = None
        self._listed = False
        self._lister = NewestWorker(context.jobs, self, self._list)
        self.start = ChoiceBox(self.tr("Scheme"), letters=46)
        self.product = ChoiceBox(self.tr("Product"), letters=20)
        self.product.setEditable(True)
        self.state = Badge()
        self.banner = Banner()
        self.note = Label(kind="caption", tone="muted", wrap=True)
        self.grid = SchemeGrid(self.scheme)
        self.trial = TrialPane(context, self.scheme)
        self.save_button = Button(self.tr("Save"), self._save)
        self.retire_button = Button(self.tr("Retire"), self._retire)
        self.approve_button = Button(self.tr("Approve"), self._approve, primary=True)
        self.approve_button.setToolTip(self.tr("Save this version, and grade the product by it"))
        self.undo_button = IconButton("arrow-u-up-left", self.tr("Undo"), self._undo)
        self._lay_out()
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        self.start.activated.connect(self._choose)
        self.product.editTextChanged.connect(self._show)
        self.grid.change_wanted.connect(self.change)
        self.grid.horizontalHeader().sectionDoubleClicked.connect(self._change_factor)
        context.models_changed.connect(self.refresh)
        self._show()
        self.refresh()

    @property
    def scheme(self) -> TableScheme:
        return self._edits[-1] if self._edits else self._start.scheme

    def unsaved_work(self) -> str:
        edited = self.scheme != self._start.scheme
        return self.tr("A scheme has changes that are not saved.") if edited else ""

    def refresh(self) -> None:
        project = self._project
        self._lister.run(
            lambda _: (project.schemes.all(), known_products(project), project.lots.current())
        )

    def change(self, change: Change) -> bool:
        """Make a change, or say why it cannot be made."""
        try:
            scheme = change(self.scheme)
        except Problem as problem:
            self.banner.say(str(problem), "warning")
            return False
        self._take(scheme)
        return True

    def _lay_out(self) -> None:
        top = row(
            *(Label(self.tr("Scheme")), (self.start, 3), Label(self.tr("Product")), self.product),
            *(self.state, STRETCH, self.retire_button, self.save_button, self.approve_button),
        )
        tools = row(
            Button(self.tr("Add grade"), self._add_grade, icon_name="plus"),
            IconButton("arrow-up", self.tr("Move the grade up"), lambda: self._move(-1)),
            IconButton("arrow-down", self.tr("Move the grade down"), lambda: self._move(1)),
            IconButton("trash", self.tr("Remove the selected grades"), self._remove_grades),
            Button(self.tr("Add factor…"), lambda: self._ask_factor(None), icon_name="plus"),
            IconButton("pencil-simple", self.tr("Change the factor"), self._change_factor),
            IconButton("trash", self.tr("Remove the factor"), self._remove_factor),
            Button(self.tr("Name and instruments…"), self._ask_settings),
            *(STRETCH, self.undo_button),
        )
        editor = QWidget()
        editor.setLayout(column(tools, self.banner, (self.grid, 1), self.note))
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(editor)
        halves.addWidget(self.trial)
        halves.setSizes([640, 360])
        self.setLayout(column(top, (halves, 1)))

    @property
    def _product(self) -> str:
        """The typed product, spelled as the project has it."""
        typed = self.product.currentText().strip()
        place = self.product.findText(typed, Qt.MatchFlag.MatchFixedString)
        return self.product.itemText(place) if place >= 0 else typed

    def _list(self, found: tuple[list[SchemeVersion], list[str], Lot | None]) -> None:
        versions, products, lot = found
        saved = [_Start(self._title(each), each.scheme, each) for each in versions]
        self._starts = saved + self._shipped
        typed = self.product.currentText()
        self.product.offer((name, name) for name in products)
        self.product.setEditText(typed)
        self.start.offer(enumerate(each.title for each in self._starts))
        by_id = {each.version.id: each for each in saved if each.version}
        if self._start.version:
            self._start = by_id[self._start.version.id]
        if self._wanted and self._wanted.id in by_id:
            self._open(by_id[self._wanted.id])
        elif not (self._listed or self._edits):
            in_force = {v.product: by_id[v.id] for v in versions if v.in_force}
            at_the_bench = in_force.get(lot.product) if lot else None
            self._open(at_the_bench or next(iter(in_force.values()), self._starts[0]))
        self._listed = True
        self.start.setCurrentIndex(self._starts.index(self._start))
        self._show()

    def _title(self, version: SchemeVersion) -> str:
        title = f"{version.product}: {version.scheme.title}"
        return self.tr("{0} (in force)").format(title) if version.in_force else title

    def _choose(self, place: int) -> None:
        if not (lost := self.unsaved_work()) or confirm(self, lost, self.tr("Discard")):
            self._open(self._starts[place])
        self.start.setCurrentIndex(self._starts.index(self._start))
        self._show()

    def _open(self, start: _Start) -> None:
        self._start, self._edits, self._wanted = start, [], None
        self.product.setEditText(start.version.product if start.version else "")
        self.banner.clear()

    def _take(self, scheme: TableScheme) -> None:
        if scheme != self.scheme:
            self._edits.append(scheme)
        self.banner.clear()
        self._show()

    def _undo(self) -> None:
        del self._edits[-1:]
        self._show()

    def _show(self) -> None:
        scheme, version = self.scheme, self._start.version
        saved = bool(version and (version.product, version.scheme) == (self._product, scheme))
        in_force = bool(saved and version and version.in_force)
        state = self.tr("Saved") if saved else self.tr("Not saved")
        self.state.setText(self.tr("In force") if in_force else state)
        self.state.set_tone("success" if in_force else "muted")
        self.save_button.setEnabled(not saved)
        self.approve_button.setEnabled(not in_force)
        self.retire_button.setEnabled(in_force)
        self.undo_button.setEnabled(bool(self._edits))
        hint = self.tr("Type a limit as >= 400, <= 15, 60 to 78, or >= oily. Empty is no limit.")
        self.note.setText(f"{hint} {scheme.note}")
        self.grid.show_scheme(scheme)
        self.trial.follow(self._product, scheme)

    def _add_grade(self) -> None:
        after = self.grid.row
        if self.change(lambda old: editing.with_grade_added(old, after)):
            self.grid.go_to_row(after + 1)

    def _move(self, by: int) -> None:
        start, to = self.grid.row, self.grid.row + by
        if 0 <= to < len(self.scheme.grades):
            self.change(lambda old: editing.with_grade_moved(old, start, to))
            self.grid.go_to_row(to)

    def _remove_grades(self) -> None:
        rows = [index.row() for index in self.grid.selectedIndexes()]
        self.change(lambda old: editing.without_grades(old, rows))

    def _selected_factor(self) -> FactorSpec | None:
        if self.grid.factor is None:
            self.banner.say(self.tr("Click in a factor's column first."))
        return self.grid.factor

    def _change_factor(self) -> None:
        if spec := self._selected_factor():
            self._ask_factor(spec)

    def _remove_factor(self) -> None:
        if spec := self._selected_factor():
            self.change(lambda old: editing.without_factor(old, spec.name))

    def _ask_factor(self, spec: FactorSpec | None) -> None:
        offered = offers(self._project, self._product, self.scheme)
        dialog = FactorDialog(self, self.scheme, offered, spec)
        dialog.made.connect(self._take)
        dialog.open()

    def _ask_settings(self) -> None:
        dialog = SettingsDialog(self, self.scheme, self._context.station.settings.illuminant)
        dialog.made.connect(self._take)
        dialog.open()

    def _save(self) -> None:
        product, scheme = self._product, self.scheme
        operator = self._context.station.settings.last_operator
        notice = self.tr("“{scheme}” is saved. Approve it to grade with it.")
        self._store(lambda: self._project.schemes.add(product, scheme, operator), notice)

    def _approve(self) -> None:
        product, scheme = self._product, self.scheme
        if not product:
            self.banner.say(self.tr("Type or pick the product that the scheme grades."), "warning")
        elif by := ask_permission(self, self._context, Act.APPROVE_SCHEME):
            notice = self.tr("“{scheme}” now grades {product}.")
            self._store(lambda: approve_scheme(self._project, product, scheme, by), notice)

    def _retire(self) -> None:
        version = self._start.version
        question = self.tr("{product} will then be graded by its models alone, if it has any.")
        if (
            version
            and confirm(self, question.format(product=version.product), self.tr("Retire"))
            and (by := ask_permission(self, self._context, Act.RETIRE_SCHEME))
        ):
            notice = self.tr("“{scheme}” is retired.")
            self._store(lambda: retire_scheme(self._project, version.id, by), notice)

    def _store(self, work: Callable[[], SchemeVersion], notice: str) -> None:
        stored = self.scheme

        def done(version: SchemeVersion) -> None:
            self._wanted = version if self.scheme == stored else None
            self._context.models_changed.emit()
            names = {"scheme": version.scheme.title, "product": version.product}
            self._context.show_notice(notice.format(**names))

        self._context.jobs.run(self, lambda _: work(), done)

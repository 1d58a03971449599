"""The samples of a dataset, to look through, label and tidy."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from workbench.bench.collect.collecting import Listing, PropertyHeading, known_spelling, matching
from workbench.bench.moisture import moisture_change, moisture_percent, moisture_text
from workbench.project.datasets import SampleRow, StoredDataset
from workbench.project.undo import Action
from workbench.samples import Property, find_property
from workbench.ui.collect.classes import LABEL_KEYS, ClassList
from workbench.ui.collect.prompts import TextPrompt
from workbench.ui.collect.property_prompt import PropertyPrompt
from workbench.ui.collect.thumbnails import ThumbnailGrid
from workbench.ui.formats import localised, property_text
from workbench.ui.icons import icon
from workbench.ui.jobs import SerialWorker
from workbench.ui.theme import GAP
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.layout import Scrolling, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.widgets.text import Label, SimulatedBadge, plain_tooltip
from workbench.ui.workspace import Context

Change = Callable[[StoredDataset, list[str]], object]

_ROW_PX = 26
_FILTER_PX = 170


class SampleBrowser(QWidget):
    """A table or a grid beside the classes. `writer` makes the changes, in the order asked."""

    label_chosen = Signal(str)
    """A class was picked while no sample was selected."""

    def __init__(self, context: Context, writer: SerialWorker, empty: QWidget) -> None:
        super().__init__()
        self.listing: Listing | None = None
        self._context = context
        self._writer = writer
        self._mixed = False
        self._last_property = ""
        self._headings: list[PropertyHeading] = []
        self.table = RowTable(self._columns(), multiple=True, key=lambda sample: sample.id)
        self.table.selection_changed.connect(self._show_selection)
        self.table.empty_text = self.tr("No sample has all the words of the filter.")
        self.table.verticalHeader().setDefaultSectionSize(_ROW_PX)
        self.filter = self._build_filter()
        self.grid = ThumbnailGrid(context.jobs, self.table)
        # Its full height would otherwise be the table's least.
        self._empty = Scrolling(empty)
        self._views = QStackedWidget()
        for view in (self._empty, self.table, self.grid):
            self._views.addWidget(view)
        self.classes = ClassList()
        self.classes.chosen.connect(self.label)
        self.summary = Label(tone="muted")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setIndent(GAP)
        self.key_advice = Label(kind="caption", tone="muted")
        self.key_advice.setFixedWidth(self.classes.width())
        self._badge = SimulatedBadge()
        self.grid_button = IconButton("squares-four", self.tr("Thumbnails"), self._show_view)
        self.grid_button.setCheckable(True)
        self.commands: dict[str, QAction] = {}
        tools = row(
            self.filter,
            (self.summary, 1),
            self._badge,
            *self._build_tools(),
            self.grid_button,
            gap=4,
        )
        body = row((self._views, 1), self.classes)
        self.setLayout(column(row((tools, 1), self.key_advice), (body, 1), gap=4))
        for place, key in enumerate(LABEL_KEYS):
            choose = partial(self.classes.choose, place)
            QShortcut(QKeySequence(key), self, choose).setAutoRepeat(False)
        self.show_listing(None)

    def sizeHint(self) -> QSize:
        """Ask for a few rows only, so that the plots above get the room."""
        return QSize(600, 9 * _ROW_PX)

    @property
    def view(self) -> QAbstractItemView:
        return self.grid if self.grid_button.isChecked() else self.table

    def show_listing(self, listing: Listing | None) -> None:
        before = self.listing
        same = before and listing and before.dataset == listing.dataset
        if not same:
            self.table.clearSelection()
            self.filter.clear()
            self.table.set_rows([])
        self.listing = listing
        self.grid.dataset = listing.dataset if listing else None
        rows = listing.rows if listing else ()
        scrolled = self.view.verticalScrollBar().value()
        self._mixed = len({sample.simulated for sample in rows}) > 1
        self._list_matching()
        headings = listing.properties if listing else []
        if other_columns := headings != self._headings:
            self._headings = headings
            self.table.set_columns(self._columns())
        self._fit_columns(afresh=other_columns or not (same and before and before.rows))
        self._show_view()
        if same and before:
            self.view.doItemsLayout()
            self.view.verticalScrollBar().setValue(scrolled)
            if len(rows) == len(before.rows) + 1 and rows[-1] in self.table.rows:
                self._scroll_to(rows[-1])
        same_scale = bool(same and before and listing and before.scale == listing.scale)
        self.classes.show_balance(listing.balance if listing else {}, keep_keys=same_scale)
        self._badge.setVisible(any(sample.simulated for sample in rows))
        self._show_undo(listing.undoable if listing else None)
        self._show_selection()

    def select(self, sample_id: str) -> None:
        if all(sample.id != sample_id for sample in self.table.rows):
            self.filter.clear()
        self.table.select_rows(sample for sample in self.table.rows if sample.id == sample_id)
        self.view.scrollTo(self.view.currentIndex())

    def label(self, name: str) -> None:
        """Label the selected samples. After a single one, go on to the next."""
        selected = self.table.selected_rows()
        if not selected:
            self.label_chosen.emit(name)
            return
        self._change(lambda dataset, ids: dataset.relabel(ids, name))
        self._go_on_from(selected)

    @property
    def _all_rows(self) -> Sequence[SampleRow]:
        return self.listing.rows if self.listing else ()

    def _build_filter(self) -> QLineEdit:
        field = QLineEdit(placeholderText=self.tr("Filter (Ctrl+F)"), clearButtonEnabled=True)
        field.setAccessibleName(self.tr("Filter"))
        field.setToolTip(self.tr("Words of a name, label, group, batch or property"))
        field.setFixedWidth(_FILTER_PX)
        # It must never be handed the focus unasked: it would swallow Space and the labelling keys.
        field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        field.textChanged.connect(self._list_matching)
        field.returnPressed.connect(lambda: self.view.setFocus())
        QShortcut(QKeySequence.StandardKey.Find, self, field.setFocus)
        return field

    def _list_matching(self) -> None:
        self.table.set_rows(matching(self._all_rows, self.filter.text()))
        self.summary.setText(self._count(self._all_rows))

    def _go_on_from(self, selected: Sequence[SampleRow]) -> None:
        if len(selected) == 1 and selected[0] in self.table.rows:
            after = self.table.rows.index(selected[0]) + 1
            if after < len(self.table.rows):
                self.select(self.table.rows[after].id)

    def _columns(self) -> list[Column[SampleRow]]:
        excluded = icon("eye-slash", "muted")
        return [
            Column(
                self.tr("Name"), lambda s: s.name, icon=lambda s: excluded if s.excluded else None
            ),
            Column(self.tr("Label"), lambda s: s.label or None),
            Column(self.tr("Group"), lambda s: s.group or None),
            Column(self.tr("Batch"), lambda s: s.batch or None),
            *map(_property_column, self._headings),
            Column(self.tr("Readings"), self._describe),
        ]

    def _fit_columns(self, afresh: bool) -> None:
        """Make columns as narrow as their content allows, but never narrow one in use."""
        table = self.table
        for place in range(table.model().columnCount() - (0 if afresh else 1)):
            title = table.model().headerData(place, Qt.Orientation.Horizontal, 0)
            title_px = table.fontMetrics().horizontalAdvance(title) + 3 * GAP
            fitted_px = max(title_px, table.sizeHintForColumn(place) - GAP)
            table.setColumnWidth(place, max(fitted_px, 0 if afresh else table.columnWidth(place)))

    def _describe(self, sample: SampleRow) -> str:
        spectra = self.tr("{0} spectra") if sample.spectra > 1 else self.tr("spectrum")
        photos = self.tr("{0} photos") if sample.photos > 1 else self.tr("photo")
        parts = (
            (sample.excluded, self.tr("excluded")),
            (sample.spectra, spectra.format(sample.spectra)),
            (sample.photos, photos.format(sample.photos)),
            (sample.simulated and self._mixed, self.tr("simulated")),
        )
        return ", ".join(words for applies, words in parts if applies)

    def _count(self, rows: Sequence[SampleRow]) -> str:
        if len(self.table.rows) < len(rows):
            return self.tr("{0} of {1} samples").format(len(self.table.rows), len(rows))
        counts = (
            (self.tr("{0} samples") if len(rows) > 1 else self.tr("{0} sample"), len(rows)),
            (self.tr("{0} unlabelled"), sum(not sample.label for sample in rows)),
            (self.tr("{0} excluded"), sum(sample.excluded for sample in rows)),
        )
        return " · ".join(words.format(count) for words, count in counts if count)

    def _build_tools(self) -> list[QWidget]:
        menu = QMenu(self)
        for name, words, keys, act in (
            ("label", self.tr("Set label…"), "L", self._ask_label),
            ("group", self.tr("Set group…"), "G", self._ask_group),
            ("batch", self.tr("Set batch…"), "B", self._ask_batch),
            ("moisture", self.tr("Set moisture…"), "M", self._ask_moisture),
            ("property", self.tr("Set a property…"), "V", self._ask_property),
            ("exclude", self.tr("Exclude or include"), "X", self._toggle_excluded),
            ("remove", self.tr("Remove"), "Del", partial(self._change, StoredDataset.remove)),
            ("deselect", self.tr("Select none"), "Esc", self.table.clearSelection),
        ):
            action = self.commands[name] = menu.addAction(words)
            action.triggered.connect(lambda _=False, act=act: act())
            action.setShortcut(QKeySequence(keys))
            action.setAutoRepeat(False)
        for view in (self, self.table, self.grid):
            view.addActions(menu.actions())
        for view in (self.table, self.grid):
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.edit_button = IconButton("pencil-simple", self.tr("Change the selected samples"))
        self.edit_button.setText(self.tr("Edit"))
        self.edit_button.setMenu(menu)
        self.edit_button.setPopupMode(IconButton.ToolButtonPopupMode.InstantPopup)
        undo = partial(self._change, lambda dataset, _: dataset.undo())
        self.undo_button = IconButton("arrow-counter-clockwise", self.tr("Undo"), lambda: undo())
        self.undo_button.setText(self.tr("Undo"))
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo_button.click).setAutoRepeat(False)
        for button in (self.edit_button, self.undo_button):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return [self.edit_button, self.undo_button]

    def _show_view(self) -> None:
        self._views.setCurrentWidget(self.view if self._all_rows else self._empty)
        self.filter.setVisible(bool(self._all_rows))
        for part in (self.classes, self.key_advice):
            part.setVisible(bool(self.listing and (self.listing.rows or self.listing.scale)))

    def _show_undo(self, action: Action | None) -> None:
        words = {
            None: self.tr("Nothing to undo"),
            Action.ADD: self.tr("Undo adding samples"),
            Action.ATTACH: self.tr("Undo adding readings"),
            Action.RELABEL: self.tr("Undo labelling"),
            Action.EDIT: self.tr("Undo the edit"),
            Action.EXCLUDE: self.tr("Undo excluding"),
            Action.INCLUDE: self.tr("Undo including"),
            Action.REMOVE: self.tr("Undo removing"),
        }
        self.undo_button.setEnabled(action is not None)
        self.undo_button.setToolTip(plain_tooltip(words[action]))

    def _show_selection(self) -> None:
        count = len(self.table.selected_rows())
        self.edit_button.setEnabled(bool(count))
        for command in self.commands.values():
            command.setEnabled(bool(count))
        if not self.classes.balance:
            advice = self.tr("No classes yet: L sets a label")
        elif count:
            advice = self.tr("Keys label the selection ({0})").format(count)
        else:
            advice = self.tr("Keys label the next sample taken")
        self.key_advice.setText(advice)

    def _scroll_to(self, sample: SampleRow) -> None:
        self.view.scrollTo(self.table.model().index(self.table.rows.index(sample), 0))

    def _change(self, change: Change) -> None:
        self._changer()(change)

    def _changer(self) -> Callable[[Change], object]:
        """Bind a change that is yet to be typed to the samples selected now."""
        listing, ids = self.listing, [sample.id for sample in self.table.selected_rows()]
        ended = self._context.datasets_changed.emit
        return lambda change: (
            listing and self._writer.run(lambda _: change(listing.dataset, ids), ended=ended)
        )

    def _toggle_excluded(self) -> None:
        all_excluded = all(sample.excluded for sample in self.table.selected_rows())
        self._change(StoredDataset.include if all_excluded else StoredDataset.exclude)

    def _ask_label(self) -> None:
        tidy = partial(known_spelling, known=[name for name, _ in self.classes.balance])
        self._ask(self.tr("Label"), lambda s: s.label, tidy, StoredDataset.relabel)

    def _ask_group(self) -> None:
        tidy = partial(known_spelling, known={sample.group for sample in self._all_rows})
        title = self.tr("Group, such as a lot or a garden")
        self._ask(title, lambda s: s.group, tidy, StoredDataset.set_group)

    def _ask_batch(self) -> None:
        tidy = partial(known_spelling, known={sample.batch for sample in self._all_rows})
        title = self.tr("Batch, such as a season or a run")
        self._ask(title, lambda s: s.batch, tidy, StoredDataset.set_batch)

    def _ask_moisture(self) -> None:
        self._ask(
            self.tr("Moisture (%)"),
            lambda sample: localised(moisture_text(sample.properties)),
            moisture_percent,
            lambda dataset, ids, text: dataset.set_properties(ids, moisture_change(text)),
        )

    def _ask_property(self) -> None:
        selected, change = self.table.selected_rows(), self._changer()

        def apply(heading: PropertyHeading, value: Property | None) -> None:
            self._last_property = heading.title
            change(lambda dataset, ids: dataset.set_properties(ids, {heading.name: value}))
            self._go_on_from(selected)

        PropertyPrompt(self, selected, self._headings, self._last_property, apply).open()

    def _ask(
        self,
        title: str,
        current: Callable[[SampleRow], str],
        tidy: Callable[[str], str],
        store: Callable[[StoredDataset, list[str], str], object],
    ) -> None:
        values, change = set(map(current, self.table.selected_rows())), self._changer()

        def apply(typed: str) -> None:
            text = tidy(typed)
            change(lambda dataset, ids: store(dataset, ids, text))

        TextPrompt(self, title, values.pop() if len(values) == 1 else "", apply).open()


def _property_column(heading: PropertyHeading) -> Column[SampleRow]:
    """Numbers in the heading's unit sort by size, and anything else as text."""

    def value(sample: SampleRow) -> float | str | None:
        if (found := find_property(sample.properties, heading.name)) is None:
            return None
        return found.value if found.unit == heading.unit else str(found)

    def text(value: float | str) -> str:
        return value if isinstance(value, str) else property_text(Property(value, heading.unit))

    title = heading.name.capitalize() if heading.name.islower() else heading.name
    return Column(title, value, text, heading.numeric)

"""The bar above Collect: which dataset, which instrument, and the ways to bring samples in."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QComboBox, QMenu, QWidget

from workbench.bench.collect.collecting import LAST_DATASET, Listing, last_collected
from workbench.bench.instrument_kinds import instrument_kinds
from workbench.project.datasets import StoredDataset
from workbench.ui.collect.prompts import ScalePrompt, TextPrompt
from workbench.ui.theme import GAP
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.layout import STRETCH, row
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

# In the order of their buttons. Other kinds of instrument follow.
_ICONS = {"spectrophotometer": "eyedropper", "camera": "camera", "ftnir": "activity"}


class Header(QWidget):
    """Chooses, creates and renames datasets."""

    instrument_chosen = Signal(str)
    dataset_chosen = Signal()
    deletion_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.dataset: StoredDataset | None = None
        self.listing: Listing | None = None
        self._context = context
        self._all: list[StoredDataset] = []
        self.chooser = QComboBox(placeholderText=self.tr("None yet"))
        self.chooser.setAccessibleName(self.tr("Dataset"))
        self.chooser.setFixedWidth(230)
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(lambda place: self.choose(self._all[place]))
        self.new_button = IconButton("plus", self.tr("New dataset…"), self.ask_new)
        self.rename_button = IconButton("pencil-simple", self.tr("Rename…"), self._ask_name)
        self.delete_button = IconButton("trash", self.tr("Delete…"), self.deletion_wanted.emit)
        self.scale_button = Button(self.tr("Grade scale…"), self._ask_scale)
        self.import_button = Button(self.tr("Import"), icon_name="upload-simple")
        self.import_menu = QMenu(self)
        self.import_button.setMenu(self.import_menu)
        self.export_button = Button(self.tr("Export…"), self._ask_export, icon_name="export")
        kinds = sorted(instrument_kinds(), key=lambda kind: [*_ICONS, kind.ROLE].index(kind.ROLE))
        self.instruments = {
            kind.ROLE: Button(kind.TITLE, icon_name=_ICONS.get(kind.ROLE, "crosshair"))
            for kind in kinds
        }
        switcher = QButtonGroup(self)
        for role, button in self.instruments.items():
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, role=role: self.instrument_chosen.emit(role))
            switcher.addButton(button)
        layout = row(
            row(*self.instruments.values(), gap=4),
            STRETCH,
            Label(self.tr("Dataset"), tone="muted"),
            self.chooser,
            row(self.new_button, self.rename_button, self.delete_button, gap=0),
            self.scale_button,
            self.import_button,
            self.export_button,
        )
        layout.setContentsMargins(0, 0, 0, GAP)
        self.setLayout(layout)

    def refresh(self) -> None:
        """List the project's datasets. If none is chosen, take the one used last."""
        project = self._context.project
        self._all = project.datasets.all()
        self.chooser.clear()
        self.chooser.addItems([dataset.name for dataset in self._all])
        if self.dataset not in self._all:
            self.dataset = last_collected(project, self._all)
        self.chooser.setCurrentIndex(self._all.index(self.dataset) if self.dataset else -1)
        buttons = self.rename_button, self.delete_button, self.scale_button, self.export_button
        for part in (self.chooser, *buttons):
            part.setEnabled(self.dataset is not None)

    def choose(self, dataset: StoredDataset) -> None:
        self.dataset = dataset
        self.dataset_chosen.emit()
        self._context.project.values.set(LAST_DATASET, dataset.id)

    def dataset_or_new(self, name: str) -> StoredDataset:
        """Give the chosen dataset. A project's first samples make one, of this name."""
        dataset = self.dataset or self._context.project.datasets.create(name)
        if self.dataset is None:
            self.choose(dataset)
        return dataset

    def ask_new(self) -> None:
        TextPrompt(self, self.tr("Name of the new dataset"), "", self._create).open()

    def _create(self, name: str) -> None:
        self.choose(self._context.project.datasets.create(name))
        self._context.datasets_changed.emit()

    def _ask_name(self) -> None:
        if dataset := self.dataset:
            prompt = TextPrompt(self, self.tr("Name of the dataset"), dataset.name, dataset.rename)
            prompt.accepted.connect(self._context.datasets_changed)
            prompt.open()

    def _ask_export(self) -> None:
        from workbench.ui.collect.export_dialog import ExportDialog  # Late: it brings the models.

        if self.listing:
            ExportDialog(self, self._context, self.listing).open()

    def _ask_scale(self) -> None:
        if listing := self.listing:
            prompt = ScalePrompt(self, listing, listing.dataset.set_scale)
            prompt.accepted.connect(self._context.datasets_changed)
            prompt.open()

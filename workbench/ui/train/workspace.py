"""The Train workspace: the wizard, the project's models, and the path into a new harvest."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from workbench.project.models import StoredModel
from workbench.ui.train.wizard.wizard import Wizard
from workbench.ui.widgets.layout import column
from workbench.ui.workspace import Context, Workspace


def _compare(context: Context) -> QWidget:
    from workbench.ui.train.compare.page import ComparePage

    return ComparePage(context)


def _harvest(context: Context) -> QWidget:
    from workbench.ui.train.harvest.page import HarvestPage

    return HarvestPage(context)


def _transfer(context: Context) -> QWidget:
    from workbench.ui.train.transfer import TransferPage

    return TransferPage(context)


def _injury(context: Context) -> QWidget:
    from workbench.ui.train.injury.page import InjuryPage

    return InjuryPage(context)


def _schemes(context: Context) -> QWidget:
    from workbench.ui.train.schemes.page import SchemesPage

    return SchemesPage(context)


class TrainWorkspace(Workspace):
    """Where an analyst trains models and judges them. `pages` has the tabs built so far."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.wizard = Wizard(context)
        self.pages: dict[int, QWidget] = {}
        self._builders: dict[str, Callable[[Context], QWidget]] = {
            self.tr("New model"): lambda _: self.wizard,
            self.tr("Models"): self._models,
            self.tr("Compare"): _compare,
            self.tr("New harvest"): _harvest,
            self.tr("Second instrument"): _transfer,
            self.tr("Injury"): _injury,
            self.tr("Schemes"): _schemes,
        }
        self.tabs = QTabWidget()
        self.tabs.currentChanged.connect(self._build)
        for title in self._builders:
            self.tabs.addTab(QWidget(), title)
        self.setCentralWidget(self.tabs)

    def entered(self) -> None:
        if request := self.context.kept.training_request:
            self.context.kept.training_request = None
            self.tabs.setCurrentIndex(0)
            self.wizard.begin_with(*request)

    def unsaved_work(self) -> str:
        asks = (getattr(page, "unsaved_work", str) for page in self.pages.values())
        return "\n".join(filter(None, (ask() for ask in asks)))

    def _models(self, context: Context) -> QWidget:
        from workbench.ui.train.models import ModelsPage

        page = ModelsPage(context)
        page.wizard_wanted.connect(self._take_up)
        return page

    def _take_up(self, stored: StoredModel, with_results: bool) -> None:
        self.tabs.setCurrentIndex(0)
        self.wizard.take_up(stored, with_results)

    def _build(self, tab: int) -> None:
        if tab not in self.pages and (holder := self.tabs.widget(tab)):
            page = self.pages[tab] = self._builders[self.tabs.tabText(tab)](self.context)
            layout = column(page)
            layout.setContentsMargins(0, 10, 0, 0)
            holder.setLayout(layout)

"""The main window's menus."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from workbench import __version__
from workbench.bench.people import pins_in_force
from workbench.ui.language import LANGUAGES
from workbench.ui.projects import ProjectActions
from workbench.ui.records.actions import RecordActions
from workbench.ui.records.courier import Courier
from workbench.ui.services import Services
from workbench.ui.widgets.dialogs import choose_target, tell
from workbench.ui.widgets.text import plain_caption


class MenuBar(QMenuBar):
    """The four menus. `commands` has each action under a name that no language changes."""

    def __init__(self, services: Services, projects: ProjectActions) -> None:
        super().__init__(services.window)
        self._services = services
        self._projects = projects
        self._records = RecordActions(services, projects)
        self.courier = Courier(services)
        self.commands: dict[str, QAction] = {}
        self._add_file_menu()
        self._add_records_menu()
        self._add_view_menu()
        self._add_help_menu()
        projects.busy_changed.connect(self.refresh)

    def refresh(self) -> None:
        """Offer what can be done now."""
        settings, idle = self._services.station.settings, not self._projects.busy
        for name in ("new", "open", "demo", "restore"):
            self.commands[name].setEnabled(idle)
        for name in ("back_up", "check"):
            self.commands[name].setEnabled(idle and self._services.project() is not None)
        for name in ("new", "demo"):
            self.commands[name].setVisible(not settings.grading_only)
        project = self._services.project()
        self._records_menu.setEnabled(idle and project is not None)
        # Without PINs, whoever stands at a grading-only station could set its prices.
        trusted = not settings.grading_only or bool(project and pins_in_force(project))
        for name in ("terms", "people"):
            self.commands[name].setVisible(trusted)
        for name in ("merge_folder", "merge_backups"):
            self.commands[name].setVisible(not settings.grading_only)
        # Qt fires neither of two shortcuts on one key, and the pedal comes first.
        self.commands["guide"].setShortcut("" if settings.pedal_key == "F1" else "F1")
        self._languages.setEnabled(idle)
        self.commands[settings.theme].setChecked(True)
        self.commands[settings.language].setChecked(True)

    def list_datasets(self) -> None:
        project, menu = self._services.project(), self.datasets_menu
        menu.clear()
        for dataset in project.datasets.all() if project else ():
            for suffix in ("csv", "xlsx"):
                action = menu.addAction(f"{plain_caption(dataset.name)} ({suffix.upper()})…")
                export = partial(self._projects.ask_export, dataset, suffix)
                action.triggered.connect(lambda _=False, export=export: export())
        menu.setEnabled(not (menu.isEmpty() or self._projects.busy))
        menu.menuAction().setVisible(not self._services.station.settings.grading_only)

    def _add_file_menu(self) -> None:
        menu, projects = self.addMenu(self.tr("&File")), self._projects
        self._add(menu, "new", self.tr("New project…"), projects.ask_new, "Ctrl+N")
        self._add(menu, "open", self.tr("Open a project…"), projects.ask_open, "Ctrl+O")
        self.recent_menu = menu.addMenu(self.tr("Open recent"))
        menu.aboutToShow.connect(self._list_recent)
        self._add(menu, "demo", self.tr("Open the demo"), projects.open_demo)
        menu.addSeparator()
        self._add(menu, "back_up", self.tr("Back up the project…"), projects.ask_back_up)
        self._add(menu, "restore", self.tr("Restore a backup…"), projects.ask_restore)
        self._add(menu, "check", self.tr("Check the project"), projects.check)
        self.datasets_menu = menu.addMenu(self.tr("Export a dataset"))
        menu.aboutToShow.connect(self.list_datasets)
        menu.addSeparator()
        self._add(menu, "station", self.tr("Station settings…"), self._records.edit_station)
        menu.addSeparator()
        self._add(menu, "quit", self.tr("Quit"), self._services.window.close, "Ctrl+Q")

    def _add_records_menu(self) -> None:
        menu, records = self.addMenu(self.tr("&Records")), self._records
        tabs = {
            "lots": self.tr("Lots…"),
            "totals": self.tr("The day's totals…"),
            "laboratory": self.tr("Laboratory results…"),
            "log": self.tr("Log…"),
        }
        for tab, text in tabs.items():
            self._add(menu, tab, text, partial(records.show_records, tab))
        menu.addSeparator()
        self._add(menu, "terms", self.tr("Specification and prices…"), records.edit_terms)
        self._add(menu, "people", self.tr("People and PINs…"), records.edit_people)
        menu.addSeparator()
        self._add(menu, "merge_folder", self.tr("Merge a bench's project…"), records.merge_folder)
        self._add(menu, "merge_backups", self.tr("Merge benches' backups…"), records.merge_backups)
        self._records_menu = menu

    def _add_view_menu(self) -> None:
        menu = self.addMenu(self.tr("&View"))
        themes = {
            "system": self.tr("Follow the system"),
            "light": self.tr("Light"),
            "dark": self.tr("Dark"),
        }
        self._add_choices(menu.addMenu(self.tr("Theme")), themes, self._choose_theme)
        self._languages = menu.addMenu(self.tr("Language"))
        self._add_choices(self._languages, LANGUAGES, self._choose_language)
        menu.addSeparator()
        self.panels_menu = menu.addMenu(self.tr("Panels"))
        menu.aboutToShow.connect(self._list_panels)
        self._add(menu, "reset_layout", self.tr("Reset the layout"), self._reset_layout)

    def _add_help_menu(self) -> None:
        menu = self.addMenu(self.tr("&Help"))
        self._add(menu, "guide", self.tr("Grader's guide"), self._show_guide)
        menu.addSeparator()
        self._add(menu, "selftest", self.tr("Self-test…"), self._selftest)
        self._add(menu, "connection", self.tr("Connection check…"), self._check_connection)
        self._add(menu, "support", self.tr("Save a support archive…"), self._save_support_archive)
        menu.addSeparator()
        self._add(menu, "about", self.tr("About Leafbench"), self._about)

    def _add(
        self, menu: QMenu, name: str, text: str, do: Callable[[], object], keys: str = ""
    ) -> QAction:
        action = self.commands[name] = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: do())
        return action

    def _add_choices(
        self, menu: QMenu, choices: Mapping[Any, str], choose: Callable[[str], None]
    ) -> None:
        group = QActionGroup(menu)
        for name, text in choices.items():
            group.addAction(self._add(menu, name, text, partial(choose, name))).setCheckable(True)

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for folder in self._services.station.settings.recent_projects:
            action = self.recent_menu.addAction(plain_caption(str(folder)))
            action.triggered.connect(lambda _=False, path=folder: self._projects.open(path))
        self.recent_menu.setEnabled(not (self.recent_menu.isEmpty() or self._projects.busy))

    def _list_panels(self) -> None:
        self.panels_menu.clear()
        if workspace := self._services.workspace():
            self.panels_menu.addActions([dock.toggleViewAction() for dock in workspace.docks])
        self.panels_menu.setEnabled(not self.panels_menu.isEmpty())

    def _choose_theme(self, name: str) -> None:
        self._services.change_station(theme=name)

    def _choose_language(self, name: str) -> None:
        if (
            name != self._services.station.settings.language
            and self._services.may_close_workspaces()
        ):
            self._services.change_station(language=name)
        else:
            self.refresh()

    def _reset_layout(self) -> None:
        if workspace := self._services.workspace():
            workspace.reset_layout()

    def _show_guide(self) -> None:
        from workbench.ui.guide.dialog import GuideDialog

        services = self._services
        # Grade guards its own dialogs against the keys of a barcode reader.
        parent = services.workspace() or services.window
        GuideDialog(services.station.settings.language, parent).open()

    def _selftest(self) -> None:
        from workbench.ui.selftest_dialog import SelftestDialog

        dialog = SelftestDialog(self._services.jobs, self._services.window)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _check_connection(self) -> None:
        from workbench.ui.connection_dialog import ConnectionDialog

        services = self._services
        dialog = ConnectionDialog(services.jobs, services.workspace(), services.window)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _save_support_archive(self) -> None:
        from workbench.bench.support import write_support_archive

        window, name = self._services.window, f"leafbench-support-{date.today()}"
        if path := choose_target(window, self.tr("Save a support archive"), name, "zip"):
            saved = self.tr(
                "The logs and version numbers are saved. The archive holds no readings, "
                "though a log may name your files."
            )
            self._services.jobs.run(
                window,
                lambda _: write_support_archive(path),
                lambda _: self._services.banner.say(saved, "success"),
            )

    def _about(self) -> None:
        lines = (
            f"Leafbench {__version__}",
            self.tr("Grades tobacco, tea and grain from spectra and photos."),
            "",
            self.tr("Free software under the MIT licence. Uses Qt {version} under the LGPL."),
            self.tr("The Chinese and Spanish translations are model-made."),
        )
        tell(self._services.window, "\n".join(lines).format(version=qVersion()))

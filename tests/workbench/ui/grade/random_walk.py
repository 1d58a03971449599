"""A random walk of scans, keys, files, screen changes and restarts, with its own account.

The account goes by what the screen shows: the lot's name, and whether it is closed.
"""

import random
import shutil
from collections import Counter

from instruments.ftnir import watch
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from tests.small_models import SPECTRUM_POINTS, approve, leaf_model, origin_model
from tests.workbench.ui.grade.grader import Grader
from workbench.bench.ftnir.folder import WatchedFolder
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.project.project import Project

PRODUCTS = {"T1": "Tea", "T2": "Tea", "T 3": "Tea", "L1": "Tobacco", "2044": "Tobacco"}


class Walk:
    def __init__(self, project, station, open_window, qtbot, answers, monkeypatch, seed):
        self._open = lambda project: Grader(open_window(project), qtbot)
        self._answers, self._monkeypatch = answers, monkeypatch
        self._chance = random.Random(seed)
        self._spectra = (next(tea_spectra(1, points=SPECTRUM_POINTS, seed=n)) for n in range(10**6))
        self.files, self.listed, self.leaves = {}, set(), Counter()
        approve(project, origin_model(), "Tea")
        approve(project, leaf_model(), "Tobacco")
        project.values.set("demo", True)
        project.values.set(ROLE, {"readings": 1})
        for name, product in reversed(PRODUCTS.items()):
            project.lots.start(name, product)
        station.change(last_operator="Ana")
        self._folder = project.folder.with_name("scans")
        self._folder.mkdir()
        WatchedFolder(project, station).choose(self._folder)
        self.grader = self._open(project)

    def run(self, steps):
        weights = {
            **{self.scan_lot: 8, self.write_file: 10, self.copy_file: 1, self.pedal: 8},
            **{self.scan_into_dialog: 2, self.scan_after_moisture: 2, self.stray_keys: 2},
            **{self.close_or_reopen: 3, self.slow_or_quick_files: 3, self.decide_on_listed: 2},
            **{self.visit_another_screen: 1, self.restart: 1},
        }
        for step in range(steps):
            self._chance.choices(list(weights), list(weights.values()))[0]()
            if step % 25 == 24:
                self.check()
        self.check()

    def check(self):
        self._await_files()
        entries = self.grader.project.history.search(limit=-1)
        spectra = sorted((e.sample_name, e.lot_name) for e in entries if e.product == "Tea")
        assert spectra == sorted(self.files.items())
        assert Counter(e.lot_name for e in entries if e.product == "Tobacco") == self.leaves
        assert sorted(each.name for each in self.grader.project.pending.all()) == sorted(
            self.listed
        )
        assert not any(entry.decision for entry in entries)
        assert {lot.name: lot.product for lot in self.grader.project.lots.all()} == PRODUCTS

    @property
    def open_lot(self):
        screen = self.grader.screen
        return "" if screen.lot_pane.closed.isVisibleTo(screen) else screen.setup.lot.text()

    def scan_lot(self):
        name = self._chance.choice(list(PRODUCTS))
        self.grader.scan(name, self._chance.choice(["Return", "Tab"]))
        assert self.grader.screen.setup.lot.text() == name

    def write_file(self, lot=None):
        lot = self.open_lot if lot is None else lot
        name, spectrum = f"{len(self.files) + len(self.listed)}.0", next(self._spectra)
        write_specimen(self._folder / ".draft.0", spectrum.x, spectrum.y).rename(
            self._folder / name
        )
        if PRODUCTS.get(lot) == "Tea":
            self.files[name] = lot
        else:
            self.listed.add(name)

    def copy_file(self):
        if self.files:
            name = f"{len(self.files) + len(self.listed)}.0"
            shutil.copy(self._folder / self._chance.choice(list(self.files)), self._folder / ".c")
            (self._folder / ".c").rename(self._folder / name)
            self.listed.add(name)

    def pedal(self):
        if self.grader.screen.setup.product.currentText() == "Tobacco":
            self.grader.get_ready()
            self.grader.press(self._chance.choice(["Space", "F9"]))
            self.leaves += Counter(filter(None, [self.open_lot]))

    def scan_into_dialog(self):
        self.grader.press("F2")
        if self.grader.dialog:
            self.grader.scan(self._chance.choice(list(PRODUCTS)))
            self.grader.press("Esc", "Esc")

    def scan_after_moisture(self):
        self.grader.press("Ctrl+M")
        if self.grader.screen.focusWidget() is not self.grader.screen.measure.button:
            self.grader.type("12.5")
        self.scan_lot()

    def stray_keys(self):
        self.grader.type("x7")
        self.grader.press("Esc", self._chance.choice(["Up", "Down", "Backspace", "Return"]))

    def close_or_reopen(self):
        self._answers.give(True)
        self.grader.press("F6")
        self._answers.waiting.clear()
        if self.grader.dialog:
            self.grader.type("Too soon", "Return")

    def slow_or_quick_files(self):
        self._monkeypatch.setattr(watch, "SETTLE_S", 600 - watch.SETTLE_S)

    def decide_on_listed(self):
        self._await_files()
        if self.listed and PRODUCTS.get(self.open_lot) == "Tea":
            self.grader.press("F12", "Ctrl+A", "Return")
            self.files |= dict.fromkeys(self.listed, self.open_lot)
            self.listed.clear()
            assert not self.grader.dialog

    def visit_another_screen(self):
        lot = self.open_lot
        self.grader.window.go_to(self._chance.choice(["collect", "train"]))
        self.write_file(lot)
        self.grader.wait_until()
        self.grader.window.go_to("grade")
        self.grader.wait_until()

    def restart(self):
        lot, window = self.open_lot, self.grader.window
        window.shut_down()
        window.hide()
        self.write_file(lot)
        self.grader = self._open(Project.open(self.grader.project.folder))

    def _await_files(self):
        self._monkeypatch.setattr(watch, "SETTLE_S", 0)
        project, controller = self.grader.project, self.grader.screen.controller
        total = len(self.files) + len(self.listed) + self.leaves.total()
        self.grader.wait_until(
            lambda: (
                not controller.held and project.history.count() + len(controller.in_doubt) >= total
            )
        )

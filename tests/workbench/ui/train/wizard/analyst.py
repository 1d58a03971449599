"""An analyst at the wizard, and the tiny datasets that they train on."""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from instruments.files.photos import encode_png
from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Photo
from instruments.spectrophotometer.leaves import Leaves
from workbench.samples import Sample

GRADES = {"Pale Lemon": 0, "Pale Orange": 5, "Light Brown": 10}


def leaves(seed=0):
    """Twelve leaves: each grade in four lots, over two seasons."""
    supply = Leaves(seed)
    return [
        Sample(f"{grade} {lot}", tuple(supply.leaf(at)), grade, f"lot {lot}", str(2025 + lot % 2))
        for lot in range(4)
        for grade, at in GRADES.items()
    ]


def trays():
    random = np.random.default_rng(0)

    def tray(name, label, rgb, grain):
        pixels = (rgb + random.normal(0, grain, (256, 256, 1))).clip(0, 255).astype(np.uint8)
        return Sample(name, (Photo(f"{name}.png", encode_png(pixels)),), label)

    looks = {"Green": ((90, 140, 70), 30), "Black": ((120, 80, 60), 15)}
    return [tray(f"{tea} {n}", tea, *look) for n in range(5) for tea, look in looks.items()]


def scans(count=24):
    spectra = tea_spectra(count, origins=("Anhui", "Yunnan"), gardens_per_origin=4, points=81)
    return [Sample(s.name, (s,), s.columns["label"], s.columns["group"]) for s in spectra]


class Analyst:
    """Uses the widgets, and waits for the work that each use starts."""

    def __init__(self, qtbot, context, wizard):
        self.qtbot, self.context, self.wizard = qtbot, context, wizard
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.context.jobs.busy, timeout=60_000)

    def press(self, button):
        assert button.isVisible()
        assert button.isEnabled()
        button.click()
        self.wait()

    def go_on(self, *captions):
        for caption in captions:
            assert self.wizard.forward.text() == caption
            self.press(self.wizard.forward)

    def choose(self, box, text):
        place = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0
        box.setCurrentIndex(place)
        box.activated.emit(place)
        self.wait()

    def type_in(self, field, text):
        field.clear()
        self.qtbot.keyClicks(field, text)
        self.wait()

    def pick_recipe(self, name):
        self.go_on("Next")
        self.press(self.wizard.recipe.presets[name])

    def run(self, folds=2, repeats=1):
        self.go_on("Next")
        fields = self.wizard.validation.forms["folds"].editors
        self.type_in(fields["folds"], str(folds))
        self.type_in(fields["repeats"], str(repeats))
        self.go_on("Run")
        assert self.wizard.step is self.wizard.results, self.wizard.run.banner.label.text()

    def open_tab(self, page):
        tabs = self.wizard.results.tabs
        assert tabs.isTabVisible(tabs.indexOf(page))
        tabs.setCurrentWidget(page)
        self.wait()
        return page

    def click_at(self, plot, x, y):
        plot.grab()
        position = plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(x, y)))
        self.qtbot.mouseClick(plot.view.viewport(), Qt.MouseButton.LeftButton, pos=position)
        self.wait()

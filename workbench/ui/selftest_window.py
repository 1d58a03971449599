"""The self-test's part that draws: the window, its fonts, icons and languages, and a PDF."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QCoreApplication, QLoggingCategory
from PySide6.QtGui import QFont, QGuiApplication, QImage, QRawFont

from instruments.files.photos import thumbnail_jpeg
from workbench.bench.report.lot_record import lot_record
from workbench.bench.selftest.runner import Check, Scratch, expect
from workbench.project.project import Project
from workbench.station import Language
from workbench.ui.app import application, destroy_windows
from workbench.ui.guide.page import GuidePage
from workbench.ui.icons import application_icon, icon
from workbench.ui.jobs import collect_garbage_on_gui_thread
from workbench.ui.language import LANGUAGES, set_language
from workbench.ui.plots.base import Plot
from workbench.ui.reports.lot_report import LotReport
from workbench.ui.selftest_tour import Tour
from workbench.ui.theme import FONT_FAMILIES, theme

_PRODUCTS = ("tobacco-colour", "tea-wavelet", "nir-origin", "whole-leaf")


def checks(scratch: Scratch) -> Iterator[Check]:
    displays = _choose_platform()
    # Qt's remarks, such as on what it cannot do offscreen, would pass for faults.
    QLoggingCategory.setFilterRules("default.warning=false")
    app = application()
    collect_garbage_on_gui_thread(app)
    theme()
    yield "Display", partial(_display, displays)
    yield "Fonts", _fonts
    yield "Icons and pictures", _pictures
    for language, title in LANGUAGES.items():
        if language != "en":
            yield f"Language: {title}", partial(_language, language)
    tour = Tour(scratch.project_folder)
    try:
        for product in _PRODUCTS:
            yield f"Grade: {product}", partial(tour.grade, product)
        yield "Records", tour.records
        for dataset in tour.project.datasets.all():
            yield f"Collect: {dataset.name}", partial(tour.collect, dataset.name)
        yield "Train", tour.train
        yield "Plots", partial(_exports, tour, scratch.folder)
        yield "Grader's guide", _guide
        yield "Lot report", partial(_report, tour.project, scratch.folder / "报告.pdf")
    finally:
        tour.shut_down()
        destroy_windows(app)


def _choose_platform() -> bool:
    """Say whether there is a display. Qt gets a way out, since it aborts if it cannot use one."""
    if sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM"):
        return False
    servers = {"WAYLAND_DISPLAY": "wayland", "DISPLAY": "xcb"}
    platforms = [platform for name, platform in servers.items() if os.environ.get(name)]
    os.environ["QT_QPA_PLATFORM"] = ";".join([*platforms, "offscreen"])
    return bool(platforms)


def _display(expected: bool) -> str:
    if (platform := QGuiApplication.platformName()) != "offscreen":
        return f"Drawing through {platform}"
    expect(not expected, "The display cannot be reached, or a library that it needs is missing.")
    return "None: drawing offscreen"


def _fonts() -> str:
    for family, letter in zip(FONT_FAMILIES, "ñ茶", strict=True):
        font = QRawFont.fromFont(QFont(family))
        found = font.familyName() == family and font.supportsCharacter(ord(letter))
        expect(found, f"The font {family} is missing.")
    return ", ".join(FONT_FAMILIES)


def _pictures() -> str:
    for picture in (application_icon(), icon("camera")):
        expect(not picture.pixmap(32).isNull(), "An icon cannot be drawn.")
    thumbnail = thumbnail_jpeg(np.zeros((8, 8, 3), np.uint8), 8)
    expect(not QImage.fromData(thumbnail).isNull(), "A thumbnail cannot be drawn.")
    return "SVG, the icon font and JPEG"


def _language(language: Language) -> str:
    set_language(language)
    ours = QCoreApplication.translate("Rail", "Grade")
    qts = QCoreApplication.translate("QPlatformTheme", "Cancel")
    set_language("en")
    expect(ours != "Grade", "Leafbench's translation is missing.")
    expect(qts != "Cancel", "Qt's translation is missing.")
    return f"{ours}, {qts}"


def _guide() -> str:
    return ", ".join(GuidePage(language).title for language in LANGUAGES)


def _exports(tour: Tour, folder: Path) -> str:
    plot = tour.findChild(Plot)
    assert plot
    for name in ("plot.png", "plot.svg"):
        plot.export(folder / name)
        expect(not QImage(str(folder / name)).isNull(), f"{name} cannot be read back.")
    return f"Drew {len(tour.plots_drawn)} kinds, and exported PNG and SVG"


def _report(project: Project, path: Path) -> str:
    lots = [lot for lot in project.lots.all() if "批" in lot.name]
    expect(lots, "No lot was graded.")
    LotReport().write(lot_record(project, lots[-1].id), path)
    content = path.read_bytes()
    # The font is embedded only if it is used, and its table names each character that it draws.
    expect(b"LeafbenchHan" in content and b"<6279>" in content, "Its Chinese text is missing.")
    return "A PDF with Chinese text"

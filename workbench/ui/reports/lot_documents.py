"""A lot's printed forms, by name."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from workbench.bench.report.lot_record import LotRecord
from workbench.station import Station, StationSettings
from workbench.ui.language import set_language
from workbench.ui.reports.certificate import Certificate
from workbench.ui.reports.lot_report import LotReport
from workbench.ui.reports.pages import Pages
from workbench.ui.reports.tickets import Tickets
from workbench.ui.theme import theme


def layout_of(form: str, station: StationSettings) -> Callable[[LotRecord], Pages]:
    """Return what lays out a "report", a "certificate" or "tickets". That may run on any thread."""
    report, certificate, tickets = LotReport(), Certificate(), Tickets()
    layouts: dict[str, Callable[[LotRecord], Pages]] = {
        "report": report.pages,
        "certificate": lambda record: certificate.pages(record, station),
        "tickets": lambda record: tickets.pages(record.summary, record.entries, station),
    }
    return layouts[form]


def write_without_window(record: LotRecord, path: Path, form: str) -> None:
    """Save a form as PDF from the command line, in the station's language."""
    settings = Station().settings
    if not QApplication.instance():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication(["leafbench"])
        theme().choose("light")
        set_language(settings.language)
    layout_of(form, settings)(record).save(path)

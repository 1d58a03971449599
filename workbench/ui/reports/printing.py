"""Sending pages to a printer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from instruments.errors import Problem

if TYPE_CHECKING:
    from workbench.ui.reports.pages import Pages


def print_pages(parent: QWidget, failed: Callable[[Problem], object], pages: "Pages") -> None:
    """Ask for a printer, and print."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(pages.name)
    printer.setPageSize(pages.size)
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    try:
        if dialog.exec():
            pages.paint(printer)
    except Problem as problem:
        failed(problem)
    finally:
        dialog.deleteLater()

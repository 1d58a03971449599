"""A finished document: pages of one size, to save as PDF or to print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from instruments.errors import Problem
from workbench import __version__
from workbench.files import replacing
from workbench.ui.reports.ink import DOTS_PER_INCH


@dataclass(frozen=True)
class Pages:
    """Each of `drawings` paints one page, in tenths of a millimetre."""

    name: str
    size: QPageSize
    drawings: Sequence[Callable[[QPainter], None]]

    def save(self, path: Path) -> None:
        # Qt does not say when a file could not be written, so it writes to memory.
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        pdf = QPdfWriter(buffer)
        pdf.setTitle(self.name)
        pdf.setCreator(f"Leafbench {__version__}")
        pdf.setResolution(DOTS_PER_INCH)
        pdf.setPageSize(self.size)
        pdf.setPageMargins(QMarginsF())
        self.paint(pdf)
        with replacing(path) as draft:
            draft.write_bytes(buffer.data().data())

    def paint(self, device: QPagedPaintDevice) -> None:
        """Paint at true size, or smaller where the device's paper is."""
        own = self.size.sizePixels(DOTS_PER_INCH)
        scale = min(
            device.logicalDpiX() / DOTS_PER_INCH,
            device.width() / own.width(),
            device.height() / own.height(),
        )
        painter = QPainter()
        if not painter.begin(device):
            raise Problem("The printer cannot be reached. Check it, or save a PDF.")
        try:
            painter.scale(scale, scale)
            for number, draw in enumerate(self.drawings):
                if number:
                    device.newPage()
                draw(painter)
        finally:
            painter.end()

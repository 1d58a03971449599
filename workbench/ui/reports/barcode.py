"""Code 128 on paper."""

from itertools import groupby

from barcode.codex import Code128
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from workbench.ui.reports.ink import fill

_QUIET_MODULES = 10
# Two and four dots of a label printer with 8 dots a millimetre.
_MODULE_WIDTHS = (5.0, 3.75, 2.5)


class _Code128(Code128):
    def _try_to_optimize(self, encoded: list[int]) -> list[int]:
        """python-barcode 0.16 takes a leading "99" for a change of code set, and drops it."""
        return encoded if self.code.startswith("99") else super()._try_to_optimize(encoded)


def modules(text: str) -> str:
    """Return the bars as "1" and the gaps as "0", or nothing for text that is not plain ASCII."""
    return _Code128(text).build()[0] if text and text.isascii() and text.isprintable() else ""


def draw_barcode(painter: QPainter, box: QRectF, text: str) -> bool:
    """Draw the code in the middle of `box`, unless it is no ASCII or too long to be scanned."""
    pattern = modules(text)
    fitting = (w for w in _MODULE_WIDTHS if w * (len(pattern) + 2 * _QUIET_MODULES) <= box.width())
    if not (pattern and (width := next(fitting, 0))):
        return False
    x = box.center().x() - width * len(pattern) / 2
    for module, run in groupby(pattern):
        length = width * len(list(run))
        if module == "1":
            fill(painter, QRectF(x, box.top(), length, box.height()), "black")
        x += length
    return True

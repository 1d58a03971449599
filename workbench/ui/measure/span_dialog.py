"""Asking for the printed mat's span, as measured with a tape."""

import cv2
import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from instruments.camera.mat import Mat, render_mat
from instruments.errors import Problem
from instruments.readings import Pixels
from workbench.features.objects.mat_span import print_scale, read_length_mm
from workbench.ui.formats import number
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label

_SKETCH_PX = 1300
_ARROW_RGB = (214, 40, 40)
_USUAL_MISPRINT = 0.01  # Beyond it, a slip of the finger is as likely as a scaled print.


class SpanDialog(QDialog):
    """`chosen` carries the span in millimetres. `last_mm` is what was measured before."""

    chosen = Signal(float)

    def __init__(self, parent: QWidget, mat: Mat, last_mm: float | None) -> None:
        super().__init__(parent)
        self._mat = mat
        sketch = Preview()
        sketch.set_picture(_sketch(mat))
        advice = self.tr(
            "A printer may shrink the mat, and no photo shows it. Lay a tape along the long side, "
            "and measure from the outer edge of one black corner mark to that of the other."
        )
        self.span = QLineEdit(f"{last_mm:g} mm" if last_mm else "", placeholderText="mm")
        self.span.setAccessibleName(self.tr("Measured length"))
        self.span.textChanged.connect(self._follow)
        self.outcome = Label(wrap=True)
        self.outcome.setMinimumHeight(2 * self.outcome.fontMetrics().lineSpacing())
        self.use_button = Button(self.tr("Use this length"), self._use, primary=True)
        self.use_button.setDefault(True)
        cancel = Button(self.tr("Cancel"), self.reject)
        foot = row(Label(self.span.accessibleName()), self.span, STRETCH, cancel, self.use_button)
        parts = Label(advice, wrap=True), (sketch, 1), foot, self.outcome
        self.setLayout(column(*parts, margin=MARGIN))
        self.setWindowTitle(self.tr("Measure the mat"))
        self.resize(680, 560)
        self.finished.connect(self.deleteLater)
        self.span.setFocus()
        self._follow()

    def _follow(self) -> None:
        typed = self.span.text()
        try:
            scale = print_scale(self._mat, read_length_mm(typed))
        except Problem as problem:
            self.use_button.setEnabled(False)
            self.outcome.setText(str(problem) if typed.strip() else "")
            self.outcome.set_tone("warning")
            return
        self.use_button.setEnabled(True)
        usual = abs(scale - 1) <= _USUAL_MISPRINT
        text = self.tr("The mat is {0} % of its full size.").format(number(100 * scale, 1))
        check = self.tr("Measure once more. If that is right, all sizes will be corrected for it.")
        self.outcome.setText(text if usual else f"{text} {check}")
        self.outcome.set_tone("success" if usual else "warning")

    def _use(self) -> None:
        self.chosen.emit(read_length_mm(self.span.text()))
        self.accept()


def _sketch(mat: Mat) -> Pixels:
    """Draw the mat, with an arrow along its span."""
    px_per_mm = _SKETCH_PX / mat.width_mm
    pixels = render_mat(mat, px_per_mm)
    left, right = (round((mat.width_mm + side * mat.span_mm) / 2 * px_per_mm) for side in (-1, 1))
    top, level = (round(depth * mat.border_mm * px_per_mm) for depth in (0.1, 1.4))
    for x in (left, right):
        cv2.line(pixels, (x, top), (x, level + 30), _ARROW_RGB, 3)
        cv2.arrowedLine(
            pixels, (_SKETCH_PX // 2, level), (x, level), _ARROW_RGB, 5, cv2.LINE_AA, 0, 0.04
        )
    return np.asarray(pixels, np.uint8)

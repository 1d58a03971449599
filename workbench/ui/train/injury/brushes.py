"""The brushes, and what the canvas shows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QKeySequence, QPixmap
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QSlider, QWidget

from workbench.features.objects.injury import Tissue
from workbench.ui.icons import icon
from workbench.ui.train.injury.canvas import BRUSH_RGB, Canvas
from workbench.ui.widgets.buttons import IconButton, OnClick
from workbench.ui.widgets.layout import STRETCH, row
from workbench.ui.widgets.text import Label


class BrushBar(QWidget):
    """The keys 1 to 4 choose a brush. The page places the layers' boxes, `strokes` and `result`."""

    def __init__(self, canvas: Canvas, undo: OnClick) -> None:
        super().__init__()
        self._canvas = canvas
        self.brushes = {
            Tissue.SOUND: QRadioButton(self.tr("Sound")),
            Tissue.INJURED: QRadioButton(self.tr("Injured")),
            Tissue.WASTE: QRadioButton(self.tr("Waste")),
            Tissue.UNLABELLED: QRadioButton(self.tr("Erase")),
        }
        self._group = QButtonGroup(self)
        for key, (tissue, button) in enumerate(self.brushes.items(), 1):
            button.setIcon(_swatch(BRUSH_RGB[tissue]) if tissue else icon("eraser"))
            button.setShortcut(QKeySequence(str(key)))
            button.setToolTip(self.tr("Key {0}").format(key))
            self._group.addButton(button, tissue)
        self.brushes[canvas.tissue].setChecked(True)
        self.width_px = QSlider(Qt.Orientation.Horizontal)
        self.width_px.setRange(3, 60)
        self.width_px.setValue(canvas.brush_px)
        self.width_px.setFixedWidth(70)
        self.width_px.setToolTip(self.tr("Brush size"))
        self.width_px.setAccessibleName(self.tr("Brush size"))
        self.undo_button = IconButton("arrow-counter-clockwise", self.tr("Undo"), undo)
        self.undo_button.setShortcut(QKeySequence(QKeySequence.StandardKey.Undo))
        self.strokes, self.result = QCheckBox(self.tr("Strokes")), QCheckBox(self.tr("Result"))
        for box in (self.strokes, self.result):
            box.setChecked(True)
            box.toggled.connect(self._apply)
        self._group.idToggled.connect(self._apply)
        self.width_px.valueChanged.connect(self._apply)
        size = Label(self.tr("Size"), tone="muted"), self.width_px
        self.setLayout(row(row(*self.brushes.values(), gap=14), STRETCH, *size, self.undo_button))

    def _apply(self) -> None:
        self._canvas.tissue = Tissue(self._group.checkedId())
        self._canvas.brush_px = self.width_px.value()
        self._canvas.show_layers(self.strokes.isChecked(), self.result.isChecked())


def _swatch(rgb: tuple[int, int, int]) -> QIcon:
    pixmap = QPixmap(12, 12)
    pixmap.fill(QColor(*rgb))
    return QIcon(pixmap)

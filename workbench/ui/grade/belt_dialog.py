"""Belt mode, in front of the Grade screen."""

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from workbench.ui.belt.view import BeltView
from workbench.ui.panels.base import InstrumentPanel
from workbench.ui.panels.camera.panel import CameraPanel
from workbench.ui.widgets.layout import column


class BeltDialog(QDialog):
    """The dialog of belt mode.

    Closing it stops the run. Its counts are still there when it is opened again.
    """

    def __init__(self, camera: InstrumentPanel, parent: QWidget) -> None:
        super().__init__(parent)
        assert isinstance(camera, CameraPanel)
        self.setWindowTitle(self.tr("Belt mode"))
        self.view = BeltView(camera.context, camera)
        self.setLayout(column(self.view))
        # Enter in a field must not start the relay.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

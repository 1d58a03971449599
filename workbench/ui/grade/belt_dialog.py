"""Belt mode, in front of the Grade screen."""

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from workbench.ui.belt.view import BeltView
from workbench.ui.panels.base import InstrumentPanel
from workbench.ui.panels.camera.panel import CameraPanel
from workbench.ui.widgets.dialogs import confirm
from workbench.ui.widgets.layout import column, fill_window


class BeltDialog(QDialog):
    """The dialog of belt mode. Closing it stops the run, and so asks first."""

    def __init__(self, camera: InstrumentPanel, parent: QWidget) -> None:
        super().__init__(parent)
        assert isinstance(camera, CameraPanel)
        self.setWindowTitle(self.tr("Belt mode"))
        self.view = BeltView(camera.context, camera)
        self.setLayout(column(self.view))
        fill_window(self)
        # Enter in a field must not start the relay.
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def reject(self) -> None:
        question = self.tr("The belt is running. Nothing will be graded or diverted once it stops.")
        if not self.view.running or confirm(self, question, self.tr("Stop the belt")):
            super().reject()

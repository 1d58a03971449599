"""The guide on screen, to read, print or save."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from instruments.errors import Problem
from workbench.station import Language
from workbench.ui.guide.page import PAGE, GuidePage
from workbench.ui.reports.printing import print_pages
from workbench.ui.theme import LIGHT, MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.wording import fault_text

_PIXELS_PER_DOT = 0.46


class _Sheet(QWidget):
    def __init__(self, page: GuidePage) -> None:
        super().__init__()
        self._page = page
        self.setFixedSize(PAGE * _PIXELS_PER_DOT)
        self.setAccessibleName(page.title)
        self.setAccessibleDescription(page.toPlainText())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(LIGHT.surface))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(_PIXELS_PER_DOT, _PIXELS_PER_DOT)
            self._page.draw(painter)


class GuideDialog(QDialog):
    """Shows the page as it prints. The arrow and page keys scroll it."""

    def __init__(self, language: Language, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.page = GuidePage(language)
        self.setWindowTitle(self.page.title)
        sheet, scroller = _Sheet(self.page), QScrollArea()
        scroller.setWidget(sheet)
        scroller.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.banner = Banner()
        self.print_button = Button(self.tr("Print…"), self._print, icon_name="printer")
        self.save_button = Button(self.tr("Save as PDF…"), self._save)
        close = Button(self.tr("Close"), self.accept, primary=True)
        buttons = row(self.print_button, self.save_button, STRETCH, close)
        self.setLayout(column((scroller, 1), self.banner, buttons, margin=MARGIN))
        close.setDefault(True)
        scroller.setFocus()
        whole = sheet.size() + QSize(4 * MARGIN, 6 * MARGIN)
        self.resize(whole.boundedTo(parent.window().size() - QSize(0, 4 * MARGIN)))

    def _print(self) -> None:
        print_pages(self, self._show_problem, self.page.pages())

    def _save(self) -> None:
        if path := choose_target(self, self.page.title, self.page.title, "pdf"):
            try:
                self.page.pages().save(path)
            except Problem as problem:
                self._show_problem(problem)
            else:
                self.banner.say(self.tr("Saved {file}").format(file=path.name), "success")

    def _show_problem(self, problem: Problem) -> None:
        self.banner.say(fault_text(problem), "error")

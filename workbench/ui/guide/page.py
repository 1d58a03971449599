"""The guide on an A4 page. Its text is the Markdown in resources/guide, which the docs link to."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QPointF, QSize, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPageSize,
    QPainter,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)

from workbench.assets import RESOURCES
from workbench.station import Language
from workbench.ui.guide import sketch
from workbench.ui.icons import STATUS_ICONS, paper_icon
from workbench.ui.reports.ink import DOTS_PER_INCH, SMALL, Style
from workbench.ui.reports.pages import Pages
from workbench.ui.theme import LIGHT
from workbench.ui.wording import status_text
from workbench.verdicts import Status

A4 = QPageSize(QPageSize.PageSizeId.A4)
PAGE = A4.sizePixels(DOTS_PER_INCH)
MARGIN = (PAGE.width() - sketch.SIZE.width()) // 2

_BODY = Style(33)
# By colour too, since the Chinese font has one weight and Qt's imitation of bold is a blot.
_EMPHASIS = Style(_BODY.size, LIGHT.accent, bold=True)
_HEADINGS = {1: Style(64, bold=True), 2: Style(38, LIGHT.accent, bold=True)}
_LINE_HEIGHT = 46
_SYMBOL = QSize(36, 36)
_COLUMN_PERCENTS = {2: (42, 58), 3: (18, 26, 56)}


class GuidePage(QTextDocument):
    """Lengths are in tenths of a millimetre. `language` is the one that the window is in."""

    def __init__(self, language: Language) -> None:
        super().__init__()
        self.setDefaultFont(_BODY.font)
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        self.setIndentWidth(50)
        self.setMarkdown((RESOURCES / "guide" / f"{language}.md").read_text("utf-8"))
        self.title = self.firstBlock().text()
        for block in self._blocks():
            self._style_block(block)
        for frame in self.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._style_table(frame)
        self.setTextWidth(sketch.SIZE.width())

    def draw(self, painter: QPainter) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.text))
        context.palette = palette
        painter.translate(QPointF(MARGIN, MARGIN))
        self.documentLayout().draw(painter, context)

    def pages(self) -> Pages:
        return Pages(self.title, A4, [self.draw])

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.findBlockByNumber, range(self.blockCount()))

    def _style_block(self, block: QTextBlock) -> None:
        cursor, layout = _selected(block), block.blockFormat()
        layout.setTopMargin(0)
        layout.setBottomMargin(0 if cursor.currentTable() else 8)
        if cursor.charFormat().isImageFormat():
            # The docs show a saved copy of the sketch.
            cursor.insertImage(self._picture("sketch", sketch.sketch()))
        elif level := layout.headingLevel():
            cursor.setCharFormat(_letters(_HEADINGS[level]))
            layout.setTopMargin(0 if level == 1 else 30)
            _fix_line_height(layout, 1.4 * _HEADINGS[level].size)
        else:
            self._style_emphasis(block)
            _fix_line_height(layout, _LINE_HEIGHT)
        if layout.hasProperty(QTextFormat.Property.BlockQuoteLevel):
            cursor.setCharFormat(_letters(SMALL))
            layout.setLeftMargin(0)
        cursor.setBlockFormat(layout)

    def _style_emphasis(self, block: QTextBlock) -> None:
        for span in block.textFormats():
            if span.format.font().bold():
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + span.start)
                cursor.setPosition(cursor.position() + span.length, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(_letters(_EMPHASIS))

    def _style_table(self, table: QTextTable) -> None:
        layout, shares = QTextTableFormat(), _COLUMN_PERCENTS[table.columns()]
        layout.setColumnWidthConstraints(
            [QTextLength(QTextLength.Type.PercentageLength, share) for share in shares]
        )
        layout.setBorderCollapse(True)
        layout.setCellPadding(11)
        layout.setBorder(0)
        table.setFormat(layout)
        statuses = {status_text(status): status for status in Status}
        for row in range(table.rows()):
            name = _selected(table.cellAt(row, 0).firstCursorPosition().block())
            status = statuses.get(name.selectedText())
            background = LIGHT.surface if row % 2 == 0 else LIGHT.window
            if status:
                colour, background = sketch.status_colours(status)
                symbol = paper_icon(STATUS_ICONS[status], colour).pixmap(_SYMBOL, 3).toImage()
                name.insertImage(self._picture(status, symbol))
                name.insertText(
                    f" {status_text(status)}", _letters(replace(_EMPHASIS, colour=colour))
                )
            for column in range(table.columns()):
                cell = table.cellAt(row, column)
                look = cell.format()
                look.setBackground(QColor(background))
                cell.setFormat(look)

    def _picture(self, name: str, image: QImage) -> QTextImageFormat:
        self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        picture, size = QTextImageFormat(), image.deviceIndependentSize()
        picture.setName(name)
        picture.setWidth(size.width())
        picture.setHeight(size.height())
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBottom)
        return picture


def _selected(block: QTextBlock) -> QTextCursor:
    cursor = QTextCursor(block)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _letters(style: Style) -> QTextCharFormat:
    letters = QTextCharFormat()
    letters.setFont(style.font)
    letters.setForeground(QColor(style.colour))
    return letters


def _fix_line_height(layout: QTextBlockFormat, height: float) -> None:
    """The Chinese font is taller than the Latin one, and would space its lines wider."""
    layout.setLineHeight(height, QTextBlockFormat.LineHeightTypes.FixedHeight.value)

import pytest
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QTextLayout

from workbench.ui.icons import icon
from workbench.ui.theme import DARK, LIGHT, STATUS_TONES, class_style, theme


def contrast(*pair):
    """WCAG 2's contrast ratio."""

    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_text_is_readable_on_its_backgrounds(colours):
    for tone in ("text", "muted", "accent", *STATUS_TONES.values()):
        tint = getattr(colours, f"{tone}_soft", colours.hover)
        for background in (colours.window, colours.surface, tint):
            assert contrast(getattr(colours, tone), background) >= 4.5, tone
    assert contrast(colours.on_accent, colours.accent_fill) >= 4.5


def test_classes_differ_by_colour_and_marker():
    assert len({(class_style(i).colour, class_style(i).symbol) for i in range(56)}) == 56


def test_an_icon_follows_the_theme():
    square = icon("square-fill")
    for name, colours in (("light", LIGHT), ("dark", DARK)):
        theme().choose(name)
        assert square.pixmap(32).toImage().pixelColor(16, 16).name() == colours.text


def test_chinese_is_drawn_in_the_shipped_font_on_screen_and_in_a_pdf(app, tmp_path):
    text = "烟叶分级王喆"
    layout = QTextLayout(text, app.font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    (glyphs,) = layout.glyphRuns()
    assert glyphs.rawFont().familyName() == "Leafbench Han"
    assert all(glyphs.glyphIndexes())

    writer = QPdfWriter(str(tmp_path / "report.pdf"))
    with QPainter(writer) as painter:
        painter.drawText(100, 100, text)
    del writer
    assert b"LeafbenchHan" in (tmp_path / "report.pdf").read_bytes()

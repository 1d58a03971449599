import re

import pytest
from defusedxml import ElementTree
from PySide6.QtCore import Qt
from PySide6.QtGui import QRawFont

from tests.workbench.ui.grade.grader import Grader
from workbench.assets import RESOURCES
from workbench.ui.guide.dialog import GuideDialog
from workbench.ui.guide.page import MARGIN, PAGE, GuidePage
from workbench.ui.language import LANGUAGES

TITLES = {"en": "Grader's guide", "es": "Guía del clasificador", "zh_CN": "分级员指南"}
PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
KEY = re.compile(r"F\d+|Ctrl\+\w|Esc")


def in_bold(language):
    text = (RESOURCES / "guide" / f"{language}.md").read_text("utf-8")
    return re.findall(r"\*\*(.+?)\*\*", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_f1_opens_the_guide_in_the_windows_language_and_it_fits_one_page(
    language, open_window, answers, qtbot, tmp_path
):
    window = open_window()
    window.menus.commands[language].trigger()
    qtbot.waitUntil(window.menus.isVisible)
    qtbot.keyClick(window, Qt.Key.Key_F1)
    dialog = window.findChild(GuideDialog)
    assert (dialog.isVisible(), dialog.windowTitle()) == (True, TITLES[language])
    assert dialog.height() < window.height()
    assert dialog.page.size().width() <= PAGE.width() - 2 * MARGIN
    assert dialog.page.size().height() <= PAGE.height() - 2 * MARGIN
    text = dialog.page.toPlainText()
    assert not {"*", "|"} & set(text)
    assert text.count(PICTURE) == 5, "the sketch and four symbols"

    answers.give(path := tmp_path / "指南.pdf")
    dialog.save_button.click()
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 1
    assert b"/MediaBox [0 0 595.000000 842.000000]" in path.read_bytes()
    dialog.close()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_programs_own_fonts_have_every_character(language):
    files = ("Inter-Regular.ttf", "LeafbenchHan-Regular.ttf")
    fonts = [QRawFont(str(RESOURCES / "fonts" / name), 12) for name in files]
    used = set(GuidePage(language).toPlainText()) - {"\n", PICTURE}
    assert {c for c in used if not any(font.supportsCharacter(ord(c)) for font in fonts)} == set()


@pytest.mark.parametrize("language", ["es", "zh_CN"])
def test_each_guide_names_the_same_keys_and_the_screens_own_words(language):
    catalogue = ElementTree.parse(RESOURCES / "translations" / f"leafbench_{language}.ts")
    on_screen = {
        (message.findtext("source").rstrip("…"), message.findtext("translation").rstrip("…"))
        for message in catalogue.iter("message")
    }
    for english, word in zip(in_bold("en"), in_bold(language), strict=True):
        if english != "Backspace":
            assert word == english if KEY.fullmatch(english) else (english, word) in on_screen


def test_a_scan_neither_closes_the_guide_nor_passes_unnoticed(window, qtbot):
    grader = Grader(window, qtbot)
    grader.press("F1")
    grader.scan("B-17")
    assert "B-17" in grader.dialog.banner.label.text()
    grader.press("Esc")
    assert grader.dialog is None


def test_a_pedal_keeps_f1(window):
    window.change_station(pedal_key="F1")
    assert window.menus.commands["guide"].shortcut().isEmpty()

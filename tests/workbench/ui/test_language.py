import re
import runpy
import shutil

import pytest
from defusedxml import ElementTree
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QRawFont

from workbench.assets import RESOURCES
from workbench.project.errors import ProjectProblem, Trouble
from workbench.ui.language import set_language
from workbench.ui.wording import fault_text

each_language = pytest.mark.parametrize("language", ["zh_CN", "es"])


def catalogue_of(language):
    return RESOURCES / "translations" / f"leafbench_{language}.ts"


def messages(catalogue):
    return [
        (context.findtext("name"), message.findtext("source"), message.find("translation"))
        for context in ElementTree.parse(catalogue).iter("context")
        for message in context.iter("message")
    ]


@each_language
def test_everything_that_a_grader_sees_is_translated(language, tmp_path, pytestconfig):
    """If not, run packaging/translate.py, fill in the .ts files, and run it again."""
    gathered = shutil.copy(catalogue_of(language), tmp_path)
    runpy.run_path(str(pytestconfig.rootpath / "packaging" / "translate.py"))["gather"]([gathered])
    found = messages(gathered)
    assert {"MenuBar", "Guide", "BeltView", "LotReport"} <= {context for context, *_ in found}
    assert [source for _, source, text in found if text.get("type") or not text.text] == []


@each_language
def test_translations_are_compiled_and_keep_their_placeholders(language):
    set_language(language)
    for context, source, translation in messages(catalogue_of(language)):
        text = translation.text
        assert QCoreApplication.translate(context, source) == text
        assert sorted(re.findall(r"\{.*?\}", source)) == sorted(re.findall(r"\{.*?\}", text))


@each_language
def test_the_programs_own_fonts_have_every_character(language):
    files = ("Inter-Regular.ttf", "LeafbenchHan-Regular.ttf")
    fonts = [QRawFont(str(RESOURCES / "fonts" / name), 12) for name in files]
    used = set("".join(text.text for *_, text in messages(catalogue_of(language)))) - {"\n"}
    assert {c for c in used if not any(font.supportsCharacter(ord(c)) for font in fonts)} == set()


def test_a_full_disk_is_worded_in_the_graders_language():
    set_language("es")
    assert "El disco está lleno" in fault_text(ProjectProblem(Trouble.DISK_FULL, "D:"))

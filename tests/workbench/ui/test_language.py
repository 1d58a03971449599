import re

import pytest
from defusedxml import ElementTree
from PySide6.QtCore import QCoreApplication

from workbench.assets import RESOURCES
from workbench.ui.language import set_language


@pytest.mark.parametrize("language", ["zh_CN", "es"])
def test_translations_are_compiled_and_keep_their_placeholders(language):
    set_language(language)
    catalogue = ElementTree.parse(RESOURCES / "translations" / f"leafbench_{language}.ts")
    finished = [
        (context.findtext("name"), message.findtext("source"), message.findtext("translation"))
        for context in catalogue.iter("context")
        for message in context.iter("message")
        if message.find("translation").get("type") is None and not message.get("numerus")
    ]
    assert finished
    for context, source, text in finished:
        assert QCoreApplication.translate(context, source) == text
        assert set(re.findall(r"\{.*?\}", source)) == set(re.findall(r"\{.*?\}", text))

"""The language of the window, from Qt's translation files."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from workbench.assets import RESOURCES
from workbench.station import Language

# Each in its own words, so that anyone can find theirs.
LANGUAGES: dict[Language, str] = {"en": "English", "zh_CN": "简体中文", "es": "Español"}

_installed: list[QTranslator] = []


def set_language(language: Language) -> None:
    """Translate whatever is built from now on, Qt's own dialogs included."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    QLocale.setDefault(QLocale(language))
    for name, folder in (
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ("leafbench", str(RESOURCES / "translations")),
    ):
        translator = QTranslator()
        if translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)

"""Every question that stops the user. Each ends in `_pick` or `_ask`, which tests answer."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from workbench.ui.widgets.text import plain_caption

_NOT_IN_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# A name may have 255 bytes, and a letter takes up to four.
_LONGEST_STEM = 60


def choose_files(parent: QWidget, title: str, name_filter: str = "") -> list[Path]:
    """Ask for files that exist. A filter reads like "Photos (*.jpg *.png)"."""
    return _pick(_file_dialog(parent, title, QFileDialog.FileMode.ExistingFiles, name_filter))


def choose_file(parent: QWidget, title: str, name_filter: str = "") -> Path | None:
    """Ask for one file that exists."""
    return _pick_one(_file_dialog(parent, title, QFileDialog.FileMode.ExistingFile, name_filter))


def choose_folder(parent: QWidget, title: str) -> Path | None:
    """Ask for a folder that exists."""
    dialog = _file_dialog(parent, title, QFileDialog.FileMode.Directory, "")
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _pick_one(dialog)


def choose_target(parent: QWidget, title: str, suggested_name: str, suffix: str) -> Path | None:
    """Ask where to save. The name may be anybody's text; `suffix` is like "pdf", or empty."""
    name_filter = f"{suffix.upper()} (*.{suffix})" if suffix else ""
    dialog = _file_dialog(parent, title, QFileDialog.FileMode.AnyFile, name_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    stem = _NOT_IN_FILE_NAME.sub("_", suggested_name)[:_LONGEST_STEM]
    dialog.selectFile(f"{stem}.{suffix}" if suffix else stem)
    return _pick_one(dialog)


def confirm(parent: QWidget, question: str, action: str) -> bool:
    """Ask before something is lost. `action` words the button that goes ahead; Enter cancels."""
    box = _message_box(parent, question, QMessageBox.Icon.Warning)
    box.addButton(plain_caption(action), QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    return _ask(box)


def tell(parent: QWidget | None, text: str) -> None:
    """Say something that must be read before going on. A banner is usually better."""
    _ask(_message_box(parent, text, QMessageBox.Icon.NoIcon))


def _message_box(parent: QWidget | None, text: str, symbol: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(symbol, "Leafbench", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _file_dialog(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, name_filter: str
) -> QFileDialog:
    dialog = QFileDialog(parent, title, filter=name_filter)
    dialog.setFileMode(mode)
    return dialog


def _pick_one(dialog: QFileDialog) -> Path | None:
    return next(iter(_pick(dialog)), None)


def _pick(dialog: QFileDialog) -> list[Path]:
    accepted = dialog.exec()
    paths = [Path(name) for name in dialog.selectedFiles()] if accepted else []
    dialog.deleteLater()
    return paths


def _ask(box: QMessageBox) -> bool:
    box.exec()
    accepted = box.buttonRole(box.clickedButton()) == QMessageBox.ButtonRole.AcceptRole
    box.deleteLater()
    return accepted

import time

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment

from workbench.ui.widgets.drops import DropTarget
from workbench.ui.widgets.notices import Banner, EmptyState, ProgressStrip
from workbench.ui.widgets.text import Label, plain_tooltip


def test_markup_stays_text():
    assert Label("<b>x").sizeHint().width() > 2 * Label("x").sizeHint().width()
    assert QTextDocumentFragment.fromHtml(plain_tooltip("<b>x &lt;")).toPlainText() == "<b>x &lt;"


def test_a_banner_offers_only_its_latest_action(show):
    banner, done = show(Banner()), []
    banner.say("Expired", "warning", ("Calibrate", lambda: done.append(1)))
    banner.button.click()
    banner.say("Calibrated", "success")
    assert done == [1]
    assert banner.button.isHidden()


def test_a_strip_shows_progress_and_cancels(show, jobs, qtbot):
    def work(progress):
        while True:
            progress(2, 5, "fold 2")
            time.sleep(0.001)

    strip = show(ProgressStrip(jobs))
    strip.run("Training", work)
    qtbot.waitUntil(lambda: strip.label.text() == "Training · fold 2")
    strip.cancel_button.click()
    qtbot.waitUntil(strip.isHidden)
    assert not jobs.busy


def test_dropped_files_are_copied_never_moved(show, app, qtbot, tmp_path):
    view = show(EmptyState("image", "No photos", "Drop some here."))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "烟叶.png")])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    how = QPointF(5, 5), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    with qtbot.waitSignal(DropTarget(view).dropped) as dropped:
        app.sendEvent(view, QDragEnterEvent(*how))
        app.sendEvent(view, drop := QDropEvent(*how))
    assert dropped.args == [[tmp_path / "烟叶.png"]]
    assert drop.dropAction() == Qt.DropAction.CopyAction

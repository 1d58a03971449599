from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QLabel, QWidget

from tests.simulated_data import QUICK, leaves
from tests.workbench.graded_lots import UNSURE, GradedLot, pages_of
from workbench.bench.grade.tracing import Recomputed
from workbench.bench.models import store_model
from workbench.bench.train.training import train
from workbench.project.exchange import merge_settled
from workbench.recipes.presets import preset
from workbench.ui.records import dialog as records
from workbench.ui.records import trace
from workbench.ui.records.lot_exports import LotExportButton
from workbench.ui.widgets import dialogs
from workbench.ui.widgets.layout import row
from workbench.verdicts import Status


@pytest.fixture
def open_records(context, show, idle):
    def open_records():
        context.station.change(grading_only=True)
        dialog = show(records.RecordsDialog(context))
        idle()
        return dialog

    return open_records


def test_one_key_saves_the_report(context, show, answers, qtbot, idle, tmp_path):
    holder, button = QWidget(), LotExportButton(context)
    holder.setLayout(row(button))
    with qtbot.waitActive(holder):
        show(holder).activateWindow()
    qtbot.keyClick(holder, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    assert not answers.asked
    button.set_lot(GradedLot(context.project, "Pale").lot)
    answers.give(tmp_path / "lot.pdf")
    qtbot.keyClick(holder, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    idle()
    assert "Lot report: Lot 1" in pages_of(tmp_path / "lot.pdf")[0]


@pytest.mark.parametrize(
    ("lot", "file"),
    [
        ("=1+1", "Lot =1+1.csv"),
        ("<b>x", "Lot _b_x.csv"),
        ("../a/b\x1d1", "Lot .._a_b_1.csv"),
        ("叶" * 200, f"Lot {'叶' * 56}.csv"),
    ],
)
def test_any_lot_suggests_a_safe_file_name(context, show, monkeypatch, lot, file):
    suggested = []
    monkeypatch.setattr(dialogs, "_pick", lambda box: suggested.extend(box.selectedFiles()) or [])
    button = show(LotExportButton(context))
    button.set_lot(context.project.lots.start(lot, "Tea"))
    button.commands["csv"].trigger()
    assert [Path(each).name for each in suggested] == [file]


def test_the_history_is_searched_and_paged(project, open_records, idle, qtbot, monkeypatch):
    monkeypatch.setattr(records, "PAGE_SIZE", 3)
    first = GradedLot(project, "Pale", "Deep", name="A1")
    first.add("Deep", operator="李明", at=datetime(2020, 5, 5, 12, tzinfo=UTC))
    GradedLot(project, "Soft", name="A12")
    dialog = open_records()
    filters = dialog.filters

    def found(change=lambda: None):
        change()
        idle()
        return [f"{entry.lot_name} {entry.final_grade}" for entry in dialog.table.rows]

    assert found() == ["A12 Soft", "A1 Deep", "A1 Deep"]
    assert found(dialog.older.click) == ["A1 Pale"]
    assert (dialog.count.text(), dialog.older.isEnabled()) == ("4 to 4 of 4", False)
    assert found(lambda: qtbot.keyClicks(filters.find_lot, "a1")) == ["A1 Deep"] * 2 + ["A1 Pale"]
    qtbot.keyClick(filters.find_lot, Qt.Key.Key_Return)
    assert dialog.isVisible()
    assert dialog.lot_export.isEnabled()
    assert found(lambda: qtbot.keyClicks(filters.find_lot, "9")) == []
    assert not dialog.lot_export.isEnabled()
    filters.find_lot.clear()
    assert found(lambda: filters.grades.setCurrentText("Deep")) == ["A1 Deep"] * 2
    assert found(lambda: filters.operators.setCurrentText("李明")) == ["A1 Deep"]
    assert found(filters.dated.click) == []
    assert found(lambda: filters.first_day.setDate(QDate(2020, 5, 1))) == ["A1 Deep"]


def test_a_verdict_is_traced_and_recomputed(context, open_records, idle):
    model = train(leaves(), preset("tobacco-colour"), QUICK).model
    graded = GradedLot(context.project, name="<b>x")
    graded.add_calibrated("Pale")
    graded.decide(0, "Deep", "<i>stained")
    graded.model = store_model(context.project, model, "Colour", "Tobacco")
    pale, deep, _ = leaves(1, seed=5).samples
    graded.add(model.grade(pale), pale)
    graded.add(model.grade(pale), deep)
    dialog = open_records()
    for place, outcome in enumerate(("Not the same as recorded.", "The same as recorded.")):
        dialog.table.selectRow(place)
        dialog.trace.recompute_button.click()
        idle()
        assert dialog.trace.outcome.label.text().startswith(outcome)

    dialog.table.selectRow(2)
    idle()
    labels = dialog.trace.findChildren(QLabel)
    text = "\n".join(label.text() for label in labels)
    for words in ("<b>x", "<i>stained\nBo", "First", "CM-700d 17", "spot 0", "Simulated", "Ana"):
        assert words in text
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    dialog.trace.recompute_button.click()
    idle()
    assert dialog.banner.label.text() == str(context.problems.pop())


def test_an_old_verdict_that_a_newer_safeguard_holds_back_says_so(
    context, open_records, idle, monkeypatch
):
    GradedLot(context.project, UNSURE)
    held = Recomputed(UNSURE, replace(UNSURE, status=Status.UNFAMILIAR), True)
    monkeypatch.setattr(trace, "recompute", lambda *_: held)
    dialog = open_records()
    dialog.table.selectRow(0)
    dialog.trace.recompute_button.click()
    idle()
    assert "a newer safeguard" in dialog.trace.outcome.label.text()


def test_agreement_and_settled_samples(project, open_records, idle, answers, tmp_path):
    graded = GradedLot(project, UNSURE, UNSURE, UNSURE, UNSURE, "Deep")
    for place, (grade, operator, day) in enumerate(
        [("Pale", "Bo", 3), ("Soft", "Bo", 4), ("Pale", "Bo", 11), ("Soft", "Cy", 11)]
    ):
        graded.decide(place, grade, operator=operator, at=datetime(2020, 3, day, 12, tzinfo=UTC))
    dialog = open_records()
    mondays = [date(2020, 3, day).toordinal() for day in (2, 9)]
    curves = [curve.getOriginalDataset() for curve in dialog.agreement.plot.item.listDataItems()]
    assert [(list(x), list(y)) for x, y in curves] == [(mondays, [50, 100]), (mondays[1:], [0])]

    answers.give(tmp_path / "settled.zip")
    dialog.settled_button.click()
    idle()
    assert dialog.banner.label.text() == "Settled samples exported: 4."
    merge_settled(tmp_path / "settled.zip", taken := project.datasets.create("Taken"))
    assert [each.label for each in taken.rows()] == ["Pale", "Soft", "Pale", "Soft"]

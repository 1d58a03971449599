"""The record from the window's menus: terms, PINs, corrections, totals, the outbox and merging."""

from decimal import Decimal

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.workbench.graded_lots import ANA, TERMS, bought_lot
from tests.workbench.project.making import leaf
from workbench.bench import people
from workbench.bench.record import close_lot
from workbench.grading.specifications import ColourLimit, FactorLimit
from workbench.project.acts import Act, Signature
from workbench.project.people import Role
from workbench.project.project import Project
from workbench.ui import pin_prompt


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setattr(people, "_COST", (16, 1, 1))


@pytest.fixture
def settle(window, qtbot):
    return lambda: qtbot.waitUntil(
        lambda: not (window.context.jobs.busy or window.jobs.busy), timeout=60_000
    )


@pytest.fixture
def command(window, settle):
    """Choose from the menu, and give the dialog that this opens."""

    def command(name):
        window.menus.commands[name].trigger()
        settle()
        return QApplication.activeModalWidget()

    return command


def test_terms_are_edited_and_mistakes_named(project, command):
    bought_lot(project)
    dialog = command("terms")
    editor = dialog.editors["Tobacco"]
    assert editor.value() == TERMS
    for kind, field, text in (
        ("factor", "factor", "moisture"),
        ("colour", "listed", "60; 9,5; 44"),
    ):
        editor.add_button.click()
        editor.limits[-1].kind.choose(kind)
        getattr(editor.limits[-1], field).setText(text)
        editor.limits[-1].most.setText("14,5")
    for field, wrong, right, said in (
        (editor.limits[1].listed, "Depe", "deep, Hard", "none of these: "),
        (editor.limits[1].most, "140", "40 %", "a range that can be met"),
        (editor.prices["Soft"], "1,250", "1,25", "two ways"),
        (editor.prices["Soft"], "12.500", "$1,25 usd/kg", "Soft: 12.500 could be 12500 or 12.5"),
        (editor.prices["Hard"], "-1", "", "A price is 0 or more"),
    ):
        field.setText(wrong)
        dialog.accept()
        assert said in dialog.banner.label.text()
        field.setText(right)
    dialog.accept()
    terms = project.products.terms("Tobacco")
    assert (terms.limits[1].grades, terms.prices["Soft"]) == (("Deep", "Hard"), Decimal("1.25"))
    assert terms.limits[2:] == (
        FactorLimit(factor="moisture", most=14.5),
        ColourLimit(standard=(60, 9.5, 44), most=14.5),
    )


def test_a_misspelt_class_is_no_limit_that_every_lot_meets(project, command):
    bought_lot(project)
    dialog = command("terms")
    dialog.editors["Tobacco"].add_button.click()
    limit = dialog.editors["Tobacco"].limits[-1]
    limit.kind.choose("class")
    for field, text in ((limit.factor, "Class"), (limit.listed, "Depe"), (limit.most, "5")):
        field.setText(text)
    dialog.accept()
    assert "“Depe” is none of these" in dialog.banner.label.text()
    dialog.reject()


def test_a_closed_lot_is_mended_behind_a_pin(project, command, settle, station):
    close_lot(project, bought_lot(project).lot.id, ANA)
    people.save_person(project, "Sue", Role.SUPERVISOR, ANA, "2468")
    station.change(last_operator="Ana")
    records = command("lots")
    assert [name for name, each in records.lots.buttons.items() if each.isEnabled()] == [
        "reopen",
        "void",
    ]
    records.lots.buttons["reopen"].click()
    asking = QApplication.activeModalWidget()
    for reason, pin, said in (("", "", "reason"), ("Typo", "1", "is wrong"), ("Typo", "2468", "")):
        asking.reason.setText(reason)
        asking.pin.setText(pin)
        asking.accept()
        assert said in asking.banner.label.text()
    settle()
    records.tabs.setCurrentIndex(0)
    records.filters.find_bale.setText("b1")
    settle()
    records.table.selectRow(0)
    records.buttons["amend"].click()
    asking = QApplication.activeModalWidget()
    next(each for each in asking.findChildren(QLineEdit) if each.text() == "80.1").setText("8,1")
    asking.reason.setText("Slipped")
    asking.accept()
    records.show_tab("totals")
    settle()
    assert (
        records.totals.sum.text() == "Samples: 3 · 73.35 kg · 91.67 USD · failed the specification"
    )
    records.show_tab("log")
    settle()
    assert [(each.act, each.by) for each in records.log.table.rows[:2]] == [
        (Act.AMEND_SAMPLE, ANA),
        (Act.REOPEN_LOT, Signature("Ana", "Sue")),
    ]
    records.reject()


def test_a_pin_guards_the_station_whichever_project_is_open(window, command, monkeypatch, tmp_path):
    dialog = command("people")
    dialog.name.setText("Sue")
    dialog.role.choose("supervisor")
    for field in (dialog.pin, dialog.pin_again):
        field.setText("2468")
    dialog.save_button.click()
    dialog.accept()

    def answer(prompt):
        prompt.pin.setText(pins.pop(0))
        prompt.accept()
        return prompt.result()

    pins = ["1111", "2468"]
    monkeypatch.setattr(pin_prompt, "run_dialog", answer)
    assert command("station") is None
    dialog = command("station")
    dialog.documents.editors["name"].setText("North")
    dialog.accept()
    [logged] = window.context.project.acts.latest(1)
    assert (logged.by.authorised_by, logged.details["after"]) == ("Sue", {"name": "North"})
    window.set_project(Project.create(tmp_path / "another"))
    assert command("station") is None
    assert "guard this station" in window.banner.label.text()


def test_merged_lots_wait_for_the_laboratorys_folder(window, command, settle, answers, tmp_path):
    with Project.create(tmp_path / "north") as north:
        close_lot(north, bought_lot(north).lot.id, ANA)
    answers.give(north.folder)
    command("merge_folder")
    assert window.banner.label.text() == "New lots: 1. Updated: 0. Here already: 0."
    window.station.change(outbox_folder=(folder := tmp_path / "lims"))
    window.menus.courier.deliver()
    settle()
    assert "cannot be sent now" in window.banner.label.text()
    folder.mkdir()
    window.menus.courier.deliver()
    settle()
    assert (len(list(folder.glob("*.csv"))), window.banner.isHidden()) == (1, True)


def test_a_dataset_is_exported_from_the_menu(window, project, answers, settle, tmp_path):
    project.datasets.create("Leaves").add([leaf(1, label="Pale"), leaf(2, label="=1")])
    window.menus.list_datasets()
    answers.give(tmp_path / "leaves.csv")
    window.menus.datasets_menu.actions()[0].trigger()
    settle()
    assert window.banner.label.text().endswith("The dataset is exported.")
    assert "leaf 1,Pale" in (tmp_path / "leaves.csv").read_text("utf-8")

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from instruments.errors import Problem
from instruments.files.photos import encode_png
from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Photo
from tests.workbench.project.making import UNSURE, Bench, leaf
from workbench.bench.scales import preset_scales
from workbench.project.entries import Search
from workbench.project.exchange import export_settled
from workbench.samples import Property, Sample
from workbench.ui.collect import thumbnails, workspace

TOBACCO = preset_scales()["tobacco-colour"]


def scans(count):
    return [Sample(each.name, (each,)) for each in tea_spectra(count, points=40)]


@pytest.fixture
def dataset(project):
    dataset = project.datasets.create("Leaves", TOBACCO)
    dataset.add(scans(4))
    return dataset


def labels(dataset):
    return [row.label for row in dataset.rows()]


def test_a_dataset_is_made_renamed_and_given_a_scale(collect, project):
    project.datasets.create("Taken")
    analyst = collect()
    header = analyst.screen.header
    header.new_button.click()
    assert "already" in analyst.answer("taken")
    assert not analyst.answer("<b>New")
    header.rename_button.click()
    analyst.answer("Harvest")
    header.scale_button.click()
    analyst.dialog.presets.setCurrentIndex(analyst.dialog.presets.findText("Tobacco colour"))
    analyst.dialog.grades.appendPlainText("\n Green ")
    analyst.dialog.ok_button.click()
    analyst.wait()
    assert project.datasets.get("Harvest").scale == (*TOBACCO, "Green")
    assert analyst.browser.classes.count() == 13
    assert collect().screen.header.chooser.currentText() == "Harvest"


def test_a_dataset_is_deleted_once_the_analyst_agrees(collect, project, dataset, answers):
    dataset.relabel([dataset.rows()[0].id], "Orange")
    analyst = collect()
    explorer = analyst.screen.pane.panel.explorer
    for agreed in (False, True):
        assert len(analyst.rows) == 4
        answers.give(agreed)
        analyst.screen.header.delete_button.click()
        analyst.wait()
    assert "“Leaves” and its 4 samples" in answers.asked[0]
    assert project.datasets.all() == analyst.rows == project.check() == []
    assert explorer.stack is None
    assert project.datasets.create("Leaves") != dataset
    with pytest.raises(Problem, match="deleted"):
        dataset.load()


def test_keys_label_twelve_classes_one_sample_after_another(collect, dataset):
    analyst = collect()
    analyst.select(0)
    analyst.press("1", "0", "W")
    assert labels(dataset) == [TOBACCO[0], TOBACCO[9], TOBACCO[11], ""]
    assert dict(analyst.browser.classes.balance)[TOBACCO[11]] == 1
    analyst.press("Ctrl+Z")
    assert [row.label for row in analyst.rows] == [TOBACCO[0], TOBACCO[9], "", ""]


def test_a_new_class_leaves_the_others_their_keys(collect, project):
    dataset = project.datasets.create("Origins")
    dataset.add(scans(4))
    analyst = collect()
    for place, origin in enumerate(("Yunnan", "Anhui")):
        analyst.select(place)
        analyst.press("L")
        analyst.answer(origin)
    analyst.select(2)
    analyst.press("1", "2")
    assert labels(dataset) == ["Yunnan", "Anhui", "Yunnan", "Anhui"]


def test_keys_follow_the_sorted_order_in_the_grid(collect, dataset):
    analyst = collect()
    analyst.browser.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    analyst.browser.grid_button.click()
    analyst.select(0)
    analyst.press("2", "3")
    assert labels(dataset) == ["", "", TOBACCO[2], TOBACCO[1]]


def test_samples_are_edited_excluded_and_removed(collect, dataset):
    analyst = collect()
    analyst.select(0, 1)
    for key, typed in (("L", "pale  lemon"), ("G", "Lot 7"), ("B", "2026")):
        analyst.press(key)
        analyst.answer(typed)
    analyst.press("M")
    assert "0 to 100" in analyst.answer("120")
    analyst.answer("12,5 %")
    first = dataset.rows()[1]
    assert (first.label, first.group, first.batch) == ("Pale Lemon", "Lot 7", "2026")
    assert first.properties == {"moisture": Property(12.5, "%")}
    analyst.press("X")
    assert len(dataset.load().samples) == 2
    assert dict(analyst.browser.classes.balance)["Pale Lemon"] == 0
    analyst.press("X")
    assert len(dataset.load().samples) == 4
    analyst.press("Del")
    assert len(analyst.rows) == 2
    analyst.press("Ctrl+Z")
    assert len(analyst.rows) == 4


def test_space_and_pedal_save_samples_as_described(collect, project):
    project.values.set("demo", True)
    analyst = collect()
    assert not analyst.screen.pane.panels
    analyst.screen.header.instruments["ftnir"].click()
    pane = analyst.screen.pane
    for field, text in ((pane.label, "Anhui"), (pane.group, "East"), (pane.moisture, "9")):
        field.setText(text)
    analyst.press("Space")
    analyst.wait(lambda: analyst.rows)
    pane.label.clear()
    analyst.press("1", "F9")
    analyst.wait(lambda: len(analyst.rows) == 2)
    stored = project.datasets.get("Samples").rows()
    assert [(row.label, row.group, row.simulated) for row in stored] == [
        ("Anhui", "East", True)
    ] * 2
    assert [row.properties for row in stored] == [{"moisture": Property(9, "%")}, {}]


def test_readings_join_the_selected_sample_in_one_step(collect, dataset):
    analyst = collect()
    pane = analyst.screen.pane
    pane.attach.setChecked(True)
    assert not pane.button.isEnabled()
    analyst.select(2)
    photo = Photo("leaf.png", encode_png(np.full((8, 8, 3), 90, np.uint8)))
    pane.panel.acquisition.sample_taken.emit(Sample("more", (photo, *leaf(1, spots=2).readings)))
    analyst.wait()
    assert [(row.spectra, row.photos) for row in dataset.rows()] == [(1, 0), (1, 0), (3, 1), (1, 0)]
    assert analyst.screen.sample_view.photo.image.width() == 8
    pane.attach.setChecked(False)
    analyst.screen.header.instruments["camera"].click()
    assert pane.panel._feed.photo.name == "leaf.png"
    analyst.wait()
    analyst.press("Ctrl+Z")
    assert [(row.spectra, row.photos) for row in dataset.rows()] == [(1, 0)] * 4


def test_a_sample_that_could_not_be_saved_is_kept(collect, dataset, monkeypatch):
    def refuse(*_):
        raise Problem("The disk is full.")

    analyst = collect()
    with monkeypatch.context() as patch:
        patch.setattr(workspace, "keep", refuse)
        analyst.screen.pane.panel.acquisition.sample_taken.emit(leaf(1))
        analyst.wait()
    assert analyst.window.banner.label.text() == "The disk is full."
    assert analyst.screen.unsaved_work()
    analyst.screen.banner.button.click()
    analyst.wait()
    assert dataset.size == 5
    assert not analyst.screen.unsaved_work()


def test_settled_samples_come_in_once_by_either_way(collect, project, tmp_path, answers):
    entry = Bench(project).save(replace(scans(1)[0], name="doubtful"), UNSURE)
    project.history.decide(entry.sample_id, "Deep", operator="Bo", reason="")
    export_settled(project, tmp_path / "settled.zip", Search())
    analyst = collect()
    *_, from_project, from_file = analyst.screen.header.import_menu.actions()
    answers.give(tmp_path / "settled.zip")
    for action in (from_file, from_project):
        action.trigger()
        analyst.wait()
        assert [(row.name, row.label) for row in analyst.rows] == [("doubtful", "Deep")]
    assert "Duplicates left out: 1" in analyst.screen.importer.outcome.label.text()


def test_thumbnails_are_made_only_for_what_is_seen_and_then_let_go(collect, project, monkeypatch):
    monkeypatch.setattr(thumbnails, "MOST_KEPT", 30)
    project.datasets.create("Many").add(scans(200))
    analyst = collect()
    grid = analyst.browser.grid
    analyst.browser.grid_button.click()

    def pictured():
        return {key[1] for key in grid.pictures}

    analyst.wait(lambda: analyst.rows[4].id in pictured())
    assert len(pictured()) < 30
    for place in (40, 80, 120, 160, 199):
        analyst.browser.select(wanted := analyst.rows[place].id)
        analyst.wait(lambda wanted=wanted: wanted in pictured())
    assert len(pictured()) == 30


def test_only_the_chosen_instruments_plots_are_shown(collect, dataset):
    analyst = collect()
    screen = analyst.screen
    assert screen.role == "ftnir"
    plots = screen.docks[2:]
    screen.header.instruments["spectrophotometer"].click()
    screen.reset_layout()
    analyst.wait()
    assert plots
    assert all(dock.isHidden() and dock not in screen.docks for dock in plots)
    assert not any(dock.isHidden() for dock in screen.docks)
    assert analyst.window.minimumSizeHint().height() <= 728


def test_each_property_has_a_column_that_sorts_by_size_and_follows_undo(project, collect):
    known = [
        {"Moisture": Property(12.5, "%"), "pH": Property(16 / 3)},
        {"moisture": Property(9, "%")},
        {"Moisture": Property(1100001, "g/t"), "Garden": Property("East")},
    ]
    dataset = project.datasets.create("Tea")
    dataset.add(replace(each, properties=own) for each, own in zip(scans(3), known, strict=True))
    analyst = collect()
    table, model = analyst.browser.table, analyst.browser.table.model()

    def shown():
        columns = range(4, model.columnCount() - 1)
        return {
            model.headerData(column, Qt.Orientation.Horizontal, 0): [
                model.index(row, column).data() or "" for row in range(3)
            ]
            for column in columns
        }

    table.sortByColumn(4, Qt.SortOrder.AscendingOrder)
    before = shown()
    assert before == {
        "Moisture": ["9 %", "12.5 %", "1100001 g/t"],
        "pH": ["", "5.33333", ""],
        "Garden": ["", "", "East"],
    }
    analyst.select(0, 1, 2)
    analyst.press("M")
    analyst.answer("")
    assert list(shown()) == ["pH", "Garden"]
    analyst.browser.undo_button.click()
    analyst.wait(lambda: "Moisture" in shown())
    assert sorted(shown()["Moisture"]) == sorted(before["Moisture"])

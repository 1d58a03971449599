import shutil
import threading

import cv2
import numpy as np
import pytest

from instruments.files.photos import encode_png, load_pixels
from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Kind, Unit
from workbench.bench.collect import loading
from workbench.project import importing
from workbench.samples import Property
from workbench.station import Station


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "茶 scans"
    for number, scan in enumerate(tea_spectra(4, points=40, origins=("Anhui", "Fujian"))):
        place = folder / "2025" / scan.columns["label"]
        place.mkdir(parents=True, exist_ok=True)
        write_specimen(place / f"g{number // 2}_{number}.0", scan.x, scan.y)
    return folder


def described(samples):
    return [(sample.label, sample.group, sample.batch) for sample in samples]


def give_role(dialog, column, role):
    box = dialog.sources.columns.boxes[column]
    box.choose(role)
    box.activated.emit(box.currentIndex())


def roles(dialog):
    return {column: box.currentData() for column, box in dialog.sources.columns.boxes.items()}


def test_folders_and_a_pattern_label_files_that_are_read_once(
    collect, project, folder, monkeypatch
):
    analyst = collect()
    dialog = analyst.drop(folder)
    monkeypatch.setattr(loading, "read_readings", None)
    for box, role in zip(dialog.sources.levels, ("batch", "label"), strict=True):
        box.setCurrentIndex(box.findData(role))
    dialog.sources.pattern.setText("{garden}_*")
    analyst.wait(dialog.banner.isVisible)
    assert "{garden}" in dialog.banner.label.text()
    assert not dialog.import_button.isEnabled()
    dialog.sources.pattern.setText("{group}_*")
    analyst.wait(dialog.import_button.isEnabled)
    expected = [(label, group, "2025") for label in ("Anhui", "Fujian") for group in ("g0", "g1")]
    assert described(dialog.table.rows) == expected
    assert not project.datasets.all()
    analyst.confirm_import()
    assert described(project.datasets.get("茶 scans").rows()) == expected
    assert analyst.screen.role == "ftnir"


def test_train_and_test_folders_are_not_taken_for_classes(collect, folder):
    (folder / "test").mkdir()
    (folder / "2025").rename(folder / "train")
    (folder / "train/Fujian").rename(folder / "test/Fujian")
    analyst = collect()
    dialog = analyst.drop(folder)
    analyst.wait(dialog.banner.isVisible)
    assert "test, train are parts of the data, not classes" in dialog.banner.label.text()
    assert not dialog.import_button.isEnabled()
    for box, role in zip(dialog.sources.levels, ("", "label"), strict=True):
        box.setCurrentIndex(box.findData(role))
    analyst.wait(dialog.import_button.isEnabled)
    assert {sample.label for sample in dialog.table.rows} == {"Anhui", "Fujian"}
    analyst.confirm_import()


def test_what_is_amiss_is_listed_and_the_rest_imports(collect, project, folder, tmp_path, answers):
    dataset = project.datasets.create("Tea", ["High", "Low"])
    shutil.copy(folder / "2025/Anhui/g0_0.0", folder / "again.0")
    (folder / "cut.0").write_bytes((folder / "again.0").read_bytes()[:90])
    (folder / "broken.png").write_bytes(encode_png(np.zeros((9, 9, 3), np.uint8))[:40])
    sheet = tmp_path / "labels.csv"
    sheet.write_text("File;Quality\ng0_0;high\ng0_1;LOW\ng1_2;high\nlost;low\n")
    analyst = collect()
    dialog = analyst.drop(folder)
    answers.give(sheet)
    dialog.sources.sheet_button.click()
    dialog.sources.levels[0].setCurrentIndex(dialog.sources.levels[0].findData(""))
    analyst.wait(dialog.import_button.isEnabled)
    give_role(dialog, "quality", "label")
    analyst.wait(dialog.import_button.isEnabled)
    for name in ("cut.0", "broken.png", "g0_0.0 = again.0", "lost", "g1_3.0"):
        assert name in dialog.remarks.toPlainText()
    analyst.confirm_import()
    assert [row.label for row in dataset.rows()] == ["High", "High", "Low", ""]


def test_a_file_that_leaves_unit_and_kind_open_waits_for_them(collect, project, tmp_path):
    (scan,) = tea_spectra(1, points=40)
    analyst = collect()
    analyst.screen.header.instruments["ftnir"].click()
    path = write_specimen(tmp_path / "bare.dpt", scan.x, scan.y)
    dialog = analyst.drop(path, on=analyst.screen.pane.panel)
    assert not dialog.import_button.isEnabled()
    dialog.questions.quantities.units.setCurrentText("Wavenumber (cm⁻¹)")
    dialog.questions.quantities.kinds.setCurrentText("Absorbance")
    analyst.confirm_import()
    (stored,) = project.datasets.get("bare").load().samples[0].spectra
    assert (stored.x_unit, stored.y_kind) == (Unit.WAVENUMBER, Kind.ABSORBANCE)


def test_a_slash_in_a_name_is_no_folder_and_the_instrument_follows(collect, project, tmp_path):
    project.datasets.create("Empty")
    table = tmp_path / "chips.csv"
    table.write_text("id,400,500,600,650,700\n5YR 6/2,0.2,0.3,0.4,0.5,0.6\n")
    analyst = collect()
    analyst.screen.header.instruments["ftnir"].click()
    dialog = analyst.drop(table)
    assert [sample.name for sample in dialog.table.rows] == ["5YR 6/2"]
    assert not dialog.sources.levels
    analyst.confirm_import()
    assert analyst.screen.role == "spectrophotometer"


def test_a_cancelled_preview_stores_nothing(collect, project, folder):
    analyst = collect()
    analyst.drop(folder).reject()
    analyst.wait()
    assert not project.datasets.all()


def test_a_stopped_import_says_so_and_can_be_undone(collect, folder, monkeypatch):
    begun, stopped, stage = threading.Event(), threading.Event(), importing.stage_sample

    def slowly(*arguments):
        begun.set()
        stopped.wait(10)
        return stage(*arguments)

    monkeypatch.setattr(importing, "stage_sample", slowly)
    analyst = collect()
    analyst.drop(folder).import_button.click()
    begun.wait(10)
    analyst.screen.importer.progress.cancel_button.click()
    stopped.set()
    analyst.wait()
    assert "stopped" in analyst.screen.importer.outcome.label.text()
    assert len(analyst.rows) == 1
    analyst.press("Ctrl+Z")
    assert not analyst.rows


def test_the_preview_draws_the_spectra_and_each_column_takes_another_role(collect, tmp_path):
    table = tmp_path / "tea.csv"
    table.write_text(
        "Probe;Grade;Moisture (%);2024;A_900nm;A_910nm;A_920nm;A_930nm\n"
        "a;High;7,5;1;0,1;0,2;0,3;9\na;High;8,5;1;0,2;0,3;0,4;9\n"
        "b;Low;6;2;0,3;0,4;0,5;9\nc;Low;6;2;0,4;0,5;0,6;9\n"
    )
    analyst = collect()
    dialog = analyst.drop(table)
    dialog.questions.unknown.setChecked(True)
    assert list(roles(dialog).values()) == ["name", *["property"] * 3, "point", "point"]
    assert dialog.plot.isVisible()
    assert dialog.plot.title.text() == "Spectra: 4, of 4 points from 900 to 930"
    for column, role in ("grade", "label"), ("2024", "ignored"), ("a_930nm", "property"):
        give_role(dialog, column, role)
    analyst.wait(dialog.import_button.isEnabled)
    first = dialog.table.rows[0]
    assert (first.name, first.label, len(first.readings)) == ("a", "High", 2)
    assert first.properties == {"Moisture": Property(8.0, "%"), "A_930nm": Property(9.0)}
    assert list(dialog.preview.curves.x) == [900, 910, 920]
    give_role(dialog, "probe", "property")
    analyst.wait(dialog.import_button.isEnabled)
    assert len(dialog.table.rows) == 4
    dialog.reject()


def test_an_encoding_is_chosen_by_its_labels_and_remembered(collect, project, station, tmp_path):
    text = "id,label,400,500,600,700\n{0},一级,0.{0},0.2,0.3,0.4\n"
    (old := tmp_path / "old.csv").write_bytes(text.format(1).encode("gbk"))
    (new := tmp_path / "new.csv").write_bytes(text.format(2).encode())
    analyst = collect()
    dialog = analyst.drop(old)
    box = dialog.questions.encodings
    assert (box.currentData(), dialog.import_button.isEnabled()) == ("", False)
    assert [box.itemText(line).split()[-1] for line in (1, 2)] == ["一级", "Ò»¼¶"]
    box.setCurrentIndex(1)
    analyst.confirm_import()
    assert [row.label for row in project.datasets.get("old").rows()] == ["一级"]
    assert Station().settings.table_encoding == "gb18030"
    dialog = analyst.drop(old, new)
    analyst.wait(dialog.import_button.isEnabled)
    assert [sample.label for sample in dialog.table.rows] == ["一级", "一级"]
    dialog.reject()


def test_an_unclear_layout_and_empty_groups_are_asked_about(collect, tmp_path):
    table = tmp_path / "t.csv"
    table.write_text(",group,900,910,920\n101,g1,1,2,3\n102,,1,2,4\n103,g2,1,2,5\n")
    analyst = collect()
    dialog = analyst.drop(table)
    dialog.questions.unknown.setChecked(True)
    dialog.questions.layouts.choose("rows")
    analyst.wait(dialog.questions.blank_groups.isVisible)
    assert not dialog.import_button.isEnabled()
    dialog.questions.blank_groups.choose("above")
    analyst.wait(dialog.import_button.isEnabled)
    assert [sample.group for sample in dialog.table.rows] == ["g1", "g1", "g2"]
    dialog.reject()


def test_the_depth_of_a_deep_photo_is_asked_for_and_stored(collect, project, tmp_path):
    (folder := tmp_path / "Beans" / "Dark").mkdir(parents=True)
    cv2.imwrite(str(folder / "bean.tif"), np.full((48, 64, 3), 100 * 16, np.uint16))
    analyst = collect()
    dialog = analyst.drop(folder.parent)
    analyst.wait(dialog.questions.depths.isVisible)
    assert not dialog.import_button.isEnabled()
    dialog.questions.depths.setCurrentIndex(dialog.questions.depths.findData("12"))
    analyst.wait(dialog.import_button.isEnabled)
    analyst.confirm_import()
    dataset = project.datasets.get("Beans")
    assert (load_pixels(dataset.sample(dataset.rows()[0].id).photos[0]) == 100).all()

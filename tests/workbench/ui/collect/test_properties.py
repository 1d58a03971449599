from dataclasses import replace

from tests.mixtures import mixtures, write_table
from workbench.samples import Property


def unmeasured(project, count=3):
    samples = [replace(each, properties={}) for each in mixtures(count).samples]
    project.datasets.create("Leaf").add(samples)


def test_values_are_typed_one_sample_after_another(project, collect):
    unmeasured(project)
    analyst = collect()
    analyst.select(0)
    analyst.press("V")
    analyst.dialog.heading.setCurrentText("Nicotine (%)")
    assert "no number" in analyst.answer("high")
    assert not analyst.answer("2,35 %")
    analyst.press("V")
    analyst.answer("3.1")
    assert [row.properties for row in analyst.rows] == [
        {"Nicotine": Property(2.35, "%")},
        {"Nicotine": Property(3.1, "%")},
        {},
    ]
    analyst.select(0)
    analyst.press("V")
    assert analyst.dialog.field.text() == "2.35"
    analyst.answer("")
    assert analyst.rows[0].properties == {}


def test_results_arrive_in_a_sheet(project, collect, answers, tmp_path):
    unmeasured(project)
    sheet = tmp_path / "results.csv"
    sheet.write_text("Report 12\n\nSample;Sugar (%)\nM0-00;18,5\nm0-02;\nother;7,25\n")
    analyst = collect()
    answers.give(sheet)
    analyst.screen.importer.ask_results()
    analyst.wait(lambda: bool(analyst.rows[0].properties))
    assert [row.properties for row in analyst.rows] == [{"Sugar": Property(18.5, "%")}, {}, {}]
    assert "no sample (1): other" in analyst.screen.importer.outcome.label.text()
    analyst.screen.importer.propose()
    analyst.dialog.wanted.setCurrentIndex(1)
    analyst.wait()
    assert {each.name for _, each in analyst.dialog.samples.table.rows} == {"m0-01", "m0-02"}


def test_importing_again_adds_values_and_replaces_none(project, collect, tmp_path):
    dataset, full = project.datasets.create("Leaf"), mixtures(3)
    early = [replace(s, properties={"Moisture": Property(9.0)}) for s in full.samples]
    analyst = collect()
    for name, samples in (("early", early), ("late", full.samples)):
        table = write_table(tmp_path / f"{name}.csv", replace(full, samples=samples))
        dialog = analyst.drop(table)
        dialog.questions.unknown.setChecked(True)
        analyst.confirm_import()
    assert [row.properties for row in analyst.rows] == [
        {"Moisture": Property(9.0, "%"), "Nicotine": each.properties["Nicotine"]}
        for each in full.samples
    ]
    assert "the files have others: 3" in analyst.screen.importer.outcome.label.text()
    dataset.undo()
    assert [list(row.properties) for row in dataset.rows()] == [["Moisture"]] * 3

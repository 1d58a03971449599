import pytest

from instruments.errors import Problem
from tests.workbench.predicted_lots import (
    PRODUCT,
    fresh_session,
    grade,
    new_bales,
    session_with_numbers,
)
from workbench.bench.grade.tracing import recompute
from workbench.bench.laboratory.monitoring import correct, monitor, predicted_units
from workbench.bench.laboratory.results import enter_sheet, enter_typed
from workbench.bench.people import PinNeeded, save_person
from workbench.bench.schemes.approval import approve_scheme
from workbench.bench.train.comparison import compare_models
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.grading.factors import Source
from workbench.grading.limits import FactorSpec
from workbench.grading.table import Grade, TableScheme
from workbench.models.model_file import load_any_model
from workbench.project.acts import Signature
from workbench.project.entries import Search
from workbench.project.merging import copy_lots
from workbench.project.people import Role
from workbench.project.project import Project
from workbench.samples import Dataset, Property

ANA = Signature("Ana")
UNITS = {"moisture": "%", "nicotine": "%", "sugar": "%"}


@pytest.fixture
def session(project):
    return session_with_numbers(project)


@pytest.fixture
def three(session):
    names = ("001", "002", "B-7")
    return [grade(session, each, name) for each, name in zip(new_bales(3), names, strict=True)]


def results(project):
    return list(project.lab_results.found_by(Search()).values())


def sheet(project, tmp_path, text):
    (path := tmp_path / "résultats.csv").write_text(text, "utf-8")
    return enter_sheet(project, PRODUCT, path, UNITS, ANA)


def checked(session, change):
    """Grade twenty bales, whose laboratory moisture is `change` of the true one."""
    bales = new_bales(20)
    entries = [grade(session, each) for each in bales]
    moisture = {s.id: Property(change(s.properties["moisture"].value), "%") for s in bales}
    found = {s.id: {**s.properties, "moisture": moisture[s.id]} for s in bales}
    session.project.lab_results.enter(found, ANA)
    return entries


@pytest.mark.parametrize(
    "text",
    [
        "bale,moisture,nicotine\n001,12.5,2.1\n002,13,\n",
        "Report 12\n\nNo;Bale;MOISTURE (%);Nicotine [%]\n1;2;13;\n\n2;1;12,5;2,1\n",
        "Sample\tMoisture\tnicotine\nBale 1-001\t12.5 %\t2.1\nbale 1-002\t13\tn/a\n",
        "No,Code,moisture,nicotine\n1,002,13,\n2,001,12,2.1\n3,001,13,2.1\n",
        "bale,Moisture (g/100 g),Nicotine (% w/w)\n001,12.5,2.1\n002,13,\n",
        "Sample,moisture,nicotine,Unit\nbale_1_1,12.5,2.1,%\nBale 1-2,13,,%\n",
    ],
)
def test_a_sheet_is_read_as_people_keep_it(project, three, tmp_path, text):
    report = sheet(project, tmp_path, text)
    assert (report.matched, report.changed, report.problems) == (2, 2, [])
    first = {"moisture": Property(12.5, "%"), "nicotine": Property(2.1, "%")}
    assert results(project) == [first, {"moisture": Property(13, "%")}]
    assert sheet(project, tmp_path, text).changed == 0


def test_bad_rows_are_named_and_the_others_are_kept(project, three, tmp_path):
    report = sheet(project, tmp_path, "bale,moisture\n001,<0.1\n002,125\nB-8,12\nb-7,11\n")
    for problem, named in zip(report.problems, ("<0.1", "125", "B-8"), strict=True):
        assert named in str(problem)
    assert results(project) == [{"moisture": Property(11, "%")}]
    assert "g/kg" in str(sheet(project, tmp_path, "bale,sugar (g/kg)\n001,20\n").problems[0])
    with pytest.raises(Problem, match="no column headed moisture"):
        sheet(project, tmp_path, "bale,ash\n001,2\n")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("bale,nicotine,Unit\n001,21,mg/g\n", "in mg/g"),
        ("bale,sugar,Nicotin\n001,,2\n", "“Nicotin” is not read"),
        ("bale,sugar,Moisture 1,Moisture 2\n001,,12,13\n", "“Moisture 1” is not read"),
        ("bale,moisture\n001,\n,12\n", "no bale"),
    ],
)
def test_no_result_is_misread_or_lost_in_silence(project, three, tmp_path, text, named):
    assert named in str(sheet(project, tmp_path, text).problems[0])
    assert results(project) == []


def test_a_bale_of_two_lots_needs_its_lot(project, session, three, tmp_path):
    second = grade(session.with_lot("L2"), new_bales(1, seed=2)[0], "B-7")
    assert "L2, L1" in str(sheet(project, tmp_path, "bale,sugar\nB-7,20\n").problems[0])
    sheet(project, tmp_path, "lot,bale,sugar\nl2,B-7,20\n")
    assert list(project.lab_results.found_by(Search())) == [second.sample_id]


def test_typed_results_are_logged_and_reach_the_office(project, session, three, tmp_path):
    session.with_lot_closed()
    for typed in ({"moisture": "12,500", "sugar": "20"}, {"moisture": "13", "sugar": "-"}):
        enter_typed(project, PRODUCT, "b-7", "", typed, predicted_units(project, PRODUCT), ANA)
    assert project.acts.latest()[0].details["before"] == {"moisture": "12.5 %", "sugar": "20 %"}
    with pytest.raises(Problem, match="not a number"):
        enter_typed(project, PRODUCT, "b-7", "", {"sugar": "sweet"}, UNITS, ANA)
    with Project.create(tmp_path / "office") as office:
        copy_lots(project, office, "Bench")
        assert results(office) == results(project) == [{"moisture": Property(13, "%")}]


def test_a_bias_is_corrected_once_in_a_new_version(project, session):
    entries = checked(session, lambda percent: percent + 1)
    slip = {"moisture": Property(1.3, "%")}
    project.lab_results.enter({entries[0].sample_id: slip}, ANA)
    before, nicotine = (monitor(project, PRODUCT, name) for name in ("moisture", "nicotine"))
    assert before.comparisons[0].gross
    assert before.performance.bias == pytest.approx(-1, abs=0.15)
    assert correct(project, before, False, ANA).name == "NIR, v2"
    after = monitor(project, PRODUCT, "moisture")
    assert after.performance.bias == pytest.approx(0, abs=0.05)
    assert monitor(project, PRODUCT, "nicotine").performance.bias == pytest.approx(
        nicotine.performance.bias
    )
    with pytest.raises(Problem, match="no longer the current"):
        correct(project, before, False, ANA)
    with pytest.raises(Problem, match="nothing to correct"):
        correct(project, after, False, ANA)
    again = grade(fresh_session(project), new_bales(2)[1]).verdict.values["moisture"].value
    assert again == pytest.approx(entries[1].verdict.values["moisture"].value + 1, abs=0.15)
    assert recompute(project, entries[1]).agrees


def test_a_corrected_model_is_not_scored_on_what_corrected_it(project, session):
    checked(session, lambda percent: percent + 1)
    before = monitor(project, PRODUCT, "moisture")
    stored = {"old": before.stored, "new": correct(project, before, False, ANA)}
    models = {name: load_any_model(project.models.path(each.id)) for name, each in stored.items()}
    bales = Dataset("Bales", tuple(new_bales(26)))
    used = sum(each.predicted is not None and not each.gross for each in before.comparisons)
    assert used > 15
    assert compare_models(models, bales).trained_on == {"old": 0, "new": used}
    assert score_numbers(models["new"], bales).scores["moisture"].samples == 26 - used


def test_a_slope_is_corrected_only_with_the_pin(project, session):
    checked(session, lambda percent: 13 + 0.7 * (percent - 13))
    before = monitor(project, PRODUCT, "moisture")
    assert before.performance.slope == pytest.approx(0.7, abs=0.07)
    save_person(project, "Bo", Role.SUPERVISOR, ANA, "1234")
    with pytest.raises(PinNeeded):
        correct(project, before, True, ANA)
    correct(project, before, True, Signature("Ana", "Bo"))
    assert monitor(project, PRODUCT, "moisture").performance.slope == pytest.approx(1, abs=0.03)


def test_a_model_that_the_scheme_is_tied_to_is_not_corrected_in_vain(project, session):
    checked(session, lambda percent: percent + 1)
    before = monitor(project, PRODUCT, "moisture")
    tied = FactorSpec(name="moisture", source=Source.PREDICTED, model=before.stored.hash)
    table = TableScheme(name="Tied", factors=(tied,), grades=(Grade(name="Any"),))
    approve_scheme(project, PRODUCT, table, ANA)
    with pytest.raises(Problem, match="ties moisture"):
        correct(project, before, False, ANA)

import csv
import json
from dataclasses import replace
from statistics import fmean

import pytest

from tests.workbench.predicted_lots import (
    PRODUCT,
    foreign,
    fresh_session,
    grade,
    new_bales,
    session_with_numbers,
)
from workbench.bench.grade.tracing import recompute
from workbench.bench.report.lot_json import write_lot_json
from workbench.bench.report.lot_record import lot_record
from workbench.bench.report.lot_summary import summarise_lot
from workbench.bench.report.lot_tables import write_lot_csv
from workbench.bench.schemes.approval import approve_scheme
from workbench.bench.schemes.binding import scheme_for
from workbench.grading.factors import Source
from workbench.grading.limits import FactorSpec, GradeLimit
from workbench.grading.schemes import MEASURED
from workbench.grading.specifications import FactorLimit, Result
from workbench.grading.table import Grade, TableScheme
from workbench.grading.terms import Terms
from workbench.project.acts import Signature
from workbench.samples import Property
from workbench.verdicts import Status

ANA = Signature("Ana")


@pytest.fixture
def session(project):
    terms = Terms(limits=(FactorLimit(factor="Moisture", most=16),))
    project.products.set_terms(PRODUCT, terms, ANA)
    return session_with_numbers(project)


def standing(session):
    return summarise_lot(session.project, session.lot_id).standing


def test_a_limit_reads_the_prediction_and_not_what_the_file_says(session):
    entries = [grade(session, each, Moisture=Property(30, "%")) for each in new_bales(3)]
    mean = fmean(each.verdict.values["moisture"].value for each in entries)
    assert standing(session).result is Result.PASS
    assert standing(session).deciding.figure == pytest.approx(mean)


def test_a_mean_waits_for_the_laboratory_where_a_value_is_withheld(project, session):
    plain, odd = new_bales(2)
    grade(session, plain)
    session.decide(grade(session, foreign(odd)), MEASURED, "Wet")
    assert standing(session).result is Result.NOT_YET
    project.lab_results.enter({odd.id: {"moisture": Property(25, "%")}}, ANA)
    assert standing(session).result is Result.FAIL


def test_exports_have_intervals_and_no_number_for_an_unfamiliar_sample(project, session, tmp_path):
    plain, odd = new_bales(2)
    known = grade(session, plain, moisture=Property(9, "%")).verdict.values["moisture"]
    withheld = session.decide(grade(session, foreign(odd)), MEASURED, "Wet")
    project.lab_results.enter({plain.id: {"moisture": Property(12, "%")}}, ANA)
    record = lot_record(project, session.lot_id)
    write_lot_csv(record, tmp_path / "lot.csv")
    first, second = csv.DictReader((tmp_path / "lot.csv").read_text("utf-8-sig").splitlines())
    columns = [f"moisture{end} (%)" for end in ("", ", low", ", high", ", entered", ", laboratory")]
    expected = [known.value, known.low, known.high, 9, 12]
    assert [float(first[each]) for each in columns] == pytest.approx(expected)
    assert [second[each] for each in (*columns, "moisture, status")] == [""] * 5 + ["unfamiliar"]
    write_lot_json(record, tmp_path / "lot.json")
    text = (tmp_path / "lot.json").read_text()
    assert repr(withheld.verdict.values["moisture"].best_guess) not in text
    moisture = json.loads(text)["values"][0]
    assert (moisture["mean"], moisture["count"], moisture["withheld"]) == (known.value, 1, 1)


def test_recomputing_sees_a_changed_number(project, session):
    entry = grade(session, new_bales(1)[0])
    assert recompute(project, entry).agrees
    values = dict(entry.verdict.values)
    values["sugar"] = replace(values["sugar"], value=values["sugar"].value + 0.01)
    changed = replace(entry, verdict=replace(entry.verdict, values=values))
    assert not recompute(project, changed).agrees


def ask_for_moisture(project):
    table = TableScheme(
        name="Dryness",
        factors=(FactorSpec(name="Moisture", source=Source.ENTERED, unit="%"),),
        grades=(Grade(name="Dry", limits={"Moisture": GradeLimit(most=20)}), Grade(name="Wet")),
    )
    approve_scheme(project, PRODUCT, table, ANA)


def test_a_limit_reads_the_typed_value_on_which_a_scheme_graded(project, session):
    ask_for_moisture(project)
    session, (typed, untyped) = fresh_session(project), new_bales(2)
    assert grade(session, typed, moisture=Property(25, "%")).final_grade == "Wet"
    predicted = grade(session, untyped).verdict.values["Moisture"].value
    assert standing(session).deciding.figure == pytest.approx((25 + predicted) / 2)


def test_predicted_moisture_stands_in_for_a_schemes_typed_one(project, session):
    ask_for_moisture(project)
    scheme, bale = scheme_for(project, PRODUCT).loaded(project), new_bales(1)[0]
    untyped, typed = (
        replace(bale, properties=each) for each in ({}, {"moisture": Property(25, "%")})
    )
    verdicts = [scheme.assess(each).verdict for each in (untyped, typed, foreign(untyped))]
    assert [(v.status, v.grade) for v in verdicts[:2]] == [("graded", "Dry"), ("graded", "Wet")]
    assert verdicts[2].status is Status.BORDERLINE
    assert list(verdicts[0].values) == ["Moisture", "nicotine", "sugar"]

import csv
import statistics
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.simulated_data import QUICK, leaves
from tests.workbench.graded_lots import HOSTILE_NAMES, REFUSED, SCALE, UNSURE, GradedLot
from tests.workbench.project.making import stored_readings, tray
from workbench.bench.grade.tracing import recompute, trace
from workbench.bench.models import store_model
from workbench.bench.record import close_lot
from workbench.bench.report.lot_record import lot_record
from workbench.bench.report.lot_summary import Rule, overall_grade, summarise_lot
from workbench.bench.report.lot_tables import write_lot_csv, write_lot_xlsx
from workbench.bench.train.training import train
from workbench.project.acts import Signature
from workbench.recipes.presets import preset


@given(st.lists(st.integers(0, 3), min_size=1))
def test_the_rules_agree_with_the_standard_library(steps):
    counts = {grade: steps.count(step) for step, grade in enumerate(SCALE)}
    low, high = SCALE[statistics.median_low(steps)], SCALE[statistics.median_high(steps)]
    assert overall_grade(counts, Rule.MEDIAN) == (high, () if low == high else (low, high))
    modes = tuple(SCALE[step] for step in sorted(statistics.multimode(steps)))
    assert overall_grade(counts, Rule.COMMONEST) == (("", modes) if modes[1:] else (modes[0], ()))


def test_a_lot_is_provisional_until_its_doubts_are_settled(project):
    graded = GradedLot(project, "Deep", "Pale", "Pale", "Hard", UNSURE, REFUSED)
    summary = summarise_lot(project, graded.lot.id)
    assert list(summary.grades.items()) == [("Pale", 2), ("Soft", 0), ("Hard", 1), ("Deep", 1)]
    assert (summary.grade, summary.tied, summary.provisional) == ("Hard", ("Pale", "Hard"), True)
    assert (summary.graded, summary.waiting, summary.refused, summary.total) == (4, 1, 1, 6)
    graded.decide(4, "Soft")
    summary = summarise_lot(project, graded.lot.id)
    assert (summary.grade, summary.tied, summary.provisional) == ("Soft", (), False)
    assert lot_record(project, graded.lot.id).summary == summary


def test_grades_without_an_order_give_the_commonest(project):
    unordered = GradedLot(project, "Deep", "Deep", "Pale", "Soft", "Hard", scale=())
    summary = summarise_lot(project, unordered.lot.id)
    assert (summary.rule, summary.grade) == (Rule.COMMONEST, "Deep")
    off_the_scale = GradedLot(project, "Pale", UNSURE, name="Lot 2")
    off_the_scale.decide(1, "Mouldy")
    summary = summarise_lot(project, off_the_scale.lot.id)
    assert (summary.rule, summary.grade, summary.tied) == (Rule.COMMONEST, "", ("Mouldy", "Pale"))


def test_a_closed_lot_has_only_its_own_instruments_earlier_tile_checks(project):
    graded = GradedLot(project)
    graded.add_calibrated("Pale")
    (tile,) = project.tiles.names_for("CM-700d 17")
    assert project.tiles.names_for("CM-700d 1") == []
    close_lot(project, graded.lot.id, Signature("Ana"))
    later = project.lots.get(graded.lot.id).closed_at.replace(year=2999, day=1)
    project.tiles.record(tile, (50, 0, 0), 0.7, operator="Ana", simulated=True, at=later)
    checks = lot_record(project, graded.lot.id).tile_checks
    assert [check.delta_e for check in checks[tile]] == [1.4, 0.2]


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_tables_keep_names_as_text_and_the_original_beside_an_override(project, tmp_path, name):
    graded = GradedLot(project, "Pale", UNSURE, REFUSED, name=name)
    graded.add_calibrated("Deep")
    graded.decide(0, "Soft", "=叶尖")
    graded.decide(0, "Hard", "On second thoughts")
    record = lot_record(project, graded.lot.id)
    write_lot_csv(record, tmp_path / "lot.csv")
    write_lot_xlsx(record, tmp_path / "lot.xlsx")

    with (tmp_path / "lot.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert Counter(row["Lot"] for row in rows) == {"'=1+1" if name == "=1+1" else name: 4}
    wanted = ("Grade", "Verdict", "Model's grade", "Probability", "Instrument", "Simulated")
    assert [[row[column] for column in wanted] for row in rows] == [
        ["Hard", "graded", "Pale", "0.9", "", "no"],
        ["", "borderline", "Pale", "0.55", "", "no"],
        ["", "refused", "", "", "", "no"],
        ["Deep", "graded", "Deep", "0.9", "CM-700d 17", "yes"],
    ]
    book = load_workbook(tmp_path / "lot.xlsx")
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    facts = dict(book["Summary"].values)
    assert (facts["Lot"], facts["Simulated"], facts["Provisional"]) == (name, "yes", "yes")
    assert (facts["Overall grade"], facts["Tie between"]) == ("Deep", "Hard, Deep")
    assert [row[3:6] for row in book["Decisions"].values][1:] == [
        ("Pale", "Soft", "=叶尖"),
        ("Pale", "Hard", "On second thoughts"),
    ]


def test_recomputing_tells_a_true_record_from_a_false_one(project):
    model = train(leaves(), preset("tobacco-colour"), QUICK).model
    graded = GradedLot(project)
    graded.model = store_model(project, model, "Colour", "Tobacco")
    pale, deep, other = leaves(1, seed=5).samples
    true = graded.add(model.grade(pale), pale)
    another_leafs = graded.add(model.grade(pale), deep)
    verdict = model.grade(other)
    nudged = {grade: chance * 0.99 for grade, chance in verdict.probabilities.items()}
    less_sure = graded.add(replace(verdict, probabilities=nudged), other)
    graded.decide(0, "Deep Orange", "A person's word changes nothing here")
    found = [recompute(project, each).agrees for each in (true, another_leafs, less_sure)]
    assert found == [True, False, False]


def test_a_trace_outlives_its_photo(project):
    graded = GradedLot(project)
    entry = graded.add("Pale", tray(1), calibration_id="made elsewhere")
    assert [reading.name for reading in trace(project, entry).readings] == ["photo 1"]
    for path in stored_readings(project):
        path.chmod(0o600)
        path.unlink()
    found = trace(project, entry)
    assert (found.readings, found.calibrations, found.models) == ((), [], [graded.model])

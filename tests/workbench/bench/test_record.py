"""Mistakes and their mending, through the bench's own calls."""

import sqlite3
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from instruments.errors import Problem
from tests.workbench.graded_lots import ANA, REFUSED, UNSURE, GradedLot, bale
from tests.workbench.project.making import classified, leaf
from workbench.bench import people
from workbench.bench.grade.lot_lines import LotLines
from workbench.bench.record import close_lot, reopen_lot, set_terms, void_lot, void_sample
from workbench.bench.report.lot_summary import Rule, summarise_lot
from workbench.grading.specifications import Result, ShareLimit
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import SampleDetails, Search
from workbench.project.exchange import export_settled, merge_settled
from workbench.project.lots import LotDetails, LotStatus
from workbench.project.people import Role
from workbench.project.placements import Retake
from workbench.verdicts import Status, Verdict

PRICES = {"Pale": Decimal("2.455"), "Deep": Decimal("1.10")}


def acts(project, lot):
    return [(each.act, each.reason) for each in project.acts.of_lot(lot.id)]


def test_void_rejected_and_moved_samples_are_not_paid(project):
    set_terms(project, "Tobacco", Terms(prices=PRICES, by_weight=True), ANA)
    other, graded = GradedLot(project, name="Other"), GradedLot(project)
    weights = (80.1, 30, 35, 11, 12, 13)
    grades = ("Pale", "Deep", "Deep", "Pale", UNSURE, "Pale")
    ids = [
        graded.add(grade, details=bale(n, kg)).sample_id
        for n, (grade, kg) in enumerate(zip(grades, weights, strict=True))
    ]
    lines = LotLines(project.history, graded.lot.id)
    assert len(lines.newest_first()) == 6
    assert void_sample(project, ids[3], "Test leaf", ANA).void
    assert project.history.reject(ids[4], operator="Ana", reason="Mould").rejected
    project.placements.move(ids[5], other.lot.id, "Wrong grower", ANA)

    summary = summarise_lot(project, graded.lot.id)
    assert (summary.graded, summary.void, summary.rejected, summary.waiting) == (3, 1, 1, 0)
    assert (summary.weight_kg, summary.grade) == (145.1, "Pale")
    assert summary.value == Decimal("196.65") + Decimal("71.50")
    assert summarise_lot(project, other.lot.id).weight_kg == 13
    assert [line.entry.void for line in lines.newest_first()] == [False, True, False, False, False]
    assert acts(project, other.lot) == [(Act.MOVE_IN, "Wrong grower")]
    assert project.history.settled() == []


def test_a_missing_weight_or_price_gives_no_value(project):
    set_terms(project, "Tobacco", Terms(prices=PRICES), ANA)
    graded = GradedLot(project, "Pale")
    summary = summarise_lot(project, graded.lot.id)
    assert (summary.value, summary.provisional) == (None, True)
    project.placements.amend(graded.entries[0].sample_id, bale(1, 10), "", ANA)
    assert summarise_lot(project, graded.lot.id).value == Decimal("24.55")
    graded.add("Soft", details=bale(2, 10))
    assert summarise_lot(project, graded.lot.id).value is None


def test_measuring_again_replaces_a_sample_once(project):
    graded = GradedLot(project)
    first = graded.add("Pale", details=SampleDetails("B1", 80, "Torn"))
    with pytest.raises(Problem, match="in this lot already"):
        graded.add("Deep", details=SampleDetails("b1"))
    retake, sample = Retake(first.sample_id, "Stem under the head"), leaf(9)
    graded.add(REFUSED, retake=retake)
    assert not project.history.find(first.sample_id).void
    second, again = (graded.add("Deep", sample, retake=retake) for _ in range(2))
    assert (second, second.details) == (again, first.details)
    assert project.history.find_bale("B1") == second
    assert project.history.distribution(graded.lot.id).weights_g == {"Deep": 80_000}
    assert acts(project, graded.lot) == [(Act.MEASURE_AGAIN, "Stem under the head")]


def test_corrections_need_reasons_and_keep_what_was_there(project):
    graded = GradedLot(project)
    key, lot = graded.add("Pale", details=bale(1, 81.5)).sample_id, graded.lot
    for act in (
        lambda: project.placements.amend(key, bale(1, 18.5), " ", ANA),
        lambda: void_sample(project, key, "", ANA),
        lambda: project.history.reject(key, operator="Ana", reason=""),
        lambda: project.lots.rename(lot.id, "L2", "", ANA),
        lambda: void_lot(project, lot.id, "", ANA),
    ):
        with pytest.raises(Problem, match="a reason"):
            act()
    with pytest.raises(Problem, match="A weight is"):
        project.placements.amend(key, bale(1, float("nan")), "Typo", ANA)
    project.placements.amend(key, bale(1, 18.5), "Typo", ANA)
    [logged] = project.acts.of_sample(key)
    assert logged.details == {"before": {"weight_g": 81500}, "after": {"weight_g": 18500}}
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        project.storage.database.change("DELETE FROM acts")


def test_a_closed_lot_cannot_change_and_reopening_leaves_a_trace(project):
    terms = Terms(limits=[ShareLimit(grades=["Pale"], least=50)], prices=PRICES)
    set_terms(project, "Tobacco", terms, ANA)
    other, graded = GradedLot(project, "Pale", name="Other"), GradedLot(project)
    key, lot = graded.add("Pale", details=bale(1, 10)).sample_id, graded.lot
    close_lot(project, lot.id, ANA)
    closed = summarise_lot(project, lot.id)
    for change in (
        lambda: graded.decide(0, "Deep", "Darker"),
        lambda: void_sample(project, key, "Why not", ANA),
        lambda: project.placements.amend(key, bale(1, 99), "More", ANA),
        lambda: project.placements.move(key, other.lot.id, "Out", ANA),
        lambda: project.placements.move(other.entries[0].sample_id, lot.id, "In", ANA),
        lambda: other.add("Deep", retake=Retake(key, "Again")),
        lambda: project.lots.rename(lot.id, "New", "Typo", ANA),
        lambda: project.lots.describe(lot.id, LotDetails("Li"), ANA),
    ):
        with pytest.raises(Problem, match="is closed"):
            change()
    set_terms(project, "Tobacco", Terms(limits=[ShareLimit(grades=["Pale"], most=5)]), ANA)
    assert summarise_lot(project, lot.id) == closed
    assert (closed.standing.result, closed.value) == (Result.PASS, Decimal("24.55"))

    reopen_lot(project, lot.id, "A late bale", ANA, new_terms=True)
    close_lot(project, lot.id, ANA)
    again = summarise_lot(project, lot.id)
    assert (again.standing.result, again.certificate) == (Result.FAIL, f"{closed.certificate}/2")
    assert acts(project, lot)[1] == (Act.REOPEN_LOT, "A late bale")
    assert project.acts.of_lot(lot.id)[0].details["result"]["standing"]["result"] == "pass"
    assert void_lot(project, lot.id, "Entered twice", ANA).status is LotStatus.VOID
    assert summarise_lot(project, lot.id).graded == 0


def test_a_reopened_lot_keeps_its_prices_when_they_change_while_it_is_open(project):
    set_terms(project, "Tobacco", Terms(prices={"Pale": 2}), ANA)
    graded = GradedLot(project)
    graded.add("Pale", details=bale(1, 10))
    close_lot(project, graded.lot.id, ANA)
    reopen_lot(project, graded.lot.id, "A late bale", ANA)
    set_terms(project, "Tobacco", Terms(prices={"Pale": 3}), ANA)
    close_lot(project, graded.lot.id, ANA)
    assert summarise_lot(project, graded.lot.id).value == 20


def test_a_stray_from_another_model_keeps_the_lots_rule_and_grade(project):
    graded = GradedLot(project, "Pale", "Pale", "Soft", "Hard", "Deep")
    photos = project.models.add(b"other", "Photos", "Tobacco", {"classes": ["fine", "coarse"]})
    stray = classified(photos, Verdict(Status.UNFAMILIAR, "fine"))
    entry = project.history.save(leaf(9), stray, lot_id=graded.lot.id, operator="Ana")
    summary = summarise_lot(project, graded.lot.id)
    assert (summary.rule, summary.grade, summary.provisional) == (Rule.MEDIAN, "Soft", True)
    project.history.decide(entry.sample_id, "fine", operator="Ana")
    summary = summarise_lot(project, graded.lot.id)
    assert (summary.rule, summary.grade, summary.off_scale) == (Rule.MEDIAN, "Soft", ("fine",))


def test_a_correction_after_the_clock_was_set_back_survives_merging(project, tmp_path):
    graded, dataset = GradedLot(project, UNSURE), project.datasets.create("Merged")
    for grade, day in (("Pale", 9), ("Deep", 2)):
        graded.decide(0, grade, "Second look", at=datetime(2026, 3, day, tzinfo=UTC))
        export_settled(project, tmp_path / grade, Search())
    for name in ("Pale", "Deep", "Pale"):
        merge_settled(tmp_path / name, dataset)
    assert [row.label for row in dataset.rows()] == ["Deep"]


def test_pins_guard_by_role_and_are_not_guessed(project, monkeypatch):
    monkeypatch.setattr(people, "_COST", (16, 1, 1))
    key = GradedLot(project, "Pale").entries[0].sample_id
    with pytest.raises(Problem, match="a supervisor a PIN first"):
        people.save_person(project, "Bo", Role.ANALYST, ANA, "2468")
    sue = people.save_person(project, "Sue", Role.SUPERVISOR, ANA, "2468")
    allowed = people.sign(project, Act.CHANGE_PEOPLE, "Ana", "sue", "2468")
    bo = people.save_person(project, "Bo", Role.ANALYST, allowed, "2468")
    assert bo.pin_hash != sue.pin_hash
    analysts = people.sign(project, Act.APPROVE_MODEL, "Bo", pin="2468")
    for refused in (
        lambda: void_sample(project, key, "Test", ANA),
        lambda: void_sample(project, key, "Test", analysts),
        lambda: people.sign(project, Act.VOID_SAMPLE, "Bo", pin="2468"),
        lambda: people.save_person(project, "Ana", Role.SUPERVISOR, ANA, "1111"),
        lambda: set_terms(project, "Tobacco", Terms(bales=True), ANA),
    ):
        with pytest.raises(people.PinNeeded):
            refused()
    void_sample(project, key, "Test", allowed)
    assert project.acts.latest()[0].by == Signature("Ana", "Sue")
    for _ in range(5):
        with pytest.raises(people.WrongPin):
            people.sign(project, Act.VOID_LOT, "Ana", "Sue", "0000")
    with pytest.raises(people.TooManyTries):
        people.sign(project, Act.VOID_LOT, "Ana", "Sue", "2468")


@pytest.mark.parametrize("typed", ["peña 1", "PEN\u0303A 1"])
def test_a_lots_name_in_another_case_starts_no_second_lot(project, typed):
    lot = project.lots.start("PEÑA 1", "Tobacco")
    assert [project.lots.start(typed, "Tobacco")] == project.lots.named(typed) == [lot]
    assert project.lots.start("Pena 1", "Tobacco") != lot

"""A buying day by barcode reader and keyboard alone, with every mistake made and mended."""

import csv
from datetime import date
from decimal import Decimal

from tests.small_models import approve, leaf_model, origin_model
from tests.workbench.graded_lots import pages_of
from tests.workbench.ui.grade.test_day import lay_down
from workbench.bench.people import save_person
from workbench.bench.report.totals import Outcome, day_totals, grand_totals
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.grading.specifications import CountLimit, ShareLimit
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.people import Role
from workbench.ui.grade import lot_pane

LEMON, ORANGE, BROWN = 2, 5, 8
TERMS = Terms(
    by_weight=True,
    prices={"Lemon": Decimal("3.00"), "Orange": Decimal("2.50"), "Brown": Decimal("1.00")},
    currency="USD",
    lot_fields=("Truck",),
    limits=(CountLimit(least=3), ShareLimit(grades=("Brown",), most=25)),
)
# What is paid for in the end, in kilograms.
BOUGHT = {
    "G-101": {
        "B-1": ("Orange", 45.2),
        "B-2": ("Lemon", 18.5),
        "B-3": ("Orange", 61),
        "B-4": ("Brown", 30.25),
    },
    "G-102": {"B-7": ("Brown", 52.4), "B-8": ("Orange", 40), "B-9": ("Lemon", 33.3)},
}
SUPPLIERS = {"G-101": "S-17", "G-102": "S-23"}


def buy(grader, bale, weight, leaf):
    grader.scan(bale)
    grader.type(weight, "Return")
    lay_down(grader, leaf, green=leaf is None)
    grader.press("F9", "F9", "F9")
    return grader.verdict.entry


def start_lot(grader, name, ending="Return"):
    grader.press("F5")
    grader.scan(name, ending)
    grader.press("Ctrl+L")
    grader.scan(SUPPLIERS[name])
    grader.type("T 5", "Return")


def correct(grader, place, *answers):
    grader.press("F8", *["Down"] * place, "Return")
    for answer in answers:
        grader.type(answer, "Return")


def save_document(grader, answers, place, path):
    answers.give(path)
    grader.press("Ctrl+R", *["Down"] * place, "Return")
    return path


def test_a_buying_day(project, sit_down, restart, answers, tmp_path, monkeypatch):
    approve(project, origin_model(), "Yerba")
    approve(project, leaf_model(), "Tobacco")
    project.lots.start("Y-1", "Yerba")
    project.values.set(ROLE, {"readings": 3})
    project.products.set_terms("Tobacco", TERMS, Signature("Sue"))
    save_person(project, "Sue", Role.SUPERVISOR, Signature("Sue"), "4711")
    project.values.set("demo", True)
    monkeypatch.setattr(lot_pane, "print_pages", lambda *args: args[-1].save(tmp_path / "t.pdf"))
    grader = sit_down(project)
    grader.press("F3")
    grader.type("Ana", "Return")
    grader.press("F4", "Up", "Return")
    start_lot(grader, "G-101", "Tab")
    grader.get_ready()
    pane = grader.screen.lot_pane

    buy(grader, "B-1", "45,2", ORANGE)
    assert (pane.result.text(), pane.deciding.text()) == (
        "Not yet",
        "Number of samples: 1 (at least 3)",
    )
    grader.press("Ctrl+T")
    assert all(words in pages_of(tmp_path / "t.pdf")[0] for words in ("B-1", "45.2 kg", "S-17"))

    # A weight with its digits swapped.
    buy(grader, "B-2", "81.5", LEMON)
    correct(grader, 0, "", "18.5", "", "Misread the scale")

    # The wrong leaf, and then its bale scanned a second time: nothing is measured meanwhile.
    buy(grader, "B-3", "61", BROWN)
    grader.scan("b-3")
    grader.press("F9")
    assert grader.screen.controller.assembly.sample is None
    correct(grader, 1, "Leaf of another bale")
    lay_down(grader, ORANGE)
    grader.press("F9", "F9", "F9")

    # The bale scanned after a moisture value, and the program ended in the middle of its leaf.
    grader.press("Ctrl+M")
    grader.type("14.5")
    grader.scan("B-4")
    grader.type("30.25", "Return")
    lay_down(grader, BROWN)
    grader.press("F9")
    grader = restart(grader)
    pane = grader.screen.lot_pane
    grader.get_ready()
    lay_down(grader, BROWN)
    grader.press("F9", "F9")

    # A green leaf, with the next bale scanned while it is being settled.
    buy(grader, "B-5", "20", None)
    assert pane.title.text() == "Provisional grade"
    grader.press("F2", "Return")
    grader.scan("B-6")
    grader.press("Down", "Return")
    grader.type("Green", "Return")

    # A bale that the grower takes back. Only the supervisor's PIN voids it.
    buy(grader, "B-6", "70", LEMON)
    correct(grader, 3, "Taken back", "1234")
    assert not grader.entries[-1].void
    grader.type("4711", "Return")

    # The next grower's first bale, before his lot was scanned.
    buy(grader, "B-7", "52.4", BROWN)
    assert pane.result.text() == "Fail"
    correct(grader, 2, "G-102", "Next grower")
    assert pane.result.text() == "Pass"
    grader.press("F6", "F2", "F8")
    assert (grader.dialog, grader.screen.controller.session.ready) == (None, False)

    # Another product's lot, and then a lot closed one bale too soon.
    grader.scan("Y-1")
    assert grader.screen.setup.product.currentText() == "Yerba"
    start_lot(grader, "G-102")
    buy(grader, "B-8", "40", ORANGE)
    grader.press("F6", "F6")
    grader.type("One more bale", "Return")
    grader.type("4711", "Return")
    buy(grader, "B-9", "33.3", LEMON)
    grader.press("F6")
    assert (pane.result.text(), pane.deciding.text()[:14]) == ("Fail", "Share of Brown")

    totals = grand_totals(day_totals(grader.project, date.today()), by_supplier=True)
    for (lot, bales), total, amount in zip(
        BOUGHT.items(), totals, ("351.25", "252.30"), strict=True
    ):
        kg = round(sum(weight for _, weight in bales.values()), 3)
        grader.scan(lot)
        certificate = " ".join(pages_of(save_document(grader, answers, 1, tmp_path / "c.pdf")))
        table = save_document(grader, answers, 5, tmp_path / "lot.csv").read_text("utf-8-sig")
        rows = [row for row in csv.DictReader(table.splitlines()) if row["Weight (kg)"]]
        assert {row["Bale"]: (row["Grade"], float(row["Weight (kg)"])) for row in rows} == bales
        assert (total.supplier, total.weight_kg, str(total.value)) == (SUPPLIERS[lot], kg, amount)
        assert all(words in certificate for words in (f"{kg} kg", amount, SUPPLIERS[lot]))
        assert f"{kg}\u00a0kg" in pane.counts.text()
    lines = day_totals(grader.project, date.today())
    assert [line.weight_kg for line in lines if line.outcome is Outcome.REJECTED] == [20]
    assert len(grader.project.lots.all()) == 3
    [void] = grader.project.acts.latest(5, Act.VOID_SAMPLE)
    assert (void.by, void.reason) == (Signature("Ana", "Sue"), "Taken back")

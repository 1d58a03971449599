"""Scans and keys at the wrong moment never become a weight, a lot or a bale unnoticed."""

from decimal import Decimal

import pytest
from PySide6.QtWidgets import QCheckBox

from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from tests.small_models import SPECTRUM_POINTS, approve, origin_model
from tests.workbench.ui.grade.test_day import lay_down
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.grading.specifications import DeclaredLimit
from workbench.grading.terms import Terms
from workbench.project.acts import Act, Signature
from workbench.project.entries import SampleDetails
from workbench.samples import Sample

TERMS = Terms(prices={"Orange": Decimal(2)}, limits=(DeclaredLimit(least=50),))


@pytest.fixture
def grader(project, at_work):
    project.values.set(ROLE, {"readings": 2})
    project.products.set_terms("Tobacco", TERMS, Signature("Sue"))
    project.lots.start("7", "Tobacco")
    grader = at_work()
    grader.get_ready()
    lay_down(grader, 5)
    return grader


def next_sample(grader):
    controller = grader.screen.controller
    return controller.session.lot.name, controller.inbox.tag.details


def notice(grader):
    return grader.screen.measure.banner.label.text()


def test_a_bales_number_is_neither_a_weight_nor_a_lot(grader):
    for code in ("7", "7"):
        grader.scan(code)
        assert next_sample(grader) == ("L1", SampleDetails(code))
    assert "For the lot of that name" in notice(grader)
    grader.scan("100014")
    grader.press("Ctrl+M")
    grader.scan("100015")
    assert next_sample(grader) == ("L1", SampleDetails("100015"))


def test_whole_kilograms_after_a_numbered_bale_wait_for_one_key(grader):
    grader.scan("101")
    for _ in range(2):
        grader.scan("54")
        grader.press("Return", "Space", "F9")
        assert (next_sample(grader), grader.entries) == (("L1", SampleDetails()), [])
    assert "Is 54 the weight of bale 101?" in grader.screen.measure.instruction.text()
    grader.press("Ctrl+K")
    assert grader.measure(2).details == SampleDetails("101", 54)


def test_a_number_that_is_no_weight_is_dropped_or_taken_as_a_bale(grader):
    grader.scan("102")
    grader.type("45", "Return")
    grader.scan("103")
    grader.press("Esc")
    assert next_sample(grader) == ("L1", SampleDetails("102", 45))
    grader.scan("103")
    grader.press("Ctrl+B")
    grader.scan("103")
    grader.scan("55 kg")
    grader.press("Ctrl+K")
    assert grader.measure(2).details == SampleDetails("103", 55)


def test_a_spectrum_that_did_not_wait_for_the_answer_is_named(grader, project):
    approve(project, origin_model(), "Tea")
    project.products.set_terms("Tea", Terms(bales=True), Signature("Sue"))
    project.lots.start("T1", "Tea")
    for code in ("T1", "101", "54"):
        grader.scan(code)
    spectrum = next(tea_spectra(1, points=SPECTRUM_POINTS))
    grader.screen.controller.acquisition.offer([Sample("Scan", (spectrum,))])
    grader.wait_until(lambda: "has no bale or weight" in notice(grader))
    assert [each.details for each in grader.entries] == [SampleDetails()]


def test_whole_kilograms_come_from_a_scale_or_are_typed_again(grader):
    grader.scan("B-1")
    grader.scan("54")
    assert next_sample(grader) == ("L1", SampleDetails("B-1", 54))
    grader.type("45", "Return")
    assert next_sample(grader) == ("L1", SampleDetails("B-1", 45))


def test_a_bale_that_gives_way_is_named(grader):
    grader.scan("G-102")
    grader.scan("B-1")
    assert "G-102 was not measured. If it is a new lot" in notice(grader)
    grader.press("F9")
    grader.scan("B-2")
    grader.press("F9")
    assert ("begun for B-1" in notice(grader), grader.entries) == (True, [])
    grader.scan("B-1")
    assert grader.measure(1).details.bale == "B-1"


def test_a_closed_lot_keeps_its_prices_and_its_ticket_starts_no_lot(grader, project, answers):
    grader.press("Ctrl+L")
    for text in ("Li", "Ornage"):
        grader.type(text, "Return")
    assert "none of these: " in grader.dialog.banner.label.text()
    grader.type("orange", "Return")
    grader.press("Ctrl+L")
    for text in ("Lin", "", "Misheard"):
        grader.type(text, "Return")
    assert project.acts.latest(1, Act.DESCRIBE_LOT)[0].reason == "Misheard"
    grader.scan("B-1")
    grader.type("10", "Return")
    grader.press("F9", "F9", "F6")
    grader.scan("B-1")
    assert ("B-1 is a bale of L1" in notice(grader), len(project.lots.all())) == (True, 2)

    dearer = TERMS.model_copy(update={"prices": {"Orange": Decimal(3)}})
    project.products.set_terms("Tobacco", dearer, Signature("Sue"))
    for new_terms, value in ((False, 20), (True, 30)):
        grader.press("F6")
        grader.dialog.findChild(QCheckBox).setChecked(new_terms)
        grader.type("Checked", "Return")
        assert grader.screen.lot_pane.summary.value == value
        grader.press("F6")
        summary = grader.screen.lot_pane.summary
        assert (summary.lot.is_open, summary.value) == (False, value)
        assert summary.standing.result == "pass"


def test_a_wrong_label_is_taken_back(grader):
    grader.scan("B-1")
    grader.press("Ctrl+B", "Del", "Return")
    assert next_sample(grader) == ("L1", SampleDetails())


def test_closing_names_a_bale_whose_weight_is_in_question(grader, answers):
    grader.scan("101")
    grader.scan("54")
    answers.give(False)
    grader.press("F6")
    assert "A bale is entered and not measured." in answers.asked[0]


def test_an_opened_file_waits_for_its_weight_and_holds_the_lot_open(
    grader, project, answers, tmp_path
):
    approve(project, origin_model(), "Tea")
    project.products.set_terms("Tea", Terms(bales=True), Signature("Sue"))
    project.lots.start("T1", "Tea")
    for code in ("T1", "101", "54"):
        grader.scan(code)
    spectrum = next(tea_spectra(1, points=SPECTRUM_POINTS))
    controller = grader.screen.controller
    controller.acquisition.open_paths([write_specimen(tmp_path / "a.0", spectrum.x, spectrum.y)])
    grader.wait_until(lambda: controller.held)
    answers.give(False)
    grader.press("F6")
    assert answers.asked == ["Scans of this lot are still to be graded. F12 lists them."]
    grader.press("Ctrl+K")
    grader.wait_until(lambda: grader.entries)
    assert [each.details for each in grader.entries] == [SampleDetails("101", 54)]


def test_a_reason_typed_straight_after_the_grade_is_no_scan(grader):
    grader.scan("B-1")
    grader.measure(2)
    grader.press("F2", "Down", "Down")
    grader.type("by eye", "Return")
    assert grader.dialog.reason.text() == "by eye"
    assert grader.entries[0].decision is None
    grader.press("Return")
    assert grader.entries[0].decision.reason == "by eye"


def test_a_name_typed_over_the_list_of_products_chooses_one(grader, project):
    approve(project, origin_model(), "Green tea")
    grader.screen.controller.refresh()
    grader.wait_until()
    for keys, product in (("green t", "Green tea"), ("to", "Tobacco")):
        grader.press("F4")
        grader.type(keys, "Return")
        assert grader.screen.controller.session.product == product
    assert {lot.name for lot in project.lots.all()} == {"L1", "7"}
    assert grader.screen.controller.inbox.tag.details == SampleDetails()


@pytest.mark.parametrize("next_key", ["Return", "F9"])
def test_a_weight_that_follows_its_reading_is_not_the_next_bales(grader, next_key):
    grader.scan("B-1")
    grader.press("F9", "F9")
    grader.screen.tags.ask_weight()
    grader.type("45.2", next_key)
    grader.press("F9", "F9")
    assert "B-1 was measured without a weight" in notice(grader)
    grader.scan("51.5 kg")
    grader.scan("B-2")
    assert next_sample(grader) == ("L1", SampleDetails("B-2"))
    assert [each.details for each in grader.entries] == [SampleDetails("B-1")]


def test_a_forgotten_weight_is_sent_to_the_bale_that_was_named(grader):
    for code in ("B-1", "45.2"):
        grader.scan(code)
    grader.press("F9", "F9")
    grader.scan("B-2")
    grader.press("F9", "F9", "Up")
    grader.scan("51.5")
    grader.press("F8", "Return")
    grader.scan("51.5")
    grader.press("Return")
    grader.type("Weighed late", "Return")
    weighed = [SampleDetails("B-1", 45.2), SampleDetails("B-2", 51.5)]
    assert [each.details for each in grader.entries] == weighed


def test_a_weight_is_taken_as_scales_write_it(grader):
    sent = ("45.2", "45,2 kg", "45.2  KG ", "45.2kg", "+ 045.20 kg", "45.2 ")
    for number, text in enumerate(sent):
        grader.scan(f"B-{number}")
        for _ in ("into the weight's field", "and again, at no field"):
            grader.scan(text)
            assert next_sample(grader) == ("L1", SampleDetails(f"B-{number}", 45.2))


@pytest.mark.parametrize(
    ("codes", "kg_if_not"),
    [
        (["46.5", "B-2"], None),
        (["B-1", "46.5", "B-2"], None),
        (["B-2", "B-1", "46.5"], None),
        (["B-2", "51.5", "B-1", "46.5"], 51.5),
        (["B-2", "51.5", "46.5"], 51.5),
    ],
)
def test_a_weight_that_may_be_another_bales_waits_for_one_key(grader, codes, kg_if_not):
    for code in ("B-1", "45.2"):
        grader.scan(code)
    grader.press("F9", "F9")
    for key, kg in (("Esc", kg_if_not), ("Ctrl+K", 46.5)):
        grader.screen.controller.clear_tag()
        for code in codes:
            grader.scan(code)
        assert "the weight of bale B-2?" in grader.screen.measure.instruction.text()
        grader.press("F9", "F9", key)
        assert next_sample(grader) == ("L1", SampleDetails("B-2", kg))
    assert len(grader.entries) == 1


def test_a_weight_typed_in_its_field_answers_the_question(grader):
    for code in ("46.5", "B-1"):
        grader.scan(code)
    grader.screen.tags.ask_weight()
    grader.type("51.5", "Return")
    assert grader.measure(2).details == SampleDetails("B-1", 51.5)


def test_a_bale_that_gives_way_to_a_retake_or_a_lot_is_named(grader, project):
    project.lots.start("L2", "Tobacco")
    grader.scan("B-1")
    grader.press("F9", "F9")
    grader.scan("B-2")
    grader.press("F8", "Down", "Return")
    grader.type("Slipped", "Return")
    assert "B-2 was not measured" in notice(grader)
    grader.scan("L2")
    assert "B-1 was not measured" in notice(grader)

import struct
from statistics import fmean

import pytest
from PySide6.QtCore import Qt

from tests.workbench.ui.collect.conftest import Analyst as Collector
from tests.workbench.ui.grade.grader import Grader
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.grading.specifications import Result
from workbench.ui.records.terms_dialog import TermsDialog

HEAD, INDEX_ENTRY = 896, 16


def some_scans(source, wanted, target):
    """Copy the scans of a FOSS file at these places, as they are."""
    content = source.read_bytes()
    size = (len(content) - HEAD) // sum(struct.unpack_from("<2H", content, 2)) - INDEX_ENTRY
    scans = [content[HEAD + place * size :][:size] for place in wanted]
    cut = bytearray(content[:HEAD] + b"".join(scans) + bytes(len(scans) * INDEX_ENTRY))
    struct.pack_into("<2H", cut, 2, len(scans), 0)
    target.write_bytes(cut)
    return target


def test_a_foss_file_leads_to_a_lot_that_fails_on_a_predicted_value(
    qtbot, window, shared, tmp_path
):
    folder = shared("instrument-exports")
    collector = Collector(window, qtbot)
    collector.drop(some_scans(folder / "foss_CALK10.CAL", range(0, 205, 3), tmp_path / "a.cal"))
    collector.confirm_import()

    window.go_to("train")
    analyst = Analyst(qtbot, window.context, wizard := window.workspace.wizard)
    [target] = wizard.data.predict.properties.findItems("REF_1", Qt.MatchFlag.MatchStartsWith)
    target.setCheckState(Qt.CheckState.Checked)
    analyst.go_on("Next")
    analyst.press(wizard.numeric_recipe.presets["pls"])
    analyst.go_on("Next")
    analyst.type_in(wizard.validation.forms["folds"].editors["repeats"], "1")
    analyst.go_on("Run", "Next")
    analyst.type_in(wizard.save.product.lineEdit(), "Liquid")
    analyst.go_on("Save", "Go to Grade")

    grader = Grader(window, qtbot)
    window.menus.commands["terms"].trigger()
    terms = window.findChild(TermsDialog)
    terms.editors["Liquid"].add_button.click()
    [limit] = terms.editors["Liquid"].limits
    limit.kind.choose("factor")
    limit.factor.setText("ref_1")
    limit.most.setText("100")
    terms.accept()

    grader.press("F3")
    grader.enter("Ana")
    grader.press("F5")
    grader.enter("L1")
    grader.drop([some_scans(folder / "foss_VALK10.NIR", range(98, 101), tmp_path / "today.nir")])
    grader.wait_until(lambda: len(grader.entries) == 3)
    predicted = [each.verdict.values["REF_1"].value for each in grader.entries]
    pane = grader.screen.lot_pane
    assert (pane.summary.standing.result, pane.result.text()) == (Result.FAIL, "Fail")
    assert pane.summary.standing.deciding.figure == pytest.approx(fmean(predicted))
    assert "ref_1, mean" in pane.deciding.text()

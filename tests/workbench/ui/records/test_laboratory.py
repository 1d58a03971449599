from tests.workbench.predicted_lots import PRODUCT, grade, new_bales, session_with_numbers
from workbench.bench.schemes.binding import current_models
from workbench.ui.records.corrections import CorrectionDialog
from workbench.ui.records.dialog import RecordsDialog


def test_results_are_typed_imported_charted_and_acted_on(context, show, idle, answers, tmp_path):
    context.station.change(last_operator="Ana")
    session, bales = session_with_numbers(context.project), new_bales(12)
    for each in bales:
        grade(session, each)
    records = show(RecordsDialog(context))
    records.tabs.setCurrentWidget(pane := records.laboratory)
    idle()
    assert "at least three" in pane.finding.label.text()
    wetter = {each.name: f"{each.properties['moisture'].value + 0.6:.2f}" for each in bales}

    pane.type_button.click()
    dialog = pane.findChild(CorrectionDialog)
    for place, text in enumerate((bales[0].name, "", wetter.pop(bales[0].name))):
        dialog.form.itemAt(place, dialog.form.ItemRole.FieldRole).widget().setText(text)
    dialog.accept()
    idle()
    assert [each.entry.title for each in pane.table.rows] == [bales[0].name]

    rows = [("Sample", "Moisture (%)"), *wetter.items(), ("Nobody", "12")]
    (sheet := tmp_path / "results.csv").write_text("\n".join(map(",".join, rows)))
    answers.give(sheet)
    pane.sheet_button.click()
    idle()
    assert "Nobody" in pane.left_out.label.text()
    assert len(list(pane.chart.csv_rows())) == 1 + 12
    assert "The model is off" in pane.finding.label.text()

    answers.give(True)
    pane.bias_button.click()
    idle()
    assert current_models(context.project, PRODUCT)["moisture"].summary["version"] == 2
    assert abs(pane.monitoring.performance.bias) < 1e-9
    assert not pane.bias_button.isEnabled()

from dataclasses import replace

from PySide6.QtCore import Qt

from tests.simulated_data import spectra
from workbench.samples import Property


def test_the_filter_narrows_the_table_and_keys_label_only_what_it_shows(collect, project, qtbot):
    facts = [("Low", 2009), ("Yellow", 2010), ("Low", 2010), ("", 2010)]
    project.datasets.create("Roots").add(
        replace(sample, name=f"C00{at}", label=label, properties={"Year": Property(year)})
        for at, (sample, (label, year)) in enumerate(zip(spectra().samples, facts, strict=False))
    )
    analyst = collect()
    browser, everyone = analyst.browser, list(analyst.rows)

    def found(text):
        browser.filter.clear()
        analyst.press("Ctrl+F")
        assert browser.filter.hasFocus()
        for letter in text:  # Through the window, whose shortcuts must let digits and Space by.
            qtbot.keyClick(analyst.window.windowHandle(), letter)
        return [each.name for each in analyst.rows]

    assert found("low") == ["C000", "C002"]
    assert found("low 2010") == ["C002"]
    assert browser.summary.text() == "1 of 4 samples"
    assert found("003") == found("unlabelled") == ["C003"]
    qtbot.keyClick(browser.filter, Qt.Key.Key_Return)
    browser.table.selectAll()
    analyst.press("1")
    assert [each.label for each in browser.listing.rows] == ["Low", "Yellow", "Low", "Low"]
    assert (analyst.rows, browser.filter.isVisible()) == ([], True)
    browser.select(everyone[1].id)
    assert [each.name for each in browser.table.selected_rows()] == ["C001"]

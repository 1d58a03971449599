from PySide6.QtCore import Qt

from workbench.ui.widgets.table import Column, RowTable


def test_sorts_naturally_and_keeps_the_selection(show):
    table = show(RowTable([Column("Name", lambda row: row[0])], multiple=True, key=tuple))
    table.set_rows([["Leaf 10"], [None], ["leaf 2"], ["a"]])
    table.select_rows([["Leaf 10"], ["a"]])
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert table.rows == [["a"], ["leaf 2"], ["Leaf 10"], [None]]
    assert table.selected_rows() == [["a"], ["Leaf 10"]]
    table.set_rows([["z"], ["Leaf 10"]])
    assert table.rows == [["Leaf 10"], ["z"]]
    assert table.selected_rows() == [["Leaf 10"]]


def test_looks_only_at_the_rows_on_screen(show):
    seen = set()
    table = show(RowTable([Column("Name", seen.add)], multiple=True))
    table.set_rows(range(15_000))
    table.selectAll()
    table.grab()
    assert len(table.selected_rows()) == 15_000
    assert 0 < len(seen) < 200

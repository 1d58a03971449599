import pytest

from workbench.bench.demo import WHOLE_LEAF
from workbench.project.project import Project
from workbench.ui.train.schemes.dialogs import FactorDialog, SettingsDialog
from workbench.ui.train.schemes.page import SchemesPage


@pytest.fixture
def open_page(open_window, qtbot):
    def open_page(project):
        window = open_window(project)
        window.go_to("train")
        tabs = window.workspace.tabs
        tabs.setCurrentIndex([tabs.tabText(at) for at in range(tabs.count())].index("Schemes"))
        page = window.findChild(SchemesPage)
        page.wait = lambda: qtbot.waitUntil(lambda: not window.context.jobs.busy, timeout=60_000)
        page.wait()
        return page

    return open_page


def type_in(page, row, column, text):
    cells = page.grid.model()
    cells.setData(cells.index(row, column), text)
    page.wait()


def choose(page, title):
    place = next(at for at in range(page.start.count()) if title in page.start.itemText(at))
    page.start.activated.emit(place)


def test_an_analyst_tries_a_scheme_changes_a_limit_and_approves_it(open_page, new_demo_folder):
    page = open_page(project := Project.open(new_demo_folder))
    assert page.product.currentText() == WHOLE_LEAF
    assert (page.state.text(), page.approve_button.isEnabled()) == ("In force", False)
    page.trial.try_button.click()
    page.wait()
    assert "8 of 8" in page.trial.summary.text()

    type_in(page, 3, 3, "shortish")
    assert ("is no limit" in page.banner.label.text(), page.unsaved_work()) == (True, "")
    type_in(page, 3, 3, ">= 400")
    assert "7 of 8" in page.trial.summary.text()
    assert page.unsaved_work()
    page.approve_button.click()
    page.wait()
    scheme = project.schemes.current(WHOLE_LEAF).scheme
    assert (scheme.version, scheme.grades[3].limits["length_mm"].least) == (2, 400)
    assert (page.state.text(), page.unsaved_work()) == ("In force", "")


def test_a_scheme_is_made_from_nothing(open_page, project):
    page = open_page(project)
    choose(page, "Blank")
    page.approve_button.click()
    assert "product" in page.banner.label.text()
    page.product.setEditText("Burley")

    page._ask_factor(None)
    dialog = page.findChild(FactorDialog)
    dialog.kind.setCurrentIndex(dialog.kind.count() - 1)
    dialog.name.setText("Finish")
    dialog.levels.setText("dull, clear, bright")
    dialog.accept()
    page._ask_settings()
    dialog = page.findChild(SettingsDialog)
    assert (dialog.focusWidget(), dialog.name.hasSelectedText()) == (dialog.name, True)
    dialog.spectrophotometer.setChecked(True)
    dialog.accept()
    type_in(page, 0, 2, ">= Clear")
    page.approve_button.click()
    page.wait()
    scheme = project.schemes.current("Burley").scheme
    assert scheme.grades[0].limits["Finish"].one_of == ("clear", "bright")
    assert scheme.illuminant == "F7"

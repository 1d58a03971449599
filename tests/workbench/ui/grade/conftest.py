from types import SimpleNamespace

import pytest

from instruments.spectrophotometer.leaves import Leaves
from tests.small_models import approve, leaf_model
from tests.workbench.ui.grade.grader import Grader
from workbench.bench.spectrophotometer import simulation
from workbench.project.project import Project

ORANGE_SEED = 4


@pytest.fixture
def project(project):
    """An empty project whose panels start on their simulators."""
    project.values.set("demo", True)
    return project


@pytest.fixture(autouse=True)
def _typical_leaves(monkeypatch):
    """The simulator draws each leaf and its class by its random id, and some are in doubt."""
    monkeypatch.setattr(simulation, "zlib", SimpleNamespace(crc32=lambda _: ORANGE_SEED))
    monkeypatch.setattr(simulation, "Leaves", lambda seed=0: Leaves(0))


@pytest.fixture
def sit_down(open_window, qtbot):
    return lambda project: Grader(open_window(project), qtbot)


@pytest.fixture
def restart(sit_down):
    def restart(grader):
        grader.window.shut_down()
        grader.window.hide()
        return sit_down(Project.open(grader.project.folder))

    return restart


@pytest.fixture
def at_work(project, station, sit_down):
    """Give a function that sits Ana down at the lot L1, with a model for it."""

    def at_work(model=None):
        approve(project, model or leaf_model())
        station.change(last_operator="Ana")
        project.lots.start("L1", "Tobacco")
        return sit_down(project)

    return at_work

import gc
import os

import pytest
from hypothesis import settings

from instruments.ftnir import watch
from tests.shared_data import shared_path
from workbench.bench.ftnir import folder
from workbench.project.project import Project
from workbench.station import Station

pytest_plugins = ["tests.demo", "tests.pretrained_weights"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=30, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would go through all the imported modules.


@pytest.fixture(scope="session")
def shared():
    """Give the path of a file under ../shared/data."""
    return shared_path


@pytest.fixture(scope="session", autouse=True)
def _private_home(tmp_path_factory):
    """Keep settings, caches and logs out of the home of whoever runs the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEAFBENCH_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _collect_garbage_between_tests():
    """The first window switches automatic collection off for good, as in the program.

    Switched on again, it would free widgets on the threads of xdist or pytest-timeout.
    """
    if not gc.isenabled():
        gc.collect(1)


@pytest.fixture
def station(tmp_path, monkeypatch):
    """Default settings, in a home of this test's own."""
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path / "home"))
    return Station()


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "project") as project:
        yield project


@pytest.fixture
def quick_watching(monkeypatch):
    """A watched file is taken, or given up, as soon as it is seen."""
    monkeypatch.setattr(watch, "SETTLE_S", 0)
    monkeypatch.setattr(watch, "PATIENCE_S", 0.1)
    monkeypatch.setattr(folder, "POLL_S", 0.02)

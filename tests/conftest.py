import os

import pytest
from hypothesis import settings

from tests.shared_data import shared_path

pytest_plugins = ["tests.demo", "tests.pretrained_weights"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=30, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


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

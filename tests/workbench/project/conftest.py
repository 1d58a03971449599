import pytest

from tests.workbench.project.making import Bench
from workbench.project.project import Project


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "烟叶 #1 100%") as created:
        yield created


@pytest.fixture
def dataset(project):
    return project.datasets.create("Leaves", ["Pale", "Deep"])


@pytest.fixture
def bench(project):
    return Bench(project)

"""The demo project, built once for all the tests that need it."""

import shutil

import pytest


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """Give the demo's folder, for reading only."""
    from workbench.bench.demo import build_demo

    folder = tmp_path_factory.mktemp("built") / "demo"
    build_demo(folder)
    return folder


@pytest.fixture
def new_demo_folder(built_demo, tmp_path):
    """Give a copy of the demo that the test may change."""
    return shutil.copytree(built_demo, tmp_path / "demo")


@pytest.fixture
def demo_folder(new_demo_folder):
    """Give such a copy, turned to the spectrophotometer's lot."""
    from workbench.project.project import Project

    with Project.open(new_demo_folder) as project:
        project.lots.start("Demo lot 1", "Tobacco")
    return new_demo_folder

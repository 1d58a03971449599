"""The demo project, built once for all the tests that need it."""

import shutil
from contextlib import suppress

import pytest


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory, worker_id):
    """Give the demo's folder, for reading only. The first worker to build it leaves a copy."""
    from workbench.bench.demo import build_demo

    folder = tmp_path_factory.mktemp("built") / "demo"
    run_folder = folder.parent if worker_id == "master" else tmp_path_factory.getbasetemp().parent
    if (for_all := run_folder / "demo for all").exists():
        return shutil.copytree(for_all, folder)
    build_demo(folder)
    with suppress(OSError):  # Another worker was quicker.
        shutil.copytree(folder, folder.with_name("copy")).rename(for_all)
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

# ruff: noqa: F811
import pytest

from tests.workbench.ui.conftest import _themed_app, answers, app, open_window  # noqa: F401
from tests.workbench.ui.grade.random_walk import Walk

STEPS = 500


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("seed", [2, 3])
def test_a_long_random_walk_loses_doubles_and_misplaces_nothing(
    project, station, open_window, qtbot, answers, monkeypatch, quick_watching, seed
):
    walk = Walk(project, station, open_window, qtbot, answers, monkeypatch, seed)
    walk.run(STEPS)
    counts = f"{len(walk.files)} files, {walk.leaves.total()} leaves, {len(walk.listed)} listed"
    print(f"\n{STEPS} steps: {counts}")

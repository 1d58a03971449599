from tests.workbench.ui.grade.random_walk import Walk


def test_a_random_walk_loses_doubles_and_misplaces_nothing(
    project, station, open_window, qtbot, answers, monkeypatch, quick_watching
):
    walk = Walk(project, station, open_window, qtbot, answers, monkeypatch, seed=1)
    walk.run(100)
    assert walk.files
    assert walk.leaves

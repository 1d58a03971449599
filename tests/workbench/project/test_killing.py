from tests.workbench.project.killing import kill_repeatedly


def test_a_killed_program_loses_nothing_that_it_reported(tmp_path):
    reported = kill_repeatedly(tmp_path / "project", kills=6, seed=2)
    assert reported["verdict"]

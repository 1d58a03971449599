from tests.workbench.bench.ftnir.kill_trial import kill_while_watching


def test_a_killed_bench_grades_every_file_once_in_its_own_lot(tmp_path, station, quick_watching):
    written, listed = kill_while_watching(tmp_path, range(4), seed=1, warm=True)
    assert (written > 0, listed) == (True, 0)

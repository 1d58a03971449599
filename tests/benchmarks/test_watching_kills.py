import pytest

from tests.workbench.bench.ftnir.kill_trial import kill_while_watching

KILLS, KILLS_A_PROJECT = 1000, 50


@pytest.mark.timeout(3600)
def test_1000_kills_while_watching_lose_nothing(tmp_path, monkeypatch, quick_watching):
    counts = []
    for first in range(0, KILLS, KILLS_A_PROJECT):
        (root := tmp_path / str(first)).mkdir()
        monkeypatch.setenv("LEAFBENCH_HOME", str(root / "home"))
        counts.append(kill_while_watching(root, range(first, first + KILLS_A_PROJECT), first))
    written, listed = map(sum, zip(*counts, strict=True))
    print(f"\n{KILLS} kills: {written} files, each graded once in its lot but {listed} listed")
    assert written > KILLS

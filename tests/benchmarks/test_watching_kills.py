import pytest

from tests.workbench.bench.ftnir.kill_trial import kill_while_watching

KILLS_A_PROJECT = 50


@pytest.mark.timeout(3600)
@pytest.mark.parametrize(("kills", "warm"), [(1000, False), (150, True)], ids=["cold", "warm"])
def test_kills_while_watching_lose_nothing(tmp_path, monkeypatch, quick_watching, kills, warm):
    counts = []
    for first in range(0, kills, KILLS_A_PROJECT):
        (root := tmp_path / str(first)).mkdir()
        monkeypatch.setenv("LEAFBENCH_HOME", str(root / "home"))
        counts.append(kill_while_watching(root, range(first, first + KILLS_A_PROJECT), first, warm))
    written, listed = map(sum, zip(*counts, strict=True))
    print(f"\n{kills} kills: {written} files, {listed} listed, the rest graded once")
    assert written > 0

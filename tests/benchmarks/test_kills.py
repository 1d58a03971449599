import pytest

from tests.workbench.project.killing import kill_repeatedly


@pytest.mark.timeout(1800)
def test_200_kills_lose_nothing(tmp_path):
    reported = kill_repeatedly(tmp_path / "project", kills=200, seed=1)
    counts = {kind: len(reported[kind]) for kind in ("verdict", "sample", "model")}
    print(f"\nReported as saved, and found after 200 kills: {counts}")
    assert min(counts.values()) > 0

import pytest

from tests.workbench.project.killing import kill_repeatedly


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("seed", range(10))
def test_1000_kills_lose_nothing(tmp_path, seed):
    """Ten projects take 100 kills each, since all of a project is checked after every kill."""
    reported = kill_repeatedly(tmp_path / "project", kills=100, seed=seed)
    kinds = ("verdict", "sample", "model", "bought", "void", "closed", "sent", "merged")
    counts = {kind: len(reported[kind]) for kind in kinds}
    print(f"\nReported as saved, and found after 100 kills: {counts}")
    assert min(counts.values()) > 0

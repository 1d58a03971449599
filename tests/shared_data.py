"""The public data that tests and benchmarks read in place, beside the checkout."""

import os
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def skip_or_fail_in_ci(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def shared_path(relative):
    path = SHARED_DATA / relative
    if not path.exists():
        skip_or_fail_in_ci(f"../shared/data/{relative} is absent")
    return path

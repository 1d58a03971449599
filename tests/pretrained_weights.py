"""The real weights, for the tests that ask for them. All others see none."""

from pathlib import Path

import pytest

from tests.shared_data import skip_or_fail_in_ci
from workbench.features.pretrained.weights import WEIGHTS_FILE, WEIGHTS_NAME, WEIGHTS_REVISION


@pytest.fixture(scope="session")
def weights_folder():
    """Give the weights' folder in the Hugging Face cache, downloading them the first time."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils import httpx

    file = try_to_load_from_cache(WEIGHTS_NAME, WEIGHTS_FILE, revision=WEIGHTS_REVISION)
    if not isinstance(file, str):
        try:
            file = hf_hub_download(
                WEIGHTS_NAME, WEIGHTS_FILE, revision=WEIGHTS_REVISION, token=False
            )
        except (OSError, httpx.HTTPError) as error:
            skip_or_fail_in_ci(f"{WEIGHTS_NAME} could not be downloaded: {error}")
    return Path(file).parent


@pytest.fixture
def pretrained_weights(weights_folder, monkeypatch):
    """Let this test, and the programs it starts, find the weights."""
    monkeypatch.setenv("LEAFBENCH_WEIGHTS", str(weights_folder))
    return weights_folder


@pytest.fixture(scope="session", autouse=True)
def _no_weights_unasked():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("LEAFBENCH_WEIGHTS", raising=False)
        yield

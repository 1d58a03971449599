import hashlib
import subprocess
import sys

import huggingface_hub
import pytest
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import httpx

from instruments.errors import FileProblem, Problem
from workbench.features.pretrained import weights
from workbench.features.pretrained.weights import (
    WEIGHTS_FILE,
    download_weights,
    find_weights,
    install_weights,
)
from workbench.progress import CancelledError

CONTENT = bytes(range(256)) * 10_000


@pytest.fixture(autouse=True)
def _small_weights_and_an_empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path / "用户 home"))
    monkeypatch.delenv("LEAFBENCH_WEIGHTS", raising=False)
    monkeypatch.setattr(weights, "WEIGHTS_BYTES", len(CONTENT))
    monkeypatch.setattr(weights, "WEIGHTS_SHA256", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def hub(monkeypatch):
    """Give a function that sets the mock hub's reply, or the error that reaching it raises."""

    def answer_with(reply):
        def answer(request):
            if isinstance(reply, Exception):
                raise reply
            return reply

        client = httpx.Client(transport=httpx.MockTransport(answer))
        monkeypatch.setattr(huggingface_hub, "get_session", lambda: client)

    return answer_with


def folder_with(content, folder):
    folder.mkdir(parents=True)
    (folder / WEIGHTS_FILE).write_bytes(content)
    return folder


def test_the_named_folder_comes_before_the_programs_and_the_users(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFBENCH_WEIGHTS", str(tmp_path / "named"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bundle" / "leafbench"))
    beside_program = folder_with(CONTENT, tmp_path / "bundle" / "weights")
    assert find_weights() is None

    installed = install_weights(beside_program)
    assert find_weights() == installed
    assert installed.read_bytes() == CONTENT

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert find_weights() == beside_program / WEIGHTS_FILE

    named = folder_with(CONTENT, tmp_path / "named")
    assert find_weights() == named / WEIGHTS_FILE


@pytest.mark.parametrize("content", [b"", CONTENT[:-1], CONTENT + b"\0"], ids=len)
def test_other_content_never_replaces_the_weights(tmp_path, content):
    installed = install_weights(folder_with(CONTENT, tmp_path / "good"))
    with pytest.raises(FileProblem, match="damaged"):
        install_weights(folder_with(content, tmp_path / "bad"))
    assert installed.read_bytes() == CONTENT


def test_a_folder_without_the_file_names_it(tmp_path):
    with pytest.raises(FileProblem, match=WEIGHTS_FILE):
        install_weights(tmp_path)


def test_a_download_reports_its_bytes_and_is_found(hub):
    hub(httpx.Response(200, content=CONTENT))
    reports = []
    file = download_weights(lambda done, total, stage: reports.append(done / total))
    assert find_weights() == file
    assert file.read_bytes() == CONTENT
    assert reports[0] == 0 < reports[1] < reports[-1] == 1


@pytest.mark.parametrize(
    "reply",
    [
        httpx.ConnectError("no network"),
        httpx.ReadTimeout("silence"),
        OfflineModeIsEnabled(),
        httpx.Response(403),
        httpx.Response(200, text="<html>Sign in to the guest network</html>"),
        httpx.Response(200, content=CONTENT * 2),
    ],
)
def test_a_failed_download_says_what_to_do_and_leaves_nothing(hub, reply):
    hub(reply)
    with pytest.raises(Problem, match="install it from a folder"):
        download_weights()
    assert find_weights() is None


def test_a_download_can_be_cancelled(hub):
    def cancel_once_begun(done, total, stage):
        if done:
            raise CancelledError

    hub(httpx.Response(200, content=CONTENT))
    with pytest.raises(CancelledError):
        download_weights(cancel_once_begun)
    assert find_weights() is None


def test_importing_loads_no_heavy_library():
    program = "import sys, workbench.features.pretrained.embedding; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cv2", "huggingface_hub", "onnx", "onnxruntime"}.intersection(loaded)

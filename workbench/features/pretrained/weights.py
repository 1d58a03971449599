"""Finding, downloading and installing the network's weights."""

import hashlib
import os
import sys
from pathlib import Path

from instruments.errors import FileProblem, Problem, unreadable
from workbench.files import replacing
from workbench.home import user_folder
from workbench.progress import Progress, unwatched

WEIGHTS_NAME = "facebook/dinov2-small"
WEIGHTS_REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
WEIGHTS_FILE = "model.safetensors"
WEIGHTS_BYTES = 88_249_960
WEIGHTS_SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
WEIGHTS_ID = f"{WEIGHTS_NAME} sha256:{WEIGHTS_SHA256}"

_ADVICE = (
    f"Check the internet connection, or fetch {WEIGHTS_FILE} of {WEIGHTS_NAME} on another PC and "
    "install it from a folder."
)


def find_weights() -> Path | None:
    """Give the weights file if this PC has one. Nothing is downloaded or read."""
    folders = []
    if named := os.environ.get("LEAFBENCH_WEIGHTS"):
        folders.append(Path(named))
    if getattr(sys, "frozen", False):
        folders.append(Path(sys.executable).parent / "weights")
    folders.append(_own_folder())
    files = (folder / WEIGHTS_FILE for folder in folders)
    # Unlike Path.is_file, this passes over a folder that may not be entered.
    return next(filter(os.path.isfile, files), None)


def read_weights(file: Path) -> bytes:
    """Give the file's content, once its checksum shows it to be the published weights."""
    try:
        with file.open("rb") as opened:
            content = opened.read(WEIGHTS_BYTES + 1)
    except OSError as error:
        raise unreadable(str(file), error) from error
    if not _is_published(content):
        raise FileProblem(
            str(file), f"is damaged, or is not the weights of {WEIGHTS_NAME}. Get a new copy."
        )
    return content


def install_weights(folder: Path) -> Path:
    """Copy the weights from `folder` into the user's data folder, and give the copy."""
    return _store(read_weights(folder / WEIGHTS_FILE))


def download_weights(progress: Progress = unwatched) -> Path:
    """Download the weights into the user's data folder, reporting bytes, and give the file."""
    from huggingface_hub import constants, get_session, hf_hub_url
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    stage = f"Downloading {WEIGHTS_NAME}"
    progress(0, WEIGHTS_BYTES, stage)
    url = hf_hub_url(WEIGHTS_NAME, WEIGHTS_FILE, revision=WEIGHTS_REVISION)
    content = bytearray()
    try:
        # Streamed here because hf_hub_download may hand over to Xet, which cannot be cancelled.
        with get_session().stream("GET", url, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT) as reply:
            for chunk in reply.raise_for_status().iter_bytes(2**20):
                content += chunk
                if len(content) > WEIGHTS_BYTES:
                    break
                progress(len(content), WEIGHTS_BYTES, stage)
    except (httpx.HTTPError, OSError) as error:
        raise Problem(f"The weights could not be downloaded. {_ADVICE}") from error
    if not _is_published(content):
        raise Problem(f"What was downloaded is not the published weights. {_ADVICE}")
    return _store(content)


def _is_published(content: bytes | bytearray) -> bool:
    return hashlib.sha256(content).hexdigest() == WEIGHTS_SHA256


def _own_folder() -> Path:
    return user_folder("data") / "weights"


def _store(content: bytes | bytearray) -> Path:
    folder = _own_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileProblem(str(folder), f"could not be made: {error.strerror}") from error
    with replacing(folder / WEIGHTS_FILE) as draft:
        draft.write_bytes(content)
    return folder / WEIGHTS_FILE

"""Build a folder that runs with no Python, its archive and the archive's checksum, in dist/.

Run it as `python packaging/start.py bundle`. It builds for the system that it runs on.
"""

import argparse
import os
import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

import notices

from instruments.errors import Problem
from instruments.readings import content_hash
from workbench import __version__, station
from workbench.assets import RESOURCES
from workbench.features.pretrained.weights import WEIGHTS_FILE, read_weights

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
MOST_BYTES = 500_000_000
ICON = RESOURCES / "icons" / "leafbench.svg"


def main() -> None:
    parser = argparse.ArgumentParser(prog="start.py bundle", description=__doc__)
    parser.add_argument("--weights", type=Path, metavar="FOLDER", help=f"holds {WEIGHTS_FILE}")
    parser.add_argument("--station", type=Path, metavar="FILE", help="a station's settings")
    arguments = parser.parse_args()
    try:
        extras = checked_extras(arguments.weights, arguments.station)
    except Problem as problem:
        sys.exit(str(problem))
    folder = freeze()
    size = require_small(folder)
    for place, source in extras.items():
        (folder / place).parent.mkdir(exist_ok=True)
        shutil.copyfile(source, folder / place)
    archive = pack(folder)
    # Not whole paths, whose letters a Windows code page may lack.
    print(f"{folder.relative_to(ROOT)}: {size / 1e6:.0f} MB without the weights")
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.0f} MB")


def checked_extras(weights: Path | None, settings: Path | None) -> dict[str, Path]:
    """Give an installer's files under their places in the bundle, if the program accepts them."""
    extras = {}
    if weights:
        read_weights(weights / WEIGHTS_FILE)
        extras[f"weights/{WEIGHTS_FILE}"] = weights / WEIGHTS_FILE
        extras["weights/LICENSE.txt"] = HERE / "licences" / "dinov2.txt"
    if settings:
        with (
            tempfile.TemporaryDirectory() as home,
            patch.dict(os.environ, LEAFBENCH_HOME=home, LEAFBENCH_STATION=str(settings)),
        ):
            station.Station()
        extras[station.FILE_NAME] = settings
    return extras


def freeze() -> Path:
    from PyInstaller.__main__ import run

    DIST.mkdir(exist_ok=True)
    draw_icon(DIST / "leafbench.png")
    places = [f"--distpath={DIST}", f"--workpath={ROOT / 'build'}"]
    run([str(HERE / "leafbench.spec"), *places, "--noconfirm", "--clean", "--log-level=WARN"])
    folder = DIST / "leafbench"
    for name in ("leafbench.png", notices.FILE_NAME):
        (DIST / name).replace(folder / name)
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    return folder


def draw_icon(path: Path) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")


def require_small(folder: Path) -> int:
    """Give the folder's size in bytes."""
    size = sum(file.lstat().st_size for file in folder.rglob("*"))
    if size > MOST_BYTES:
        sys.exit(f"The bundle is {size / 1e6:.0f} MB, and may be {MOST_BYTES / 1e6:.0f} MB.")
    return size


def pack(folder: Path) -> Path:
    """Write the archive and its checksum beside the folder."""
    name = f"leafbench-{__version__}-{platform.system()}-{platform.machine()}".lower()
    if sys.platform == "win32":
        archive = Path(
            shutil.make_archive(str(folder.parent / name), "zip", folder.parent, folder.name)
        )
    else:
        # Unlike a zip, this keeps links and the right to execute.
        archive = folder.with_name(f"{name}.tar.gz")
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_for_any_user)
    checksum = f"{content_hash(archive)}  {archive.name}\n"
    archive.with_name(f"{archive.name}.sha256").write_bytes(checksum.encode())
    return archive


def _for_any_user(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


if __name__ == "__main__":
    main()

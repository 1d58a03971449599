"""The licence notices of all that is in the bundle, gathered from where it was installed."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from contents import Entry

FILE_NAME = "THIRD-PARTY-NOTICES.txt"

_HERE = Path(__file__).resolve().parent
_LICENCES = _HERE / "licences"
_NOTICE_NAME = re.compile(r"(?i)(licen[cs]e|copying|(thirdparty)?notice)[^/]*(?<!\.py)(?<!\.pyc)$")
_ONLY_GPL = re.compile(r"(?!.*(LGPL|Lesser|Library|\bOR\b))(.*\bA?GPL)", re.DOTALL)
# For the wheels that come without their licence.
_SUPPLIED = {
    "PySide6_Essentials": ("qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt"),
    "shiboken6": ("qt.txt",),
    "pi_heif": ("LGPL-3.0.txt", "GPL-3.0.txt"),
    "pyobjc": ("pyobjc.txt",),
    "pyserial": ("pyserial.txt",),
}

Notice = tuple[str, str]
"""A heading and its text."""


def packages_of(entries: Iterable[Entry]) -> list[Distribution]:
    """Give the installed packages that any of these modules and files came from."""
    sources = {Path(source) for _, source, _ in entries if source}
    found = (
        package
        for package in distributions(path=[sysconfig.get_path("platlib")])
        if any(Path(file.locate()) in sources for file in package.files or ())
        and not package.name.lower().startswith(("leafbench", "pyinstaller"))
    )
    return sorted(found, key=lambda package: package.name.lower())


def write(path: Path, packages: Sequence[Distribution], files: Iterable[Entry]) -> None:
    python_homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for home in python_homes if (file := home / "LICENSE.txt").exists())
    fonts = _HERE.parent / "resources" / "fonts"
    notices = [
        (f"Python {platform.python_version()}", _read(python)),
        *map(package_notice, packages),
        ("PyInstaller's bootloader", _licence_text(distribution("pyinstaller"))),
        ("Inter and Leafbench Han fonts", _read(fonts / "README.md", fonts / "OFL.txt")),
        ("Phosphor icons", _read(_LICENCES / "phosphor.txt")),
        *_system_notices(files),
    ]
    rule = "=" * 79
    listing = "".join(f"  {heading}\n" for heading, _ in notices)
    sections = (f"\n{rule}\n{heading}\n{rule}\n\n{text}\n" for heading, text in notices)
    path.write_text("\n".join([_read(_LICENCES / "preface.txt"), listing, *sections]), "utf-8")


def package_notice(package: Distribution) -> Notice:
    metadata = package.metadata
    stated = metadata.get_all("License-Expression") or [
        line for line in metadata.get_all("Classifier", []) if line.startswith("License ::")
    ]
    if stated and all(map(_ONLY_GPL.match, stated)):
        sys.exit(f"{package.name} is under the GPL, and may not go into the bundle.")
    if not (text := _licence_text(package)):
        sys.exit(f"{package.name} comes without its licence. Supply it in {Path(__file__).name}.")
    return f"{package.name} {package.version}", text


def _licence_text(package: Distribution) -> str:
    own = (
        Path(file.locate())
        for file in package.files or ()
        if _NOTICE_NAME.match(file.name) or ".dist-info/licenses/" in file.as_posix()
    )
    project = "pyobjc" if package.name.startswith("pyobjc-") else package.name
    return _read(*own, *(_LICENCES / name for name in _SUPPLIED.get(project, ())))


def _system_notices(files: Iterable[Entry]) -> Iterator[Notice]:
    """Cover the libraries that came from Linux itself. Elsewhere Python's notice covers them."""
    libraries = sorted(
        Path(source).resolve()
        for place, source, kind in files
        if kind == "BINARY"
        and not (source.startswith(sysconfig.get_path("platlib")) or place.startswith("libpython"))
    )
    if sys.platform != "linux" or not libraries:
        return
    if not shutil.which("dpkg-query"):
        sys.exit("Build on Debian or Ubuntu, where the system libraries' licences can be found.")
    # The same file may be listed under /lib or /usr/lib.
    query = ["dpkg-query", "--search", *(f"*/{each.parent.name}/{each.name}" for each in libraries)]
    listing = subprocess.run(query, stdout=subprocess.PIPE, text=True, check=True).stdout
    cited: set[str] = set()
    for name in sorted({line.split(":")[0] for line in listing.splitlines()}):
        text = _read(Path("/usr/share/doc", name, "copyright"))
        cited.update(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text))
        yield f"{name} (system library)", text
    for licence in filter(Path.exists, map(Path, sorted(cited))):
        yield f"{licence.name}, which the system libraries' notices cite", _read(licence)


def _read(*files: Path) -> str:
    """Join the texts, each once."""
    return "\n".join(dict.fromkeys(file.read_text("utf-8", "replace") for file in files))

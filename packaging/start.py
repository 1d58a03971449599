"""Set Leafbench up in .venv and start it. Needs nothing but Python 3.11 or newer.

python packaging/start.py [ARGUMENT...]         the window, or any `leafbench` command
python packaging/start.py test [ARGUMENT...]    the tests, with no display
python packaging/start.py bundle [ARGUMENT...]  a folder that runs with no Python, in dist/
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = Path("packaging", "constraints.txt")
INSTALLED = ENVIRONMENT / "installed.sha256"

# What Qt's wheels expect of Linux, with the Debian package that has it.
QT_LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
# The tests open the window on a virtual X display; the bundle is trimmed with binutils.
NEEDED_PROGRAMS = {
    "test": {"Xvfb": "xvfb", "xauth": "xauth"},
    "bundle": {"objdump": "binutils"},
}
# Each core has a test worker already.
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        say("Leafbench needs Python 3.11 or newer.")
        return 1
    task = arguments[0] if arguments else ""
    if sys.platform == "linux":
        provide_system_packages(task)
    try:
        provide_environment()
    except (OSError, subprocess.CalledProcessError) as error:
        say(f"Leafbench could not be installed in {ENVIRONMENT}: {error}")
        return 1
    if task == "test":
        # A file's tests share fixtures and caches, so they stay on one worker.
        pytest = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--dist=loadfile"]
        environment = os.environ | ONE_THREAD | {"QT_QPA_PLATFORM": "offscreen"}
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT, env=environment)
    if task == "bundle":
        return subprocess.call([str(PYTHON), str(ROOT / "packaging" / "bundle.py"), *arguments[1:]])
    program = str(PROGRAMS / "leafbench")
    if os.name == "posix":
        # Taking this process's place lets Ctrl+C and `kill` reach the program itself.
        os.execv(program, [program, *arguments])
    return subprocess.call([program, *arguments])


def provide_environment() -> None:
    """Install the pinned set, unless this very set is already installed for this very folder."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", CONSTRAINTS)]
    wanted = hashlib.sha256(b"\0".join([os.fsencode(ROOT), *recipe])).hexdigest()
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text("ascii") == wanted:
        return
    say("Installing Leafbench in .venv. The first time, this takes a few minutes.")
    if not PYTHON.exists() or not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name == "posix")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pinned = ["--constraint", str(CONSTRAINTS), "--editable", ".[dev,bundle]"]
    subprocess.run([*pip, *pinned], cwd=ROOT, stdout=sys.stderr, check=True)
    # On Windows, Python 3.11 reads this path in the code page, and pip writes it in UTF-8.
    for pointer in ENVIRONMENT.glob("Lib/site-packages/*leafbench.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), "ascii")
    INSTALLED.write_text(wanted, "ascii")


def provide_system_packages(task: str) -> None:
    """Install what is missing if no password is needed. The command line works without it."""
    libraries = [library for library in QT_LIBRARIES if not can_load(library)]
    needed = NEEDED_PROGRAMS.get(task, {})
    programs = [program for program in needed if not shutil.which(program)]
    packages = [*map(QT_LIBRARIES.__getitem__, libraries), *map(needed.__getitem__, programs)]
    if task == "test" and not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        packages.append("fonts-dejavu-core")
    if not packages:
        return
    if shutil.which("apt-get"):
        install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
        commands = [["apt-get", "update"], install]
    elif shutil.which("dnf"):
        # dnf finds a package by a file that it provides.
        files = [f"{name}()(64bit)" for name in libraries] + [f"/usr/bin/{p}" for p in programs]
        commands = [["dnf", "install", "-y", "dejavu-sans-fonts", *files]]
    else:
        say(f"Install your system's counterparts of these Debian packages: {' '.join(packages)}")
        return
    if not all(map(run_as_root, commands)):
        line = " && ".join(shlex.join(["sudo", *command]) for command in commands)
        say(f"The window needs system packages that are missing. This installs them:\n{line}")


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def run_as_root(command: list[str]) -> bool:
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if not is_root and not shutil.which("sudo"):
        return False
    sudo = [] if is_root else ["sudo", "--non-interactive"]
    unattended = ["env", "DEBIAN_FRONTEND=noninteractive"]
    return subprocess.call([*sudo, *unattended, *command], stdout=sys.stderr) == 0


def say(message: str) -> None:
    """Standard output is kept for results."""
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

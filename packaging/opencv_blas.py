"""Let OpenCV use SciPy's OpenBLAS, which saves 50 MB on x86-64 Linux.

OpenCV's wheel there carries a whole OpenBLAS and a Fortran runtime for two dozen functions. SciPy's
has the same functions, with the same 32-bit integers, under the prefix `scipy_`. So OpenCV gets a
library of the name that it asks for, in which each function is a jump to SciPy's.
"""

import platform
import subprocess
import sys
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from contents import Entry

_OPENCV_LIBRARIES = "opencv_python_headless.libs"


def shared_with_scipy(files: Sequence[Entry], work_folder: Path) -> list[Entry]:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return list(files)

    def find(pattern: str) -> tuple[str, str]:
        (found,) = ((place, source) for place, source, _ in files if fnmatch(place, pattern))
        return found

    place, own = find(f"{_OPENCV_LIBRARIES}/libopenblas*")
    functions = _symbols(find("cv2/cv2.*so")[1], "--undefined-only") & _symbols(
        own, "--defined-only"
    )
    library = work_folder / Path(place).name
    _link(library, sorted(functions), find("scipy.libs/libscipy_openblas*")[1])
    fortran = {find(f"{_OPENCV_LIBRARIES}/lib{name}*")[0] for name in ("gfortran", "quadmath")}
    return [
        (each, str(library) if each == place else source, kind)
        for each, source, kind in files
        if fortran.isdisjoint((each, source))
    ]


def _symbols(library: str, which: str) -> set[str]:
    command = ["nm", "--dynamic", "--format=just-symbols", which, library]
    return set(subprocess.check_output(command, text=True).split()) - {"_init", "_fini"}


def _link(library: Path, functions: Sequence[str], scipys: str) -> None:
    jumps = (f".globl {f}\n.type {f}, @function\n{f}: jmp scipy_{f}@PLT\n" for f in functions)
    code = library.with_suffix(".o")
    subprocess.run(["as", "--noexecstack", "-o", code], input="".join(jumps).encode(), check=True)
    options = [
        "-shared",
        "--no-undefined",
        f"-soname={library.name}",
        "-rpath=$ORIGIN/../scipy.libs",
    ]
    subprocess.run(["ld", *options, "-o", library, code, scipys], check=True)

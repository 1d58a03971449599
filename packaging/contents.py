"""What goes into the bundle, and what stays out."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import Distribution
from pathlib import Path, PurePath

from PyInstaller.building.utils import process_collected_binary
from PyInstaller.depend import bindepend

Entry = tuple[str, str, str]
"""PyInstaller's word on a file: its place in the bundle, its source, and its kind."""

# pyqtgraph, huggingface_hub and our icons reach these in ways that PyInstaller cannot follow.
IMPORTED_BY_NAME = [
    "PySide6.QtOpenGL",
    "PySide6.QtOpenGLWidgets",
    "huggingface_hub.utils",
    "qtawesome",
]

UNUSED_MODULES = [
    # Under the GPL, or linked to what is.
    *("readline", "_gdbm", "_dbm"),
    # Tools that libraries mention, and that are installed beside them only for development.
    *("hypothesis", "mypy", "pytest", "_pytest", "setuptools", "pkg_resources", "distutils"),
    *("imageio", "networkx", "psutil", "skimage", "tifffile", "curses", "_curses", "tkinter"),
    # Parts of libraries that nothing here reaches.
    *("pygments", "markdown_it", "onnxruntime.transformers"),
    *("hf_xet", "fsspec", "huggingface_hub.cli", "huggingface_hub.inference", "onnx.reference"),
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk"),
    *(f"PySide6.Qt{name}" for name in ("DBus", "Network", "Test", "UiTools")),
]

# Whatever matches a pattern on the left stays out, unless it matches the one on the right.
_UNUSED_FILES = {
    r"PySide6/(Qt/)?plugins/": (
        r"/(lib)?(qxcb|qwindows|qcocoa|qoffscreen|qsvg|qsvgicon|qjpeg|qxdgdesktopportal"
        r"|(compose|ibus)platforminputcontextplugin)\.\w+$"
    ),
    r"PySide6/(Qt/)?translations/": r"/qtbase_(es|zh_CN)\.qm$",
    r"qtawesome/fonts/": r"/phosphor-",
    r"pyqtgraph/": r"\.png$",
    r"workbench/resources/translations/": r"\.qm$",
    r"(sklearn/datasets|cv2/data)/": r"\.py$",
    # The C interface, which the Python module has within it; and OpenGL in software.
    r"onnxruntime/capi/libonnxruntime\.so|.*opengl32sw\.dll": "^$",
    # Every Linux has these, and its graphics drivers may need newer ones.
    r"lib(stdc\+\+|gcc_s)\.so": "^$",
}

# Qt links to these though nothing here draws with OpenGL. PyInstaller takes them for granted.
_DISPLAY_LIBRARIES = ("EGL.so.1", "GL.so.1", "GLX.so.0", "GLdispatch.so.0", "xcb.so.1")

_GPL_NAME = re.compile(
    r"(lib)?(readline|gdbm|x26[45]|xvidcore|postproc\b|rubberband|vidstab"
    r"|Qt6?(VirtualKeyboard|Charts|Graphs|Lottie|Quick3D|WaylandCompositor))"
)
# Each of FFmpeg's libraries states the licence of the build. The Windows one keeps only swscale's.
_GPL_FFMPEG = re.compile(rb"lib(av|sw)[a-z]+ license: (?!LGPL)")


def own_modules(root: Path) -> list[str]:
    """Name them all, since panels, commands and checks are imported late and by name."""
    files = (file for top in ("instruments", "workbench") for file in (root / top).rglob("*.py"))
    paths = (file.relative_to(root).with_suffix("") for file in files)
    return sorted(".".join(path.parts) for path in paths if not path.name.startswith("__"))


def display_libraries() -> list[tuple[str, str]]:
    names = _DISPLAY_LIBRARIES if sys.platform == "linux" else ()
    return [(bindepend.resolve_library_path(f"lib{name}"), ".") for name in names]


def linked_libraries(source: str) -> set[str]:
    return {_file_name(name) for name, _ in bindepend.get_imports(source)}


def pruned(
    files: Sequence[Entry], links_of: Callable[[str], set[str]] = linked_libraries
) -> list[Entry]:
    """Leave out the unused files, and then the libraries that only they link to."""
    links = {place: links_of(source) for place, source, kind in files if _is_code(kind)}
    unused = {place for place, _, _ in files if _is_unused(PurePath(place).as_posix())}
    while True:
        loose = _union(links[place] for place in links if place in unused)
        loose -= _union(links[place] for place in links if place not in unused)
        if not (orphans := {place for place in links if _file_name(place) in loose} - unused):
            break
        unused |= orphans
    return [
        (place, source, kind)
        for place, source, kind in files
        if place not in unused and not (kind == "SYMLINK" and source in unused)
    ]


def without_debug_symbols(files: Iterable[Entry]) -> list[Entry]:
    """The libraries that a wheel carries in its `.libs` are left alone: `strip` breaks some."""
    return [
        (place, process_collected_binary(source, place, use_strip=True), kind)
        if sys.platform == "linux" and _is_code(kind) and ".libs/" not in place
        else (place, source, kind)
        for place, source, kind in files
    ]


def with_versions(files: Iterable[Entry], packages: Iterable[Distribution]) -> list[Entry]:
    """Add each package's metadata, from which the support archive lists the versions."""
    metadata = (
        (str(Path(file)), str(file.locate()), "DATA")
        for package in packages
        for file in package.files or ()
        if file.match("*.dist-info/METADATA")
    )
    return list({entry[0]: entry for entry in (*files, *metadata)}.values())


def refuse_gpl(files: Iterable[Entry]) -> None:
    names = sorted(
        place
        for place, source, kind in files
        if _is_code(kind) and (_GPL_NAME.match(PurePath(place).name) or _is_gpl_ffmpeg(source))
    )
    if names:
        sys.exit(f"These are under the GPL, and may not go into the bundle: {', '.join(names)}")


def _is_gpl_ffmpeg(source: str) -> bool:
    path = Path(source)
    return bool(re.search("avcodec|ffmpeg", path.name) and _GPL_FFMPEG.search(path.read_bytes()))


def _is_unused(place: str) -> bool:
    return any(
        re.match(group, place) and not re.search(wanted, place)
        for group, wanted in _UNUSED_FILES.items()
    )


def _file_name(path: str) -> str:
    """Windows libraries name each other in either case."""
    return PurePath(path).name.lower()


def _is_code(kind: str) -> bool:
    return kind in ("BINARY", "EXTENSION")


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set().union(*sets)

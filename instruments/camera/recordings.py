"""Video files and photo folders, played as if they were cameras."""

import time
from pathlib import Path

import cv2

from instruments.camera.devices import read_rgb
from instruments.camera.source import Source
from instruments.errors import FileProblem
from instruments.files.photos import PHOTO_SUFFIXES, load_pixels
from instruments.readings import Origin, Photo, Pixels

VIDEO_SUFFIXES = frozenset({".avi", ".mkv", ".mov", ".mp4", ".webm", ".wmv"})


class VideoFile(Source):
    """A video at its own frame rate, over and over."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._capture = cv2.VideoCapture()
        self._position = 0

    def open(self) -> None:
        if not self._path.is_file():
            raise FileProblem(self._path.name, "cannot be found.")
        # Absolute, so that FFmpeg cannot take the start of a name for a protocol.
        if not self._capture.open(str(self._path.absolute()), cv2.CAP_FFMPEG):
            raise self._unplayable()
        rate_hz = self._capture.get(cv2.CAP_PROP_FPS)
        self.frame_interval_s = 1 / (rate_hz if 0 < rate_hz < 1000 else 30)
        self._position = 0

    def read(self) -> Pixels:
        pixels = read_rgb(self._capture)
        if pixels is None:
            self.open()  # Not every container can seek back to its start.
            pixels = read_rgb(self._capture)
        if pixels is None:
            raise self._unplayable()
        self._position += 1
        return pixels

    def origin(self) -> Origin:
        return Origin("Video file", settings={"file": self._path.name, "frame": self._position})

    def close(self) -> None:
        self._capture.release()

    def _unplayable(self) -> FileProblem:
        return FileProblem(self._path.name, "is damaged or is not a video.")


class PhotoFolder(Source):
    """The photos in a folder and below it, in order of name, over and over.

    Each stays in view, like a tray, until `advance` is called or `belt_interval_s` has passed.
    Those that cannot be read are passed over and kept in `unreadable`.
    """

    frame_interval_s = 0.1

    def __init__(self, folder: Path, belt_interval_s: float | None = None) -> None:
        self.belt_interval_s = belt_interval_s
        self.unreadable: dict[Path, FileProblem] = {}
        self._folder = folder
        self._paths: list[Path] = []
        self._steps_asked = self._steps_taken = 0
        self._index = 0
        self._pixels: Pixels | None = None
        self._shown_since_s = 0.0

    def advance(self) -> None:
        """Move on to the next photo. Any thread may call this."""
        self._steps_asked += 1

    def open(self) -> None:
        self._paths = sorted(
            path
            for path in self._folder.rglob("*")
            if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith(".")
        )

    def read(self) -> Pixels:
        if self._pixels is None:
            self._pixels = self._load_from(self._index)
        elif self.belt_interval_s and self._shown_for_s() >= self.belt_interval_s:
            self._pixels = self._load_from(self._index + 1)
        while self._steps_taken < self._steps_asked:
            self._steps_taken += 1
            self._pixels = self._load_from(self._index + 1)
        return self._pixels

    def origin(self) -> Origin:
        return Origin("Photo folder", settings={"file": self._name(self._paths[self._index])})

    def close(self) -> None:
        self._pixels = None

    def _shown_for_s(self) -> float:
        return time.monotonic() - self._shown_since_s

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _load_from(self, first: int) -> Pixels:
        for step in range(len(self._paths)):
            self._index = (first + step) % len(self._paths)
            path = self._paths[self._index]
            try:
                pixels = load_pixels(Photo(self._name(path), path))
            except FileProblem as problem:
                self.unreadable = {**self.unreadable, path: problem}  # Others may be reading it.
            else:
                self._shown_since_s = time.monotonic()
                return pixels
        raise FileProblem(self._folder.name, "holds no JPEG, PNG, TIFF or BMP photo that opens.")

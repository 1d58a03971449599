"""From spectrum files to samples: reading them, and telling replicates and repeats."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Spectrum
from workbench.bench.text_keys import text_key
from workbench.progress import Progress, unwatched
from workbench.project.ledger import Scan
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.bench.collect.loading import Loaded

_COUNTER = re.compile(r"([ _.-]+(rep|r)?\d+| ?\(\d+\)|(?<=\d)[a-z])$", re.IGNORECASE)
_OUTLINE_POINTS = 24


def load_scans(paths: Sequence[Path], encoding: str, progress: Progress = unwatched) -> Loaded:
    """Read files and folders. `encoding` is for the tables among them that are not Unicode."""
    # Late, since the window imports this module before its first paint.
    from instruments.files.tables import NotUnicode
    from workbench.bench.collect.load_options import LoadOptions
    from workbench.bench.collect.loading import load_samples

    options = LoadOptions(folders=(), tie_any_names=False)
    loaded = load_samples(paths, options, progress)
    undecoded = frozenset(each.path for each in loaded.problems if isinstance(each, NotUnicode))
    if not (encoding and undecoded):
        return loaded
    return load_samples(
        paths, replace(options, encoding=encoding, encoded_files=undecoded), progress
    )


def read_scans(path: Path, encoding: str) -> list[Sample | FileProblem]:
    """Give a file's samples, and a problem for each row that is left out, or for the whole."""
    loaded = load_scans([path], encoding)
    return [*loaded.samples, *loaded.problems]


def refuse_ambiguous(found: Sequence[Sample | FileProblem]) -> list[Sample | FileProblem]:
    """Put a problem in place of each sample with a cell like 1,250, which no limit could read."""
    from workbench.bench.collect.properties import ambiguities  # Late, as in `load_scans`.

    return [
        FileProblem(each.name, f"is not graded: {unclear[0]}")
        if isinstance(each, Sample) and (unclear := ambiguities(each.properties))
        else each
        for each in found
    ]


def series_of(sample: Sample) -> str:
    """Return the name that a sample's replicate scans share.

    That is the id that its file states, or else the file's name less a closing counter:
    `B17.2`, `B17_2.csv` and `B17b.spc` all give `B17`.
    """
    spectrum = sample.spectra[0]
    if stated := spectrum.columns.get("sample"):
        return stated
    path = source_of(spectrum)
    if not sample.name.endswith(path.name):
        return sample.name
    return path.stem if _is_numbered(path) else _COUNTER.sub("", path.stem) or path.stem


def same_series(first: str, second: str) -> bool:
    return text_key(first) == text_key(second)


def numbered_alike(first: Path, second: Path) -> bool:
    """Whether two names differ only in the closing number, as OPUS names one sample's scans."""
    same_name = same_series(first.stem, second.stem) and first.suffix != second.suffix
    return same_name and _is_numbered(first) and _is_numbered(second)


def source_of(spectrum: Spectrum) -> Path:
    return spectrum.source or Path(spectrum.name)


def scan_of(spectrum: Spectrum) -> Scan:
    path, y = source_of(spectrum), spectrum.y[np.argsort(spectrum.x)]
    outline = y[np.linspace(0, len(y) - 1, _OUTLINE_POINTS).astype(int)]
    return Scan(spectrum.digest(), path, path.name.partition(".")[0], outline.tolist())


def in_other_format(scan: Scan, earlier: Scan) -> bool:
    """Whether two scans' files have one name and two formats."""
    formats = {"" if _is_numbered(s.path) else s.path.suffix.lower() for s in (scan, earlier)}
    return scan.stem == earlier.stem and len(formats) == 2


def is_export(scan: Scan, earlier: Scan) -> bool:
    """Whether two scans are one, saved under one name in two formats."""
    # A text export rounds to five decimals or to five figures.
    alike = np.allclose(scan.outline, earlier.outline, atol=1e-5, rtol=1e-4)
    return alike and in_other_format(scan, earlier)


def _is_numbered(path: Path) -> bool:
    return path.suffix[1:].isdecimal()

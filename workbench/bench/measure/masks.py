"""Read photos with their injury masks, from a table with `file` and `mask` columns."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.files.photos import load_pixels, stating_depth
from instruments.readings import Photo
from workbench.bench.collect.finding import FileFinder, Source
from workbench.bench.collect.labelling import role_keys
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.measure.teaching import PaintedLeaf
from workbench.features.objects.injury import Labels, Tissue
from workbench.features.objects.rasters import dilated, eroded, resized
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched

MASK_COLUMN = "mask"
LEVELS = "0 for the backdrop, 128 for sound, 255 for injured and 64 for waste"

_WASTE_LEVEL = 64
_LEVEL_TOLERANCE = 12
_BYTES_A_PHOTO = 300_000_000


def read_mask(path: Path, shape: tuple[int, ...]) -> Labels:
    """Read a grey mask as `Tissue` labels, for a photo whose height and width `shape` gives."""
    pixels = load_pixels(Photo(path.name, path))
    height, width = pixels.shape[:2]
    if abs(width / height * shape[0] / shape[1] - 1) > 0.01:
        raise FileProblem(
            path.name, f"is {width} x {height}, but its photo is {shape[1]} x {shape[0]}."
        )
    grey = pixels[..., 1]
    known = np.abs(np.arange(256)[:, None] - (0, _WASTE_LEVEL, 128, 255)).min(axis=1)
    stray = (known[grey] > _LEVEL_TOLERANCE) | (cv2.absdiff(pixels[..., 0], pixels[..., 2]) > 30)
    if not (grey > _LEVEL_TOLERANCE).any() or stray.sum() > 0.2 * np.count_nonzero(grey):
        raise FileProblem(path.name, f"is not a mask. Use the grey levels {LEVELS}.")
    backdrop = np.median(np.r_[grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    if backdrop > _LEVEL_TOLERANCE:
        shade = "white" if backdrop > 255 - _LEVEL_TOLERANCE else "grey"
        raise FileProblem(path.name, f"has a {shade} backdrop. Use the grey levels {LEVELS}.")
    labels = np.digitize(np.arange(256), (96, 192)).astype(np.uint8)[grey]
    # A soft edge between backdrop and leaf passes through the level of waste too.
    waste = (np.abs(np.arange(256) - _WASTE_LEVEL) <= _LEVEL_TOLERANCE).astype(np.uint8)[grey]
    labels[dilated(eroded(waste, 1), 1) > 0] = Tissue.WASTE
    return resized(labels, shape, cv2.INTER_NEAREST)


def load_painted_leaves(
    path: Path, options: LoadOptions | None = None, progress: Progress = unwatched
) -> tuple[list[PaintedLeaf], list[FileProblem]]:
    """Read every row that can be read, and name the rest."""
    options = options or LoadOptions()
    finder = FileFinder(None, options.table_options)
    found = list(finder.find([path]))
    sources = [each for each in found if isinstance(each, Source)]
    problems = [each for each in found if isinstance(each, FileProblem)]
    if problems and not sources:
        raise problems[0]
    if not any(MASK_COLUMN in source.cells for source in sources):
        raise Problem(
            f"Injury is learned from a table with the columns file and {MASK_COLUMN}, "
            f"and {path.name} has none. A mask is a grey picture with {LEVELS}."
        )
    groups = _groups(sources, options)

    def read(source: Source) -> PaintedLeaf | FileProblem:
        name = source.cells.get(MASK_COLUMN, "").replace("\\", "/")
        mask = source.manifest and name and finder.locate(source.manifest.path.parent, name)
        if not isinstance(mask, Path):
            return FileProblem(source.name, f"lacks its mask {name}".strip())
        try:
            pixels = load_pixels(stating_depth(Photo(source.name, source.path), options.bit_depth))
            leaf = PaintedLeaf.from_photo(source.name, pixels, read_mask(mask, pixels.shape))
        except FileProblem as problem:
            return problem
        except Problem as problem:
            return FileProblem(source.name, str(problem))
        if not leaf.labels.any():
            return FileProblem(source.name, "has a mask that marks nothing on the leaf")
        return replace(leaf, group=groups[source.name])

    results = in_parallel(read, sources, progress, "Reading", _BYTES_A_PHOTO)
    problems += [each for each in results if isinstance(each, FileProblem)]
    return [each for each in results if isinstance(each, PaintedLeaf)], problems


def _groups(sources: list[Source], options: LoadOptions) -> dict[str, str]:
    """Give each photo its group, or else its batch or its sample, however they are spelled."""
    for role in ("group", "batch", "sample"):
        cells = {source.name: source.cells.get(options.column(role), "") for source in sources}
        if any(cells.values()):
            keys = role_keys(role, set(cells.values()))
            return {name: cell and str(keys[cell]) for name, cell in cells.items()}
        if getattr(options, role):
            raise Problem(f'No row has a value in the column "{getattr(options, role)}".')
    return dict.fromkeys((source.name for source in sources), "")

"""What is measured of one photo, by way of the cache.

The image code is imported late, since OpenCV is slow to load.
"""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from instruments.files.photos import Size, load_pixels, resize, shrink, thumbnail_jpeg
from instruments.readings import Floats, Photo, Pixels
from workbench.features import appearance
from workbench.recipes.cache import CacheLookup, Entry
from workbench.recipes.feature_sets import LeafMeasurements, Mask, PhotoFeatureSet
from workbench.recipes.framing import AS_IT_IS, Reframing
from workbench.recipes.novelty_features import NoveltyFeature
from workbench.recipes.steps import Photos

NOVELTY_PX = 256
_PREVIEW_PX = 96


@dataclass(frozen=True)
class PhotoStep:
    """A feature set, how photos are prepared for it, and the two in words for the cache."""

    feature_set: PhotoFeatureSet
    photos: Photos
    key: str

    @classmethod
    def of(cls, feature_set: PhotoFeatureSet, photos: Photos) -> "PhotoStep":
        if feature_set.own_side_px:
            photos = Photos(side_px=feature_set.own_side_px, mask=False, augment=photos.augment)
        return cls(feature_set, photos, f"{feature_set!r} {photos!r}")


class PhotoFeatures:
    """A photo, decoded only if something about it is not in the cache."""

    def __init__(self, photo: Photo, lookup: CacheLookup, reframing: Reframing = AS_IT_IS) -> None:
        self._photo, self._lookup, self._reframing = photo, lookup, reframing
        self._digest = photo.digest()
        self._key = f"{self._digest} {reframing}"
        self._pixels: Pixels | None = None
        self._sizes: dict[int, Pixels] = {}
        self._masks: dict[tuple[int, ...], Mask] = {}
        self._variants: dict[Photos, list[tuple[Pixels, Mask]]] = {}

    def novelty(self) -> tuple[dict[str, Floats], bytes]:
        """Return the novelty features and a JPEG preview. A bad photo raises `RefusedError`."""
        entry = self._lookup(f"{self._key} glance", self._novelty)
        preview = entry.pop("preview")
        return {name: np.frombuffer(values) for name, values in entry.items()}, preview

    def features(self, step: PhotoStep) -> tuple[tuple[str, ...], Floats]:
        """Give the names, and a row of values for the photo and then for each altered copy."""
        entry = self._lookup(f"{self._key} {step.key}", partial(self._features, step))
        names = _names_in(entry["names"])
        return names, np.frombuffer(entry["rows"]).reshape(-1, len(names))

    def measurements(self, leaf: LeafMeasurements) -> tuple[tuple[str, ...], Floats]:
        """Give the names and values of the leaf in the photo as it was taken."""

        def measure() -> Entry:
            values = leaf.of(self._photo)
            row = np.array([*values.values()], float)
            return {"names": "\n".join(values).encode(), "rows": row.tobytes()}

        calibrations = sorted(self._photo.origin.calibrations.values())
        entry = self._lookup(f"{self._digest} {calibrations} {leaf!r}", measure)
        return _names_in(entry["names"]), np.frombuffer(entry["rows"])

    def margins_are_blank(self, window_px: Size) -> bool:
        """Whether the photo shows nothing outside a window of this size at its centre."""
        from workbench.features.framing import margins_are_blank

        return margins_are_blank(self.pixels(), window_px)

    def pixels(self) -> Pixels:
        """Return the photo, decoded and reframed."""
        # Not a cached_property, which in Python 3.11 lets one thread decode at a time.
        if self._pixels is None:
            self._pixels = self._reframing.apply(load_pixels(self._photo))
        return self._pixels

    def prepared(self, photos: Photos) -> tuple[Pixels, Mask]:
        """Return the square that a feature set measures, and the sample's mask in it."""
        rgb = resize(self._shrunk(photos.side_px), photos.side_px, photos.side_px)
        return rgb, self._mask_of(rgb) if photos.mask else None

    def _novelty(self) -> Entry:
        from workbench.features.grey import to_grey
        from workbench.features.histogram import colour_histogram
        from workbench.features.quality import check_photo

        shrunk = self._shrunk(NOVELTY_PX)
        check_photo(shrunk, self._mask_of)
        rgb = resize(shrunk, NOVELTY_PX, NOVELTY_PX)
        novelty = {
            NoveltyFeature.LIGHT: appearance.light(rgb),
            NoveltyFeature.PALETTE: np.sqrt(colour_histogram(rgb, None)),
            NoveltyFeature.GRAIN: appearance.grain(to_grey(rgb)),
            NoveltyFeature.PHOTO_PRINT: appearance.photo_fingerprint(rgb).round(4),
        }
        entry = {str(name): values.tobytes() for name, values in novelty.items()}
        return entry | {"preview": thumbnail_jpeg(rgb, _PREVIEW_PX)}

    def _features(self, step: PhotoStep) -> Entry:
        from workbench.features.augment import augmentations

        photos = step.photos
        if photos not in self._variants:
            rgb, mask = self.prepared(photos)
            altered = augmentations(rgb, mask, int(self._digest[:8], 16)) if photos.augment else []
            self._variants[photos] = [(rgb, mask), *altered]
        names, rows = step.feature_set.of_each(*zip(*self._variants[photos], strict=True))
        return {"names": "\n".join(names).encode(), "rows": rows.tobytes()}

    def _shrunk(self, side_px: int) -> Pixels:
        if side_px not in self._sizes:
            self._sizes[side_px] = shrink(self.pixels(), side_px, side_px)
        return self._sizes[side_px]

    def _mask_of(self, resized: Pixels) -> Mask:
        from workbench.features.backdrop import sample_mask

        if resized.shape not in self._masks:
            self._masks[resized.shape] = sample_mask(resized)
        return self._masks[resized.shape]


@lru_cache(maxsize=64)
def _names_in(lines: bytes) -> tuple[str, ...]:
    """Split the names once, so that all samples share one tuple."""
    return tuple(lines.decode().splitlines())

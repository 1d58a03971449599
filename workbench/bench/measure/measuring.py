"""Measure a batch of photos."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from instruments.readings import Photo
from workbench.grading.findings import Findings
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched

_BYTES_A_PHOTO = 400_000_000


def measure_photos(
    photos: Sequence[Photo], measure: Callable[[Photo], Findings], progress: Progress = unwatched
) -> list[Findings]:
    """Return the findings of each photo, in order. Only numbers are kept, to spare memory."""

    def numbers(photo: Photo) -> Findings:
        return replace(measure(photo), found=None, pixels=None)

    return in_parallel(numbers, photos, progress, "Measuring", _BYTES_A_PHOTO)

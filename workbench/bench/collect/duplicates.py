"""Samples whose readings are identical."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from instruments.errors import FileProblem
from instruments.readings import Reading, Spectrum
from workbench.samples import Sample


def duplicates(samples: Sequence[Sample], problems: list[FileProblem]) -> list[tuple[str, ...]]:
    """Name the samples of each set of duplicates. A photo that cannot be read joins `problems`.

    Only those that look alike are hashed, so that most photos are never opened.
    """

    def digests(sample: Sample) -> Hashable:
        try:
            return frozenset(reading.digest() for reading in sample.readings)
        except FileProblem as problem:
            problems.append(problem)
            return sample.id

    alike = _repeated(samples, lambda sample: frozenset(map(_glance, sample.readings)))
    return [tuple(s.name for s in same) for some in alike for same in _repeated(some, digests)]


def _glance(reading: Reading) -> float:
    if isinstance(reading, Spectrum):
        return float(reading.y.sum())
    content = reading.content
    return (
        len(content) if isinstance(content, bytes) else content.exists() and content.stat().st_size
    )


def _repeated(samples: Iterable[Sample], key: Callable[[Sample], Hashable]) -> list[list[Sample]]:
    sorted_out = defaultdict(list)
    for sample in samples:
        sorted_out[key(sample)].append(sample)
    return [same for same in sorted_out.values() if len(same) > 1]

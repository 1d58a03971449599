"""Export of settled samples from a grading bench, and their merge into a dataset.

The file is the archive of a small project with one dataset, so it is checked as a backup is.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from instruments.errors import Problem
from workbench.progress import Progress, unwatched
from workbench.project.backup import Purpose, back_up, restore
from workbench.project.datasets import StoredDataset
from workbench.project.entries import Search
from workbench.project.errors import explaining
from workbench.project.importing import ImportReport
from workbench.project.project import Project

_PURPOSE: Purpose = "export of settled samples"
_DATASET = "Settled samples"


def export_settled(
    project: Project, target: Path, search: Search, progress: Progress = unwatched
) -> ImportReport:
    """Write the settled samples that `search` finds to one file, and report what went in."""
    if not (total := len(project.history.settled(search))):
        raise Problem("There are no settled samples to export.")
    with _scratch_folder(target) as folder, Project.create(folder) as parcel:
        dataset = parcel.datasets.create(_DATASET)
        report = dataset.add(project.history.settled_samples(search), progress, total)
        back_up(parcel, target, progress, _PURPOSE)
    return report


def merge_settled(
    export: Path, dataset: StoredDataset, progress: Progress = unwatched
) -> ImportReport:
    """Add an export's samples to a dataset. Of those it has, only later decisions count."""
    with _scratch_folder(export) as folder:
        restore(export, folder, progress, _PURPOSE)
        with Project.open(folder, read_only=True) as parcel:
            settled = parcel.datasets.get(_DATASET)
            samples = (settled.sample(row.id) for row in settled.rows())
            return dataset.add(samples, progress, settled.size)


@contextmanager
def _scratch_folder(subject: Path) -> Iterator[Path]:
    with explaining(subject), TemporaryDirectory(prefix="leafbench-") as scratch:
        yield Path(scratch) / "settled"

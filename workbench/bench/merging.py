"""Merging a bench's closed lots into the office's project."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from instruments.errors import Problem
from workbench.progress import Progress, unwatched
from workbench.project.acts import Act, Signature
from workbench.project.backup import project_name, restore
from workbench.project.errors import explaining
from workbench.project.merging import MergeReport, copy_lots
from workbench.project.project import Project
from workbench.project.store import INCOMING


def merge_lots(
    office: Project, source: Path, by: Signature, progress: Progress = unwatched
) -> MergeReport:
    """Take in the closed lots of a bench's project folder or backup, which is left as it is."""
    if source.resolve() == office.folder.resolve():
        raise Problem("That is the open project itself. Choose another bench's.")
    with explaining(source), ExitStack() as stack:
        folder, name = source, source.resolve().name
        if source.is_file():
            scratch = stack.enter_context(TemporaryDirectory(dir=office.folder / INCOMING))
            folder = Path(scratch) / "bench"
            restore(source, folder, progress)
            name = project_name(source)
        bench = stack.enter_context(Project.open(folder, read_only=True))
        report = copy_lots(bench, office, name, progress)
    if report.added or report.updated:
        office.acts.add(Act.MERGE_LOTS, by, name=name, lots=report.added + report.updated)
    return report

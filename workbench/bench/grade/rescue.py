"""A second place for measurements that their project could not take, as on a full or lost disk."""

import os
import shutil
from dataclasses import replace

from instruments.readings import content_hash
from workbench.home import user_folder
from workbench.project.pending import Destination, Doubt, PendingSample
from workbench.project.project import Project, is_project
from workbench.samples import Sample


class Rescue:
    """A small project of pending samples in the user's own folder."""

    def __init__(self, project: Project) -> None:
        self._project = project
        key = content_hash(os.fsencode(project.folder))[:16]
        self._folder = user_folder("data") / "unsaved" / key

    def keep(self, sample: Sample, pending: PendingSample) -> None:
        with (Project.open if is_project(self._folder) else Project.create)(self._folder) as spare:
            spare.pending.keep(sample, pending)

    def dismiss(self, sample_id: str) -> None:
        if is_project(self._folder):
            with Project.open(self._folder) as spare:
                spare.pending.dismiss(sample_id, "")

    def bring_back(self) -> None:
        """Move into the project whatever has no verdict there yet."""
        if not is_project(self._folder):
            return
        project = self._project
        with Project.open(self._folder) as spare:
            opened_at = {lot.id: lot.opened_at for lot in project.lots.all()}
            for each in spare.pending.all():
                # The project at this path may since have been replaced by another.
                opened = opened_at.get(each.destination.lot_id or 0)
                same = opened and each.at and opened <= each.at
                to = each.destination if same else Destination(doubt=Doubt.OTHER_PROJECT)
                if not project.history.find(each.id):
                    project.pending.keep(
                        spare.pending.sample(each.id), replace(each, destination=to)
                    )
        shutil.rmtree(self._folder, ignore_errors=True)

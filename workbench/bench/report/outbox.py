"""Closed lots, written to a folder that a laboratory system reads.

The log of acts is the queue, and the project remembers how far it has been written. So a folder
that was away, or a program that was killed, only delays a lot.
"""

import re
import time
from contextlib import suppress
from pathlib import Path

from instruments.errors import FileProblem
from workbench.bench.report.lot_json import write_lot_json
from workbench.bench.report.lot_record import lot_record
from workbench.bench.report.lot_tables import write_lot_csv
from workbench.project.acts import Act
from workbench.project.project import Project
from workbench.station import StationSettings

_WRITTEN_UP_TO = "outbox_act"
_WRITERS = {"csv": write_lot_csv, "json": write_lot_json}
_NOT_IN_FILE_NAME = re.compile(r"[^\w-]+")
_LONGEST_STEM = 40
# Other benches may share the folder, so only a draft that nobody can still be writing is removed.
_STALE_S = 600


def lots_due(project: Project) -> dict[int, int]:
    """Return the id of each lot that is yet to be written, by the id of its last act."""
    last = project.values.get(_WRITTEN_UP_TO, 0)
    acts = project.acts.after(last, Act.CLOSE_LOT, Act.REOPEN_LOT, Act.VOID_LOT)
    latest = {each.lot_id: each.id for each in acts if each.lot_id}
    return dict(sorted((act_id, lot_id) for lot_id, act_id in latest.items()))


def start_from_now(project: Project) -> None:
    """Leave out the lots that were closed before the station had a folder."""
    project.values.set(_WRITTEN_UP_TO, project.history.mark().act_id)


def deliver(project: Project, settings: StationSettings) -> list[Path]:
    """Write each lot that was closed, reopened or voided since the last time, as it stands now."""
    folder, written = settings.outbox_folder, []
    if not folder or project.values.get("demo") or not (due := lots_due(project)):
        return []
    # It is never made here: an unmounted share would become a local folder that nobody reads.
    if not folder.is_dir():
        raise FileProblem(str(folder), "cannot be reached. Closed lots wait until it is back.")
    _remove_stale_drafts(folder)
    for act_id, lot_id in due.items():
        record = lot_record(project, lot_id)
        lot = record.summary.lot
        stem = _NOT_IN_FILE_NAME.sub("_", lot.name)[:_LONGEST_STEM]
        path = folder / f"{stem}_{lot.uid[:12]}_r{lot.revision}.{settings.outbox_format}"
        _WRITERS[settings.outbox_format](record, path)
        project.values.set(_WRITTEN_UP_TO, act_id)
        written.append(path)
    return written


def _remove_stale_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 32}.part"):
            if time.time() - draft.stat().st_mtime > _STALE_S:
                draft.unlink()

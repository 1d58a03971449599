"""A project: the folder that holds a bench's samples, models and verdicts."""

import os
import shutil
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from instruments.errors import Problem
from workbench.files import is_writable, replacing, sync_folder
from workbench.progress import Progress, unwatched
from workbench.project.acts import Acts
from workbench.project.belt_runs import BeltRuns
from workbench.project.calibrations import Calibrations
from workbench.project.database import DATABASE_NAME, Database, create_database
from workbench.project.datasets import Datasets
from workbench.project.errors import ProjectProblem, Trouble, explaining
from workbench.project.history import History
from workbench.project.integrity import Defect, find_defects
from workbench.project.lab_results import LabResults
from workbench.project.ledger import Ledger
from workbench.project.lots import Lots
from workbench.project.models import Models
from workbench.project.paintings import Paintings
from workbench.project.pending import Pending
from workbench.project.people import Operators
from workbench.project.placements import Placements
from workbench.project.preferences import Values
from workbench.project.products import Products
from workbench.project.reclaiming import reclaim_space
from workbench.project.schemes import Schemes
from workbench.project.scratch import BACKUP_NOTE, sweep
from workbench.project.storage import Storage
from workbench.project.store import INCOMING
from workbench.project.tiles import Tiles

_LOCK_NAME = "project.lock"


class Project:
    """An open project, from `create` or `open`. Any thread may use it.

    Whatever a call has saved is on disk when it returns. Failures are `Problem`s.
    """

    def __init__(self, database: Database, resources: ExitStack) -> None:
        self._resources = resources
        self.folder = database.folder
        self.storage = Storage(database)
        self.datasets = Datasets(self.storage)
        self.models = Models(database)
        self.schemes = Schemes(database)
        self.lots = Lots(self.storage)
        self.history = History(self.storage)
        self.placements = Placements(database)
        self.lab_results = LabResults(database)
        self.acts = Acts(database)
        self.products = Products(database)
        self.calibrations = Calibrations(self.storage)
        self.paintings = Paintings(database)
        self.tiles = Tiles(database)
        self.pending = Pending(self.storage)
        self.ledger = Ledger(self.storage)
        self.belt_runs = BeltRuns(database)
        self.operators = Operators(database)
        self.values = Values(database)

    @classmethod
    def create(cls, folder: str | Path) -> Self:
        """Make a project in a folder that is new or empty, and open it."""
        folder = Path(folder)
        require_vacant(folder)
        with explaining(folder):
            folder.mkdir(parents=True, exist_ok=True)
            with _writers_lock(folder):
                require_vacant(folder)
                with replacing(folder / DATABASE_NAME) as draft, explaining(folder):
                    create_database(draft)
            sync_folder(folder.absolute().parent)
        return cls.open(folder)

    @classmethod
    def open(cls, folder: str | Path, *, read_only: bool = False) -> Self:
        """Open a project. One program at a time may write, and any number read beside it."""
        folder = Path(folder).absolute()
        with explaining(folder), ExitStack() as resources:
            if not is_project(folder):
                raise ProjectProblem(Trouble.NO_PROJECT, folder)
            if not read_only:
                if not (is_writable(folder) and os.access(folder / DATABASE_NAME, os.W_OK)):
                    raise ProjectProblem(Trouble.READ_ONLY, folder)
                resources.enter_context(_writers_lock(folder))
            database = Database(folder, read_only=read_only)
            resources.callback(database.close)
            if not read_only:
                sweep(folder)
                with suppress(OSError, ValueError):
                    sweep(Path(os.fsdecode((folder / INCOMING / BACKUP_NOTE).read_bytes())))
                shutil.rmtree(folder / INCOMING, ignore_errors=True)
                (folder / INCOMING).mkdir(exist_ok=True)
                # A full or damaged project must still open.
                with suppress(OSError, ProjectProblem):
                    reclaim_space(Storage(database), date.today())
            return cls(database, resources.pop_all())

    @property
    def name(self) -> str:
        return self.folder.name

    def check(self, progress: Progress = unwatched) -> list[Defect]:
        """Read the whole project, and list what is missing or damaged."""
        return find_defects(self.storage, progress)

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def is_project(folder: Path) -> bool:
    """Tell a project's folder from any other."""
    with explaining(folder):
        return (folder / DATABASE_NAME).is_file()


def require_vacant(folder: Path) -> None:
    """Refuse a place that holds more than hidden files and what a failed creation left."""
    with explaining(folder):
        names = {path.name for path in folder.glob("[!.]*")}
        if folder.is_file() or names - {_LOCK_NAME}:
            raise Problem(f"{folder} is not empty. Choose a new or empty folder.")


def _writers_lock(folder: Path) -> ExitStack:
    """Take the lock. It is the operating system's, so it ends with the process that holds it."""
    lock = FileLock(folder / _LOCK_NAME, blocking=False, thread_local=False)
    held = ExitStack()
    try:
        held.enter_context(lock)
    except Timeout:
        raise ProjectProblem(Trouble.IN_USE, folder) from None
    return held

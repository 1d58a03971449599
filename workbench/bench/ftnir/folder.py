"""The spectrometer's folder, as Grade and Collect share it."""

from collections.abc import Callable
from pathlib import Path

from workbench.bench.events import Event
from workbench.project.project import Project
from workbench.station import RememberedInstrument, Station

ROLE = "ftnir"
POLL_S = 0.5
MOST_SCANS_PER_SAMPLE = 32

_SCANS_PER_SAMPLE = "ftnir_scans_per_sample"


class WatchedFolder:
    """The station's choice of folder. While `collecting`, its files are meant for a dataset.

    `hand_over` is called whenever the folder or its use has changed. `collected_unnoticed` says
    that Collect took the folder while there was nobody to call. `has_lot` says that Grade has an
    open lot for its files.
    """

    def __init__(self, project: Project, station: Station) -> None:
        self.reachable = True
        self.reachable_changed: Event[[]] = Event()
        self.collecting = False
        self.collected_unnoticed = False
        self.has_lot = False
        self.hand_over: Callable[[], object] | None = None
        self._station = station
        self._project = str(project.folder)

    @property
    def path(self) -> Path | None:
        identity = self._remembered.identity
        return Path(identity) if identity else None

    @property
    def graded_elsewhere(self) -> bool:
        """Whether another project has graded the folder's files since this one did."""
        return self._remembered.settings.get("project", self._project) != self._project

    def feeds_a_lot(self) -> bool:
        """Whether a file written now is graded, and so is not for Collect."""
        return self.has_lot and not self.collecting

    def choose(self, folder: Path | None) -> None:
        """Watch this folder from now on, also after a restart; or with None, no folder."""
        chosen = RememberedInstrument(driver="folder", identity=str(folder or ""))
        self._station.remember_instrument(ROLE, chosen)
        self.set_reachable(True)
        self._changed()

    def claim(self) -> None:
        """Note that this project grades the folder's files."""
        settings = {"project": self._project}
        if self._remembered.settings != settings:
            claimed = self._remembered.model_copy(update={"settings": settings})
            self._station.remember_instrument(ROLE, claimed)

    def set_reachable(self, reachable: bool) -> None:
        if reachable != self.reachable:
            self.reachable = reachable
            self.reachable_changed.emit()

    def set_collecting(self, collecting: bool) -> None:
        if collecting != self.collecting:
            self.collecting = collecting
            self._changed()

    def _changed(self) -> None:
        if self.hand_over:
            self.hand_over()
        else:
            self.collected_unnoticed |= self.collecting

    @property
    def _remembered(self) -> RememberedInstrument:
        return self._station.settings.instruments.get(ROLE) or RememberedInstrument(driver="folder")


def scans_per_sample(project: Project) -> int:
    """Return how many replicate scans make one sample in grading."""
    return project.values.get(_SCANS_PER_SAMPLE, 1)


def scans_per_sample_is_set(project: Project) -> bool:
    return bool(project.values.get(_SCANS_PER_SAMPLE, 0))


def set_scans_per_sample(project: Project, count: int) -> None:
    project.values.set(_SCANS_PER_SAMPLE, count)

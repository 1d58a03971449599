"""What the main window lends to its menus and to the project actions."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.jobs import Jobs
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.workspace import Workspace


@dataclass(frozen=True)
class Services:
    """`window` is the parent of dialogs. `project` and `workspace` return the ones in front."""

    window: QWidget
    station: Station
    jobs: Jobs
    banner: Banner
    progress: ProgressStrip
    project: Callable[[], Project | None]
    workspace: Callable[[], Workspace | None]
    may_close_workspaces: Callable[[], bool]
    set_project: Callable[[Project | None], None]
    change_station: Callable[..., None]
    follow_station: Callable[[], None]
    show_problem: Callable[[BaseException], None]

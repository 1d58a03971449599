"""Which camera and lamp are used, how they are set, and where that is remembered."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from instruments.camera.source import CameraSettings
from instruments.link import Port, list_ports
from instruments.readings import Region
from workbench.project.project import Project
from workbench.station import RememberedInstrument, Station

ROLE = "camera"

SourceKind = Literal["camera", "video", "folder", "simulated"]
LampKind = Literal["dollar", "lcus"]


class CameraSetup(BaseModel):
    """The choice and the settings of a camera and its lamp.

    `name` is a camera's name, a recording's path or the simulator's product.

    A lamp with no port is simulated. `brightness` has a level for each of a controller's channels.
    With `corrected`, no photo is collected without dark and white references.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    source: SourceKind
    name: str
    usb_id: str = ""
    device_path: str = ""
    settings: CameraSettings = CameraSettings()
    region: Region | None = None
    corrected: bool = False
    lamp: LampKind | None = None
    lamp_port: Port | None = None
    brightness: tuple[int, ...] = ()

    @property
    def adjustable(self) -> bool:
        """Whether it has an exposure and a lamp, which a recording has not."""
        return self.source in ("camera", "simulated")

    def changed(self, **fields: Any) -> "CameraSetup":
        return self.model_copy(update=fields)


SIMULATED = CameraSetup(source="simulated", name="tea", lamp="dollar")


def recall_setup(project: Project, station: Station) -> CameraSetup | None:
    """Give the project's own source, or else the station's camera, or in a demo the simulator."""
    stored = project.values.get(ROLE)
    if not stored and (camera := station.settings.instruments.get(ROLE)):
        stored = {"source": camera.driver, "name": camera.identity, **camera.settings}
    with suppress(ValidationError):  # What cannot be understood is chosen afresh.
        return CameraSetup.model_validate(stored)
    return SIMULATED if project.values.get("demo") else None


def remember_setup(setup: CameraSetup, project: Project, station: Station) -> None:
    """Keep a real camera with the station, and any stand-in with the project.

    Trying the simulator then costs no camera its settings, and follows nobody into real work.
    """
    if setup.source == "camera":
        settings = setup.model_dump(mode="json", exclude={"source", "name"})
        camera = RememberedInstrument(driver=setup.source, identity=setup.name, settings=settings)
        station.remember_instrument(ROLE, camera)
        project.values.set(ROLE, None)
    else:
        project.values.set(ROLE, setup.model_dump(mode="json"))


def camera_setups(station: Station) -> list[CameraSetup]:
    """List the cameras that are plugged in; the station's own comes as it was last set."""
    from instruments.camera.devices import list_cameras

    found = [
        CameraSetup(source="camera", name=each.name, usb_id=each.usb_id, device_path=each.path)
        for each in list_cameras()
    ]
    own = station.settings.instruments.get(ROLE)
    for position, setup in enumerate(found):
        if own and own.identity == setup.name:
            with suppress(ValidationError):
                fields = setup.model_dump(include={"source", "name", "usb_id", "device_path"})
                found[position] = CameraSetup.model_validate(own.settings | fields)
    return found


def current_device(port: Port) -> str:
    """Find a port again by its serial number. Without one, look-alikes cannot be told apart."""
    identity = port.usb_id, port.usb_serial
    same = (each.device for each in list_ports() if (each.usb_id, each.usb_serial) == identity)
    return next(same, port.device) if port.usb_serial else port.device

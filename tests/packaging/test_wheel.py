from pathlib import Path
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from workbench import __version__

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_two_packages_and_every_resource(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    tops = {name.partition("/")[0] for name in names}
    assert tops == {"instruments", "workbench", f"leafbench-{__version__}.dist-info"}
    resources = (file for file in (ROOT / "resources").rglob("*") if file.is_file())
    assert {f"workbench/{file.relative_to(ROOT).as_posix()}" for file in resources} <= names

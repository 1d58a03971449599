import json
import sys

import pytest

from instruments.errors import Problem
from workbench.station import RECENT_PROJECTS, RememberedInstrument, Station


@pytest.fixture(autouse=True)
def own_file(tmp_path, monkeypatch):
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path))
    (tmp_path / "config").mkdir()
    return tmp_path / "config" / "station.json"


@pytest.fixture
def install(tmp_path, monkeypatch):
    path = tmp_path / "station.json"
    monkeypatch.setenv("LEAFBENCH_STATION", str(path))
    # As Notepad saves it.
    return lambda **fields: path.write_text(json.dumps(fields), "utf-8-sig")


def test_settings_survive_a_restart(own_file):
    camera = RememberedInstrument(driver="opencv", identity="C920", settings={"gain": 2})
    Station().change(last_operator="王芳", calibration_hours=None)
    Station().remember_instrument("camera", camera)
    settings = Station().settings
    assert (settings.last_operator, settings.calibration_hours) == ("王芳", None)
    assert settings.instruments == {"camera": camera}
    assert json.loads(own_file.read_bytes())["version"] == 2


def test_recent_projects_are_few_distinct_and_newest_first(tmp_path):
    station = Station()
    for name in "abcdefghijh":
        station.remember_project(tmp_path / name)
    assert "".join(path.name for path in Station().settings.recent_projects) == "hjigfedc"
    assert len(station.settings.recent_projects) == RECENT_PROJECTS


def test_what_the_user_left_alone_follows_the_installer(install):
    install(language="es", shift_hours=6)
    Station().change(language="zh_CN")
    install(language="es", shift_hours=12)
    assert (Station().settings.language, Station().settings.shift_hours) == ("zh_CN", 12)


def test_a_locked_station_keeps_the_installers_safeguards(install):
    install(grading_only=True, tile_tolerance=0.5)
    Station().change(grading_only=False, tile_tolerance=9, theme="dark")
    settings = Station().settings
    assert (settings.grading_only, settings.tile_tolerance, settings.theme) == (True, 0.5, "dark")


def test_a_frozen_program_reads_the_file_beside_it(tmp_path, monkeypatch):
    (tmp_path / "station.json").write_text('{"grading_only": true}')
    monkeypatch.setattr(sys, "executable", str(tmp_path / "leafbench"))
    assert not Station().locked
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert Station().locked


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"theme": "da', "damaged"),
        (b"[]", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"shift_hours": -1}', "shift_hours"),
        (b'{"gradingonly": true}', "gradingonly"),
        (b'{"version": 3, "new": 1}', "newer release"),
        ("{}".encode("utf-16"), "UTF-8"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_with_its_cause_and_kept(own_file, content, cause):
    own_file.write_bytes(content)
    with pytest.raises(Problem, match=f"station.json.*{cause}"):
        Station()
    assert own_file.read_bytes() == content


def test_a_bad_value_changes_nothing():
    station = Station()
    with pytest.raises(Problem, match="tile_tolerance"):
        station.change(tile_tolerance=0)
    assert station.settings == Station().settings

"""The build's rules. The build itself, and its self-test, are a step of .ci/run."""

import configparser
import hashlib
import importlib
import os
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution, distribution, distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from instruments.errors import Problem
from workbench.cli.commands.selftest import PARTS
from workbench.cli.main import COMMANDS
from workbench.ui.panels.catalogue import PANELS

ROOT = Path(__file__).parents[2]

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(ROOT / "packaging")
    bundle, contents, notices = map(importlib.import_module, ("bundle", "contents", "notices"))


def test_modules_imported_by_name_are_collected():
    by_name = {module for module, _ in PANELS.values()} | set(PARTS.values())
    by_name |= {f"workbench.cli.commands.{name}" for name in COMMANDS}
    assert by_name <= set(contents.own_modules(ROOT))


def test_an_unused_plugin_takes_with_it_only_what_nothing_else_links_to():
    links = {
        "PySide6/Qt/plugins/platforms/libqxcb.so": {"libglib.so"},
        "PySide6/Qt/plugins/platformthemes/libqgtk3.so": {"libgtk.so", "libglib.so"},
        "lib/libgtk.so": {"libcairo.so"},
        "libcairo.so": set(),
        "libglib.so": set(),
        "loaded_by_name.dll": set(),
    }
    files = [(name, name, "BINARY") for name in links] + [("libgtk.so", "lib/libgtk.so", "SYMLINK")]
    kept = [Path(place).name for place, _, _ in contents.pruned(files, links.get)]
    assert kept == ["libqxcb.so", "libglib.so", "loaded_by_name.dll"]


def test_refuses_gpl_libraries(tmp_path):
    def library(name, content=b""):
        (tmp_path / name).write_bytes(content)
        return name, str(tmp_path / name), "BINARY"

    contents.refuse_gpl([library("libavcodec.so", b"libavcodec license: LGPL version 2.1")])
    gpl = [library("libreadline.so.8"), library("libavcodec.so", b"libavcodec license: GPL")]
    with pytest.raises(SystemExit, match=r"libavcodec\.so, libreadline\.so\.8"):
        contents.refuse_gpl(gpl)
    with pytest.raises(SystemExit, match="ffmpeg"):
        contents.refuse_gpl([library("opencv_videoio_ffmpeg.dll", b"libswscale license: GPL")])


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ("License-Expression: AGPL-3.0-only", "under the GPL"),
        ("Classifier: License :: OSI Approved :: GNU GPL v3 (GPLv3)", "under the GPL"),
        ("License-Expression: MIT", "without its licence"),
    ],
)
def test_refuses_a_package_under_the_gpl_or_with_no_notice(tmp_path, stated, cause):
    (tmp_path / "METADATA").write_text(f"Name: thing\nVersion: 1\n{stated}\n")
    with pytest.raises(SystemExit, match=cause):
        notices.package_notice(PathDistribution(tmp_path))


def test_qt_gets_the_notice_that_its_wheel_lacks():
    _, text = notices.package_notice(distribution("PySide6_Essentials"))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text


@pytest.mark.parametrize("name", ["pyobjc-core", "pyobjc-framework-AVFoundation"])
def test_pyobjc_gets_the_notice_that_its_wheels_lack(tmp_path, name):
    (tmp_path / "METADATA").write_text(f"Name: {name}\nVersion: 1\nLicense: MIT\n")
    assert "Ronald Oussoren" in notices.package_notice(PathDistribution(tmp_path))[1]


@pytest.mark.parametrize(("system", "name"), [("Windows", "win32"), ("Darwin", "darwin")])
def test_what_only_another_system_needs_is_pinned(system, name):
    def requirements(lines):
        there = {"platform_system": system, "sys_platform": name, "extra": ""}
        parsed = map(Requirement, lines)
        applying = (each for each in parsed if not each.marker or each.marker.evaluate(there))
        return {canonicalize_name(each.name) for each in applying}

    lines = (ROOT / "packaging" / "constraints.txt").read_text().splitlines()
    pinned = requirements(line for line in lines if not line.startswith("#"))
    pinned.add("setuptools")  # pip freeze leaves it out
    for package in distributions():
        if canonicalize_name(package.name) in pinned:
            assert requirements(package.requires or ()) <= pinned, package.name


def test_code_about_licences_is_no_notice():
    _, text = notices.package_notice(distribution("packaging"))
    assert "Apache License" in text
    assert "def " not in text


def test_refuses_a_bundle_above_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_BYTES", 10)
    (tmp_path / "library").write_bytes(bytes(10))
    assert bundle.require_small(tmp_path) == 10
    (tmp_path / "more").write_bytes(bytes(1))
    with pytest.raises(SystemExit):
        bundle.require_small(tmp_path)


def test_an_installers_files_are_checked_before_the_build(tmp_path):
    settings = tmp_path / "bench 3.json"
    settings.write_text('{"grading_only": true}')
    assert bundle.checked_extras(None, settings) == {"station.json": settings}
    settings.write_text('{"grading_onyl": true}')
    with pytest.raises(Problem, match="grading_onyl"):
        bundle.checked_extras(None, settings)
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(Problem, match="is damaged"):
        bundle.checked_extras(tmp_path, None)


def test_the_archive_has_its_checksum_beside_it(tmp_path):
    (tmp_path / "leafbench").mkdir()
    archive = bundle.pack(tmp_path / "leafbench")
    stated = Path(f"{archive}.sha256").read_text().split()
    assert stated == [hashlib.sha256(archive.read_bytes()).hexdigest(), archive.name]


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_the_menu_entry_finds_the_program_wherever_it_is(tmp_path):
    folder = shutil.copytree(ROOT / "packaging" / "linux", tmp_path / "实验室 $PC 1")
    (folder / "leafbench").write_text("#!/bin/sh\necho started")
    (folder / "leafbench").chmod(0o755)
    home = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([folder / "add-to-menu.sh"], env=home, check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(link := tmp_path / "applications" / "leafbench.desktop")
    # A desktop undoes the file's escapes, and then the command's quoting.
    words = shlex.split(entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("\\$", "$"))
    command = [link if word == "%k" else word for word in words]
    assert subprocess.check_output(command) == b"started\n"

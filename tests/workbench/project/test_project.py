import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from instruments.errors import Problem
from tests.workbench.project.making import Bench, fingerprint, leaf, stored_readings, tray
from workbench.project import migrations
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.integrity import DAMAGED_DATABASE
from workbench.project.project import Project

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


@contextmanager
def trouble(*expected):
    with pytest.raises(ProjectProblem) as caught:
        yield
    assert caught.value.trouble in expected


def test_a_project_moves_whole(project, dataset, tmp_path):
    dataset.add([tray(1), leaf(2)])
    project.close()
    with pytest.raises(Problem, match="closed"):
        dataset.rows()
    with Project.open(project.folder.rename(tmp_path / "moved")) as moved:
        assert len(moved.datasets.get("Leaves").load().samples) == 2
        assert moved.check() == []


def test_one_writer_and_any_readers(project, bench):
    with trouble(Trouble.IN_USE):
        Project.open(project.folder)
    with Project.open(project.folder, read_only=True) as reader:
        entry = bench.save(tray(1))
        assert reader.history.search() == [entry]
        with pytest.raises(Problem, match="reading only"):
            reader.models.add(b"model", "M", "Tea")


def test_other_folders_are_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear")
    for place in (tmp_path, letter, tmp_path / "absent"):
        with trouble(Trouble.NO_PROJECT):
            Project.open(place)
    for place in (tmp_path, letter, letter / "below"):
        with pytest.raises(Problem):
            Project.create(place)
    assert list(tmp_path.iterdir()) == [letter]


def test_upgrades_go_step_by_step_and_older_releases_stay_out(project, monkeypatch):
    project.close()
    with monkeypatch.context() as later:
        steps = (*migrations.MIGRATIONS, "CREATE TABLE a (x)")
        later.setattr(migrations, "MIGRATIONS", (*steps, "CREATE TABLE b (x); FAIL"))
        with pytest.raises(sqlite3.OperationalError):
            Project.open(project.folder)
        later.setattr(migrations, "MIGRATIONS", (*steps, "CREATE TABLE b (x)"))
        Project.open(project.folder).close()
    before = fingerprint(project.folder)
    with trouble(Trouble.TOO_NEW):
        Project.open(project.folder)
    assert before.items() <= fingerprint(project.folder).items()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: b"no database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + bytes(3000) + data[3100:],
    ],
)
def test_a_damaged_database_is_refused_untouched(project, spoil):
    project.close()
    database = project.folder / "project.sqlite"
    database.write_bytes(spoiled := spoil(database.read_bytes()))
    with trouble(Trouble.DAMAGED):
        Project.open(project.folder)
    assert database.read_bytes() == spoiled


@pytest.mark.parametrize("width", [1, 16384])
def test_damage_deep_in_the_database_never_gives_other_numbers(project, dataset, width):
    dataset.add([sample := leaf(1)])
    project.close()
    database = project.folder / "project.sqlite"
    data = bytearray(database.read_bytes())
    start = data.index(sample.spectra[0].y.tobytes()) // width * width
    data[start : start + width] = bytes(byte ^ 1 for byte in data[start : start + width])
    database.write_bytes(data)
    with Project.open(project.folder) as reopened:
        assert reopened.check() == [DAMAGED_DATABASE]
        with trouble(Trouble.DAMAGED):
            reopened.datasets.get("Leaves").load()


def test_a_lost_reading_is_named_and_mended_by_importing_it_again(project, dataset):
    dataset.add([tray(1)])
    (stored,) = stored_readings(project)
    stored.write_bytes(b"other")
    assert [defect.missing for defect in project.check()] == [False]
    stored.unlink()
    assert [defect.missing for defect in project.check()] == [True]
    with pytest.raises(Problem, match="“photo 1” is missing"):
        dataset.load()
    assert dataset.add([tray(1)]).duplicates == ["tray 1"]
    assert project.check() == []


def test_a_full_database_loses_nothing_and_recovers(project, bench):
    sample = leaf(1, spots=200)
    project.lots.keep_in_progress(bench.lot.id, leaf(1, id=sample.id))
    project.storage.database.change("PRAGMA max_page_count = 1")
    with trouble(Trouble.DISK_FULL):
        bench.save(sample)
    assert project.history.count() == 0
    assert project.lots.in_progress(bench.lot.id).sample.id == sample.id
    project.storage.database.change("PRAGMA max_page_count = 100000")
    assert [bench.save(sample)] == project.history.search()
    assert project.check() == []


@contextmanager
def files_limited_to(size_bytes):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@posix_only
@pytest.mark.parametrize("sample", [tray(1, size=50_000), leaf(1)], ids=["file", "database"])
def test_a_write_that_the_disk_refuses_loses_nothing(project, dataset, sample):
    dataset.add([tray(2)])
    with trouble(Trouble.DISK_FAILED), files_limited_to(20_000):
        dataset.add([sample])
    assert (dataset.size, project.check()) == (1, [])
    assert not list((project.folder / "incoming").iterdir())
    assert dataset.add([sample]).added == [sample.id]


@posix_only
def test_a_creation_that_the_disk_refuses_can_be_tried_again(tmp_path):
    with pytest.raises(Problem), files_limited_to(20_000):
        Project.create(tmp_path)
    Project.create(tmp_path).close()


_AS_A_PLAIN_USER = """
import os, sys
from pathlib import Path
from workbench.project.errors import ProjectProblem
from workbench.project.project import Project

folder = Path(sys.argv[1])
if os.getuid() == 0:
    os.setuid(65534)
for attempt in (lambda: Project.open(folder), lambda: Project.create(folder / "new")):
    try:
        attempt()
    except ProjectProblem as problem:
        print(problem.trouble)
with Project.open(folder, read_only=True) as project:
    print(project.history.count(), project.check())
"""


@posix_only
def test_a_read_only_folder_can_be_read_and_says_so_to_a_writer():
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Project.create(folder) as project:
            Bench(project).save(tray(1))
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o555)
        before = fingerprint(folder)
        said = subprocess.check_output([sys.executable, "-c", _AS_A_PLAIN_USER, name], text=True)
        assert said.splitlines() == ["read_only", "read_only", "1 []"]
        assert fingerprint(folder) == before


def test_a_folder_that_windows_calls_writable_is_tried(tmp_path, monkeypatch):
    """There `os.access` knows nothing of a folder's permissions."""
    Project.create(tmp_path).close()
    before, open_file = fingerprint(tmp_path), os.open

    def refuse_to_create(path, flags, *rest, **options):
        if flags & os.O_CREAT:
            raise PermissionError(errno.EACCES, "Access is denied")
        return open_file(path, flags, *rest, **options)

    monkeypatch.setattr(os, "open", refuse_to_create)
    with trouble(Trouble.READ_ONLY):
        Project.open(tmp_path)
    with Project.open(tmp_path, read_only=True) as reader:
        assert reader.check() == []
        # SQLite was told to do without a journal, which it could not have made.
        assert fingerprint(tmp_path) == before


def test_a_copy_made_while_open_holds_what_was_saved(project, bench, tmp_path):
    entry = bench.save(tray(1))
    shutil.copytree(
        project.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock", "*-shm")
    )
    with Project.open(tmp_path / "copy") as copy:
        assert (copy.history.search(), copy.check()) == ([entry], [])


def test_the_format_is_version_2(project):
    with closing(sqlite3.connect(project.folder / "project.sqlite")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)

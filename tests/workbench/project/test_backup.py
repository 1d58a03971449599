import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from instruments.errors import Problem
from tests.workbench.project.making import UNSURE, leaf, stored_readings, tray
from workbench.progress import CancelledError
from workbench.project.backup import back_up, restore
from workbench.project.entries import Search
from workbench.project.exchange import export_settled, merge_settled
from workbench.project.project import Project, is_project
from workbench.samples import Property


@pytest.fixture
def archive(project, dataset, bench, tmp_path):
    dataset.add([leaf(1)])
    bench.save(tray(2))
    assert back_up(project, tmp_path / "backup.zip") == []
    return tmp_path / "backup.zip"


def rewrite(archive, change):
    with ZipFile(archive) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    with ZipFile(archive, "w") as zipped:
        for name, data in change(members).items():
            zipped.writestr(name, data)


def test_a_backup_restores_everything(project, archive, tmp_path):
    assert restore(archive, tmp_path / "restored") == []
    with Project.open(tmp_path / "restored") as restored:
        assert restored.history.search() == project.history.search()
        assert restored.datasets.get("Leaves").rows() == project.datasets.get("Leaves").rows()
        assert restored.check() == []
        with pytest.raises(Problem, match="not empty"):
            restore(archive, restored.folder)


@pytest.mark.parametrize(
    "change",
    [
        lambda m: {name: data for name, data in m.items() if not name.startswith("models")},
        lambda m: {name: b"x" if "readings" in name else data for name, data in m.items()},
        lambda m: m | {"project.sqlite": m["project.sqlite"].replace(b"Ana", b"Eva")},
        lambda m: m | {"leafbench.json": b"[]"},
        lambda m: {"letter.txt": b"Dear"},
    ],
)
def test_an_altered_archive_restores_nothing(archive, tmp_path, change):
    rewrite(archive, change)
    with pytest.raises(Problem, match=r"backup\.zip: is damaged"):
        restore(archive, tmp_path / "restored")
    assert not list((tmp_path / "restored").iterdir())


def test_an_archive_that_is_newer_cut_short_or_absent(archive, tmp_path):
    rewrite(archive, lambda m: m | {"leafbench.json": json.dumps({"version": 2})})
    with pytest.raises(Problem, match="newer release"):
        restore(archive, tmp_path / "restored")
    archive.write_bytes(archive.read_bytes()[:5000])
    with pytest.raises(Problem, match="is damaged"):
        restore(archive, tmp_path / "restored")
    with pytest.raises(Problem, match="cannot be read"):
        restore(tmp_path / "absent.zip", tmp_path / "restored")


def test_odd_paths_are_never_unpacked(archive, tmp_path):
    odd = ["../../stray", "readings/../../stray", str(tmp_path / "stray"), "stray"]
    rewrite(archive, lambda members: members | dict.fromkeys(odd, b"x"))
    restore(archive, tmp_path / "restored")
    assert is_project(tmp_path / "restored")
    assert not list(tmp_path.rglob("stray"))


def test_a_lost_file_neither_stops_a_backup_nor_replaces_a_good_one(project, archive, tmp_path):
    stored_readings(project)[0].unlink()
    with pytest.raises(Problem, match="another name"):
        back_up(project, archive)
    (defect,) = back_up(project, tmp_path / "second.zip")
    assert restore(tmp_path / "second.zip", tmp_path / "restored") == [defect]


def test_a_cancelled_backup_leaves_the_last_one(project, archive, tmp_path):
    def cancel(done, total, stage):
        if stage == "Backing up":
            raise CancelledError

    before = archive.read_bytes()
    with pytest.raises(CancelledError):
        back_up(project, archive, cancel)
    assert archive.read_bytes() == before
    assert set(tmp_path.iterdir()) == {archive, project.folder}


def test_settled_samples_merge_once_and_follow_later_decisions(project, bench, tmp_path):
    early, late = tmp_path / "early.zip", tmp_path / "late.zip"
    with pytest.raises(Problem, match="no settled"):
        export_settled(project, early, Search())
    wet = leaf(2, properties={"moisture": Property(17.5, "%")})
    a, b, _ = (bench.save(each, UNSURE).sample_id for each in (tray(1), wet, leaf(3)))
    project.history.decide(a, "Pale", operator="Ana")
    export_settled(project, early, Search())
    project.history.decide(a, "Deep", operator="Bo", reason="Second look")
    project.history.decide(b, "Pale", operator="Bo")
    assert export_settled(project, late, Search(product="Tobacco")).added == [a, b]

    with Project.create(tmp_path / "analyst") as analyst:
        dataset = analyst.datasets.create("Leaves")
        assert merge_settled(early, dataset).added == [a]
        report = merge_settled(late, dataset)
        assert (report.added, report.relabelled) == ([b], [a])
        dataset.relabel([b], "The analyst's")
        assert merge_settled(early, dataset).duplicates == ["tray 1"]
        assert len(merge_settled(late, dataset).duplicates) == 2
        assert [sample.label for sample in dataset.load().samples] == ["Deep", "The analyst's"]
        assert dataset.sample(b).properties == wet.properties
        assert analyst.check() == []
    with pytest.raises(Problem, match="is no backup"):
        restore(late, tmp_path / "restored")


def test_a_deleted_dataset_is_in_no_later_backup(project, dataset, bench, tmp_path):
    kept, secret, spot = tray(1), tray(2), leaf(3)
    bench.save(kept)
    dataset.add([kept, secret, spot])
    dataset.delete()
    # As version 1 left them: readings without a sample.
    project.datasets.create("Old").add([tray(4)])
    for table in ("undo_steps", "samples"):
        project.storage.database.change(f"DELETE FROM {table} WHERE dataset_id IS NOT NULL")
    assert (len(stored_readings(project)), back_up(project, tmp_path / "b.zip")) == (2, [])
    with ZipFile(tmp_path / "b.zip") as zipped:
        content = b"".join(map(zipped.read, zipped.namelist()))
    gone = (secret.photos[0].content, tray(4).photos[0].content, spot.spectra[0].y.tobytes())
    assert kept.photos[0].content in content
    assert not any(part in content for part in (*gone, b"tray 2"))
    assert restore(tmp_path / "b.zip", tmp_path / "restored") == []


def die_during(call, *paths, stage):
    """Run a backup or restore in a process that ends without cleaning up, as a killed one does."""
    script = (
        "import os, sys; from pathlib import Path; from workbench.project.backup import *\n"
        "a, b = map(Path, sys.argv[1:]); move = Path.replace\n"
        f"die = lambda done, total, stage: stage == {stage!r} and os._exit(9)\n"
        "Path.replace = lambda self, to: (die(0, 0, self.name), move(self, to))\n"
        f"{call}"
    )
    assert subprocess.run([sys.executable, "-c", script, *paths], check=False).returncode == 9


def test_a_killed_backup_is_cleared_when_the_project_opens(project, archive, tmp_path):
    project.close()
    die_during("back_up(Project.open(a), b, die)", project.folder, archive, stage="Backing up")
    assert list(tmp_path.glob(".*.part"))
    Project.open(project.folder).close()
    assert not list(tmp_path.glob(".*"))
    assert restore(archive, tmp_path / "restored") == []


@pytest.mark.parametrize("stage", ["Unpacking", "project.sqlite"])
def test_a_killed_restore_is_cleared_by_the_next(archive, tmp_path, stage):
    folder = tmp_path / "restored"
    die_during("restore(a, b, die)", archive, folder, stage=stage)
    assert not is_project(folder)
    assert restore(archive, folder) == []
    assert not list(folder.glob(".*"))

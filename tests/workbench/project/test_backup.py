import json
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

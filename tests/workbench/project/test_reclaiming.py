from dataclasses import replace
from datetime import date, timedelta

from tests.workbench.project.making import photo, stored_readings, tray
from workbench.project.project import Project
from workbench.project.reclaiming import reclaim_space
from workbench.project.undo import Action


def open_after(project, days):
    reclaim_space(project.storage, date(2026, 1, 1) + timedelta(days))
    assert project.check() == []
    return len(stored_readings(project))


def test_opening_frees_what_was_retaken_or_undone(project, dataset, bench):
    for seed in (1, 2):
        project.lots.keep_in_progress(bench.lot.id, tray(seed))
    dataset.add([kept := tray(3)])
    dataset.attach(kept.id, photo(4))
    dataset.undo()
    dataset.add([tray(5)])
    dataset.undo()
    project.close()
    with Project.open(project.folder, read_only=True) as reader:
        assert len(stored_readings(reader)) == 5
    with Project.open(project.folder) as opened:
        left = {path.read_bytes() for path in stored_readings(opened)}
        assert (left, opened.check()) == ({photo(2).content, photo(3).content}, [])


def test_a_removal_can_be_undone_for_thirty_days(project, dataset):
    dataset.add([sample := tray(1)])
    dataset.remove([sample.id])
    assert [open_after(project, days) for days in (0, 30)] == [1, 1]
    assert (dataset.undo(), dataset.size) == (Action.REMOVE, 1)
    dataset.remove([sample.id])
    assert [open_after(project, days) for days in (31, 61, 62)] == [1, 1, 0]
    assert dataset.undoable is None


def test_what_a_verdict_or_another_dataset_has_stays(project, dataset, bench):
    graded, shared, alone = samples = [tray(seed) for seed in range(3)]
    dataset.add(samples)
    bench.save(graded)
    project.datasets.create("Other").add([shared])
    dataset.remove(each.id for each in samples)
    assert [open_after(project, days) for days in (0, 31)] == [3, 2]
    assert alone.photos[0].content not in {path.read_bytes() for path in stored_readings(project)}


def test_undo_never_takes_a_new_sample_for_a_deleted_one(project, dataset):
    dataset.add([kept := tray(1), gone := tray(2, label="Pale")])
    dataset.relabel([kept.id, gone.id], "Deep")
    dataset.remove([gone.id])
    assert [open_after(project, days) for days in (0, 31)] == [2, 1]
    other = project.datasets.create("Other")
    other.add([replace(tray(3), label="New")])
    assert [dataset.undo() for _ in range(3)] == [Action.RELABEL, Action.ADD, None]
    assert [row.label for row in other.rows()] == ["New"]


def test_a_reading_that_was_in_use_at_one_opening_is_freed_at_a_later_one(project, dataset):
    dataset.add([kept := tray(1)])
    dataset.attach(kept.id, photo(2))
    project.datasets.create("Later").add([tray(3)])
    name = dataset.name
    project.close()
    with Project.open(project.folder) as opened:
        assert len(stored_readings(opened)) == 3
        opened.datasets.get(name).undo()
    with Project.open(project.folder) as opened:
        assert (len(stored_readings(opened)), opened.check()) == (2, [])

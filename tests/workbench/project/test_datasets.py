import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from instruments.errors import Problem
from instruments.readings import Origin, Photo, References, Region, Spectrum, content_hash
from tests.workbench.project.making import leaf, photo, spectrum, stored_readings, tray
from workbench.progress import CancelledError
from workbench.project import importing
from workbench.project.project import Project
from workbench.project.undo import Action
from workbench.samples import Property, Sample

KNOWN = {"Moisture": Property(12.5, "%"), "Farm": Property("007")}
ACID = Property(5.0)
ORIGIN = Origin("CM-700d", "17", {"specular": "included", "gain": 1.5, "lock": True}, "c1", True)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(importing, "_BATCH_READINGS", 2)


def test_a_photo_comes_back_whole(project, dataset, tmp_path):
    (white := tmp_path / "white.png").write_bytes(b"white")
    original = photo(1, origin=ORIGIN, region=Region(0, 0.1, 0.5, 0.7))
    original = replace(original, references=References(b"dark", white))
    sample = Sample("茶", (original,), "Pale", "garden", "2026", {"a": "b"}, properties=KNOWN)
    digest = original.digest()
    dataset.add([sample])
    white.unlink()

    (loaded,) = dataset.load().samples
    assert vars(loaded) | {"readings": ()} == vars(sample) | {"readings": ()}
    (back,) = loaded.photos
    assert (back.name, back.origin, back.region) == (original.name, ORIGIN, original.region)
    assert back.digest() == digest
    assert back.content.is_relative_to(project.folder)
    assert back.content.name == content_hash(original.content)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(arrays(float, (2, 5)), st.text(), st.dictionaries(st.text(), st.text(), max_size=2))
def test_a_spectrum_comes_back_bit_for_bit(dataset, numbers, name, columns):
    original = Spectrum(name, *numbers, origin=ORIGIN, columns=columns)
    (sample_id,) = dataset.add([Sample(name, (original,))]).added
    (back,) = dataset.sample(sample_id).spectra
    assert np.stack([back.x, back.y]).tobytes() == numbers.tobytes()
    assert (back.name, back.origin, back.columns) == (name, ORIGIN, columns)
    dataset.undo()


def test_spectra_share_their_axis_and_source(project, dataset, tmp_path, small_batches):
    (table := tmp_path / "table.csv").write_bytes(b"many spectra")
    dataset.add(Sample(str(n), (spectrum(n, source=table),)) for n in range(5))
    spectra = [sample.spectra[0] for sample in dataset.load().samples]
    assert all(each.x is spectra[0].x for each in spectra)
    assert {each.source for each in spectra} == set(stored_readings(project))
    assert spectra[0].source.read_bytes() == b"many spectra"


def test_duplicates_and_failures_are_reported_and_the_rest_added(project, dataset, tmp_path):
    first, second = leaf(1, spots=2), tray(2)
    gone = Sample("gone", (Photo("gone", tmp_path / "gone.jpg"),))
    copy = Sample("copy", first.readings[::-1])
    report = dataset.add([first, tray(3, id=first.id), copy, gone, Sample("bare", ()), second])
    assert report.added == [first.id, second.id]
    assert report.duplicates == ["tray 3", "copy"]
    assert [problem.name for problem in report.failed] == ["gone.jpg", "bare"]
    assert len(stored_readings(project)) == 1
    assert not list((project.folder / "incoming").iterdir())
    assert project.datasets.create("Other").add([first]).added == [first.id]


def test_a_name_that_is_no_text_is_stored(dataset):
    dataset.add([replace(leaf(1), name="caf\udce9")])
    assert dataset.rows()[0].name == "caf?"


def test_every_change_is_undone_in_turn_after_reopening(project, dataset, small_batches):
    samples = [leaf(n, label="Pale", properties=KNOWN) for n in range(5)]
    a, b, c, *_ = (sample.id for sample in samples)
    changes = [
        (Action.ADD, lambda: dataset.add(samples)),
        (Action.RELABEL, lambda: dataset.relabel([a, b], "Deep")),
        (Action.EDIT, lambda: dataset.set_group([a], "garden")),
        (Action.EDIT, lambda: dataset.set_batch([b], "2026")),
        (Action.EDIT, lambda: dataset.set_properties([a], {"MOISTURE": None, "pH": ACID})),
        (Action.ATTACH, lambda: dataset.attach(a, photo(1, origin=ORIGIN))),
        (Action.EXCLUDE, lambda: dataset.exclude([b, c])),
        (Action.INCLUDE, lambda: dataset.include([c])),
        (Action.REMOVE, lambda: dataset.remove([c, c])),
        (Action.ADD, lambda: dataset.add([samples[2]])),
    ]

    def state(of):
        return of.rows(), [[r.digest() for r in s.readings] for s in of.load().samples]

    earlier = []
    for action, change in changes:
        earlier.append((action, state(dataset)))
        change()
        assert state(dataset) != earlier[-1][1]
    row = dataset.rows()[0]
    assert (row.label, row.group, *row.properties) == ("Deep", "garden", "Farm", "pH")
    assert (row.spectra, row.photos, row.simulated) == (1, 1, True)
    assert (dataset.size, len(dataset.load().samples)) == (5, 4)
    project.close()

    with Project.open(project.folder) as reopened:
        again = reopened.datasets.get(" leaves")
        for action, expected in reversed(earlier):
            assert again.undoable == again.undo() == action
            assert state(again) == expected
        assert again.undo() is None


def test_a_change_that_fails_or_changes_nothing_leaves_no_trace(dataset):
    (key,) = dataset.add([leaf(1, label="Pale")]).added
    dataset.relabel([key], "Pale")
    with pytest.raises(Problem, match="not in the dataset"):
        dataset.relabel([key, "unknown"], "Deep")
    with pytest.raises(Problem, match="already"):
        dataset.attach(key, leaf(1).readings[0])
    assert (dataset.rows()[0].label, dataset.undoable) == ("Pale", Action.ADD)


def test_cancelling_keeps_what_was_done(dataset, small_batches):
    def stop_at_three(done, total, stage):
        assert total == 9
        if done == 3:
            raise CancelledError

    with pytest.raises(CancelledError):
        dataset.add([tray(n) for n in range(9)], stop_at_three)
    assert len(dataset.load().samples) == 3
    dataset.undo()
    assert dataset.size == 0


def test_another_thread_reads_and_saves_during_an_import(dataset, bench, small_batches):
    sizes = []

    def meanwhile():
        sizes.append(len(dataset.rows()))
        bench.save(leaf(100))

    def samples():
        yield from map(leaf, range(3))
        (thread := threading.Thread(target=meanwhile)).start()
        thread.join()
        yield leaf(3)

    dataset.add(samples())
    assert (sizes, dataset.size, bench.project.history.count()) == ([2], 4, 1)


def test_reads_do_not_wait_for_a_write_nor_see_half_of_it(project, dataset):
    with project.storage.database.writing() as db:
        db.execute("UPDATE datasets SET name = 'New'")
        assert dataset.name == "Leaves"
    assert dataset.name == "New"


def test_names_and_scales(project, dataset):
    other = project.datasets.create("Tea")
    for name in ("LEAVES", " "):
        with pytest.raises(Problem):
            other.rename(name)
    other.rename("TEA")
    other.set_scale(["1", "2"])
    listed = [(each.name, each.load().scale) for each in project.datasets.all()]
    assert listed == [("Leaves", ("Pale", "Deep")), ("TEA", ("1", "2"))]
    with pytest.raises(Problem, match="It has “Leaves”, “TEA”"):
        project.datasets.get("Rice")

"""What users get wrong, or bring that is unlike our own data."""

import pytest
from PIL import Image

from instruments.files.photos import load_pixels
from instruments.readings import Photo
from workbench.bench.camera.prepared_image import check_capture
from workbench.project.project import Project


@pytest.mark.parametrize("kept", [None, [], [".hidden"]])
def test_a_cancelled_demo_leaves_the_folder_as_it_was(leafbench, tmp_path, monkeypatch, kept):
    def cancelled(folder, progress):
        Project.create(folder).close()
        raise KeyboardInterrupt

    monkeypatch.setattr("workbench.bench.demo.build_demo", cancelled)
    folder = tmp_path / "demo"
    if kept is not None:
        folder.mkdir()
    for name in kept or ():
        (folder / name).touch()
    assert leafbench("demo", "--into", folder).status == 130
    assert ([path.name for path in folder.iterdir()] if folder.exists() else None) == kept


def test_mistakes_are_named(leafbench, harvests, tmp_path):
    (tmp_path / "phone.DNG").write_bytes(bytes(9))
    (tmp_path / "blank.csv").write_text("id,label,900,910,920\na,,1,2,3\n")
    for part in ("train", "test"):
        (tmp_path / "split" / part / "Dark").mkdir(parents=True)
        (tmp_path / "split" / part / "Dark" / "1.jpg").write_text(part)
    for words, message in (
        (("evaluate", tmp_path / "split"), "test, train are parts of the data, not classes"),
        (("grade", tmp_path, harvests[0]), "is a folder. Name the .leafmodel file first"),
        (("evaluate", harvests[0], "--dataset", "Tea"), "Only a project has datasets"),
        (("evaluate", tmp_path / "phone.DNG"), "save it as JPEG"),
        (("evaluate", tmp_path / "blank.csv"), 'The column "label" is empty'),
    ):
        run = leafbench(*words)
        assert (run.status, run.out) == (1, "")
        assert message in run.err


def test_small_photos_are_not_taken_for_blurred(leafbench, shared, tmp_path):
    for label in ("Dark", "Green"):
        (tmp_path / label).mkdir()
        for path in sorted(shared(f"photos/coffee-roast/{label}").glob("*.jpg"))[::60]:
            small = tmp_path / label / f"{path.stem}.png"
            Image.fromarray(load_pixels(Photo(path.name, path), 64)).save(small)
            check_capture(Photo(small.name, small))
    run = leafbench("evaluate", tmp_path, "--recipe", "tea-wavelet", "--repeats", 1)
    assert (run.status, run.err) == (0, "")


@pytest.mark.parametrize(("level", "kind"), [(0.5, "transmittance"), (50, "transmittance_percent")])
def test_a_stated_kind_may_be_in_percent(leafbench, tmp_path, level, kind):
    (table := tmp_path / "a.csv").write_text(f"id,900,910,920\na,{level},{level},{level}\n")
    (spectrum,) = leafbench("inspect", table, "--kind", "transmittance", "--json").json
    assert spectrum["y_kind"] == kind


def test_twelve_bits_in_sixteen_are_named_and_then_read_at_their_depth(leafbench, shared):
    path = shared("failing-inputs/photos/bean_12_bits_in_16.tif")
    words = "features", path, "--recipe", "tea-wavelet", "--json"
    unstated = leafbench(*words)
    assert unstated.status
    assert "fit in 12 bits" in unstated.err
    assert "lamp" not in unstated.err
    assert leafbench(*words, "--bit-depth", "12").json[0]["features"]

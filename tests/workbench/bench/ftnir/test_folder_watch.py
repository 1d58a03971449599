import numpy as np
import pytest

from instruments.errors import FileProblem
from instruments.ftnir.specimens import opus_bytes
from instruments.ftnir.watch import FileSettler, list_folder
from tests.instruments.files.vendors import made_exports as made
from workbench.bench.ftnir.folder_watch import NewFiles
from workbench.bench.ftnir.scans import read_scans

SCAN = opus_bytes(np.linspace(9000, 4000, 5), np.ones(5))
OTHER_SCAN = opus_bytes(np.linspace(9000, 4000, 6), np.ones(6))


@pytest.fixture
def wait(tmp_path):
    """Poll once a second for a while, and give the names handed out and the causes reported."""
    (tmp_path / "before.0").write_bytes(SCAN)
    now = [0]
    watcher = NewFiles(tmp_path, FileSettler(lambda path: read_scans(path, ""), lambda: now[0]))

    def wait(seconds):
        news = []
        for _ in range(seconds):
            now[0] += 1
            news += watcher.poll()
        return [
            str(each) if isinstance(each, FileProblem) else each.spectra[0].source.name
            for each in news
        ]

    return wait


def test_only_new_spectrum_files_are_handed_out_and_only_once(tmp_path, wait):
    (tmp_path / "today").mkdir()
    (tmp_path / "today" / "leaf.0").write_bytes(SCAN)
    (tmp_path / "notes.doc").write_bytes(b"notes")
    assert wait(2) == []
    assert wait(30) == ["leaf.0"]


def test_a_file_is_held_back_until_it_is_whole(tmp_path, wait):
    (tmp_path / "leaf.0").write_bytes(SCAN[:-20])
    assert wait(8) == []
    (tmp_path / "leaf.0").write_bytes(SCAN)
    assert wait(30) == ["leaf.0"]


def test_a_growing_export_is_held_back_though_it_reads(tmp_path, wait):
    for points in range(3, 9):
        (tmp_path / "leaf.dpt").write_text(
            "".join(f"{4000 + 3.86 * i:.2f},0.5\n" for i in range(points))
        )
        assert wait(1) == []
    assert wait(3) == ["leaf.dpt"]


def test_a_file_that_never_reads_is_reported_once_and_may_recover(tmp_path, wait):
    (tmp_path / "leaf.0").write_bytes(SCAN[:-20])
    assert wait(40) == ["leaf.0: is cut short or damaged"]
    (tmp_path / "leaf.0").write_bytes(SCAN)
    assert wait(3) == ["leaf.0"]


def test_a_name_is_free_again_only_once_its_file_was_removed(tmp_path, wait):
    (path := tmp_path / "before.0").write_bytes(OTHER_SCAN)
    (report,) = wait(5)
    assert "written over" in report
    path.unlink()
    assert wait(1) == []
    path.write_bytes(SCAN)
    assert wait(5) == ["before.0"]


def test_a_missing_folder_is_a_problem(tmp_path):
    with pytest.raises(FileProblem, match="not a folder"):
        list_folder(tmp_path / "absent")


def test_text_exports_are_handed_out_but_not_their_twins_or_notes(tmp_path, wait):
    y = np.linspace(0.1, 0.8, len(made.X_NM))
    (tmp_path / "a.csv").write_text(made.nirscan(y))
    (tmp_path / "a_r.jdx").write_text(made.nirscan_jdx(y))
    (tmp_path / "b.txt").write_text(made.shimadzu(y))
    (tmp_path / "c.NIR").write_bytes(made.foss(y))
    (tmp_path / "notes.txt").write_text("Lamp changed")
    assert sorted(wait(30)) == ["a.csv", "b.txt", "c.NIR"]


def test_a_folder_that_windows_calls_readable_is_tried(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as patch:
        patch.setattr("os.scandir", refuse)
        with pytest.raises(FileProblem, match="not a folder that can be opened"):
            list_folder(tmp_path)


def test_a_bad_row_is_named_and_the_rest_are_handed_out(tmp_path, wait):
    (tmp_path / "t.csv").write_text("id,4000,4004,4008\na,1,2,3\nb,1,,3\nc,4,5,6\n")
    assert wait(8) == []  # The row may yet be finished.
    assert sorted(wait(30)) == [
        "t.csv",
        "t.csv",
        "t.csv: b is left out of t.csv: line 3, column 3 has no value",
    ]
    (tmp_path / "t.csv").write_text("id,4000,4004,4008\na,1,2,3\nb,1,7,3\nc,4,5,6\n")
    assert wait(30) == ["t.csv"]

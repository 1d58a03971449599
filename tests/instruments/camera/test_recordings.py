import numpy as np
import pytest

from instruments.camera.recordings import PhotoFolder, VideoFile
from instruments.camera.stream import Stream
from instruments.errors import FileProblem
from instruments.files.photos import encode_png


def test_a_video_loops_in_rgb_and_never_outruns_its_rate(video):
    with Stream(VideoFile(video)) as stream:
        first = stream.next_frame()
        later = stream.next_frame(after=first.number + 45)
    assert stream.source.frame_interval_s == pytest.approx(1 / 200)
    assert later.time_s - first.time_s > (later.number - first.number) / 200 / 2
    index = (later.number - 1) % 20
    assert later.origin.settings == {"file": video.name, "frame": index + 1}
    np.testing.assert_allclose(later.pixels[0, 0], (10 * index, 100, 200), atol=4)


@pytest.mark.parametrize(("content", "cause"), [(None, "cannot be found"), (b"x", "not a video")])
def test_a_bad_video_is_named(tmp_path, content, cause):
    path = tmp_path / "belt.mp4"
    if content:
        path.write_bytes(content)
    with Stream(VideoFile(path)) as stream, pytest.raises(FileProblem, match=f"belt.mp4.*{cause}"):
        stream.capture()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "more").mkdir()
    for level, name in enumerate(["a.png", "more/c.PNG"]):
        (tmp_path / name).write_bytes(encode_png(np.full((8, 8, 3), level, np.uint8)))
    for name in ["b.jpg", "._a.png", "notes.txt"]:
        (tmp_path / name).write_bytes(b"not a photo")
    return tmp_path


def test_a_photo_stays_until_advanced_and_damaged_ones_are_named(folder):
    source = PhotoFolder(folder)
    source.frame_interval_s = 0.001
    with Stream(source) as stream:
        seen = [stream.capture(), stream.capture()]
        for _ in range(2):
            source.advance()
            seen.append(stream.capture())
    assert [frame.pixels.max() for frame in seen] == [0, 0, 1, 0]
    assert seen[2].origin.settings == {"file": "more/c.PNG"}
    assert [problem.name for problem in source.unreadable.values()] == ["b.jpg"]


def test_a_folder_can_move_by_itself(folder, monkeypatch):
    source = PhotoFolder(folder, belt_interval_s=2)
    source.open()
    levels = []
    for now_s in range(5):
        monkeypatch.setattr("time.monotonic", lambda now_s=now_s: now_s)
        levels.append(source.read().max())
    assert levels == [0, 0, 1, 1, 0]


def test_a_folder_without_photos_says_so(tmp_path):
    with Stream(PhotoFolder(tmp_path)) as stream, pytest.raises(FileProblem, match="holds no"):
        stream.capture()

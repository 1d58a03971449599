import cv2
import numpy as np
import pytest


@pytest.fixture
def video(tmp_path):
    """Twenty frames at 200 a second, 64 x 48, whose red is ten times their index."""
    path = tmp_path / "belt.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 200, (64, 48))
    for index in range(20):
        writer.write(np.full((48, 64, 3), (200, 100, 10 * index), np.uint8))
    writer.release()
    return path.rename(tmp_path / "传送带 1.avi")

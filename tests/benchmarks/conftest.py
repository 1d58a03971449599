import cv2
import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture
def one_core():
    """Hold the libraries to one thread each: their idle threads spin, and count as CPU time."""
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        yield
    cv2.setNumThreads(-1)

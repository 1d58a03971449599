from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from instruments.errors import FileProblem, Problem
from tests.workbench.features.pretrained.reference import VECTORS, generated_photos
from workbench.features.pretrained.embedding import pretrained_features
from workbench.features.pretrained.weights import WEIGHTS_FILE

pytest_plugins = ["tests.pretrained_weights"]


def test_features_are_the_transformers_librarys_on_any_thread(pretrained_weights):
    with ThreadPoolExecutor(2) as pool:
        features = list(pool.map(pretrained_features, generated_photos()))
    ours, theirs = np.array([list(found.values()) for found in features]), np.load(VECTORS)
    cosines = (
        np.vecdot(ours, theirs) / np.linalg.norm(ours, axis=1) / np.linalg.norm(theirs, axis=1)
    )
    assert cosines.min() >= 0.999
    np.testing.assert_allclose(ours, theirs, atol=0.001)


def test_missing_weights_are_explained():
    with pytest.raises(Problem, match="Download them, or install them from a folder"):
        pretrained_features(generated_photos()[0])


def test_damaged_weights_give_no_features(tmp_path, monkeypatch):
    (tmp_path / WEIGHTS_FILE).write_bytes(b"cut short")
    monkeypatch.setenv("LEAFBENCH_WEIGHTS", str(tmp_path))
    with pytest.raises(FileProblem, match="damaged"):
        pretrained_features(generated_photos()[0])

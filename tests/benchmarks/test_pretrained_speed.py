"""Needs torch and transformers, which Leafbench itself does not."""

import time

import psutil
import pytest

from tests.benchmarks.timing import assert_faster, best_seconds
from tests.workbench.features.pretrained.reference import generated_photos, transformers_embedder
from workbench.features.pretrained.embedding import pretrained_features

pytest_plugins = ["tests.pretrained_weights"]


def test_features_take_no_longer_than_the_transformers_librarys(pretrained_weights):
    torch = pytest.importorskip("torch")
    pytest.importorskip("transformers")
    torch.set_num_threads(psutil.cpu_count(logical=False))  # As many as ONNX Runtime takes.
    photo = generated_photos()[0]
    embed = transformers_embedder()
    theirs_s = best_seconds(lambda: embed(photo), 30, time.perf_counter)
    ours_s = best_seconds(lambda: pretrained_features(photo), 30, time.perf_counter)
    assert_faster("Pretrained features of one photo", theirs_s, ours_s, target=1)

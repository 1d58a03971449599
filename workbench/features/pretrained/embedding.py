"""A photo's features as the pretrained network sees it, computed on the CPU."""

import os
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from instruments.errors import Problem
from instruments.readings import Indices
from workbench.features.pretrained.weights import WEIGHTS_NAME, find_weights, read_weights

SIDE_PX = 224
PATCHES_ACROSS = 16

_loading = Lock()


def pretrained_features(rgb_224: NDArray[np.uint8]) -> dict[str, float]:
    """Give the class token and the mean patch token, 384 values each, of a (224, 224, 3) photo."""
    (features,) = features_of_views(rgb_224, np.arange(PATCHES_ACROSS**2)[None])
    return {
        f"pretrained_{part}_{index:03}": value
        for part, values in zip(("class", "patch"), np.split(features, 2), strict=True)
        for index, value in enumerate(values.tolist())
    }


def features_of_views(rgb_224: NDArray[np.uint8], patches: Indices) -> NDArray[np.float32]:
    """Give the features (views, 768) of a network that sees only `patches` (views, count).

    Patches are numbered row by row. The time grows with their count, and not with the views.
    """
    file = find_weights()
    if file is None:
        raise Problem(
            f"The pretrained features need the weights of {WEIGHTS_NAME}, which are not on this "
            "PC. Download them, or install them from a folder."
        )
    with _loading:
        session = _session(file)
    seen = np.pad(patches + 1, ((0, 0), (1, 0))).astype(np.int64)
    (tokens,) = session.run(None, {"rgb": rgb_224, "seen": seen})
    return np.hstack([tokens[:, 0], tokens[:, 1:].mean(axis=1)])


def open_session(graph: bytes) -> Any:
    """Give an ONNX Runtime session on the CPU for a serialised model."""
    # ONNX Runtime reports to its maker from the moment it loads, unless this is set by then.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows' own event tracing ignores the variable.
    options = onnxruntime.SessionOptions()
    # Photos are featurised on threads of their own, which a spinning idle worker would slow.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


@lru_cache(maxsize=1)
def _session(file: Path) -> Any:
    from safetensors.numpy import load

    from workbench.features.pretrained.graph import build_graph

    return open_session(build_graph(load(read_weights(file)), SIDE_PX))

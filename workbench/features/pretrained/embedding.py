"""A photo's features as the pretrained network sees it, computed on the CPU."""

import os
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from instruments.errors import Problem
from workbench.features.pretrained.weights import WEIGHTS_NAME, find_weights, read_weights

SIDE_PX = 224

_loading = Lock()


def pretrained_features(rgb_224: NDArray[np.uint8]) -> dict[str, float]:
    """Give the class token and the mean patch token, 384 values each, of a (224, 224, 3) photo."""
    file = find_weights()
    if file is None:
        raise Problem(
            f"The pretrained features need the weights of {WEIGHTS_NAME}, which are not on this "
            "PC. Download them, or install them from a folder."
        )
    with _loading:
        session = _session(file)
    ((tokens,),) = session.run(None, {"rgb": rgb_224})
    return {
        f"pretrained_{part}_{index:03}": value
        for part, values in (("class", tokens[0]), ("patch", tokens[1:].mean(axis=0)))
        for index, value in enumerate(values.tolist())
    }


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

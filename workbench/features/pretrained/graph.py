"""DINOv2-small (Oquab et al., 2023), a vision transformer, written out as an ONNX graph."""

from collections.abc import Mapping
from math import isqrt
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

WIDTH = 384

_LAYERS = 12
_HEADS = 6
_PATCH_PX = 14
_CHANNEL_MEANS = (0.485, 0.456, 0.406)
_CHANNEL_DEVIATIONS = (0.229, 0.224, 0.225)

Weights = Mapping[str, NDArray[np.float32]]


def build_graph(weights: Weights, side_px: int) -> bytes:
    """Give a model from `rgb`, (side, side, 3) uint8, to `tokens`, (views, seen, `WIDTH`).

    `seen` (views, seen) numbers the tokens that each view attends to: 0 for the class, and then
    the patches row by row.
    """
    network = _Network(weights)
    tokens = network.embed("rgb", "seen", side_px // _PATCH_PX)
    for layer in range(_LAYERS):
        tokens = network.attend(tokens, f"encoder.layer.{layer}")
        tokens = network.mix(tokens, f"encoder.layer.{layer}")
    output = helper.make_node("Identity", [network.normalise(tokens, "layernorm")], ["tokens"])
    graph = helper.make_graph(
        [*network.nodes, output],
        "dinov2-small",
        [
            helper.make_tensor_value_info("rgb", TensorProto.UINT8, [side_px, side_px, 3]),
            helper.make_tensor_value_info("seen", TensorProto.INT64, [None, None]),
        ],
        [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [None, None, WIDTH])],
        network.constants,
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 23)])
    return model.SerializeToString()


class _Network:
    """Collects nodes. Each method takes the name of its input and gives that of its output."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def embed(self, rgb: str, seen: str, grid: int) -> str:
        """Cut the photo into grid x grid patches, and make tokens of them and of the class."""
        pixels = self._node("Cast", rgb, to=TensorProto.FLOAT)
        pixels = self._node("Sub", pixels, self._constant(np.multiply(_CHANNEL_MEANS, 255)))
        pixels = self._node("Div", pixels, self._constant(np.multiply(_CHANNEL_DEVIATIONS, 255)))
        patches = self._reshape(pixels, grid, _PATCH_PX, grid, _PATCH_PX, 3)
        patches = self._node("Transpose", patches, perm=[0, 2, 4, 1, 3])
        patches = self._reshape(patches, 1, grid * grid, -1)
        patches = self._linear(patches, "embeddings.patch_embeddings.projection")
        class_token = self._constant(self.weights["embeddings.cls_token"])
        tokens = self._node("Concat", class_token, patches, axis=1)
        positions = _resized_positions(self.weights["embeddings.position_embeddings"][0], grid)
        tokens = self._reshape(self._node("Add", tokens, self._constant(positions)), -1, WIDTH)
        return self._node("Gather", tokens, seen)

    def attend(self, tokens: str, layer: str) -> str:
        normalised = self.normalise(tokens, f"{layer}.norm1")
        parts = [
            self._linear(normalised, f"{layer}.attention.attention.{part}")
            for part in ("query", "key", "value")
        ]
        attended = self._node("Attention", *parts, q_num_heads=_HEADS, kv_num_heads=_HEADS)
        scale = self.weights[f"{layer}.layer_scale1.lambda1"]
        change = self._linear(attended, f"{layer}.attention.output.dense", scale)
        return self._node("Add", tokens, change)

    def mix(self, tokens: str, layer: str) -> str:
        hidden = self._linear(self.normalise(tokens, f"{layer}.norm2"), f"{layer}.mlp.fc1")
        scale = self.weights[f"{layer}.layer_scale2.lambda1"]
        change = self._linear(self._node("Gelu", hidden), f"{layer}.mlp.fc2", scale)
        return self._node("Add", tokens, change)

    def normalise(self, tokens: str, name: str) -> str:
        gain, bias = (self._constant(self.weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return self._node("LayerNormalization", tokens, gain, bias, epsilon=1e-6)

    def _linear(self, tokens: str, name: str, scale: NDArray[np.float32] | float = 1.0) -> str:
        """Apply a dense layer, with the `scale` of its outputs folded into its weights."""
        bias = self.weights[f"{name}.bias"]
        matrix = self.weights[f"{name}.weight"].reshape(len(bias), -1).T
        product = self._node("MatMul", tokens, self._constant(matrix * scale))
        return self._node("Add", product, self._constant(bias * scale))

    def _reshape(self, values: str, *shape: int) -> str:
        return self._node("Reshape", values, self._constant(shape, np.int64))

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _constant(self, values: ArrayLike, dtype: type = np.float32) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name


def _resized_positions(positions: NDArray[np.float32], grid: int) -> NDArray[np.float32]:
    """Fit the (1 + patches, `WIDTH`) embeddings to another grid. The first is the class's."""
    trained_grid = isqrt(len(positions) - 1)
    planes = positions[1:].T.reshape(WIDTH, trained_grid, trained_grid)
    # OpenCV's bicubic kernel and pixel centres are PyTorch's.
    resized = [cv2.resize(plane, (grid, grid), interpolation=cv2.INTER_CUBIC) for plane in planes]
    return np.vstack([positions[:1], np.reshape(resized, (WIDTH, -1)).T])

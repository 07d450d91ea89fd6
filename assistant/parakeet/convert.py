"""Turns the makers' `model.safetensors` into an 8-bit ONNX encoder and a NumPy decoder.

It reads and writes one matrix at a time, and so needs little memory.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from ..files import sync_file
from . import DECODER, ENCODER, ENCODER_WEIGHTS, HEADS, WIDTH
from .features import MEL_BINS

LAYERS, KERNEL = 24, 9
BATCH_NORM_EPSILON = 1e-5
# One of the eight bits stays unused, or the sums overflow on processors without VNNI.
LARGEST_WEIGHT = 63
RUNTIME_OPS = "com.microsoft"


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, read: Callable[[str], np.ndarray], matrices: BinaryIO) -> None:
        self.read, self._matrices = read, matrices
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def constant(self, value: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [it if isinstance(it, str) else self.constant(it) for it in inputs]
        result = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def linear(self, x: str, matrix: np.ndarray) -> str:
        """With a scale for each output."""
        matrix = matrix.reshape(len(matrix), -1)
        scales = np.maximum(np.abs(matrix).max(1), 1e-9) / np.float32(LARGEST_WEIGHT)
        whole = np.rint(matrix / scales[:, None]).astype(np.int8).T
        stored = TensorProto(
            name=f"c{len(self.constants)}",
            dims=whole.shape,
            data_type=TensorProto.INT8,
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": ENCODER_WEIGHTS, "offset": self._matrices.tell(), "length": whole.size}
        for key, value in place.items():
            stored.external_data.add(key=key, value=str(value))
        self._matrices.write(whole.tobytes())
        self.constants.append(stored)
        return self.op("DynamicQuantizeMatMul", x, stored.name, scales, domain=RUNTIME_OPS)

    def exact_linear(self, x: str, name: str) -> str:
        return self.op("Gemm", x, self.read(f"{name}.weight"), self.read(f"{name}.bias"), transB=1)

    def norm(self, x: str, name: str) -> str:
        weight, bias = self.read(f"{name}.weight"), self.read(f"{name}.bias")
        return self.op("LayerNormalization", x, weight, bias)

    def swish(self, x: str) -> str:
        return self.op("Mul", x, self.op("Sigmoid", x))

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, np.array(shape, np.int64))


def _subsampling(graph: _Graph, mel: str) -> str:
    def convolution(x: str, index: int, **attributes: Any) -> str:
        name = f"encoder.subsampling.layers.{index}"
        weight, bias = graph.read(f"{name}.weight"), graph.read(f"{name}.bias")
        return graph.op("Conv", x, weight, bias, **attributes)

    halving = {"strides": [2, 2], "pads": [1, 1, 1, 1]}
    x = graph.op("Relu", convolution(graph.reshape(mel, 1, 1, -1, MEL_BINS), 0, **halving))
    for index in (2, 5):
        x = graph.op("Relu", convolution(convolution(x, index, group=256, **halving), index + 1))
    frames = graph.reshape(graph.op("Transpose", x, perm=[0, 2, 1, 3]), -1, 256 * MEL_BINS // 8)
    return graph.exact_linear(frames, "encoder.subsampling.linear")


def _half_feed_forward(graph: _Graph, x: str, name: str) -> str:
    wide = graph.swish(graph.linear(x, graph.read(f"{name}.linear1.weight")))
    return graph.linear(wide, graph.read(f"{name}.linear2.weight") / 2)


def _attention(graph: _Graph, x: str, name: str) -> str:
    """With relative positions. `distances` says which of those each pair of frames has."""

    def heads(source: str, projection: str, order: list[int]) -> str:
        projected = graph.linear(source, graph.read(f"{name}.{projection}_proj.weight"))
        return graph.op("Transpose", graph.reshape(projected, 0, HEADS, -1), perm=order)

    def scores(bias: str, keys: str) -> str:
        biased = graph.op("Add", queries, graph.read(f"{name}.{bias}")[:, None])
        return graph.op("MatMul", biased, keys)

    queries = heads(x, "q", [1, 0, 2])
    by_content = scores("bias_u", heads(x, "k", [1, 2, 0]))
    by_position = scores("bias_v", heads("positions", "relative_k", [1, 2, 0]))
    by_distance = graph.op("GatherElements", by_position, "distances", axis=2)
    scale = np.array((WIDTH // HEADS) ** -0.5, np.float32)
    weights = graph.op("Softmax", graph.op("Mul", graph.op("Add", by_content, by_distance), scale))
    mixed = graph.op("MatMul", weights, heads(x, "v", [1, 0, 2]))
    joined = graph.reshape(graph.op("Transpose", mixed, perm=[1, 0, 2]), 0, WIDTH)
    return graph.linear(joined, graph.read(f"{name}.o_proj.weight"))


def _convolution(graph: _Graph, x: str, name: str) -> str:
    values, gates = np.split(graph.read(f"{name}.pointwise_conv1.weight"), 2)
    gated = graph.op("Mul", graph.linear(x, values), graph.op("Sigmoid", graph.linear(x, gates)))
    gain, bias, mean, variance = (
        graph.read(f"{name}.norm.{it}") for it in ("weight", "bias", "running_mean", "running_var")
    )
    gain = gain / np.sqrt(variance + np.float32(BATCH_NORM_EPSILON))
    filtered = graph.op(
        "Conv",
        graph.reshape(graph.op("Transpose", gated), 1, WIDTH, -1, 1),
        (graph.read(f"{name}.depthwise_conv.weight") * gain[:, None, None])[..., None],
        bias - mean * gain,
        group=WIDTH,
        pads=[KERNEL // 2, 0] * 2,
    )
    frames = graph.op("Transpose", graph.reshape(filtered, WIDTH, -1))
    return graph.linear(graph.swish(frames), graph.read(f"{name}.pointwise_conv2.weight"))


_BLOCK = (
    ("norm_feed_forward1", _half_feed_forward, "feed_forward1"),
    ("norm_self_att", _attention, "self_attn"),
    ("norm_conv", _convolution, "conv"),
    ("norm_feed_forward2", _half_feed_forward, "feed_forward2"),
)


def _encoder(graph: _Graph, progress: Callable[[float], object]) -> bytes:
    x = _subsampling(graph, "mel")
    for index in range(LAYERS):
        layer = f"encoder.layers.{index}"
        for norm, module, name in _BLOCK:
            change = module(graph, graph.norm(x, f"{layer}.{norm}"), f"{layer}.{name}")
            x = graph.op("Add", x, change)
        x = graph.norm(x, f"{layer}.norm_out")
        progress((index + 1) / LAYERS)
    result, typed = graph.exact_linear(x, "encoder_projector"), helper.make_tensor_value_info
    inputs = [
        typed("mel", TensorProto.FLOAT, ["hops", MEL_BINS]),
        typed("positions", TensorProto.FLOAT, ["offsets", WIDTH]),
        typed("distances", TensorProto.INT64, [HEADS, "frames", "frames"]),
    ]
    outputs = [typed(result, TensorProto.FLOAT, ["frames", None])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPS, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())


def convert(source: Path, folder: Path, progress: Callable[[float], object]) -> None:
    def read(name: str) -> np.ndarray:
        with safe_open(source, "numpy") as tensors:  # Closed each time, to let its pages go.
            return np.asarray(tensors.get_tensor(name))

    with (folder / ENCODER_WEIGHTS).open("wb") as matrices, (folder / ENCODER).open("wb") as file:
        file.write(_encoder(_Graph(read, matrices), progress))
        sync_file(matrices)
        sync_file(file)
    with safe_open(source, "numpy") as tensors, (folder / DECODER).open("wb") as file:
        names = [it for it in list(tensors.keys()) if it.startswith(("decoder.", "joint."))]
        np.savez(file, allow_pickle=False, **{name: read(name) for name in names})
        sync_file(file)

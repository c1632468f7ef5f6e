"""BERT's encoder stack as a quantised ONNX graph, built from its weights without torch."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_CONTRIB = "com.microsoft"
# The byte that stands for zero. GELU gives nothing below -0.17, so its zero can lie low.
_MIDDLE, _LOW = 128, 24
_LEAST_GELU_PEAK = 0.17 * (255 - _LOW) / _LOW
# A block's dense layers, in the order of their nodes.
_DENSE = (
    *(f"attention.self.{part}" for part in ("query", "key", "value")),
    *(f"{part}.dense" for part in ("attention.output", "intermediate", "output")),
)


class _Bytes(NamedTuple):
    """Activations in 8 bits, scaled piece by piece, so that no text depends on its batch."""

    values: str
    peaks: str
    zero: int
    channels: np.ndarray | float  # what each channel was divided by


def quantised(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Outputs x inputs in 8 bits, and each output's step.

    Without VNNI an x86 processor adds each pair of products in 16 bits. So no pair of neighbouring
    weights adds up to more than 128, and every processor gives the exact sum.
    """
    pairs = np.abs(matrix[:, 0::2] + matrix[:, 1::2]).max(axis=1)
    steps = np.maximum(np.abs(matrix).max(axis=1), pairs).clip(1e-12) / 127
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps


class _Builder:
    def __init__(self, weight: Callable[[str], np.ndarray], config: dict[str, Any]) -> None:
        self.weight = weight
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.spreads: dict[str, np.ndarray] = {}  # how far each channel of a norm reaches

    def constant(self, value: np.ndarray) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def node(self, op: str, inputs: list[str], **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def add(self, first: str, second: str) -> str:
        """The runtime would fuse an Add into the next norm or GELU, which is slower."""
        return self.node("Sum", [first, second])

    def number(self, value: float) -> str:
        return self.constant(np.array(value, np.float32))

    def scale(self, zero: int) -> list[str]:
        """The step and the zero of bytes whose largest stands for one."""
        return [self.number(1 / (255 - zero)), self.constant(np.array(zero, np.uint8))]

    def in_bytes(self, x: str, after_gelu: bool = False) -> _Bytes:
        channels: np.ndarray | float = 1.0
        if x in self.spreads:  # The weights take half of an outlier channel's size.
            channels = np.sqrt(self.spreads[x])
            x = self.node("Mul", [x, self.constant(1 / channels)])
        zero, least = (_LOW, _LEAST_GELU_PEAK) if after_gelu else (_MIDDLE, 1e-12)
        peaks = self.node("ReduceMax", [x if after_gelu else self.node("Abs", [x])], axes=[-1])
        peaks = self.node("Max", [peaks, self.number(least)])
        values = self.node("QuantizeLinear", [self.node("Div", [x, peaks]), *self.scale(zero)])
        return _Bytes(values, peaks, zero, channels)

    def dense(self, x: _Bytes, layer: str) -> str:
        matrix, steps = quantised(self.weight(f"{layer}.weight") * x.channels)
        step, zero = self.scale(x.zero)
        inputs = [x.values, self.constant(matrix.T), step, self.constant(steps), zero]
        product = self.node("MatMulIntegerToFloat", inputs, domain=_CONTRIB)
        bias = self.constant(self.weight(f"{layer}.bias"))
        return self.add(self.node("Mul", [product, x.peaks]), bias)

    def norm(self, x: str, layer: str) -> str:
        gain, bias = (self.weight(f"{layer}.LayerNorm.{part}") for part in ("weight", "bias"))
        inputs = [x, self.constant(gain), self.constant(bias)]
        name = self.node("LayerNormalization", inputs, epsilon=self.config["layer_norm_eps"])
        self.spreads[name] = (3 * np.abs(gain) + np.abs(bias)).clip(1e-6)
        return name

    def block(self, x: str, layer: str) -> str:
        given = self.in_bytes(x)
        qkv = [self.dense(given, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        mixed = self.node(
            "MultiHeadAttention", [*qkv, "", "mask"], domain=_CONTRIB, num_heads=heads
        )
        x = self.residual(x, self.in_bytes(mixed), f"{layer}.attention.output")
        wide = self.dense(self.in_bytes(x), f"{layer}.intermediate.dense")
        wide = self.node("Gelu", [wide], domain=_CONTRIB)
        return self.residual(x, self.in_bytes(wide, after_gelu=True), f"{layer}.output")

    def residual(self, x: str, branch: _Bytes, layer: str) -> str:
        return self.norm(self.add(x, self.dense(branch, f"{layer}.dense")), layer)


def build(weight: Callable[[str], np.ndarray], config: dict[str, Any]) -> onnx.ModelProto:
    """A graph from summed input `embeddings` and a `mask` to the last layer's `states`."""
    builder = _Builder(weight, config)
    x = builder.norm("embeddings", "embeddings")
    for layer in range(config["num_hidden_layers"]):
        x = builder.block(x, f"encoder.layer.{layer}")
    builder.nodes.append(helper.make_node("Identity", [x], ["states"]))
    shape = ["texts", "pieces", config["hidden_size"]]
    graph = helper.make_graph(
        builder.nodes,
        "bert",
        [
            helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, shape),
            helper.make_tensor_value_info("mask", TensorProto.INT32, shape[:2]),
        ],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, shape)],
        builder.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9)


def adapted(
    model: onnx.ModelProto, adapter: dict[str, tuple[np.ndarray, np.ndarray]]
) -> onnx.ModelProto:
    """Add the product of each pair of matrices to the weights of the layer that it is named for.

    This changes a graph from `build`, so that a new adapter needs no new download.
    """
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    makers = {node.output[0]: node for node in model.graph.node}
    products = [node for node in model.graph.node if node.op_type == "MatMulIntegerToFloat"]
    for at, node in enumerate(products):
        layer, part = divmod(at, len(_DENSE))
        if factors := adapter.get(f"encoder.layer.{layer}.{_DENSE[part]}"):
            change = factors[0] @ factors[1]
            source = makers[makers[makers[node.input[0]].input[0]].input[0]]  # before `in_bytes`
            if source.op_type == "Mul":
                change /= numpy_helper.to_array(constants[source.input[1]])
            stored = constants[node.input[1]], constants[node.input[3]]
            matrix, steps = map(numpy_helper.to_array, stored)
            matrix, steps = quantised(matrix.T * steps[:, None] + change)
            for tensor, array in zip(stored, (matrix.T, steps), strict=True):
                tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))
    return model

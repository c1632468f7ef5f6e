"""BERT's encoder stack as a quantised ONNX graph, built from its weights without torch."""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# Blocks of activations get their own scale at run time. An outlier channel then spoils only its
# block, and a text's vector does not depend on the other texts of its batch.
BLOCK = 256
_CONTRIB = "com.microsoft"


class _Builder:
    def __init__(self, weight: Callable[[str], np.ndarray], config: dict[str, Any]) -> None:
        self.weight = weight
        self.config = config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def constant(self, value: np.ndarray) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value, name))
        return name

    def node(self, op: str, inputs: list[str], **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, inputs, [name], **attributes))
        return name

    def dense(self, x: str, layer: str) -> str:
        matrix = self.weight(f"{layer}.weight")
        outputs, inputs = matrix.shape
        blocks = matrix.reshape(outputs, -1, min(BLOCK, inputs))
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / 127
        quantised = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        bias = self.constant(self.weight(f"{layer}.bias"))
        return self.node(
            "MatMulNBits",
            [x, self.constant(quantised), self.constant(scales), "", "", bias],
            domain=_CONTRIB,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=blocks.shape[2],
            accuracy_level=4,
        )

    def norm(self, x: str, layer: str) -> str:
        parts = [self.constant(self.weight(f"{layer}.LayerNorm.{p}")) for p in ("weight", "bias")]
        return self.node("LayerNormalization", [x, *parts], epsilon=self.config["layer_norm_eps"])

    def block(self, x: str, layer: str) -> str:
        qkv = [self.dense(x, f"{layer}.attention.self.{p}") for p in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        mixed = self.node(
            "MultiHeadAttention", [*qkv, "", "mask"], domain=_CONTRIB, num_heads=heads
        )
        x = self.residual(x, mixed, f"{layer}.attention.output")
        wide = self.node("Gelu", [self.dense(x, f"{layer}.intermediate.dense")], domain=_CONTRIB)
        return self.residual(x, wide, f"{layer}.output")

    def residual(self, x: str, branch: str, layer: str) -> str:
        return self.norm(self.node("Add", [x, self.dense(branch, f"{layer}.dense")]), layer)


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

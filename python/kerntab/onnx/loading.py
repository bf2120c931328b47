"""From a model to a program."""

import inspect
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from ..program import Program
from ..value import Tensor, Value
from .registry import OPERATORS, Operator, require

# Later opsets may change what an operator means.
OPSETS = {"": range(6, 22), "ai.onnx.ml": range(1, 5)}
T = onnx.TensorProto
DTYPES = {T.FLOAT: "f4", T.DOUBLE: "f8", T.FLOAT16: "f2", T.BOOL: "?", T.INT8: "i1", T.INT16: "i2", T.INT32: "i4", T.INT64: "i8", T.UINT8: "u1", T.UINT16: "u2", T.UINT32: "u4", T.UINT64: "u8"}


class Unsupported(ValueError):
    """A model that cannot run on secrets. The message lists each operator or attribute at fault."""


def refuse(faults: Sequence[str]) -> None:
    if faults:
        raise Unsupported("this model cannot run on secrets:" + "".join(f"\n  {one}" for one in dict.fromkeys(faults)))


def domain_of(part: Any) -> str:
    return "" if part.domain == "ai.onnx" else part.domain


def operator_of(node: onnx.NodeProto) -> Operator | None:
    return OPERATORS.get(f"{domain_of(node)}.{node.op_type}".lstrip("."))


def attribute_value(attribute: onnx.AttributeProto) -> Any:
    value = onnx.helper.get_attribute_value(attribute)
    if attribute.type == attribute.STRINGS:
        return [one.decode() for one in value]
    return value.decode() if isinstance(value, bytes) else numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def given_inputs(model: onnx.ModelProto) -> list[onnx.ValueInfoProto]:
    stored = {one.name for one in model.graph.initializer}
    return [one for one in model.graph.input if one.name not in stored]


def plain_faults(model: onnx.ModelProto) -> Iterator[str]:
    """Those that need no shape to see."""
    used = {domain_of(node) for node in model.graph.node}
    for opset in model.opset_import:
        if domain_of(opset) in used & OPSETS.keys() and opset.version not in OPSETS[domain_of(opset)]:
            yield f"the opset {opset.version} of {opset.domain or 'ai.onnx'}"
    for one in given_inputs(model):
        if one.type.tensor_type.elem_type not in DTYPES:
            yield f"the input {one.name!r}, which is no tensor of booleans, integers or floats"
    for node in model.graph.node:
        if (known := operator_of(node)) is None:
            yield f"the operator {node.op_type}"
            continue
        parameters = inspect.signature(known.function).parameters
        yield from (f"the attribute {one.name} of {node.op_type}" for one in node.attribute if one.name not in parameters)


class Tracer:
    """Goes through a graph. Stored floats become secret inputs where an operator computes on them."""

    def __init__(self, model: onnx.ModelProto, program: Program, model_owner: str, weight_bound: float | None = None) -> None:
        self.model, self.program, self.model_owner, self.weight_bound = model, program, model_owner, weight_bound
        self.weights: dict[str, np.ndarray] = {}
        self.values: dict[str, Tensor] = {"": None} | {one.name: numpy_helper.to_array(one) for one in model.graph.initializer}
        self.hidden = {name for name, one in self.values.items() if name and one.dtype.kind == "f"}
        self.secrets: dict[str, Value] = {}
        self.opsets = {domain_of(one): one.version for one in model.opset_import}

    def secret(self, array: Tensor) -> Value:
        name = f"weight{len(self.weights)}"
        self.weights[name] = array = np.asarray(array)
        require(np.all(np.abs(array.astype(float)) < 2.0 ** self.program.precision[0]), f"a number that the precision {self.program.precision} does not hold")
        return self.program.input(name, self.model_owner, array.shape, self.weight_bound, array.dtype)

    def operand(self, name: str, is_public: bool) -> Tensor:
        if is_public:
            require(not isinstance(self.values[name], Value), f"the secret {name!r} where a constant must be")
        elif name in self.hidden:
            if name not in self.secrets:
                self.secrets[name] = self.secret(self.values[name])
            return self.secrets[name]
        return self.values[name]

    def apply(self, node: onnx.NodeProto, known: Operator) -> None:
        parameters = inspect.signature(known.function).parameters
        offered = {"opset": self.opsets[domain_of(node)], "outputs": len(node.output), "secret": self.secret}
        options = {name: one for name, one in offered.items() if name in parameters} | {one.name: attribute_value(one) for one in node.attribute}
        made = known.function(*(self.operand(name, i in known.public) for i, name in enumerate(node.input)), **options)
        results = made if isinstance(made, tuple | list) else [made]
        require(not any(node.output[len(results) :]), f"its output {len(results)}")
        for name, one in zip(node.output, results):
            if name:
                self.values[name] = one if isinstance(one, Value) else np.asarray(one)
                if node.op_type == "Constant" and self.values[name].dtype.kind == "f":
                    self.hidden.add(name)

    def trace(self, result_owner: str) -> None:
        faults = list(plain_faults(self.model))
        for node in self.model.graph.node:
            known = operator_of(node)
            # What follows a fault has no operands to try.
            if known is None or not self.values.keys() >= set(node.input) or any(fault.endswith(f" of {node.op_type}") for fault in faults):
                continue
            try:
                self.apply(node, known)
            except (NotImplementedError, TypeError, ValueError, IndexError, ZeroDivisionError) as error:
                faults.append(f"{node.op_type}{f' {node.name!r}' if node.name else ''}: {error}")
        refuse(faults)
        for one in self.model.graph.output:
            self.program.output(one.name, self.operand(one.name, False), result_owner)


def load(
    model: str | os.PathLike | onnx.ModelProto,
    model_owner: str = "bob",
    data_owner: str = "alice",
    *,
    batch: int = 1,
    shapes: Mapping[str, Sequence[int]] | None = None,
    bound: float | None = None,
    weight_bound: float | None = None,
    **options: Any,
) -> tuple[Program, dict[str, np.ndarray]]:
    """The program that scores the data for its owner, and the inputs of the model's owner.

    An input's first axis has the length `batch` unless the model fixes it; `shapes` gives whole
    shapes by name. The bounds, on the data and on the weights, are public. Other options are those
    of `Program`.
    """
    read = model if isinstance(model, onnx.ModelProto) else onnx.load(os.fspath(model))
    tracer = Tracer(read, Program(**options), model_owner, weight_bound)
    for name in (shapes or {}).keys() - {one.name for one in given_inputs(read)}:
        raise ValueError(f"the model has no input {name!r}")
    for one in given_inputs(read):
        declared = one.type.tensor_type
        shape = (shapes or {}).get(one.name, [axis.dim_value or (batch if i == 0 else -1) for i, axis in enumerate(declared.shape.dim)])
        if -1 in shape:
            raise ValueError(f"the model leaves the shape of {one.name!r} open; give it in `shapes`")
        if declared.elem_type in DTYPES:
            tracer.values[one.name] = tracer.program.input(one.name, data_owner, shape, bound, DTYPES[declared.elem_type])
    tracer.trace(data_owner)
    return tracer.program, tracer.weights

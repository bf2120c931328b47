"""From a model to a program."""

import inspect
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass, replace
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from ..program import Program
from ..value import Tensor, Value
from .registry import OPERATORS, Operator, missing_number, require

# Later opsets may change what an operator means.
OPSETS = {"": range(6, 23), "ai.onnx.ml": range(1, 6)}
T = onnx.TensorProto
TREES = ("TreeEnsembleClassifier", "TreeEnsembleRegressor")
KEEPS_LABELS = ("Identity", "Cast", "Reshape", "Flatten", "Squeeze", "Unsqueeze")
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
    defined = {"", *(one.name for one in (*model.graph.input, *model.graph.initializer))}
    for node in model.graph.node:
        yield from (f"the input {name!r} of a {node.op_type} node, which nothing before it defines" for name in node.input if name not in defined)
        defined.update(node.output)
    yield from (f"the output {one.name!r}, which nothing defines" for one in model.graph.output if one.name not in defined)
    yield from (f"the domain {domain or 'ai.onnx'}, whose opset is not stated" for domain in used - {domain_of(one) for one in model.opset_import})
    for node in model.graph.node:
        if (known := operator_of(node)) is None:
            yield f"the operator {node.op_type}"
            continue
        parameters = inspect.signature(known.function).parameters
        yield from (f"the attribute {one.name} of {node.op_type}" for one in node.attribute if one.name not in parameters or one.name in ("opset", "outputs", "secret", "before_trees"))


class Tracer:
    """Goes through a graph. Stored numbers become secret inputs where an operator computes on them, or casts them to floats."""

    def __init__(self, model: onnx.ModelProto, program: Program, model_owner: str, weight_bound: float | None = None) -> None:
        self.model, self.program, self.model_owner, self.weight_bound = model, program, model_owner, weight_bound
        self.weights: dict[str, np.ndarray] = {}
        self.values: dict[str, Tensor] = {"": None} | {one.name: numpy_helper.to_array(one) for one in model.graph.initializer}
        self.hidden = {name for name, one in self.values.items() if name and one.dtype.kind == "f"}
        self.stored_integers = {name for name, one in self.values.items() if name and one.dtype.kind in "iu"}
        self.read_by: dict[str, set[str]] = {one.name: {"an output"} for one in model.graph.output}
        for node in model.graph.node:
            for name in node.input:
                self.read_by.setdefault(name, set()).add(node.op_type)
        self.secrets: dict[str, Value] = {}
        self.opsets = {domain_of(one): one.version for one in model.opset_import}

    def secret(self, array: Tensor) -> Value:
        name = f"weight{len(self.weights)}"
        self.weights[name] = array = np.asarray(array)
        require(np.all(np.abs(array.astype(float)) < 2.0 ** self.program.precision[0]), f"a number that the precision {self.program.precision} does not hold")
        return self.program.input(name, self.model_owner, array.shape, self.weight_bound, array.dtype)

    def readers(self, name: str) -> set[str]:
        return self.read_by.get(name, {"an output"})

    def soften_masks(self, node: onnx.NodeProto) -> None:
        """Before a Softmax, a mask's -inf may as well be the lowest number that the precision holds."""
        for name in set(node.input) & self.hidden - self.secrets.keys():
            if self.readers(name) == {"Add"} and self.weight_bound is None:
                self.values[name] = np.maximum(self.values[name].astype(float), -(2.0 ** (self.program.precision[0] - 1)))

    def operand(self, name: str, is_public: bool, computes: bool = False) -> Tensor:
        if is_public:
            require(not isinstance(self.values[name], Value), f"the secret {name!r} where a constant must be")
        elif name in self.hidden or computes and name in self.stored_integers:
            if name not in self.secrets:
                self.secrets[name] = self.secret(self.values[name])
            return self.secrets[name]
        return self.values[name]

    def apply(self, node: onnx.NodeProto, known: Operator) -> None:
        parameters = inspect.signature(known.function).parameters
        offered = {"opset": self.opsets[domain_of(node)], "outputs": len(node.output), "secret": self.secret, "before_trees": self.readers(node.output[0]) <= set(TREES)}
        options = {name: one for name, one in offered.items() if name in parameters} | {one.name: attribute_value(one) for one in node.attribute}
        if node.op_type == "Cast" and options.get("to") in (T.FLOAT, T.DOUBLE, T.FLOAT16) and node.input[0] in self.stored_integers:
            # Quantised weights. Their owner casts them.
            self.values[node.output[0]] = self.values[node.input[0]].astype(DTYPES[options["to"]])
            self.hidden.add(node.output[0])
            return
        if node.op_type == "Add" and self.readers(node.output[0]) <= {"Softmax"}:
            self.soften_masks(node)
        computes = node.op_type in ("MatMul", "Gemm", "Conv") or any(isinstance(self.values[name], Value) for name in node.input) and node.op_type in ("Add", "Sub", "Mul")
        operands = [self.operand(name, i in known.public, computes) for i, name in enumerate(node.input)]
        labels = next((one.labels for one in operands if getattr(one, "labels", None) is not None), None)
        require(labels is None or node.op_type in KEEPS_LABELS, "labels that are strings")
        made = known.function(*operands, **options)
        results = made if isinstance(made, tuple | list) else [made]
        if labels is not None:
            results[0].labels = labels
        if all(name in self.stored_integers for name in node.input[:1]) and isinstance(results[0], np.ndarray | np.generic | int | list) and node.op_type not in ("Shape", "Size", "ConstantOfShape", "Range"):
            self.stored_integers.update(name for name, one in zip(node.output, results) if np.asarray(one).dtype.kind in "iu")
        require(not any(node.output[len(results) :]), f"its output {len(results)}")
        for name, one in zip(node.output, results):
            if name:
                self.values[name] = one if isinstance(one, Value) or is_dataclass(one) else np.asarray(one)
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
            except (NotImplementedError, TypeError, ValueError, IndexError, KeyError, ZeroDivisionError) as error:
                faults.append(f"{node.op_type}{f' {node.name!r}' if node.name else ''}: {error}")
        refuse(faults)
        for one in self.model.graph.output:
            self.program.output(one.name, self.operand(one.name, False), result_owner)


def as_first_used(tracer: Tracer, name: str, dtype: str) -> tuple[str, set[str]]:
    """The dtype of an input and the operators that read it. If it is only cast to float32, its owner does that, which rounds as ONNX does."""
    readers = [node for node in tracer.model.graph.node if name in node.input]
    if dtype.startswith("f") and tracer.readers(name) == {"Cast"} and all(one.i == T.FLOAT for node in readers for one in node.attribute if one.name == "to"):
        return min(dtype, "f4"), set().union(*(tracer.readers(node.output[0]) for node in readers))
    return dtype, tracer.readers(name)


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
            dtype, readers = as_first_used(tracer, one.name, DTYPES[declared.elem_type])
            tracer.values[one.name] = tracer.program.input(one.name, data_owner, shape, bound, dtype)
            if readers <= set(TREES) and dtype.startswith("f") and dtype != "f2" and bound is None and weight_bound is None:
                tracer.program.inputs[one.name] = replace(tracer.program.inputs[one.name], missing_as=missing_number(tracer.program))
    tracer.trace(data_owner)
    return tracer.program, tracer.weights

"""ONNX's backend interface, which its test suite drives."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend import base

from ..program import Program
from .loading import DTYPES, Tracer, given_inputs, plain_faults, refuse


class Prepared(base.BackendRep):
    def __init__(self, model: onnx.ModelProto) -> None:
        refuse(list(plain_faults(model)))
        self.model = model

    def run(self, inputs: Sequence[Any], **_: Any) -> tuple[np.ndarray, ...]:
        """In one process. Each input is secret, except where an operator needs a constant, such as a shape."""
        tracer = Tracer(self.model, Program(), "bob")
        for declared, given in zip(given_inputs(self.model), inputs, strict=True):
            tracer.values[declared.name] = numpy_helper.to_array(given) if isinstance(given, onnx.TensorProto) else np.asarray(given)
            tracer.hidden.add(declared.name)
        tracer.trace("alice")
        results = tracer.program.run(tracer.weights)
        return tuple(results[one.name].astype(DTYPES.get(one.type.tensor_type.elem_type, results[one.name].dtype)) for one in self.model.graph.output)


class Backend(base.Backend):
    @classmethod
    def is_compatible(cls, model: onnx.ModelProto, device: str = "CPU", **_: Any) -> bool:
        return cls.supports_device(device) and not any(plain_faults(model))

    @classmethod
    def prepare(cls, model: onnx.ModelProto, device: str = "CPU", **_: Any) -> Prepared:
        return Prepared(model)

    @classmethod
    def supports_device(cls, device: str) -> bool:
        return device == "CPU"

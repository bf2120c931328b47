"""NumPy formulas and ONNX models, on secrets that three parties share."""

import importlib
from types import ModuleType

from . import arranging, reducing  # noqa: F401 (they register NumPy's functions)
from ._native import Error
from .elementwise import erf, relu, sigmoid
from .program import Party, Program
from .reducing import softmax
from .value import Value

__all__ = ["Error", "Party", "Program", "Value", "erf", "relu", "sigmoid", "softmax"]


def __getattr__(name: str) -> ModuleType:
    """`kerntab.onnx` needs the package onnx, so it is imported only when it is used."""
    if name == "onnx":
        return importlib.import_module(".onnx", __name__)
    raise AttributeError(f"module 'kerntab' has no attribute {name!r}")

"""ONNX models on secrets."""

from . import classical, layers, operators  # noqa: F401 (they register the operators)
from .backend import Backend
from .loading import Unsupported, load

__all__ = ["Backend", "Unsupported", "load"]

"""ONNX's arithmetic, reductions and shapes."""

import math
from collections.abc import Sequence
from functools import partial, reduce

import numpy as np
from onnx import TensorProto

from ..elementwise import erf, relu, sigmoid
from ..value import Function, Tensor, Value
from .loading import DTYPES
from .registry import operator, require, require_small

Ints = Sequence[int]


def plain(function: Function) -> Function:
    """With no keyword, so that every attribute is refused."""
    return lambda *operands: function(*operands)


PLAIN: dict[str, Function] = {
    "Abs": np.abs, "Acos": np.arccos, "Acosh": np.arccosh, "Add": np.add, "And": np.logical_and, "Asin": np.arcsin, "Asinh": np.arcsinh,
    "Atan": np.arctan, "Atanh": np.arctanh, "Ceil": np.ceil, "Cos": np.cos, "Cosh": np.cosh, "Equal": np.equal, "Erf": erf, "Exp": np.exp,
    "Floor": np.floor, "Greater": np.greater, "GreaterOrEqual": np.greater_equal, "Less": np.less, "LessOrEqual": np.less_equal,
    "Log": np.log, "MatMul": np.matmul, "Mul": np.multiply, "Neg": np.negative, "Not": np.logical_not, "Or": np.logical_or,
    "Reciprocal": np.reciprocal, "Relu": relu, "Round": np.rint, "Sigmoid": sigmoid, "Sign": np.sign, "Sin": np.sin, "Sinh": np.sinh,
    "Sqrt": np.sqrt, "Sub": np.subtract, "Tan": np.tan, "Tanh": np.tanh, "Where": np.where, "Xor": np.logical_xor,
    "Identity": lambda x: x,
    "Div": lambda x, y: x / y if x.dtype.kind == "f" else np.sign(x) * np.sign(y) * (abs(x) // abs(y)),
    "Max": lambda *operands: reduce(np.maximum, operands),
    "Min": lambda *operands: reduce(np.minimum, operands),
    "Sum": lambda *operands: reduce(np.add, operands),
    "Mean": lambda *operands: reduce(np.add, operands) / len(operands),
}  # fmt: skip
for name, function in PLAIN.items():
    operator(name)(plain(function))

operator("Mod")(lambda x, y, *, fmod=0: np.fmod(x, y) if fmod else x % y)
operator("Pow", public=(1,))(lambda x, y: (x ** y).astype(x.dtype))
operator("Shape")(lambda x, *, start=0, end=None: np.array(x.shape[start:end], np.int64))
operator("Size")(lambda x: np.int64(x.size))
operator("Concat")(lambda *parts, axis: np.concatenate(parts, axis))
operator("Transpose")(lambda x, *, perm=None: np.transpose(x, perm))
operator("Flatten")(lambda x, *, axis=1: x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:])))
operator("Squeeze", public=(1,))(lambda x, given=None, *, axes=None: np.squeeze(x, either(given, axes)))
operator("Unsqueeze", public=(1,))(lambda x, given=None, *, axes=None: np.expand_dims(x, either(given, axes)))
operator("Trilu", public=(1,))(lambda x, k=0, *, upper=1: (np.triu if upper else np.tril)(x, int(k)))
operator("Compress", public=(1,))(lambda x, mask, *, axis=None: take(x, np.flatnonzero(mask), axis))
operator("GatherElements", public=(1,))(lambda x, indices, *, axis=0: x[tuple(with_axis(np.indices(indices.shape), axis, indices))])
operator("Gather")(lambda x, indices, *, axis=0: take(x, indices, axis))


def either(given: Tensor, attribute: Ints | None) -> Tensor:
    """Later opsets have as an input what earlier ones have as an attribute."""
    chosen = attribute if given is None else given
    return None if chosen is None else tuple(np.ravel(chosen).tolist())


def with_axis(items: Tensor, axis: int, item: Tensor) -> list[Tensor]:
    changed = list(items)
    changed[axis] = item
    return changed


def take(x: Tensor, indices: Tensor, axis: int | None) -> Tensor:
    """NumPy looks only at the first operand for a function of ours."""
    return np.take(indices.program.value_of(x) if isinstance(indices, Value) else x, indices, axis)


@operator("ConstantOfShape", public=(0,))
def constant_of_shape(shape: Ints, *, value: Tensor = None) -> Tensor:
    require_small(shape)
    return np.full(shape, np.float32(0) if value is None else np.ravel(value)[0])


@operator("Range", public=(0, 1, 2))
def range_of(start: Tensor, limit: Tensor, delta: Tensor) -> Tensor:
    require_small([max(0, int((float(limit) - float(start)) // float(delta)))])
    return np.arange(start, limit, delta)


@operator("Expand", public=(1,))
def expand(x: Tensor, shape: Ints) -> Tensor:
    require_small(shape)
    return np.broadcast_to(x, np.broadcast_shapes(x.shape, tuple(shape)))


@operator("Tile", public=(1,))
def tile(x: Tensor, repeats: Ints) -> Tensor:
    require_small([*x.shape, *repeats])
    return np.tile(x, repeats)


@operator("Constant")
def constant(*, value: Tensor = None, value_float: Tensor = None, value_floats: Tensor = None, value_int: Tensor = None, value_ints: Tensor = None) -> Tensor:
    forms = (value, None), (value_float, "f4"), (value_floats, "f4"), (value_int, "i8"), (value_ints, "i8")
    return next(np.asarray(one, dtype) for one, dtype in forms if one is not None)


@operator("Cast")
def cast(x: Tensor, *, to: int, saturate: int = 1) -> Tensor:
    if getattr(x, "labels", None) is not None:
        require(to == TensorProto.STRING, "a cast of labels that are strings")
        return x
    require(to in DTYPES and (not isinstance(x, Value) or DTYPES[to] != "f2"), "a cast to float16, or to a type that is no number")
    return x.astype(DTYPES[to])


@operator("Clip", public=(1, 2))
def clip(x: Tensor, low: Tensor = None, high: Tensor = None, *, min: float | None = None, max: float | None = None) -> Tensor:
    return np.clip(x, min if low is None else low, max if high is None else high)


@operator("Reshape", public=(1,))
def reshape(x: Tensor, shape: Ints, *, allowzero: int = 0) -> Tensor:
    return x.reshape([length if length or allowzero else x.shape[axis] for axis, length in enumerate(shape)])


@operator("Slice", public=(1, 2, 3, 4))
def slice_of(x: Tensor, first: Tensor = None, last: Tensor = None, along: Tensor = None, steps: Tensor = None, *, starts: Ints = (), ends: Ints = (), axes: Ints | None = None) -> Tensor:
    key, begins = [slice(None)] * x.ndim, either(first, starts)
    for axis, start, end, step in zip(either(along, axes) or range(len(begins)), begins, either(last, ends), either(steps, [1] * len(begins))):
        key[axis] = slice(max(start, -x.shape[axis]), end, step)
    return x[tuple(key)]


@operator("Split", public=(1,))
def split_into(x: Tensor, given: Tensor = None, *, axis: int = 0, split: Ints | None = None, num_outputs: int = 0, outputs: int) -> Tensor:
    lengths = either(given, split) or [-(-x.shape[axis] // outputs)] * outputs
    return np.split(x, np.cumsum(lengths)[:-1], axis)


@operator("Pad", public=(1, 3))
def pad(x: Tensor, given: Tensor = None, filler: Tensor = None, axes: Tensor = None, *, mode: Tensor = "constant", pads: Ints = (), value: float = 0) -> Tensor:
    widths = np.zeros((x.ndim, 2), int)
    widths[slice(None) if axes is None else axes] = np.reshape(either(given, pads), (2, -1)).T
    require(widths.min(initial=0) >= 0, "a negative pad")
    require_small([math.prod((widths.sum(1) + x.shape).tolist()) - x.size])
    return np.pad(x, widths, mode, **({"constant_values": value if filler is None else filler.reshape(())} if mode == "constant" else {}))


@operator("CumSum", public=(1,))
def cumsum(x: Tensor, axis: Tensor, *, exclusive: int = 0, reverse: int = 0) -> Tensor:
    sums = np.cumsum(x, int(axis))
    if reverse:
        sums = np.sum(x, int(axis), keepdims=True) - sums + x
    return sums - x if exclusive else sums


@operator("OneHot", public=(1,))
def one_hot(indices: Tensor, depth: Tensor, pair: Tensor, *, axis: int = -1, opset: int) -> Tensor:
    places, count = indices.astype(int)[..., None], int(np.ravel(depth)[0])
    require_small([indices.size, count])
    is_on = places == np.arange(count)
    return np.moveaxis(np.where(is_on | (places == np.arange(-count, 0)) if opset >= 11 else is_on, pair[1], pair[0]), -1, axis)


@operator("DepthToSpace")
def depth_to_space(x: Tensor, *, blocksize: int, mode: str = "DCR") -> Tensor:
    require(mode in ("DCR", "CRD"), f"mode = {mode}")
    (batch, _, height, width), side = x.shape, blocksize
    blocks = x.reshape(batch, side, side, -1, height, width).transpose(0, 3, 4, 1, 5, 2) if mode == "DCR" else x.reshape(batch, -1, side, side, height, width).transpose(0, 1, 4, 2, 5, 3)
    return blocks.reshape(batch, -1, height * side, width * side)


@operator("SpaceToDepth")
def space_to_depth(x: Tensor, *, blocksize: int) -> Tensor:
    batch, depth, height, width = x.shape[0], x.shape[1], x.shape[2] // blocksize, x.shape[3] // blocksize
    return x.reshape(batch, depth, height, blocksize, width, blocksize).transpose(0, 3, 5, 1, 2, 4).reshape(batch, -1, height, width)


def reduced(function: Function, x: Tensor, given: Tensor = None, *, axes: Ints | None = None, keepdims: int = 1, noop_with_empty_axes: int = 0) -> Tensor:
    chosen = either(given, axes) or (() if noop_with_empty_axes else None)
    return function(x, axis=chosen, keepdims=bool(keepdims)).astype(x.dtype)


def log_sum_exp(x: Tensor, axis: Tensor, keepdims: bool) -> Tensor:
    most = np.max(x, axis, keepdims=True)
    return np.sum(most + np.log(np.sum(np.exp(x - most), axis, keepdims=True)), axis, keepdims=keepdims)


def mean(x: Tensor, **options: Tensor) -> Tensor:
    require(x.dtype.kind == "f", "a mean of integers")
    return np.mean(x, **options)


REDUCTIONS: dict[str, Function] = {
    "Sum": np.sum, "Mean": mean, "Max": np.max, "Min": np.min, "Prod": np.prod, "LogSumExp": log_sum_exp,
    "L1": lambda x, **options: np.sum(abs(x), **options),
    "L2": lambda x, **options: np.sqrt(np.sum(x * x, **options)),
    "LogSum": lambda x, **options: np.log(np.sum(x, **options)),
    "SumSquare": lambda x, **options: np.sum(x * x, **options),
}  # fmt: skip
for name, function in REDUCTIONS.items():
    operator("Reduce" + name, public=(1,))(partial(reduced, function))


def position(function: Function, x: Tensor, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0) -> Tensor:
    found = x.shape[axis] - 1 - function(np.take(x, np.arange(x.shape[axis])[::-1], axis), axis) if select_last_index else function(x, axis)
    return np.expand_dims(found, axis) if keepdims else found


operator("ArgMax")(partial(position, np.argmax))
operator("ArgMin")(partial(position, np.argmin))


@operator("TopK", public=(1,))
def top_k(x: Tensor, given: Tensor = None, *, k: int = 0, axis: int = -1, largest: int = 1, sorted: int = 1) -> Tensor:
    """One Argmax for each of the k. What is taken is then put below all the rest."""
    lines = np.moveaxis(x, axis, -1)
    left = lines.astype(float) * (1 if largest else -1)
    below, found = np.min(left, -1, keepdims=True) - 1, []
    count = k if given is None else int(np.ravel(given)[0])
    require(0 < count <= lines.shape[-1], f"k = {count}, on an axis of length {lines.shape[-1]}")
    for _ in range(count):
        place = np.argmax(left, -1)
        taken = place[..., None] == np.arange(lines.shape[-1])
        found.append((np.sum(lines * taken, -1), place))
        left = np.where(taken, below, left)
    return [np.moveaxis(np.stack(part, -1), -1, axis) for part in zip(*found)]

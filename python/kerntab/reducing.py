"""NumPy's products, reductions and sorting, on secrets."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from .elementwise import factors
from .value import FUNCTIONS, INDEXES, Axes, Function, Tensor, Value, axis_in, implements, values


@implements(np.matmul)
def matmul(x: Tensor, y: Tensor) -> Value:
    left, right = factors(x, y)
    if not left.ndim or not right.ndim or left.shape[-1] != right.shape[-min(right.ndim, 2)]:
        raise ValueError(f"the shapes {left.shape} and {right.shape} have no matrix product")
    shape = np.broadcast_shapes(left.shape[:-2], right.shape[:-2]) + left.shape[-2:-1] + right.shape[-1:] * (right.ndim > 1)
    product = left.then("Dot", right.line, shape=shape, kind=min(left.kind, right.kind))
    return product.condition() if x.dtype.kind == y.dtype.kind == "b" else product


@implements(np.tensordot)
def tensordot(x: Tensor, y: Tensor, axes: Any = 2) -> Value:
    ends: list[Tensor] = [range(-axes, 0), range(axes)] if isinstance(axes, int) else [np.atleast_1d(one) for one in axes]
    left, right = (in_lines(one, tuple(summed)) for one, summed in zip(values(x, y), ends))
    return matmul(left, right.reshape(-1, right.shape[-1]).T).reshape(left.shape[:-1] + right.shape[:-1])


def axes_of(x: Value, axis: Axes) -> list[int]:
    return list(range(x.ndim)) if axis is None else [axis_in(one, x.ndim) for one in np.atleast_1d(axis)]


def in_lines(x: Value, axis: Axes) -> Value:
    """These axes as one, which comes last."""
    axes = axes_of(x, axis)
    kept = [one for one in range(x.ndim) if one not in axes]
    return x.transpose(kept + axes).reshape([x.shape[one] for one in kept] + [math.prod(x.shape[one] for one in axes)])


def reduction(of_lines: Function) -> Function:
    """From a function that does away with the last axis."""

    def reduce(x: Value, axis: Axes = None, *, keepdims: bool = False) -> Value:
        result = of_lines(in_lines(x, axis))
        return result.reshape([1 if one in axes_of(x, axis) else length for one, length in enumerate(x.shape)]) if keepdims else result

    return reduce


def along_last(op: str, x: Value) -> Value:
    return x.number().then(f"{op}{{axis = {x.ndim - 1}}}", shape=x.shape[:-1])


def some(x: Value) -> Value:
    if not x.shape[-1]:
        raise ValueError("this needs at least one element along the axis")
    return x


def folded(combine: Function, empty: Any, x: Value) -> Value:
    """As a balanced tree, which takes the fewest rounds."""
    if empty is not None and not x.shape[-1]:
        return x.program.value_of(np.full(x.shape[:-1], empty))
    while (half := some(x).shape[-1] // 2) > 0:
        both = combine(x[..., :half], x[..., half : 2 * half])
        x = np.concatenate([both, x[..., -1:]], -1) if x.shape[-1] % 2 else both
    return x[..., 0]


def first_largest(x: Value) -> Value:
    found = some(x).number().then(f"Argmax{{axis = {x.ndim - 1}, upmost_index = {x.shape[-1]}}}", shape=x.shape[:-1], kind="i", type=INDEXES)
    return found.then("Cast")


@implements(np.var)
def var(x: Value, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Value:
    count = math.prod(x.shape[one] for one in axes_of(x, axis))
    if ddof and ddof >= count:
        raise ValueError(f"ddof = {ddof} leaves no degrees of freedom among {count} numbers")
    spread = np.mean(np.square(x - np.mean(x, axis, keepdims=True)), axis, keepdims=keepdims)
    return spread * (count / (count - ddof)) if ddof else spread


@implements(np.cumsum)
def cumsum(x: Tensor, axis: int | None = None) -> Tensor:
    sums = np.ravel(x.number()) if axis is None else np.moveaxis(x.number(), axis, 0)
    for level in range(max(len(sums) - 1, 0).bit_length()):
        sums = np.concatenate([sums[: 1 << level], sums[1 << level :] + sums[: -(1 << level)]])
    return np.moveaxis(sums, 0, axis or 0)


@implements(np.sort)
def sort(x: Value, axis: int | None = -1, kind: object = None) -> Value:
    x, axis = (x.ravel(), 0) if axis is None else (x, axis_in(axis, x.ndim))
    return x.number().then(f"Sort{{axis = {axis}, upmost_index = {x.shape[axis]}}}").astype(x.dtype)


@implements(np.argsort)
def argsort(x: Value, axis: int | None = -1, kind: object = None) -> Tensor:
    """It is stable, and compares every pair along the axis."""
    lines = in_lines(x.number(), axis)
    places = np.arange(lines.shape[-1])
    less = lines[..., :, None] < lines[..., None, :]
    ranks = np.where(places[:, None] < places, ~np.swapaxes(less, -1, -2), less).sum(-2)
    if x.kind == "f":  # Ties within a margin need not be transitive, so two ranks may be equal.
        ranks = np.where(places[:, None] < places, ranks[..., :, None] <= ranks[..., None, :], ranks[..., :, None] < ranks[..., None, :]).sum(-2)
    return np.moveaxis(places @ (ranks[..., None] == places), -1, axis or 0)


@implements(np.quantile)
def quantile(x: Value, q: float | Sequence[float], axis: Axes = None, *, keepdims: bool = False) -> Value:
    if not np.all((0 <= np.asarray(q)) & (np.asarray(q) <= 1)):
        raise ValueError("a quantile is from 0 to 1, and a percentile to 100")
    ordered = np.moveaxis(sort(some(in_lines(x.astype(float), axis))), -1, 0)
    place = np.asarray(q) * (len(ordered) - 1)
    low, high = (np.take(ordered, end.astype(int), 0) for end in (np.floor(place), np.ceil(place)))
    found = low + (high - low) * np.reshape(place % 1, place.shape + (1,) * (ordered.ndim - 1))
    return found.reshape(place.shape + x.stand_in().any(axis, keepdims=True).shape) if keepdims else found


@implements(np.linalg.norm)
def norm(x: Value, ord: float | None = None, axis: Axes = None, keepdims: bool = False) -> Value:
    if ord not in (None, 1, 2, np.inf) or (ord is not None and len(axes_of(x, axis)) != 1):
        raise TypeError("of the norms, secrets have those of vectors for 1, 2 and inf, and that of Frobenius")
    x = x.astype(float)
    if ord in (None, 2):
        return np.sqrt((x * x).sum(axis, keepdims=keepdims))
    return (abs(x).sum if ord == 1 else abs(x).max)(axis, keepdims=keepdims)


@implements(np.average)
def average(x: Tensor, axis: Axes = None, weights: Tensor = None) -> Tensor:
    if weights is None:
        return np.mean(x, axis)
    if np.shape(weights) == np.shape(x):
        return np.sum(x * weights, axis) / np.sum(weights, axis)
    axes = [] if axis is None else np.atleast_1d(axis).tolist()
    if not axes or np.shape(weights) != tuple(np.shape(x)[one] for one in axes):
        raise ValueError(f"weights of shape {np.shape(weights)} have neither the shape {np.shape(x)} nor that of the axes {axis}")
    return tensordot(x, weights, (axes, list(range(len(axes))))) / np.sum(weights)


@implements(np.diff)
def diff(x: Value, n: int = 1, axis: int = -1) -> Value:
    if n < 0:
        raise ValueError(f"the order must not be negative, unlike {n}")
    for _ in range(n):
        later: Tensor = np.take(x, np.arange(1, x.shape[axis]), axis)
        earlier: Tensor = np.take(x, np.arange(x.shape[axis] - 1), axis)
        x = later ^ earlier if x.kind == "b" else later - earlier
    return x


@implements(np.cov)
def cov(x: Tensor, y: Tensor = None, rowvar: bool = True, *, ddof: int = 1) -> Tensor:
    rows = np.vstack([one if rowvar or np.ndim(one) < 2 else np.transpose(one) for one in (x, y) if one is not None])
    if ddof >= rows.shape[1]:
        raise ValueError(f"ddof = {ddof} leaves no degrees of freedom among {rows.shape[1]} numbers")
    centred = rows - rows.mean(1, keepdims=True)
    return (centred @ centred.T / (rows.shape[1] - ddof)).squeeze()


@implements(np.corrcoef)
def corrcoef(x: Tensor, y: Tensor = None, rowvar: bool = True) -> Tensor:
    together = np.atleast_2d(cov(x, y, rowvar))
    spread = np.sqrt(np.diagonal(together))
    return (together / spread / spread[:, None]).squeeze()


@implements(np.histogram)
def histogram(x: Value, bins: Any = 10, range: tuple[float, float] | None = None) -> tuple[Tensor, np.ndarray]:
    if isinstance(bins, str) or (range is None and not np.ndim(bins)):
        raise TypeError("the edges of a histogram are public, so give them, or their number and a range")
    edges = np.histogram_bin_edges([], bins, range)
    return np.diff(np.append(np.sum(x.reshape(-1, 1) < edges[:-1], 0), np.sum(x <= edges[-1]))), edges


def softmax(x: Tensor, axis: int = -1) -> Tensor:
    """e^x over its sum along an axis."""
    if isinstance(x, Value):
        return x.as_kind("f").then(f"Softmax{{axis = {axis_in(axis, x.ndim)}, upmost_index = {x.shape[axis]}}}")
    powers = np.exp(x - np.max(x, axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


implements(np.max, np.amax)(reduction(partial(folded, np.maximum, None)))
implements(np.min, np.amin)(reduction(partial(folded, np.minimum, None)))
FUNCTIONS.update({
    np.sum: reduction(partial(along_last, "Sum")),
    np.mean: reduction(lambda x: along_last("Mean", some(x).as_kind("f"))),
    np.prod: reduction(lambda x: folded(np.multiply, 1, x.number())),
    np.all: reduction(lambda x: folded(np.logical_and, True, x.condition())),
    np.any: reduction(lambda x: folded(np.logical_or, False, x.condition())),
    np.count_nonzero: reduction(lambda x: along_last("Sum", x.condition())),
    np.ptp: reduction(lambda x: x.max(-1) - x.min(-1)),
    np.argmax: reduction(first_largest),
    np.argmin: reduction(lambda x: first_largest(-x.number())),
    np.std: lambda *operands, **options: np.sqrt(var(*operands, **options)),
    np.median: lambda x, axis=None, *, keepdims=False: quantile(x, 0.5, axis, keepdims=keepdims),
    np.percentile: lambda x, q, axis=None, *, keepdims=False: quantile(x, np.divide(q, 100), axis, keepdims=keepdims),
    np.dot: lambda x, y: tensordot(x, y, (-1, -min(np.ndim(y), 2))) if np.ndim(x) and np.ndim(y) else x * y,
    np.inner: lambda x, y: tensordot(x, y, (-1, -1)),
    np.outer: lambda x, y: np.ravel(x)[:, None] * np.ravel(y),
    np.trace: lambda x, offset=0: np.diagonal(x, offset).sum(-1),
})  # fmt: skip

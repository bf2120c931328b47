"""ONNX's layers of neural networks."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from ..elementwise import relu, sigmoid
from ..reducing import softmax
from ..value import Function, Tensor
from .operators import log_sum_exp
from .registry import operator, require, require_small

Ints = Sequence[int]


def elu(x: Tensor, alpha: float, stretch: float = 1) -> Tensor:
    return relu(x) + alpha * np.expm1(-relu(-x) / stretch)


operator("LeakyRelu")(lambda x, *, alpha=0.01: alpha * x + (1 - alpha) * relu(x))
operator("PRelu")(lambda x, slope, *, opset: np.where(x < 0, x * (per_channel(x, slope) if opset < 7 and slope.ndim == 1 else slope), x))
operator("ThresholdedRelu")(lambda x, *, alpha=1.0: x * (x > alpha))
operator("Elu")(lambda x, *, alpha=1.0: elu(x, alpha))
operator("Celu")(lambda x, *, alpha=1.0: elu(x, alpha, alpha))
operator("Selu")(lambda x, *, alpha=1.6732632423543772, gamma=1.0507009873554805: gamma * elu(x, alpha))
operator("HardSigmoid")(lambda x, *, alpha=0.2, beta=0.5: np.clip(alpha * x + beta, 0, 1))
operator("HardSwish")(lambda x: x * np.clip(x / 6 + 0.5, 0, 1))
operator("Softplus")(lambda x: np.logaddexp(x, 0))
operator("Softsign")(lambda x: x / (1 + abs(x)))
operator("Swish")(lambda x, *, alpha=1.0: x * sigmoid(alpha * x))
operator("Shrink")(lambda x, *, lambd=0.5, bias=0.0: (x + bias) * (x < -lambd) + (x - bias) * (x > lambd))
operator("GlobalAveragePool")(lambda x: np.mean(x, tuple(range(2, x.ndim)), keepdims=True))
operator("GlobalMaxPool")(lambda x: np.max(x, tuple(range(2, x.ndim)), keepdims=True))


def log_softmax(x: Tensor, axis: int) -> Tensor:
    return x - log_sum_exp(x, axis, True)


def hardmax(x: Tensor, axis: int) -> Tensor:
    return np.moveaxis(np.argmax(x, axis)[..., None] == np.arange(x.shape[axis]), -1, axis).astype(float)


def along_axis(function: Function, x: Tensor, *, axis: int | None = None, opset: int) -> Tensor:
    if opset >= 13:
        return function(x, -1 if axis is None else axis)
    return function(x.reshape(math.prod(x.shape[: 1 if axis is None else axis]), -1), -1).reshape(x.shape)


for name, function in ("Softmax", softmax), ("LogSoftmax", log_softmax), ("Hardmax", hardmax):
    operator(name)(partial(along_axis, function))


@operator("Gemm")
def gemm(a: Tensor, b: Tensor, c: Tensor = None, *, alpha: float = 1, beta: float = 1, transA: int = 0, transB: int = 0, broadcast: int = 1) -> Tensor:
    product = (a.T if transA else a) @ (b.T if transB else b)
    scaled = product if alpha == 1 else alpha * product
    return scaled if c is None else scaled + (c if beta == 1 else beta * c)


@operator("Dropout", public=(1, 2))
def dropout(x: Tensor, given: Tensor = None, training: Tensor = None, *, ratio: float = 0, seed: int = 0, is_test: int = 0, opset: int) -> Tensor:
    require((not training or given == 0) and (opset >= 7 or is_test), "training")
    return x, np.ones(x.shape, bool)


def standardised(x: Tensor, axes: Ints, epsilon: float) -> tuple[Tensor, Tensor, Tensor]:
    """Also gives the mean, and the inverse of the deviation."""
    mean = np.mean(x, tuple(axes), keepdims=True)
    inverse = 1 / np.sqrt(np.mean(np.square(x - mean), tuple(axes), keepdims=True) + epsilon)
    return (x - mean) * inverse, mean, inverse


def per_channel(x: Tensor, numbers: Tensor) -> Tensor:
    return numbers.reshape(-1, *[1] * (x.ndim - 2))


@operator("BatchNormalization")
def batch_normalization(x: Tensor, scale: Tensor, bias: Tensor, mean: Tensor, var: Tensor, *, epsilon: float = 1e-5, momentum: float = 0, training_mode: int = 0, spatial: int = 1, is_test: int = 0, opset: int) -> Tensor:
    require(not training_mode and spatial and (opset >= 7 or is_test), "training, or spatial = 0")
    return (x - per_channel(x, mean)) * per_channel(x, scale / np.sqrt(var + epsilon)) + per_channel(x, bias)


@operator("InstanceNormalization")
def instance_normalization(x: Tensor, scale: Tensor, bias: Tensor, *, epsilon: float = 1e-5) -> Tensor:
    return standardised(x, range(2, x.ndim), epsilon)[0] * per_channel(x, scale) + per_channel(x, bias)


@operator("LayerNormalization")
def layer_normalization(x: Tensor, scale: Tensor, bias: Tensor = None, *, axis: int = -1, epsilon: float = 1e-5, stash_type: int = 1) -> Tensor:
    y, mean, inverse = standardised(x, range(axis % x.ndim, x.ndim), epsilon)
    return y * scale + (0 if bias is None else bias), mean, inverse


@operator("MeanVarianceNormalization")
def mean_variance_normalization(x: Tensor, *, axes: Ints = (0, 2, 3)) -> Tensor:
    return standardised(x, axes, 0)[0]


@operator("LRN")
def local_response_normalization(x: Tensor, *, size: int, alpha: float = 1e-4, beta: float = 0.75, bias: float = 1) -> Tensor:
    apart = np.arange(x.shape[1])[:, None] - np.arange(x.shape[1])
    sums = np.moveaxis(np.moveaxis(x * x, 1, -1) @ ((-((size - 1) // 2) <= apart) & (apart <= size // 2)).astype(int), -1, 1)
    return x * np.exp(-beta * np.log(bias + alpha / size * sums))


def window_places(shape: Ints, kernel: Ints, strides: Ints | None, dilations: Ints | None, pads: Ints | None, auto_pad: str, ceil_mode: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """The flat position in an image of each cell of each window, or -1; and which cells lie within the pads.

    The last axis goes through one window.
    """
    rank = len(shape)
    require(auto_pad in ("", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"), f"auto_pad = {auto_pad}")
    widened = [one + 1 for one in pads or ()]
    for sizes in kernel, widened[:rank], widened[rank:]:
        require_small(sizes)
    places, inside, padded = np.zeros((1,) * 2 * rank, int), np.ones((1,) * 2 * rank, bool), np.ones((1,) * 2 * rank, bool)
    for axis, length in enumerate(shape):
        stride, dilation = (strides or [1] * rank)[axis], (dilations or [1] * rank)[axis]
        span = (kernel[axis] - 1) * dilation + 1
        before, after = (pads or [0] * 2 * rank)[axis::rank]
        if auto_pad.startswith("SAME"):
            total = max((-(-length // stride) - 1) * stride + span - length, 0)
            before = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
            after = total - before
        count = (length + before + after - span + (stride - 1) * ceil_mode) // stride + 1
        count -= bool(ceil_mode) and (count - 1) * stride >= length + before  # No window starts in the last pad.
        own = np.arange(count)[:, None] * stride + np.arange(kernel[axis]) * dilation - before
        own = np.expand_dims(own, [one for one in range(2 * rank) if one % rank != axis])
        places, inside, padded = places * length + own, inside & (0 <= own) & (own < length), padded & (own < length + after)
    return np.where(inside, places, -1).reshape(*places.shape[:rank], -1), padded.reshape(*places.shape[:rank], -1)


def windows(x: Tensor, places: np.ndarray) -> Tensor:
    """The position -1 gives 0."""
    flat = x.reshape(*x.shape[:2], -1)
    return np.take(np.pad(flat, [(0, 0), (0, 0), (0, 1)]) if places.min() < 0 else flat, places, 2)


@operator("Conv")
def conv(x: Tensor, w: Tensor, b: Tensor = None, *, auto_pad: str = "", dilations: Ints = (), group: int = 1, kernel_shape: Ints = (), pads: Ints = (), strides: Ints = ()) -> Tensor:
    require(not kernel_shape or tuple(kernel_shape) == w.shape[2:], "a kernel_shape that is not that of the weights")
    places, _ = window_places(x.shape[2:], w.shape[2:], strides, dilations, pads, auto_pad)
    cells = windows(x, places.reshape(-1, places.shape[-1]).T).reshape(len(x), group, math.prod(w.shape[1:]), -1)
    y = (w.reshape(group, len(w) // group, -1) @ cells).reshape(len(x), len(w), *places.shape[:-1])
    return y if b is None else y + per_channel(y, b)


@operator("MaxPool")
def max_pool(x: Tensor, *, kernel_shape: Ints, auto_pad: str = "", ceil_mode: int = 0, dilations: Ints = (), pads: Ints = (), storage_order: int = 0, strides: Ints = ()) -> Tensor:
    places, _ = window_places(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
    require(places.max(-1).min() >= 0, "a window that has only padding")
    return np.max(windows(x, np.where(places < 0, places.max(-1, keepdims=True), places)), -1)


@operator("AveragePool")
def average_pool(x: Tensor, *, kernel_shape: Ints, auto_pad: str = "", ceil_mode: int = 0, count_include_pad: int = 0, dilations: Ints = (), pads: Ints = (), strides: Ints = ()) -> Tensor:
    places, padded = window_places(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
    return np.sum(windows(x, places), -1) / (padded if count_include_pad else places >= 0).sum(-1)


@operator("NegativeLogLikelihoodLoss")
def likelihood_loss(x: Tensor, target: Tensor, weight: Tensor = None, *, ignore_index: int | None = None, reduction: str = "mean") -> Tensor:
    require(reduction in ("none", "sum", "mean"), f"reduction = {reduction}")
    classes = np.arange(x.shape[1])
    chosen = ((target[..., None] == classes) & (classes != ignore_index)) * (np.ones(len(classes)) if weight is None else weight)
    losses = -np.sum(np.moveaxis(x, 1, -1) * chosen, -1)
    return losses if reduction == "none" else np.sum(losses) if reduction == "sum" else np.sum(losses) / np.sum(chosen)


@operator("SoftmaxCrossEntropyLoss")
def cross_entropy_loss(x: Tensor, target: Tensor, weight: Tensor = None, *, ignore_index: int | None = None, reduction: str = "mean") -> Tensor:
    logs = log_softmax(x, 1)
    return likelihood_loss(logs, target, weight, ignore_index=ignore_index, reduction=reduction), logs

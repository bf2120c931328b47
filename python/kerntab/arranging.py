"""NumPy's functions that only move elements, on secrets. They send nothing."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from .value import FUNCTIONS, INDEXES, Function, Tensor, Value, as_shape, axis_in, implements, numbers, value_or_array, values


@implements(np.take)
def take(x: Tensor, indices: Tensor, axis: int | None = None) -> Value:
    """At secret indexes it touches every entry of the axis, and one that is out of range is refused."""
    x = values(x, indices)[0] if isinstance(indices, Value) else x
    x, axis = (np.ravel(x), 0) if axis is None else (x, axis_in(axis, x.ndim))
    length, shape = x.shape[axis], x.shape[:axis] + np.shape(indices) + x.shape[axis + 1 :]
    if isinstance(indices, Value):
        if indices.kind != "i":
            raise IndexError("a secret index is an integer; a secret mask would show how many it keeps, so use np.where")
        return x.then(f"Gather{{axis = {axis}}}", (indices + (indices < 0) * length).then("Cast", type=INDEXES).line, shape=shape)
    places = np.arange(length).take(indices).ravel()
    taken = x.then(f"Take{{axis = {axis}, indexes = {places.tolist()}}}", shape=x.shape[:axis] + places.shape + x.shape[axis + 1 :])
    return taken.reshape(shape)


def by_positions(function: Function, x: Value, *operands: Any, **options: Any) -> Value:
    """NumPy does it to the positions of the elements, which are then taken."""
    if any(isinstance(one, Value) for one in (*operands, *options.values())):
        raise TypeError(f"np.{function.__name__} takes only its first operand as a secret")
    positions = np.arange(x.size).reshape(x.shape)
    moved = function(positions, *operands, **options)
    return take(x, moved).viewing(x) if np.may_share_memory(moved, positions) else take(x, moved)


@implements(np.take_along_axis)
def take_along_axis(x: Tensor, indices: Tensor, axis: int | None = -1) -> Tensor:
    if not isinstance(indices, Value):
        return by_positions(np.take_along_axis, x, indices, axis)
    x, axis = (np.ravel(x), 0) if axis is None else (x, axis_in(axis, np.ndim(x)))
    if indices.ndim != np.ndim(x):
        raise ValueError("the indices and the array must have the same number of axes")
    # Taking the positions refuses one that is out of range.
    places = np.arange(np.shape(x)[axis])
    chosen = np.moveaxis(take(places, indices), axis, -1)[..., None] == places
    found = (chosen * np.moveaxis(x, axis, -1)[..., None, :]).sum(-1)
    return np.moveaxis(found.condition() if x.dtype.kind == "b" else found, -1, axis)


def key_text(item: Any) -> str:
    if isinstance(item, slice):
        return ":".join("" if one is None else str(max(min(operator.index(one), 2**62), -(2**62))) for one in (item.start, item.stop, item.step))
    return "..." if item is ... else str(item)


@implements(operator.getitem)
def subscript(x: Value, key: Any) -> Value:
    items = key if isinstance(key, tuple) else (key,)
    is_basic = [item is None or item is ... or isinstance(item, slice | int | np.integer) and not isinstance(item, bool) for item in items]
    if all(is_basic):
        return x.then(f'Subscript{{key = "{", ".join(map(key_text, items)) or "..."}"}}', shape=np.shape(x.stand_in()[key])).viewing(x)
    *before, last = items
    if all(isinstance(item, slice) and item == slice(None) for item in before) and (isinstance(last, Value) or np.asarray(last).dtype.kind in "iu"):
        return take(x, last, len(before))
    if any(isinstance(item, Value) for item in items):
        raise IndexError("a secret index comes last in a subscript, after whole axes alone; or use np.take")
    return by_positions(operator.getitem, x, key)


@implements(np.transpose)
def transpose(x: Value, axes: Sequence[int] | None = None) -> Value:
    shape = x.stand_in().transpose(axes).shape
    order = list(range(x.ndim))[::-1] if axes is None else [axis_in(one, x.ndim) for one in axes]
    return x if order == sorted(order) else x.then(f"Permute{{axes = {order}}}", shape=shape).viewing(x)


def by_axes(function: Function, x: Value, *operands: Any, **options: Any) -> Value:
    """NumPy does it to an array whose every axis has its number for a length."""
    return transpose(x, function(np.empty(range(x.ndim)), *operands, **options).shape)


def by_shape(function: Function, x: Value, *operands: Any, **options: Any) -> Value:
    return x.reshape(function(x.stand_in(), *operands, **options).shape)


@implements(np.broadcast_to)
def broadcast_to(x: Value, shape: int | Sequence[int]) -> Value:
    new = np.broadcast_to(x.stand_in(), as_shape(shape)).shape
    return x if new == x.shape else Value(x.program, x.program.line("Broadcast", [x.shape_line(new), x.line], x.line.type), new, x.kind).viewing(x)


@implements(np.concatenate)
def concatenate(arrays: Sequence[Tensor], axis: int | None = 0) -> Value:
    are_conditions = all(value_or_array(one).dtype.kind == "b" for one in arrays)
    parts = [one.reshape(-1) if axis is None else one for one in (values if are_conditions else numbers)(*arrays)]
    shape = np.concatenate([np.empty(one.shape, []) for one in parts], axis or 0).shape
    joined = f"Concat{{axis = {axis_in(axis or 0, len(shape))}}}"
    return parts[0].then(joined, *(one.line for one in parts[1:]), shape=shape, variadic=True)


@implements(np.stack)
def stack(arrays: Sequence[Tensor], axis: int = 0) -> Value:
    return concatenate([np.expand_dims(one, axis) for one in arrays], axis)


def split(function: Function, x: Value, sections: Any, axis: int = 0) -> list[Value]:
    return [take(x, places, axis).viewing(x) for places in function(np.arange(x.shape[axis]), sections)]


@implements(np.pad)
def pad(x: Value, pad_width: Any, mode: Any = "constant", constant_values: Tensor = 0) -> Value:
    if mode not in ("constant", "edge", "reflect", "symmetric", "wrap") or np.ndim(constant_values):
        raise TypeError(f"secrets are padded with one constant or with their own elements, and not by {mode!r}")
    filler = constant_values if isinstance(constant_values, Value) else np.asarray(constant_values).astype(x.dtype)
    for axis, widths in enumerate(np.broadcast_to(pad_width, (x.ndim, 2))):
        if any(widths) and mode != "constant":
            x = take(x, np.pad(np.arange(x.shape[axis]), widths, mode), axis)
        elif any(widths):
            before, after = (broadcast_to(x.program.value_of(filler), (*x.shape[:axis], width, *x.shape[axis + 1 :])) for width in widths)
            x = concatenate([before, x, after], axis)
    return x


FUNCTIONS.update({one: partial(by_positions, one) for one in (np.tile, np.repeat, np.flip, np.fliplr, np.flipud, np.roll, np.rot90, np.diagonal, np.delete)})
FUNCTIONS.update({one: partial(by_axes, one) for one in (np.swapaxes, np.moveaxis)})
FUNCTIONS.update({one: partial(by_shape, one) for one in (np.squeeze, np.expand_dims, np.atleast_1d, np.atleast_2d)})
FUNCTIONS.update({
    np.shape: lambda x: x.shape,
    np.ndim: lambda x: x.ndim,
    np.size: lambda x, axis=None: np.size(x.stand_in(), axis),
    np.copy: lambda x: x.copy(),
    np.reshape: lambda x, shape=None, *, newshape=None: x.reshape(newshape if shape is None else shape),
    np.ravel: lambda x: x.reshape(-1),
    np.vstack: lambda arrays: concatenate([np.atleast_2d(one) for one in arrays]),
    np.hstack: lambda arrays: concatenate([np.atleast_1d(one) for one in arrays], int(np.ndim(arrays[0]) > 1)),
    np.column_stack: lambda arrays: concatenate([one if np.ndim(one) > 1 else np.reshape(one, (-1, 1)) for one in arrays], 1),
    np.append: lambda x, more, axis=None: concatenate([x, more], axis),
    np.split: partial(split, np.split),
    np.array_split: partial(split, np.array_split),
    np.zeros_like: lambda x, dtype=None: np.zeros(x.shape, dtype or x.dtype),
    np.ones_like: lambda x, dtype=None: np.ones(x.shape, dtype or x.dtype),
    np.diag: lambda x, k=0: take(concatenate([np.zeros(1, x.dtype), x], None), np.diag(np.arange(x.size).reshape(x.shape) + 1, k)),
    np.tril: lambda x, k=0: x * np.tri(x.shape[-2], x.shape[-1], k, bool),
    np.triu: lambda x, k=0: x * ~np.tri(x.shape[-2], x.shape[-1], k - 1, bool),
})  # fmt: skip

"""A secret in a program, which follows NumPy."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

if TYPE_CHECKING:
    from .program import Program

Shape = tuple[int, ...]
Axes = int | Sequence[int] | None
Tensor: TypeAlias = Any  # A Value, or whatever NumPy takes as an array.
Function = Callable[..., Tensor]
BITS = "Tensor<Bool>"
INDEXES = "Tensor<Uint64>"
FUNCTIONS: dict[object, Function] = {}


def implements(*functions: object) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        FUNCTIONS.update(dict.fromkeys(functions, function))
        return function

    return register


def kind_of(dtype: np.dtype) -> str:
    """'b', 'i' or 'f'."""
    if dtype.kind not in "biuf":
        raise TypeError(f"a secret holds booleans, integers or floats, not {dtype}")
    return "i" if dtype.kind == "u" else dtype.kind


def as_shape(shape: int | Sequence[int]) -> Shape:
    return np.broadcast_to(False, shape).shape


def axis_in(axis: int, rank: int) -> int:
    if not -rank <= operator.index(axis) < rank:
        raise IndexError(f"axis {axis} is out of range for {rank} axes")
    return int(axis % rank)


def values(*operands: Tensor) -> list[Value]:
    """One of them must be a Value already."""
    program = next(one.program for one in operands if isinstance(one, Value))
    return [program.value_of(one) for one in operands]


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    type: str
    text: str
    operands: tuple[Line, ...] = field(repr=False)
    origin: str


def method(function: Any) -> Function:
    return lambda *operands, **options: function(*operands, **options)


class Value(NDArrayOperatorsMixin):
    """Integers are held as fixed-point numbers too, and conditions as bits."""

    def __init__(self, program: Program, line: Line, shape: Shape, kind: str) -> None:
        self.program, self.line, self.shape, self.kind = program, line, shape, kind
        self.labels: np.ndarray | None = None  # What it is a position in, once it is revealed.
        self._number: Value | None = None

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def dtype(self) -> np.dtype:
        return np.dtype({"b": "bool", "i": "int64", "f": "float64"}[self.kind])

    @property
    def T(self) -> Value:
        return self.transpose()

    def transpose(self, *axes: Any) -> Value:
        return FUNCTIONS[np.transpose](self, axes[0] if len(axes) == 1 and not isinstance(axes[0], int) else axes or None)

    def reshape(self, *shape: Any) -> Value:
        new = self.stand_in().reshape(*shape).shape
        return self if new == self.shape else self.then("Reshape", self.shape_line(new), shape=new)

    def astype(self, dtype: Any) -> Value:
        kind = kind_of(np.dtype(dtype))
        if kind == "b":
            return self.condition()
        return (FUNCTIONS[np.trunc](self) if (self.kind, kind) == ("f", "i") else self).number().as_kind(kind)

    all, any, argmax, argmin, argsort = map(method, (np.all, np.any, np.argmax, np.argmin, np.argsort))
    clip, cumsum, dot, max, mean, min = map(method, (np.clip, np.cumsum, np.dot, np.max, np.mean, np.min))
    flatten, prod, ravel, repeat, round = map(method, (np.ravel, np.prod, np.ravel, np.repeat, np.round))
    squeeze, std, sum, swapaxes, take, var = map(method, (np.squeeze, np.std, np.sum, np.swapaxes, np.take, np.var))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Tensor, **options: Any) -> Tensor:
        if method != "__call__" or options or ufunc not in FUNCTIONS:
            raise TypeError(f"secrets have no np.{ufunc.__name__}{'' if method == '__call__' else '.' + method}{' with ' + ', '.join(options) if options else ''}")
        return FUNCTIONS[ufunc](*(one if isinstance(one, Value) else np.asarray(one) for one in operands))

    def __array_function__(self, function: Function, _: object, operands: Sequence[Any], options: Mapping[str, Any]) -> Tensor:
        if function not in FUNCTIONS:
            raise TypeError(f"secrets have no np.{function.__name__}")
        return FUNCTIONS[function](*operands, **options)

    def _unchanging(self, _: object) -> Any:
        return NotImplemented  # So `x += y` makes a new value.

    __iadd__ = __isub__ = __imul__ = __itruediv__ = __ifloordiv__ = __imod__ = _unchanging
    __ipow__ = __imatmul__ = __iand__ = __ior__ = __ixor__ = _unchanging

    def __getitem__(self, key: Any) -> Value:
        return FUNCTIONS[operator.getitem](self, key)

    def __len__(self) -> int:
        return len(self.stand_in())

    def __iter__(self) -> Iterator[Value]:
        return (self[i] for i in range(len(self)))

    def __bool__(self) -> NoReturn:
        raise TypeError("a secret has no truth value; choose by it with np.where, and join conditions with &, | and ~")

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a secret is no array; join secrets with np.stack, and reveal one with Program.output")

    def __repr__(self) -> str:
        return f"<secret {self.dtype} of shape {self.shape}>"

    # What NumPy's functions are written with.

    def then(self, op: str, *others: Line, shape: Shape | None = None, kind: str = "", type: str = "", variadic: bool = False) -> Value:
        """An op on this and on others. What is not said of its result is as it is here."""
        kind = kind or self.kind
        line = self.program.line(op, [self.line, *others], type or (BITS if kind == "b" else self.program.number_type), variadic=variadic)
        return Value(self.program, line, self.shape if shape is None else shape, kind)

    def stand_in(self) -> np.ndarray:
        """An array of this shape that takes no memory, so that NumPy can work out shapes and errors."""
        return np.broadcast_to(False, self.shape)

    def shape_line(self, shape: Shape) -> Line:
        return self.program.literal(f"HostShape({list(shape)})", "Shape")

    def as_kind(self, kind: str) -> Value:
        return self if kind == self.kind else Value(self.program, self.line, self.shape, kind)

    def number(self) -> Value:
        if self.kind != "b":
            return self
        if self._number is None:
            self._number = self.then("Cast", kind="i")
        return self._number

    def condition(self) -> Value:
        return self if self.kind == "b" else self.then("Cast", kind="b")

    def revealed(self, flat: np.ndarray) -> np.ndarray:
        array = (flat if self.kind == "f" else np.rint(flat)).astype(self.dtype).reshape(self.shape)
        return array if self.labels is None else self.labels[array]

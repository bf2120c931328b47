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
FLOATS = "Tensor<Float64>"
INFINITY = 2.0**46  # What stands for one in np.where.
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


def as_array(given: Any) -> np.ndarray:
    if np.ma.is_masked(given):
        raise TypeError("a masked array would lose its mask; fill it, or give the mask as an input of its own")
    return np.asarray(given)


def as_shape(shape: int | Sequence[int]) -> Shape:
    if None in np.ravel(shape):
        raise ValueError(f"shapes are public and fixed, so each axis needs a length, unlike in {shape}")
    return np.broadcast_to(False, shape).shape


def axis_in(axis: int, rank: int) -> int:
    if not -rank <= operator.index(axis) < rank:
        raise IndexError(f"axis {axis} is out of range for {rank} axes")
    return int(axis % rank)


def values(*operands: Tensor) -> list[Value]:
    """One of them must be a Value already."""
    program = next(one.program for one in operands if isinstance(one, Value))
    return [program.value_of(one) for one in operands]


def value_or_array(operand: Tensor) -> Value | np.ndarray:
    return operand if isinstance(operand, Value) else as_array(operand)


def numbers(*operands: Tensor) -> list[Value]:
    """As `values`, and all integers or all floats."""
    program = next(one.program for one in operands if isinstance(one, Value))
    given = [value_or_array(one) for one in operands]
    kind = "f" if any(one.dtype.kind == "f" for one in given) else "i"
    return [program.value_of(one).as_kind(kind) if isinstance(one, Value) else program.constant(one, kind) for one in given]


def each_value(change: Function, given: Any) -> Any:
    if isinstance(given, list | tuple):
        return type(given)(each_value(change, one) for one in given)
    return change(given) if isinstance(given, Value) else given


def wrapped(x: Value, dtype: np.dtype) -> Value:
    """Integers as a dtype holds them."""
    return FUNCTIONS[wrapped](x, dtype)


WRAPPING = {np.add, np.subtract, np.multiply, np.negative, np.absolute, np.square, np.power, np.floor_divide, np.matmul, np.dot, np.inner, np.outer, np.tensordot, np.diff, np.ptp}


def with_numpy_dtype(numpy: Function, ours: Function, operands: Sequence[Any], options: Mapping[str, Any]) -> Tensor:
    """Our functions know integers only as int64. Where an operand is narrower, NumPy says what the result is."""
    secrets: list[Value] = []
    each_value(secrets.append, [*operands, *options.values()])
    if all(one.narrow is None for one in secrets):
        return ours(*operands, **options)

    def call(function: Function, change: Function) -> Tensor:
        return function(*each_value(change, list(operands)), **{name: each_value(change, one) for name, one in options.items()})

    def widened(x: Value) -> Value:
        return x if x.narrow is None else x.copy().as_dtype(np.dtype("int64")).viewing(x)

    def narrowed(result: Any, model: Any) -> Any:
        if isinstance(result, list | tuple):
            return type(result)(map(narrowed, result, model))
        if not isinstance(result, Value) or result.kind != "i":
            return result
        dtype = np.asarray(model).dtype
        is_safe = numpy not in WRAPPING or dtype == np.uint64 and numpy not in (np.subtract, np.negative, np.diff)
        return (result if is_safe else wrapped(result, dtype)).copy().as_dtype(dtype).viewing(result)

    result = call(ours, widened)
    with np.errstate(all="ignore"):
        return narrowed(result, call(numpy, lambda x: np.zeros(x.shape, x.dtype)) if getattr(result, "kind", "i") == "i" else None)


@dataclass(frozen=True, eq=False)
class Line:
    name: str
    type: str
    text: str
    operands: tuple[Line, ...] = field(repr=False)
    origin: str
    has_infinity: bool = False  # Whether an element may be the number that stands for one.


@dataclass
class Memory:
    """What an array shares with its views in NumPy."""

    was_changed: bool = False


def method(function: Any) -> Function:
    return lambda *operands, **options: function(*operands, **options)


def in_place(function: Any) -> Function:
    """`x += y` makes a new value. Whatever NumPy would change with x can no longer be used."""

    def change(x: Value, y: Tensor) -> Value:
        result = function(x, y).copy()
        x.memory.was_changed = x.memory.was_changed or x.ndim > 0
        return result

    return change


class Value(NDArrayOperatorsMixin):
    """Floats are held as fixed-point numbers, integers as those with no fractional bits, and conditions as bits."""

    def __init__(self, program: Program, line: Line, shape: Shape, kind: str) -> None:
        self.program, self._line, self.shape, self.kind = program, line, shape, kind
        self.memory = Memory()
        self.labels: np.ndarray | None = None  # What it is a position in, once it is revealed.
        self.narrow: np.dtype | None = None  # Its dtype, if it holds integers that are not int64.
        self._as_kind: dict[str, Value] = {}

    @property
    def line(self) -> Line:
        if self.memory.was_changed:
            raise ValueError("this secret was changed in place by way of another name or a view; there, write x = x + y for x += y")
        return self._line

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def dtype(self) -> np.dtype:
        return np.dtype({"b": "bool", "i": "int64", "f": "float64"}[self.kind]) if self.narrow is None else self.narrow

    @property
    def T(self) -> Value:
        return self.transpose()

    def transpose(self, *axes: Any) -> Value:
        return FUNCTIONS[np.transpose](self, axes[0] if len(axes) == 1 and not isinstance(axes[0], int) else axes or None)

    def reshape(self, *shape: Any) -> Value:
        new = self.stand_in().reshape(*shape).shape
        return self if new == self.shape else self.then("Reshape", self.shape_line(new), shape=new).viewing(self)

    def copy(self) -> Value:
        return Value(self.program, self.line, self.shape, self.kind).as_dtype(self.dtype)

    def astype(self, dtype: Any) -> Value:
        kind = kind_of(np.dtype(dtype))
        if kind == "b":
            return self.condition().copy()
        whole = (FUNCTIONS[int](self) if (self.kind, kind) == ("f", "i") else self.as_kind(kind)).copy()
        return (whole if np.can_cast(self.dtype, dtype) else wrapped(whole.as_dtype(np.dtype("int64")), np.dtype(dtype))).as_dtype(np.dtype(dtype))

    all, any, argmax, argmin, argsort = map(method, (np.all, np.any, np.argmax, np.argmin, np.argsort))
    cumsum, dot, max, mean, min = map(method, (np.cumsum, np.dot, np.max, np.mean, np.min))
    prod, ravel, repeat, round = map(method, (np.prod, np.ravel, np.repeat, np.round))
    squeeze, std, sum, swapaxes, take, var = map(method, (np.squeeze, np.std, np.sum, np.swapaxes, np.take, np.var))

    def clip(self, min: Tensor = None, max: Tensor = None) -> Tensor:
        return np.clip(self, min, max)

    def flatten(self) -> Value:
        return self.ravel().copy()

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Tensor, **options: Any) -> Tensor:
        if "out" in options:
            raise TypeError("an array cannot come to hold a secret; write x = x + y for x += y")
        if method != "__call__" or options or ufunc not in FUNCTIONS:
            raise TypeError(f"secrets have no np.{ufunc.__name__}{'' if method == '__call__' else '.' + method}{' with ' + ', '.join(options) if options else ''}")
        return with_numpy_dtype(ufunc, lambda *given: FUNCTIONS[ufunc](*(one if isinstance(one, Value) else as_array(one) for one in given)), operands, {})

    def __array_function__(self, function: Function, _: object, operands: Sequence[Any], options: Mapping[str, Any]) -> Tensor:
        if function not in FUNCTIONS:
            raise TypeError(f"secrets have no {function.__module__}.{function.__name__}; they have {', '.join(sorted({getattr(one, '__name__', '') for one in FUNCTIONS} - {'getitem', 'wrapped', 'int'}))}")
        return with_numpy_dtype(function, FUNCTIONS[function], operands, options)

    __iadd__, __isub__, __imul__, __itruediv__ = map(in_place, (operator.add, operator.sub, operator.mul, operator.truediv))
    __ifloordiv__, __imod__, __ipow__, __imatmul__ = map(in_place, (operator.floordiv, operator.mod, operator.pow, operator.matmul))
    __iand__, __ior__, __ixor__ = map(in_place, (operator.and_, operator.or_, operator.xor))

    def __setitem__(self, key: Any, value: Tensor) -> NoReturn:
        raise TypeError("a secret's elements cannot be set; make a new one with np.where or np.concatenate")

    def __getitem__(self, key: Any) -> Value:
        return FUNCTIONS[operator.getitem](self, key).as_dtype(self.dtype)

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
        line = self.program.line(op, [self.line, *others], type or self.program.types[kind], variadic=variadic)
        return Value(self.program, line, self.shape if shape is None else shape, kind).as_dtype(self.dtype)

    def as_dtype(self, dtype: np.dtype) -> Value:
        """Notes the dtype of new integers, which must be within its range."""
        if self.kind == "i" and dtype.kind in "iu":
            self.narrow = None if dtype == np.int64 else dtype
        return self

    def viewing(self, whole: Value) -> Value:
        """Says that NumPy gives a view here. One element is a scalar there, and so a copy."""
        if self.ndim:
            self.memory = whole.memory
        return self

    def stand_in(self) -> np.ndarray:
        """An array of this shape that takes no memory, so that NumPy can work out shapes and errors."""
        return np.broadcast_to(False, self.shape)

    def shape_line(self, shape: Shape) -> Line:
        return self.program.literal(f"HostShape({list(shape)})", "Shape")

    def as_kind(self, kind: str) -> Value:
        """The same numbers as conditions, integers or floats. For integers they must be whole."""
        if kind == self.kind:
            return self
        if kind not in self._as_kind or self.memory.was_changed:
            self._as_kind[kind] = self.then("Cast", kind=kind)
        return self._as_kind[kind]

    def number(self) -> Value:
        return self.as_kind("i") if self.kind == "b" else self

    def condition(self) -> Value:
        return self.as_kind("b")

    def revealed(self, flat: np.ndarray) -> np.ndarray:
        if self.line.has_infinity:
            flat = np.where(abs(flat) >= INFINITY / 2, np.copysign(np.inf, flat), flat)
        array = flat.astype(self.dtype).reshape(self.shape)
        return array if self.labels is None else self.labels[array]

"""NumPy's ufuncs, on secrets. The operands of each are values or arrays, and one is a value."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from .program import Program
from .value import FUNCTIONS, Tensor, Value, implements, kind_of, values


def binary(op: str, x: Tensor, y: Tensor, kind: str = "", error: float = 0) -> Value:
    left, right = (one.number() for one in values(*(1 * one if isinstance(one, np.ndarray) else one for one in (x, y))))
    shape = np.broadcast_shapes(left.shape, right.shape)
    return left.then(op, right.line, shape=shape, kind=kind or min(left.kind, right.kind), variadic=op == "Maximum", error=error)


def error_in(*operands: Tensor) -> float:
    return max(one.line.error for one in operands if isinstance(one, Value))


def slack(*operands: Tensor) -> Tensor:
    """How near an approximate number must be to another to count as equal, so that 50 / 10 >= 5."""
    cheapest = min(operands, key=lambda one: one.size if isinstance(one, Value) else 0)
    return (abs(cheapest) + 1.0) * error_in(*operands)


def apart_from_zero(program: Program, numbers: np.ndarray) -> np.ndarray:
    """With the least number of its sign for each that would be rounded to zero."""
    least = 2.0 ** -program.precision[1]
    return np.where(abs(numbers) < least, np.sign(numbers) * least, numbers) if numbers.dtype.kind == "f" else numbers


def compare_exactly(op: str, x: Tensor, y: Tensor) -> Value:
    program = (x if isinstance(x, Value) else y).program
    left, right = (one if isinstance(one, Value) else apart_from_zero(program, one) for one in (x, y))
    return binary(op, left, right, "b")


@implements(np.less)
def less(x: Tensor, y: Tensor) -> Value:
    return binary("Less", x - y, -slack(x, y), "b") if error_in(x, y) else compare_exactly("Less", x, y)


@implements(np.equal)
def equal(x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return ~(x ^ y)
    return binary("Less", abs(x - y), slack(x, y), "b") if error_in(x, y) else compare_exactly("Equal", x, y)


def logical(op: str, x: Tensor, y: Tensor) -> Value:
    left, right = (one.condition() for one in values(*(one if isinstance(one, Value) else np.asarray(one, bool) for one in (x, y))))
    return left.then(op, right.line, shape=np.broadcast_shapes(left.shape, right.shape))


def are_conditions(*operands: Tensor) -> bool:
    return all(kind_of(one.dtype) == "b" for one in operands)


def on_conditions(ufunc: np.ufunc, *operands: Tensor) -> Tensor:
    if not are_conditions(*operands):
        raise TypeError("&, |, ^ and ~ take conditions, and not secret numbers; an input of conditions needs dtype=bool")
    return ufunc(*operands)


def function(op: str, x: Value) -> Value:
    return x.number().then(op, kind="f", error=x.program.error_of(27 if op == "Sqrt" else 29))


@implements(np.where)
def where(condition: Tensor, x: Tensor, y: Tensor) -> Value:
    chosen, first, second = values(condition if isinstance(condition, Value) else np.asarray(condition, bool), x, y)
    if are_conditions(first, second):
        return second ^ (chosen.condition() & (first ^ second))
    first, second = first.number(), second.number()
    shape = np.broadcast_shapes(chosen.shape, first.shape, second.shape)
    return chosen.condition().then("Mux", first.line, second.line, shape=shape, kind=min(first.kind, second.kind))


@implements(np.multiply)
def multiply(x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return x & y
    for chosen, other in (x, y), (y, x):
        if isinstance(chosen, Value) and chosen.kind == "b":
            return where(chosen, other, 0)
        if isinstance(other, Value):
            continue
        size, is_rounded = np.abs(other).max(initial=0), np.any(other * 2.0 ** chosen.program.precision[1] % 1)
        error = chosen.program.error_of(33 if size > 2**-7 else 30) if is_rounded else 0
        if 0 < size < 2**-10:
            # A small factor would lose its digits, so its power of two comes apart.
            scale = 2.0 ** max(math.frexp(size)[1], -chosen.program.precision[1])
            return binary("Mul", binary("Mul", chosen, other / scale), scale, error=error)
        return binary("Mul", x, y, error=error)
    return binary("Mul", x, y)


@implements(np.true_divide)
def divide(x: Tensor, y: Tensor) -> Value:
    if isinstance(y, Value):
        return binary("Div", x, y, "f", y.program.error_of(33))
    if not np.all(y):
        raise ZeroDivisionError("a divisor is zero")
    return x * (1 / y.astype(float))


@implements(np.divmod)
def quotient_and_rest(x: Tensor, y: Tensor) -> tuple[Value, Value]:
    """A quotient is approximate, so its floor may be one off. The rest is exact, and shows that."""
    guess = whole_part(x / y)
    rest, size = (x - guess * y) * np.sign(y), abs(y)
    quotient = (guess + (rest >= size) - (rest < 0)).as_kind("f" if "f" in (x.dtype.kind, y.dtype.kind) else "i")
    return quotient, x - quotient * y


@implements(np.power, np.float_power)
def power(x: Tensor, y: Tensor) -> Tensor:
    if isinstance(y, Value):
        return np.exp(y * np.log(x))  # So a secret exponent needs a base above zero.
    if y.ndim:
        return sum(where(y == one, power(where(y == one, x, 1), np.asarray(one)), 0) for one in np.unique(y))
    if y < 0:
        return power(1 / x, -y)
    if y % 1:
        return power(np.sqrt(x), 2 * y) if y % 1 == 0.5 else where(x == 0, 0, np.exp(y * np.log(x + (x == 0))))
    x = x.astype(float) if y.dtype.kind == "f" else x.number()
    if y < 2:
        return x if y else x * 0 + 1
    half = power(x, np.asarray(y // 2))
    return half * half * x if y % 2 else half * half


def whole_part(x: Value) -> Value:
    integral, fractional = x.program.precision
    return x.then(f"Trunc{{amount = {fractional}}}", type=f"Tensor<Fixed128({integral}, 0)>").then("Cast") if x.kind == "f" else x


@implements(np.floor)
def floor(x: Value) -> Value:
    return whole_part(x + slack(x) if error_in(x) else x)


@implements(np.round, np.around, np.rint)
def round_to_even(x: Value, decimals: int = 0) -> Value:
    if decimals:
        return round_to_even(x * 10.0**decimals) / 10.0**decimals
    up = floor(x + 0.5)
    return (up - ((up == x + 0.5) & (floor(up / 2) * 2 != up))).as_kind(x.number().kind)


def extreme(sign: int, x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return x | y if sign > 0 else x & y
    for kept, limit in (x, y), (y, x):
        if not isinstance(limit, Value) and limit.size == 1 and float(limit.flat[0]) * -sign > 2.0**87:
            return kept + np.zeros(limit.shape)  # No secret is so large.
    left, right = values(x, y)
    return binary("Maximum", left, right) if sign > 0 else -binary("Maximum", -left, -right)


@implements(np.clip)
def clip(x: Tensor, a_min: Tensor = None, a_max: Tensor = None) -> Tensor:
    x = x if a_min is None else np.maximum(x, a_min)
    return x if a_max is None else np.minimum(x, a_max)


def approximated(curve: Callable[[float], float], x: Value, degree: int) -> Value:
    """For x in [-1, 1], by Chebyshev's polynomials, of which each round doubles the number."""
    terms: list[Tensor] = [np.ones(()), x]
    for n in range(2, degree + 1):
        product = terms[n // 2] * terms[n - n // 2]
        terms.append(product + product - terms[n % 2])
    weights = np.polynomial.chebyshev.chebinterpolate(np.vectorize(curve), degree)
    return np.stack(terms[1:], -1) @ weights[1:] + weights[0]


def wave(curve: Callable[[float], float], x: Value) -> Value:
    turns, high = whole_part(x / (2 * np.pi) + 0.5), 6.25
    rest = x - turns * high - turns * 2.0**-5 * ((2 * np.pi - high) * 2**5)  # In two parts, for more digits of pi.
    return approximated(lambda u: curve(3.2 * u), rest / 3.2, 19)


@implements(np.arctan)
def arctan(x: Value) -> Value:
    large = abs(x) > 1
    angle = approximated(math.atan, where(large, 1, x) / where(large, x, 1), 23)
    return where(large, np.sign(x) * (np.pi / 2) - angle, angle)


def sigmoid(x: Tensor) -> Tensor:
    """1 / (1 + e^-x)."""
    return function("Sigmoid", x) if isinstance(x, Value) else (1 + np.tanh(np.asarray(x) / 2)) / 2


def relu(x: Tensor) -> Tensor:
    """The larger of x and 0."""
    return x.number().then("Relu") if isinstance(x, Value) else np.maximum(x, 0)


def erf(x: Tensor) -> Tensor:
    """The error function."""
    return approximated(lambda u: math.erf(4.5 * u), clip(x, -4.5, 4.5) / 4.5, 43) if isinstance(x, Value) else np.vectorize(math.erf)(x)


FUNCTIONS.update({
    np.add: lambda x, y: x | y if are_conditions(x, y) else binary("Add", x, y),
    np.subtract: partial(binary, "Sub"),
    np.negative: lambda x: x.number().then("Neg"),
    np.positive: lambda x: x,
    np.absolute: lambda x: x if x.kind == "b" else x.then("Abs"),
    np.fabs: lambda x: abs(x.astype(float)),
    np.sign: lambda x: ((x > 0).number() - (x < 0)).as_kind(x.number().kind),
    np.square: lambda x: x * x,
    np.reciprocal: lambda x: 1 / x,
    np.floor_divide: lambda x, y: np.divmod(x, y)[0],
    np.remainder: lambda x, y: np.divmod(x, y)[1],
    np.fmod: lambda x, y: np.sign(x) * (abs(x) % abs(y)),
    np.ceil: lambda x: -floor(-x),
    np.trunc: lambda x: where(x < 0, np.ceil(x), floor(x)),
    np.maximum: partial(extreme, 1),
    np.minimum: partial(extreme, -1),
    np.greater: lambda x, y: less(y, x),
    np.less_equal: lambda x, y: ~(x > y),
    np.greater_equal: lambda x, y: ~(x < y),
    np.not_equal: lambda x, y: ~(x == y),
    np.logical_and: partial(logical, "And"),
    np.logical_or: partial(logical, "Or"),
    np.logical_xor: partial(logical, "Xor"),
    np.logical_not: lambda x: x.condition().then("Not"),
    np.bitwise_and: partial(on_conditions, np.logical_and),
    np.bitwise_or: partial(on_conditions, np.logical_or),
    np.bitwise_xor: partial(on_conditions, np.logical_xor),
    np.invert: partial(on_conditions, np.logical_not),
    np.exp: partial(function, "Exp"),
    np.exp2: partial(function, "Pow2"),
    np.expm1: lambda x: np.exp(x) - 1,
    np.log: partial(function, "Log"),
    np.log2: partial(function, "Log2"),
    np.log10: lambda x: np.log(x) / np.log(10),
    np.log1p: lambda x: np.log(x + 1),
    np.logaddexp: lambda x, y: np.maximum(x, y) + np.log1p(np.exp(-abs(x - y))),
    np.sqrt: partial(function, "Sqrt"),
    np.hypot: lambda x, y: np.sqrt(x * x + y * y),
    np.sinh: lambda x: (np.exp(x) - np.exp(-x)) / 2,
    np.cosh: lambda x: (np.exp(x) + np.exp(-x)) / 2,
    np.tanh: lambda x: 2 * sigmoid(2 * x) - 1,
    np.arcsinh: lambda x: np.sign(x) * np.log(abs(x) + np.sqrt(x * x + 1)),
    np.arccosh: lambda x: np.log(x + np.sqrt(x * x - 1)),
    np.arctanh: lambda x: (np.log(1 + x) - np.log(1 - x)) / 2,
    np.sin: partial(wave, math.sin),
    np.cos: partial(wave, math.cos),
    np.tan: lambda x: np.sin(x) / np.cos(x),
    np.arcsin: lambda x: 2 * arctan(x / (1 + np.sqrt(1 - x * x))),
    np.arccos: lambda x: np.pi / 2 - np.arcsin(x),
})  # fmt: skip

"""NumPy's ufuncs, on secrets. The operands of each are values or arrays, and one is a value."""

import math
from functools import partial

import numpy as np

from . import series
from .program import Program
from .value import FUNCTIONS, Tensor, Value, implements, kind_of, values, wrapped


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


def with_infinities(ufunc: np.ufunc, x: Tensor, y: Tensor) -> Value | None:
    """A secret is finite, so its comparison with an infinity is known. None if there is no infinity."""
    public = y if isinstance(x, Value) else x
    if isinstance(public, Value) or not np.isinf(public).any():
        return None
    finite, is_infinite = np.where(np.isinf(public), 0, public), np.isinf(public)
    known = ufunc(0, public) if public is y else ufunc(public, 0)
    return where(is_infinite, known, ufunc(x, finite) if public is y else ufunc(finite, y))


def compare_exactly(op: str, x: Tensor, y: Tensor) -> Value:
    program = (x if isinstance(x, Value) else y).program
    left, right = (one if isinstance(one, Value) else apart_from_zero(program, one) for one in (x, y))
    return binary(op, left, right, "b")


@implements(np.less)
def less(x: Tensor, y: Tensor) -> Value:
    if (folded := with_infinities(np.less, x, y)) is not None:
        return folded
    return binary("Less", x - y, -slack(x, y), "b") if error_in(x, y) else compare_exactly("Less", x, y)


@implements(np.equal)
def equal(x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return ~(x ^ y)
    if (folded := with_infinities(np.equal, x, y)) is not None:
        return folded
    return binary("Less", abs(x - y), slack(x, y), "b") if error_in(x, y) else compare_exactly("Equal", x, y)


def logical(op: str, x: Tensor, y: Tensor) -> Value:
    left, right = (one.condition() for one in values(*(one if isinstance(one, Value) else np.asarray(one, bool) for one in (x, y))))
    return left.then(op, right.line, shape=np.broadcast_shapes(left.shape, right.shape))


def are_conditions(*operands: Tensor) -> bool:
    return all(kind_of(one.dtype) == "b" for one in operands)


def not_conditions(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    if are_conditions(x, y):
        raise TypeError("NumPy does not subtract conditions; use ^, or cast one to int")
    return x, y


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
    """A quotient is approximate, so its floor may be off. The rest is exact, and each step divides what is left of it."""
    size, sign, program = abs(y), np.sign(y), values(x, y)[0].program
    right_bits = -math.log2(program.error_of(33))
    guess: Tensor = 0
    rest = x
    # A product may be past the precision, up to what the ring holds.
    for _ in range(math.ceil((126 - 2 * program.precision[1]) / right_bits)):
        step = whole_part(rest / y)
        guess, rest = guess + step, rest - step * y
    quotient = (guess + (rest * sign >= size) - (rest * sign < 0)).as_kind("f" if "f" in (x.dtype.kind, y.dtype.kind) else "i")
    return quotient, x - quotient * y


@implements(wrapped)
def wrap(x: Value, dtype: np.dtype) -> Value:
    if dtype.kind not in "iu" or dtype == np.int64:
        return x
    bits, (integral, fractional) = 8 * dtype.itemsize, x.program.precision
    if bits > fractional or integral <= 8:
        raise TypeError(f"the precision {x.program.precision} cannot make a secret wrap as {dtype} does; use int64")
    turns = whole_part(binary("Add", binary("Mul", x, 2.0**-bits), 0.5 if dtype.kind == "i" else 0.0)).as_kind("i")
    for _ in range(dtype.itemsize):
        turns = turns * 256
    return x - turns


def log_of(x: Tensor) -> Tensor:
    return np.log(x) if isinstance(x, Value) else series.log(x)


def whole_power(x: Tensor, y: Value) -> Value:
    """By squaring. Both branches are computed, so a square is taken only while the exponent needs it."""
    result: Tensor = 1
    for _ in range(7):
        half = whole_part(binary("Mul", y, 0.5)).as_kind("i")
        result = result * where(y - 2 * half == 1, x, 1)
        x, y = where(half > 0, x, 1) ** 2, half
    # Only 0, 1 and -1 have powers past 127, and NumPy has no negative ones. An index of 1 is refused.
    return result * where((y > 0) & (x == 0), 0, 1) * np.take(result.program.value_of([1]), where((y == 0) | (y > 0) & (x <= 1), 0, 1))


@implements(np.power)
def power(x: Tensor, y: Tensor) -> Tensor:
    if isinstance(y, Value) and "f" not in (x.dtype.kind, y.dtype.kind):
        return whole_power(x, y.number())
    if isinstance(y, Value):
        return np.exp(y * log_of(x))  # So a secret exponent needs a base above zero.
    if y.ndim:
        return sum(where(y == one, power(where(y == one, x, 1), np.asarray(one)), 0) for one in np.unique(y))
    if y < 0 and "f" not in (x.dtype.kind, y.dtype.kind):
        raise ValueError("integers to negative integer powers are not allowed")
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
def clip(x: Tensor, a_min: Tensor = None, a_max: Tensor = None, *, min: Tensor = None, max: Tensor = None) -> Tensor:
    if (a_min is not None or a_max is not None) and (min is not None or max is not None):
        raise ValueError("give a_min and a_max, or min and max, but not both")
    a_min, a_max = min if a_min is None else a_min, max if a_max is None else a_max
    x = x if a_min is None else np.maximum(x, a_min)
    return x if a_max is None else np.minimum(x, a_max)


def approximated(curve: series.Curve, x: Value, degree: int) -> Value:
    """For x in [-1, 1], by Chebyshev's polynomials, of which each round doubles the number."""
    terms: list[Tensor] = [np.ones(()), x]
    for n in range(2, degree + 1):
        product = terms[n // 2] * terms[n - n // 2]
        terms.append(product + product - terms[n % 2])
    weights = np.array(series.chebyshev_weights(curve, degree))
    return np.stack(terms[1:], -1) @ weights[1:] + weights[0]


def wave(curve: series.Curve, x: Value) -> Value:
    turns, high = whole_part(x / (2 * np.pi) + 0.5), 6.25
    rest = x - turns * high - turns * 2.0**-5 * ((2 * np.pi - high) * 2**5)  # In two parts, for more digits of pi.
    return approximated(curve, rest / 3.2, 19)


@implements(np.arctan)
def arctan(x: Value) -> Value:
    large = abs(x) > 1
    angle = approximated(series.arctan, where(large, 1, x) / where(large, x, 1), 23)
    return where(large, np.sign(x) * (np.pi / 2) - angle, angle)


def sigmoid(x: Tensor) -> Tensor:
    """1 / (1 + e^-x)."""
    return function("Sigmoid", x) if isinstance(x, Value) else (1 + np.tanh(np.asarray(x) / 2)) / 2


def relu(x: Tensor) -> Tensor:
    """The larger of x and 0."""
    return x.number().then("Relu") if isinstance(x, Value) else np.maximum(x, 0)


def erf(x: Tensor) -> Tensor:
    """The error function."""
    return approximated(series.stretched(series.erf, "4.5"), clip(x, -4.5, 4.5) / 4.5, 43) if isinstance(x, Value) else np.vectorize(math.erf)(x)


FUNCTIONS.update({
    np.add: lambda x, y: x | y if are_conditions(x, y) else binary("Add", x, y),
    np.subtract: lambda x, y: binary("Sub", *not_conditions(x, y)),
    np.negative: lambda x: x.number().then("Neg"),
    np.positive: lambda x: x,
    np.absolute: lambda x: x if x.kind == "b" else x.then("Abs"),
    np.fabs: lambda x: abs(x.astype(float)),
    np.sign: lambda x: ((x > 0).number() - (x < 0)).as_kind(x.number().kind),
    np.square: lambda x: x * x,
    np.reciprocal: lambda x: 1 / x if x.kind == "f" else np.sign(x) * (1 // abs(x)),
    np.float_power: lambda x, y: power(x.astype(float), y),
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
    np.log10: lambda x: np.log(x) / series.log(10),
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
    np.sin: partial(wave, series.stretched(series.sin, "3.2")),
    np.cos: partial(wave, series.stretched(series.cos, "3.2")),
    np.tan: lambda x: np.sin(x) / np.cos(x),
    np.arcsin: lambda x: 2 * arctan(x / (1 + np.sqrt(1 - x * x))),
    np.arccos: lambda x: np.pi / 2 - np.arcsin(x),
})  # fmt: skip

"""NumPy's ufuncs, on secrets. The operands of each are values or arrays, and one is a value."""

import math
from functools import partial

import numpy as np

from . import series
from .value import FUNCTIONS, INFINITY, Tensor, Value, implements, kind_of, numbers, value_or_array, values, wrapped


def binary(op: str, x: Tensor, y: Tensor, kind: str = "") -> Value:
    left, right = numbers(x, y)
    return left.then(op, right.line, shape=np.broadcast_shapes(left.shape, right.shape), kind=kind, variadic=op == "Maximum")


def factors(x: Tensor, y: Tensor) -> list[Value]:
    """Integers stay so beside floats, since their product needs no rounding."""
    return [one.number() for one in values(*(one if isinstance(one, Value) else 1 * np.asarray(one) for one in (x, y)))]


def by_public(op: str, x: Value, floats: np.ndarray) -> Value:
    """Mul or Div by floats that are not encoded first, and so keep all their digits."""
    shape = np.broadcast_shapes(x.shape, floats.shape)
    if not floats.size:
        return x + np.zeros(floats.shape, x.dtype)
    with np.errstate(over="ignore"):
        if not np.all(abs(floats if op == "Mul" else 1 / floats) < 2.0**62) or not np.all(np.isfinite(floats)):
            raise ValueError("a public factor is a number below 2**62 in size, and a public divisor a finite one above 2**-62")
    return x.then(op, x.program.floats(floats), shape=shape)


def with_infinities(ufunc: np.ufunc, x: Tensor, y: Tensor) -> Value | None:
    """A comparison with a public infinity, which for a finite secret is known. None if there is no infinity."""
    public = y if isinstance(x, Value) else x
    if isinstance(public, Value) or not np.isinf(public).any():
        return None
    secret = x if public is y else y
    if secret.line.has_infinity:
        limit = np.nan_to_num(public, nan=np.nan, posinf=INFINITY, neginf=-INFINITY)
        secret = where(abs(secret) > INFINITY / 2, where(secret > 0, INFINITY, -INFINITY), secret)
        return ufunc(secret, limit) if public is y else ufunc(limit, secret)
    finite, is_infinite = np.where(np.isinf(public), 0, public), np.isinf(public)
    known = ufunc(0, public) if public is y else ufunc(public, 0)
    return where(is_infinite, known, ufunc(x, finite) if public is y else ufunc(finite, y))


@implements(np.less)
def less(x: Tensor, y: Tensor) -> Value:
    if (folded := with_infinities(np.less, x, y)) is not None:
        return folded
    return binary("Less", x, y, "b")


@implements(np.equal)
def equal(x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return ~(x ^ y)
    if (folded := with_infinities(np.equal, x, y)) is not None:
        return folded
    return binary("Equal", x, y, "b")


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
    return x.as_kind("f").then(op)


@implements(np.where)
def where(condition: Tensor, x: Tensor, y: Tensor) -> Value:
    program = next(one.program for one in (condition, x, y) if isinstance(one, Value))
    chosen = program.value_of(condition if isinstance(condition, Value) else np.asarray(condition, bool)).condition()
    given = [value_or_array(x), value_or_array(y)]
    if are_conditions(*given):
        first, second = map(program.value_of, given)
        return second ^ (chosen & (first ^ second))
    kind = "f" if any(one.dtype.kind == "f" for one in given) else "i"
    first, second = (program.value_of(one).as_kind(kind) if isinstance(one, Value) else program.constant(one, kind, may_be_infinite=True) for one in given)
    return chosen.then("Mux", first.line, second.line, shape=np.broadcast_shapes(chosen.shape, first.shape, second.shape), kind=kind)


@implements(np.multiply)
def multiply(x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return x & y
    for chosen, other in (x, y), (y, x):
        if isinstance(chosen, Value) and chosen.kind == "b":
            return where(chosen, other, 0)
        if not isinstance(other, Value) and "f" in (chosen.kind, other.dtype.kind):
            return by_public("Mul", chosen.as_kind("f"), other)
    left, right = factors(x, y)
    return left.then("Mul", right.line, shape=np.broadcast_shapes(left.shape, right.shape), kind=min(left.kind, right.kind))


@implements(np.true_divide)
def divide(x: Tensor, y: Tensor) -> Value:
    if isinstance(y, Value):
        return binary("Div", x, y.as_kind("f"))
    if not np.all(y):
        raise ZeroDivisionError("a divisor is zero")
    return by_public("Div", x.as_kind("f"), y)


@implements(np.divmod)
def quotient_and_rest(x: Tensor, y: Tensor) -> tuple[Value, Value]:
    """Div is right to two units, so its result may be a step or two off. The rest shows how many."""
    if not isinstance(y, Value) and not np.all(y):
        raise ZeroDivisionError("a divisor is zero")
    y = y.number() if isinstance(y, Value) else y.astype(float if y.dtype.kind == "f" else np.int64)
    size, sign = abs(y), np.sign(y)
    if "f" in (x.dtype.kind, y.dtype.kind):
        guess = floor(x / y)
    elif isinstance(y, Value) or np.any(size >= 2**53):
        guess = binary("Div", x, y)
    else:
        guess = by_public("Div", x.number(), y)
    rest = (x - guess * y) * sign
    quotient = guess + (rest >= size) - (rest < 0)
    if guess.kind == "i" or guess.program.precision[1] < 2:
        quotient = quotient + (rest - size >= size) - (rest < -size)
    return quotient, x - quotient * y


@implements(wrapped)
def wrap(x: Value, dtype: np.dtype) -> Value:
    if dtype.kind not in "iu" or dtype == np.int64:
        return x
    bits = 8 * dtype.itemsize
    if bits >= x.program.integer_bits:
        raise TypeError(f"the precision {x.program.precision} cannot make a secret wrap as {dtype} does; use int64")
    least = int(np.iinfo(dtype).min)
    return (x - least) % 2**bits + least


def log_of(x: Tensor) -> Tensor:
    return np.log(x) if isinstance(x, Value) else series.log(x)


def whole_power(x: Tensor, y: Value) -> Value:
    """By squaring. Both branches are computed, so a square is taken only while the exponent needs it."""
    result: Tensor = 1
    for _ in range(7):
        half = y // 2
        result = result * where(y - 2 * half == 1, x, 1)
        x, y = where(half > 0, x, 1) ** 2, half
    # Only 0, 1 and -1 have powers past 127, and NumPy has no negative ones. An index of 1 is refused.
    return result * where((y > 0) & (x == 0), 0, 1) * np.take(result.program.value_of([1]), where((y == 0) | (y > 0) & (x <= 1), 0, 1))


def fractional_power(x: Value, y: np.ndarray) -> Value:
    """Log refuses zero, so zeros go round it. A low power of what was rounded to zero would be far off, so that is left to Log."""
    is_zero = x == 0
    if y < 0.5:  # Only computed numbers have a margin, and so equal zero when a unit is added.
        is_zero = is_zero & (x + 2.0 ** -x.program.precision[1] * 2 != 0) if x.program.precision[1] else is_zero
    return where(is_zero, 0, np.exp(y * np.log(x + is_zero)))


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
        return power(np.sqrt(x), 2 * y) if y % 1 == 0.5 else fractional_power(x.as_kind("f"), y)
    x = x.astype(float) if y.dtype.kind == "f" else x.number()
    if y < 2:
        return x if y else x * 0 + 1
    half = power(x, np.asarray(y // 2))
    return half * half * x if y % 2 else half * half


def whole_part(x: Value) -> Value:
    """The floor, as integers."""
    if x.kind != "f":
        return x.number()
    integral, fractional = x.program.precision
    return x.then(f"Trunc{{amount = {fractional}}}", type=f"Tensor<Fixed128({integral}, 0)>").then("Cast", kind="i")


@implements(int)
def toward_zero(x: Value) -> Value:
    return where(x < 0, -whole_part(-x), whole_part(x))


@implements(np.floor)
def floor(x: Value) -> Value:
    return whole_part(x).as_kind(x.number().kind)


@implements(np.round, np.around, np.rint)
def round_to_even(x: Value, decimals: int = 0) -> Value:
    if x.kind != "f" and decimals >= 0:
        return x.number()
    if decimals:
        scale = float(10 ** abs(decimals))
        return (round_to_even(x * scale) / scale if decimals > 0 else round_to_even(x / scale) * scale).as_kind(x.number().kind)
    up = floor(x + 0.5)
    return up - ((up == x + 0.5) & (floor(up / 2) * 2 != up))


def extreme(sign: int, x: Tensor, y: Tensor) -> Value:
    if are_conditions(x, y):
        return x | y if sign > 0 else x & y
    for kept, limit in (x, y), (y, x):
        if not isinstance(limit, Value) and limit.size == 1 and float(limit.flat[0]) * -sign > 2.0**87:
            return kept + np.zeros(limit.shape)  # No secret is so large.
    left, right = numbers(x, y)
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
    used = [n for n in range(1, degree + 1) if abs(weights[n]) > 1e-20]  # An odd curve has only odd terms.
    return np.stack([terms[n] for n in used], -1) @ weights[used] + weights[0]


def wave(curve: series.Curve, x: Value) -> Value:
    rest = x - floor(x / (2 * np.pi) + 0.5) * (2 * np.pi)
    return approximated(curve, rest / 3.2, 23)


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
    return approximated(series.stretched(series.erf, "6"), clip(x, -6, 6) / 6, 71) if isinstance(x, Value) else np.vectorize(math.erf)(x)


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
    np.trunc: lambda x: toward_zero(x).as_kind(x.number().kind),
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

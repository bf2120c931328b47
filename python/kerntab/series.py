"""Constants of the elementary functions, from decimal arithmetic.

Every party must write the same program, and the last digits of a C library's functions differ among machines.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from functools import cache
from typing import Any

import numpy as np

Curve = Callable[[Decimal], Decimal]
DIGITS = Context(prec=50)


def summed(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """A series whose term n is the one before it times `ratio(n)`."""
    total, term, n = first, first, 1
    while total + (term := term * ratio(n)) != total:
        total, n = total + term, n + 1
    return total


def sin(x: Decimal) -> Decimal:
    return summed(x, lambda n: -x * x / (2 * n * (2 * n + 1)))


def cos(x: Decimal) -> Decimal:
    return summed(Decimal(1), lambda n: -x * x / (2 * n * (2 * n - 1)))


def arctan(x: Decimal) -> Decimal:
    """By Euler's series, which also converges at 1."""
    return summed(x / (1 + x * x), lambda n: 2 * n * x * x / ((2 * n + 1) * (1 + x * x)))


def erf(x: Decimal) -> Decimal:
    return summed(x, lambda n: 2 * x * x / (2 * n + 1)) * (-x * x).exp() / arctan(Decimal(1)).sqrt()


@cache
def stretched(curve: Curve, factor: str) -> Curve:
    return lambda x: curve(Decimal(factor) * x)


@cache
def chebyshev_weights(curve: Curve, degree: int) -> list[float]:
    """Of the polynomial that meets the curve at Chebyshev's points."""
    with localcontext(DIGITS):
        count, pi = degree + 1, 4 * arctan(Decimal(1))
        sums = [Decimal(0)] * count
        for point in (cos(pi * (2 * k + 1) / (2 * count)) for k in range(count)):
            height, before, term = curve(point), point, Decimal(1)
            for n in range(count):
                sums[n] += height * term
                before, term = term, 2 * point * term - before
        return [float(round(one * (2 if n else 1) / count, 30)) for n, one in enumerate(sums)]


def log(x: Any) -> np.ndarray:
    if not np.all(np.asarray(x) > 0):
        raise ValueError("a secret exponent needs a base above zero")
    return np.vectorize(lambda one: float(Decimal(float(one)).ln(DIGITS)), otypes=[float])(x)

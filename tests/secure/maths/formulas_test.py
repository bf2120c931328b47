"""Random formulas on numbers of every size, beside interval arithmetic.

Each op widens its interval by its stated error. A result must lie in its interval or be refused, and
it must not be refused when every interval lies inside its type and its op's domain.
"""

import os
import random
import subprocess
import unittest
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from mpmath import iv, mpf

from programs import FLOATS, PUBLIC, SECRET, Program, Value, call, fixed, take_results
from support.harness import PROGRAM, Case

iv.prec = 300
LENGTH = 3
PRECISIONS = [(128, 24, 40), (128, 14, 23), (128, 40, 30), (128, 5, 35), (128, 32, 60), (64, 14, 23), (64, 10, 15), (64, 20, 12)]
ANYTHING = iv.mpf(["-inf", "inf"])


def ends(x):
    return mpf(x.a), mpf(x.b)


def larger(x, y):
    return iv.mpf([max(x.a, y.a), max(x.b, y.b)])


@dataclass
class Term:
    value: Value
    numbers: list


class Formula:
    def __init__(self, seed):
        self.choose = random.Random(seed)
        self.ring, self.integral, self.fractional = PRECISIONS[seed % len(PRECISIONS)]
        self.type, self.unit = fixed(self.ring, self.integral, self.fractional), 2.0**-self.fractional
        self.place = "Host(bob)" if self.choose.random() < 0.15 else SECRET
        self.program, self.fits, self.is_defined = Program(), True, True
        self.largest = self.choose.choice([2, self.integral / 2, self.integral, self.integral])
        self.terms = [self.given(role) for role in ("alice", "bob")]
        for _ in range(self.choose.randint(1, 6)):
            self.terms.append(self.step())
        self.result = self.program.output(self.terms[-1].value, self.choose.choice(["alice", "carole", "dave"]))

    def number(self):
        edge = 2.0**self.integral
        size = self.choose.choice([2 ** self.choose.uniform(-self.fractional, self.largest), 2 ** self.choose.uniform(self.largest - 3, self.largest)])
        x = self.choose.choice([size] * 12 + [-size] * 5 + [0] + [edge, -edge] * (self.largest == self.integral))
        return np.trunc(min(x, np.nextafter(edge, 0)) / self.unit) * self.unit

    def given(self, role):
        numbers = [self.number() for _ in range(LENGTH)]
        if role == "bob" and self.place == SECRET and self.choose.random() < 0.2:
            floats = self.program.op(f"Constant{{value = HostFloat64Tensor({[float(x) for x in numbers]})}}", [], FLOATS, PUBLIC)
            value = self.program.op("Cast", [floats], self.type, PUBLIC)
        else:
            stated = {"bound": max(map(abs, numbers)), "shape": [LENGTH]} if self.choose.random() < 0.3 else {}
            value = self.program.input(np.array(numbers), self.type, role, **stated)
        return Term(value, [iv.mpf(round(Fraction(x if x % 1 == 0 else repr(float(x))) * 2**self.fractional)) * self.unit for x in numbers])

    def near(self, x, units=1):
        return x + iv.mpf([-units, units]) * self.unit

    def approximate(self, function, x, inside=True, outside=False, near_zero=False):
        """`inside` and `outside` say whether `x` is sure to be so of the domain."""
        self.fits &= not near_zero
        if not inside:
            self.fits, self.is_defined = False, self.is_defined and not outside
            return ANYTHING
        y = function(x)
        error = 16 * 2.0 ** -min(self.fractional, 30, self.ring - 6 - self.integral - self.fractional)
        return y + iv.mpf([-error, error]) * max(1, abs(y).b)

    def models(self):
        """From each op's text to its number of operands, and to what it gives for them."""
        smooth, slack = self.approximate, 2.0 ** (-self.fractional / 2)
        blur = 2.0 ** (3 * self.fractional // 4 - self.fractional)  # No margin is wider.

        def each(function):
            return lambda *operands: [function(*numbers) for numbers in zip(*operands)]

        def sigmoid(x):
            return iv.mpf([(1 / (1 + iv.exp(-max(x.a, -999)))).a, (1 / (1 + iv.exp(-min(max(x.b, -999), 999)))).b])

        return {
            "Add": (2, each(lambda x, y: x + y)),
            "Sub": (2, each(lambda x, y: x - y)),
            "Mul": (2, each(lambda x, y: self.near(x * y, 2))),
            "Dot": (2, lambda xs, ys: [self.near(sum(x * y for x, y in zip(xs, ys)), 2)]),
            "Maximum": (2, each(larger)),
            "Div": (2, each(lambda x, y: smooth(lambda z: x / z, y, 0 not in y, y == 0, abs(y).a < blur))),
            "Neg": (1, each(lambda x: -x)),
            "Abs": (1, each(abs)),
            "Relu": (1, each(lambda x: larger(x, iv.mpf(0)))),
            "Sum{}": (1, lambda xs: [sum(xs)]),
            "Mean{}": (1, lambda xs: [self.near(sum(xs) / LENGTH * iv.mpf([1 - 1e-14, 1 + 1e-14]), 2)]),
            "Sigmoid": (1, each(lambda x: smooth(sigmoid, x))),
            "Exp": (1, each(lambda x: smooth(lambda z: iv.exp(larger(z, iv.mpf(-999))), x, x.b < 200))),
            "Log": (1, each(lambda x: smooth(iv.log, x, x.a > 0, x.b <= 0, x.a < blur))),
            "Sqrt": (1, each(lambda x: smooth(lambda z: iv.sqrt(larger(z, iv.mpf(0))), x, x.a > -slack, x.b < -slack - self.unit, x.a < blur))),
        }

    def step(self):
        op = self.choose.choice([*self.models(), "Mul", "Mul", "Add"])
        count, model = self.models()[op]
        operands = [self.terms[-1], self.choose.choice(self.terms)][:count]
        self.choose.shuffle(operands)
        value = self.program.op(op, [one.value for one in operands], self.type, self.place, variadic=op == "Maximum")
        known = all(x != ANYTHING and abs(x).b < 1e200 for one in operands for x in one.numbers)
        numbers = model(*[one.numbers for one in operands]) if known else [ANYTHING] * LENGTH
        if op in ("Dot", "Sum{}", "Mean{}"):
            shape = self.program.op(f"Constant{{value = HostShape([{LENGTH}])}}", [], "Shape")
            value, numbers = self.program.op("Broadcast", [shape, value], self.type, self.place), numbers[:1] * LENGTH
        self.fits &= all(-(2**self.integral) <= x.a and x.b < 2**self.integral for x in numbers)
        return Term(value, numbers)


class Formulas(Case):
    def outcome(self, formula, lowered):
        """The result, or None for a refusal."""
        options, path = formula.program.write(self.folder), self.folder / "p.moose"
        if lowered:
            call(PROGRAM, "lower", path, "-o", path := self.folder / "lowered.moose")
            options = [word for given in options[1::2] if f'"{given.split("=")[0]}"' in path.read_text() for word in ("--input", given)]
        run = subprocess.run([PROGRAM, "run", path, *options, "--out", self.folder / "out"], capture_output=True, text=True)
        results = take_results(self.folder / "out")
        self.assertEqual((run.returncode, len(results)) in ((0, 1), (1, 0)), True, run.stderr)
        self.assertFalse(run.returncode and formula.fits, run.stderr)
        return results.get(formula.result)

    def test_none_is_wrong_and_none_that_fits_is_refused(self):
        seen = {"fits": 0, "right outside its type": 0, "refused": 0}
        for seed in range(int(os.environ.get("KERNTAB_FORMULAS", "140"))):
            formula = Formula(seed)
            for lowered in False, True:
                with self.subTest(seed=seed, lowered=lowered, program=formula.program.text(), inputs=formula.program.inputs):
                    got = self.outcome(formula, lowered)
                    seen["refused" if got is None else "fits" if formula.fits else "right outside its type"] += 1
                    if got is not None:
                        self.assertTrue(formula.is_defined)
                        for x, expected in zip(got, formula.terms[-1].numbers, strict=True):
                            low, high = ends(expected * iv.mpf([1 - 2.0**-50, 1 + 2.0**-50]))
                            self.assertTrue(low <= x <= high, f"{x} is outside {low} to {high}")
        self.assertGreater(min(seen.values()), 10, seen)


unittest.main()

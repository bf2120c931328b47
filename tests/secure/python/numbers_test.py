"""Small values, ties and integers are right or refused, and alike in one process and among three.

Formulas are checked beside exact fractions of the decimals that were given.
"""

import math
import sys
import unittest
from fractions import Fraction

import numpy as np
from mpmath import mp, mpf

from programs import FLOATS, SECRET, Program, fixed
from support.harness import BUILD, PROGRAM, Case

sys.path.insert(0, str(BUILD / "python"))
import kerntab as kt  # noqa: E402

mp.dps = 60
exactly = np.frompyfunc(lambda one: Fraction(repr(one)), 1, 1)


def root(x):
    return np.sqrt(x) if isinstance(x, kt.Value) else np.frompyfunc(lambda q: Fraction(str(mp.sqrt(mpf(q.numerator) / q.denominator))), 1, 1)(x)


def public(x, number):
    return number if isinstance(x, kt.Value) else Fraction(repr(number))


def adam(x, y):
    w = m = v = 0
    for t, g in enumerate(x.reshape(8, -1), 1):
        m, v = public(x, 0.9) * m + public(x, 0.1) * g, public(x, 0.999) * v + public(x, 0.001) * g * g
        w = w - m / public(x, 1 - 0.9**t) / (root(v / public(x, 1 - 0.999**t)) + public(x, 1e-8))
    return w


def spread(x):
    return ((x - x.mean()) ** 2).mean()


FORMULAS = {
    "deviation": lambda x, y: root(spread(x)),
    "scores": lambda x, y: (x - x.mean()) / root(spread(x)),
    "kurtosis": lambda x, y: ((x - x.mean()) ** 4).mean() / spread(x) ** 2,
    "slope": lambda x, y: (x - x.mean()) @ (y - y.mean()) / ((x - x.mean()) ** 2).sum(),
    "harmonic mean": lambda x, y: len(x) / (1 / x).sum(),
    "chi squared": lambda x, y: ((x - y) ** 2 / y).sum(),
    "cosine": lambda x, y: x @ y / (root(x @ x) * root(y @ y)),
    "parts per million": lambda x, y: x / 1000000 * public(x, 1e6) - y * public(x, 1e-12),
    "nearest": lambda x, y: np.argmin((x[:8, None] - y) ** 2, 1),
    "adam": adam,
}

# Of prices x and y, a count n, and z, which is a cent above, at or below the number beside it.
TIES = {
    "cents": lambda x, y, n, z: (x * 100 // 1, x),
    "budget": lambda x, y, n, z: (x + y >= z, x + y),
    "invoice": lambda x, y, n, z: (z >= x * n, x * n),
    "monthly": lambda x, y, n, z: (x * 12 / 12 - z < 0, x),
    "quotient": lambda x, y, n, z: (x * n / n == z, x),
    "shares": lambda x, y, n, z: (z // x, x * n),
    "radius": lambda x, y, n, z: (root(9 * x * x + 16 * x * x) <= z, 5 * x),
    "mean": lambda x, y, n, z: (np.stack([x + y, x - y, x]).mean(0) < z, x),
    "best ratio": lambda x, y, n, z: (np.argmax(np.stack([x * n / (7 * x * n), x / (7 * x), y / (7 * y)]), 0), x),
}


def outcomes(formula, data, **options):
    """In one process, and as the parties' program. A refusal is its message."""
    program = kt.Program(**options)
    program.output("z", formula(**{name: program.input(name, "alice", x.shape, dtype=x.dtype) for name, x in data.items()}), "carole")
    lowered = kt._native.Parsed(program.text()).lowered(False)
    for run in lambda: program.run(data), lambda: program._results(lowered.run(program._given(data, None), False)[0]):
        try:
            yield run()["z"]
        except kt.Error as refusal:
            yield str(refusal)


class Numbers(Case):
    def assert_gives(self, expected, formula, data, **options):
        for got in outcomes(formula, {name: np.array(x) for name, x in data.items()}, **options):
            self.assertNotIsInstance(got, str)
            self.assertEqual(got.tolist(), expected)

    def test_formulas_at_every_scale(self):
        right = 0
        for seed, scale in enumerate((1e-6, 1e-4, 1e-2, 1.0, 1e4, 1e7)):
            x, y = np.random.default_rng(seed).uniform(0.05, 1.5, (2, 32)) * scale
            for name, formula in FORMULAS.items():
                with self.subTest(name, scale=scale):
                    one, three = outcomes(formula, {"x": x, "y": y})
                    if isinstance(one, str):
                        self.assertRegex(one, r"numbers_test.py:\d+: .*(too large|too near zero).*(scale|precision=)")
                        continue
                    right += 1
                    for got in one, three:
                        np.testing.assert_allclose(got, np.asarray(formula(exactly(x), exactly(y)), float), rtol=1e-4, atol=1e-9)
        self.assertGreaterEqual(right, 50)

    def test_ties_on_decimals(self):
        for seed, (most, precision) in enumerate([(100, (32, 60)), (10**6, (32, 60)), (100, (24, 40))]):
            random = np.random.default_rng(seed)
            x, y = random.integers(2, most, (2, 60)) / 100
            n, step = random.integers(1, 100, 60), random.integers(-1, 2, 60)
            for name, formula in TIES.items():
                with self.subTest(name, most=most, precision=precision):
                    z = (formula(exactly(x), exactly(y), n.astype(object), exactly(x))[1] + step * Fraction(1, 100)).astype(float)
                    expected = np.asarray(formula(exactly(x), exactly(y), n.astype(object), exactly(z))[0], float).tolist()
                    self.assert_gives(expected, lambda formula=formula, **data: formula(**data)[0], {"x": x, "y": y, "n": n, "z": z}, precision=precision)

    def test_arithmetic_has_21_digits(self):
        x, y = 2 ** np.random.default_rng(7).uniform(-20, 24, (2, 200))
        for name, formula in ("Mul", np.multiply), ("Div", np.divide), ("Sqrt", lambda x, y: root(x)), ("factor", lambda x, y: x * public(x, 0.123456789)):
            with self.subTest(name):
                read = [np.frompyfunc(lambda q: Fraction(round(q * 2**60), 2**60), 1, 1)(exactly(one)) for one in (x, y)]
                true = formula(*read)
                whole = np.array([math.floor(one) for one in true])
                rest = (true - whole).astype(float)
                for got in outcomes(lambda x, y, whole, rest, formula=formula: formula(x, y) - whole - rest, {"x": x, "y": y, "whole": whole, "rest": rest}):
                    np.testing.assert_array_less(abs(got), 2e-16 + 1e-20 * whole)

    def test_what_is_too_near_zero_is_refused_in_words(self):
        for op, formula in ("Div", lambda x: 1 / (x * x)), ("Sqrt", lambda x: np.sqrt(x * x)), ("Log", lambda x: np.log(x * x)), ("Argmax", lambda x: np.argmax(x * (x * 1e3))):
            one, three = outcomes(formula, {"x": np.array([1e-8, 2e-8])})
            self.assertRegex(one, f"{op} on .*too near zero.*scale the data up")
            self.assertIn("the result is refused", three)
        program = kt.Program()
        program.output("z", program.input("x", "alice", ()) ** 2 < 1e-20, "bob")
        self.assertRaisesRegex(kt.Error, "threshold", program.run, x=0)
        self.assertRaisesRegex(kt.Error, "threshold", program.rounds)

    def test_one_process_refuses_what_three_could(self):
        for precision in (32, 60), (24, 40):
            verdicts = [[isinstance(one, str) for one in outcomes(lambda x: np.std(x * x), {"x": np.arange(300) * 2.0**power}, precision=precision)] for power in range(-4, 16)]
            self.assertNotIn([False, True], verdicts)
            self.assertLessEqual(verdicts.count([True, False]), 1)
            self.assertEqual((verdicts[0], verdicts[-1]), ([False, False], [True, True]))

    def test_integers_stay_exact(self):
        a, b = [2**62 + 1, 2**53 + 1, -(2**60) - 7, 3000017], [2**62, 2**53, 13, 2000003]
        for formula in (lambda a, b: a - b), (lambda a, b: a == b), (lambda a, b: a % 1000), (lambda a, b: a // b), (lambda a, b: a[3] * b[3] % -1000), (lambda a, b: a - (2**60 + 1)):
            self.assert_gives(formula(np.array(a), np.array(b)).tolist(), formula, {"a": a, "b": b})
        for got in outcomes(lambda a: a * 4, {"a": np.array([2**62])}):
            self.assertIsInstance(got, str)

    def test_integers_stay_exact_through_files(self):
        def saved_and_loaded(x, type, *more):
            program = Program()
            total = program.op("AddN", [program.input(np.array([one]), type) for one in (x, *more)], type, SECRET, variadic=True)
            key, query = (program.op(f'Constant{{value = "{text}"}}', [], "HostString") for text in ("k", ""))
            program.op("Save", [key, total], "HostUnit")
            return program, program.output(program.op("Load", [key, query], type))

        program, name = saved_and_loaded(2**59 + 63, fixed(128, 62, 0))
        for lowered in False, True:
            self.assertEqual(program.run(PROGRAM, self.folder, lowered)[name].tolist(), [2**59 + 63])
        self.assertIn("no fractional bits", self.refused("run", "p.moose", *saved_and_loaded(2.0**59, fixed(128, 60, 2), 63.0)[0].write(self.folder)))

    def test_a_program_has_the_same_margins_on_hosts_and_on_secrets(self):
        k, y = (one.ravel() for one in np.meshgrid(np.arange(1, 21.0), np.arange(1, 21.0) / 10))
        for type in fixed(128, 32, 60), fixed(128, 24, 40):
            for place in SECRET, "Host(alice)":
                program = Program()
                quotient = program.op("Div", [program.input(np.round(k * y, 1), type), program.input(y, type)], type, place)
                whole = program.op("Cast", [program.op("Cast", [quotient], "Tensor<Uint64>", place)], FLOATS)
                rest = program.op("Sub", [quotient, program.input(k, type)], type, place)
                made = whole, program.op("Cast", [rest], "Tensor<Bool>", place), program.op("Argmax{axis = 0, upmost_index = 400}", [rest], "Tensor<Uint64>", place)
                names = [program.output(one) for one in made]
                for lowered in False, True:
                    results = program.run(PROGRAM, self.folder, lowered)
                    self.assertEqual([results[name].tolist() for name in names], [k.tolist(), [False] * 400, 0])

    def test_a_result_at_the_edge_of_its_bound(self):
        def formula(x):
            one = kt.sigmoid(x)
            return np.round(np.stack([kt.relu(one), abs(one), np.sqrt(one + one) ** 2, 2 / (one + one), np.exp(np.log(one + one))]), 6)

        self.assert_gives([1, 1, 2, 1, 2], formula, {"x": 50.0})
        self.assert_gives(1, lambda x: np.round(np.exp(x * x) / np.e, 6), {"x": 1.0}, precision=(60, 34))

    def test_the_mean_of_a_long_axis_and_a_masked_minimum(self):
        self.assert_gives(0, lambda x: x.mean() - 16e6, {"x": np.full(100_003, 16e6)})
        self.assert_gives([7, np.inf], lambda x: np.where(x > 5, x, np.inf).min(1), {"x": [[9.0, 7], [1, 2]]})


unittest.main()

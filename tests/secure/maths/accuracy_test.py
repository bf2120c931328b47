"""The functions on secrets, over their whole domains."""

import sys
import unittest

import numpy as np

import accuracy
from programs import SECRET, Program, call, fixed
from support.harness import PROGRAM, ROOT, Case


class Accuracy(Case):
    def test_the_bound_of_the_manual(self):
        for precision in (128, 32, 60), (128, 24, 40), (128, 14, 23), (128, 46, 30), (128, 8, 27), (64, 10, 15), (64, 8, 20), (64, 14, 23), (64, 8, 10):
            ring, integral, fractional = precision
            bound = 16 * 2.0 ** -min(fractional, 30, ring - 6 - integral - fractional)
            for trial in accuracy.trials(precision, 400):
                with self.subTest(precision=precision, op=trial.op):
                    self.assertLess(accuracy.worst_error(PROGRAM, self.folder, trial, precision, lowered=precision[2] >= 40), bound)

    def test_a_product_that_is_revealed_is_rounded_to_the_nearest(self):
        random = np.random.default_rng(2)
        for ring, integral, fractional in (128, 14, 23), (128, 10, 40), (64, 14, 23), (64, 4, 5):
            unit = 2.0**-fractional
            x = np.trunc(random.uniform(-1, 1, 20_000) * 2**integral / unit)
            y = np.trunc(random.uniform(-1, 1, 20_000) / unit)
            x[:2], y[:2] = [-(2**integral) / unit, 2**integral / unit - 1], 1 / unit
            program = Program()
            type = fixed(ring, integral, fractional)
            name = program.output(program.op("Mul", [program.input(x * unit, type), program.input(y * unit, type, "bob")], type, SECRET))
            got = program.run(PROGRAM, self.folder, lowered=True)[name] / unit
            errors = np.array([((int(z) << fractional) - int(a) * int(b)) * unit for a, b, z in zip(x, y, got)])
            self.assertLessEqual(np.abs(errors).max(), 0.5)

    def test_a_mean_of_many_is_accurate(self):
        x = np.random.default_rng(3).integers(1000, 16000, (100_003, 2)) * np.array([1.0, -1])
        for precision, tolerance in ((128, 14, 23), 1e-10), ((128, 24, 40), 1e-13), ((64, 14, 23), 1e-5):
            for place in SECRET, "Host(alice)":
                program, type = Program(), fixed(*precision)
                columns, first = program.input(x, type), program.input(x[:, 0], type)
                names = [program.output(program.op(op, [one], type, place)) for op, one in (("Mean{axis = 0}", columns), ("Mean", first))]
                results = program.run(PROGRAM, self.folder)
                np.testing.assert_allclose([*results[names[0]], results[names[1]]], x.mean(axis=0)[[0, 1, 0]], rtol=tolerance)

    def test_the_coefficients_are_those_of_the_script(self):
        printed = call(sys.executable, ROOT / "scripts/coefficients.py")
        self.assertEqual(printed, (ROOT / "include/kerntab/math/protocol/coefficients.hpp").read_text())


unittest.main()

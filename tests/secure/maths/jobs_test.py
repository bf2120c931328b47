"""Whole jobs as a user writes them, as three processes, beside NumPy."""

import sys
import unittest

import numpy as np
from parties import prepare, run_parties
from programs import SECRET, Program, fixed, take_results

from support.harness import PROGRAM, ROOT, Case

sys.path.insert(0, str(ROOT / "benchmarks"))
from secure import jobs  # noqa: E402

NUMBER = fixed(128, 14, 23)


class Jobs(Case):
    def check(self, program, name, expected, tolerance=1e-4):
        prepare(self.folder)
        run_parties(PROGRAM, self.folder, self.folder / "p.moose", [*program.write(self.folder), "--out", self.folder / "out"])
        np.testing.assert_allclose(take_results(self.folder / "out")[name], expected, atol=tolerance)

    def test_dot_products(self):
        job = jobs.small_dots(3)
        self.check(job.program, job.result, job.expected)

    def test_training_a_regression(self):
        job = jobs.logistic_regression(3, batch=16, features=5)
        self.check(job.program, job.result, job.expected, 1e-7)

    def test_a_network(self):
        self.assertIn("100 of 100 secret predictions", self.command(ROOT / "examples/secure/secret_network/run.sh", PROGRAM).stdout)

    def test_a_decision_tree_whose_features_are_secret_too(self):
        points, features, limits, leaves = jobs.uniform(50, 4), np.array([2, 0, 3]), np.array([0.5, -1, 2]), np.array([10.0, 20, 30, 40])
        program = Program()

        def at(key, x):
            return program.op(f'Subscript{{key = "{key}"}}', [x], x.type, SECRET)

        def choose(bit, x, y):
            return program.op("Mux", [bit, x, y], NUMBER, SECRET)

        tested = program.op("Gather{axis = 1}", [program.input(points, NUMBER), program.input(features, "Tensor<Uint64>", "bob")], NUMBER, SECRET)
        below = program.op("Less", [tested, program.input(limits, NUMBER, "bob")], "Tensor<Bool>", SECRET)
        leaf = program.op("Identity", [program.input(leaves, NUMBER, "bob")], NUMBER, SECRET)
        halves = [choose(at(f":, {1 + side}", below), at(2 * side, leaf), at(2 * side + 1, leaf)) for side in (0, 1)]
        goes_left = points[:, features] < limits
        expected = np.where(goes_left[:, 0], np.where(goes_left[:, 1], 10, 20), np.where(goes_left[:, 2], 30, 40))
        self.check(program, program.output(choose(at(":, 0", below), *halves)), expected)

    def test_a_lookup_at_secret_indexes(self):
        table, program = jobs.uniform(30, 2), Program()
        found = program.op("Gather{axis = 0}", [program.input(table, NUMBER, "bob"), program.input(np.array([29, 0, 7]), "Tensor<Uint64>")], NUMBER, SECRET)
        self.check(program, program.output(found), table[[29, 0, 7]])


unittest.main()

"""What is public and wrong is an error that says so, on a host and on secrets."""

import unittest

import numpy as np

from programs import FLOATS, SECRET, Program, fixed
from support.harness import PROGRAM, Case

USUAL = fixed(128, 24, 40)
HOST = "Host(alice)"
BOTH = HOST, SECRET
M = np.ones((2, 3))
CASES = [
    (BOTH, "Mul", [M, M], fixed(64, 24, 20), r"precision \(24, 20\) this needs a ring of 66 bits, and it has 64; use Fixed128"),
    (BOTH, "Mul", [M, M.T], USUAL, r"shapes \[2, 3\] and \[3, 2\] do not broadcast"),
    (BOTH, "Dot", [M, M], USUAL, "have no vector or matrix product"),
    (BOTH, "Div", [M, M], fixed(64, 30, 20), "needs a ring of"),
    (BOTH, "Sum{axis = 2}", [M], USUAL, r"axis 2 is out of range for shape \[2, 3\]"),
    (BOTH, "Sum{axes = 0}", [M], USUAL, "Sum has no attribute 'axes'; it has axis\n"),
    (BOTH, "Mean{axis = 0}", [M[:0]], USUAL, "no elements to take a mean of"),
    (BOTH, "TruncPr{amount = 41}", [M], USUAL, "cannot drop 41 of the 40 fractional bits"),
    (BOTH, "Squeeze{axis = 0}", [M], USUAL, "does not have the length 1"),
    (BOTH, "ExpandDims{axis = [0, 0]}", [M], USUAL, "must be distinct, and below 4"),
    (BOTH, "AtLeast2D{to_column_vector = true}", [M[None]], USUAL, "more than two axes"),
    (BOTH, "Diag", [np.ones(())], USUAL, "no diagonal"),
    (BOTH, "Take{axis = 1, indexes = [0, -4]}", [M], USUAL, "index -4 is out of range for axis 1"),
    (BOTH, 'Subscript{key = "1,,2"}', [M], USUAL, "p.moose:2:.*an item of an index is empty"),
    (BOTH, 'Subscript{key = "::0"}', [M], USUAL, "step 0"),
    ([SECRET], "Exp", [M], fixed(64, 24, 30), "needs a ring of 72 bits"),
    ([SECRET], "Exp", [M], FLOATS, "cannot be secret-shared"),
    ([SECRET], "Softmax{axis = 1, upmost_index = 2}", [M], USUAL, r"axis 1 of shape \[2, 3\] must have 2 entries"),
    ([SECRET], "Argmax{axis = 1, upmost_index = 4}", [M], USUAL, "must have 4 entries"),
    ([SECRET], "Argmax{axis = 1, upmost_index = 2}", [M], USUAL, "must have 2 entries"),
    ([SECRET], "Sort{axis = 1, upmost_index = 2}", [M], USUAL, "must have 2 entries"),
    (BOTH, "Permute{axes = [0, 0]}", [M], USUAL, "must name each of shape"),
    ([HOST], "Div", [M, 0 * M], USUAL, "a divisor is zero"),
    ([HOST], "Inverse", [np.ones((2, 2))], FLOATS, "singular"),
    ([HOST], "Inverse", [M], FLOATS, "no square matrix"),
    ([HOST], "Log", [-M], USUAL, "a logarithm needs a number above zero"),
]


class Errors(Case):
    def refusal(self, program):
        return self.refused("run", "p.moose", *program.write(self.folder))

    def test_each(self):
        for places, op, operands, type, message in CASES:
            for place in places:
                with self.subTest(op=op, place=place):
                    program = Program()
                    program.op(op, [program.input(one, type) for one in operands], "Tensor", place)
                    self.assertRegex(self.refusal(program), message)

    def test_precisions_that_differ(self):
        program = Program()
        program.op("Less", [program.input(M, USUAL), program.input(M, fixed(128, 24, 20))], "Tensor", SECRET)
        self.assertIn("whose fractional bits differ", self.refusal(program))

    def test_a_product_that_was_not_truncated(self):
        for op in "Add", "Less":
            program = Program()
            program.op(op, [program.input(M, fixed(128, 14, 46)), program.input(M, fixed(128, 14, 23))], "Tensor", SECRET)
            self.assertIn("truncate it with trunc_pr first", self.refusal(program))

    def test_a_sum_has_room_for_the_wider_operand(self):
        # Relu looks only at the bits that the precision says a number has.
        small, large = np.array([1.5, -2.0]), np.array([-3e6, 3e6])
        for place in BOTH:
            program = Program()
            total = program.op("Add", [program.input(small, fixed(128, 4, 23)), program.input(large, fixed(128, 24, 23))], "Tensor", place)
            name = program.output(program.op("Cast", [program.op("Relu", [total], "Tensor", place)], FLOATS))
            np.testing.assert_array_equal(program.run(PROGRAM, self.folder)[name], np.maximum(small + large, 0))

    def test_an_index_out_of_range_on_a_host_is_not_shown(self):
        program = Program()
        program.op("Gather{axis = 0}", [program.input(M, FLOATS), program.input([0, 777], "Tensor<Uint64>")], FLOATS)
        message = self.refusal(program)
        self.assertIn("the element at [1] of the indexes is out of range", message)
        self.assertNotIn("777", message)

    def test_shares_stay_on_their_placement(self):
        for op, count in ("Mul", 2), ("Relu", 1), ("Less", 2), ("Sigmoid", 1), ("Div", 2), ("Sum{}", 1):
            program = Program()
            shared = program.op("Identity", [program.input(M, USUAL)], USUAL, SECRET)
            program.op(op, [shared] * count, "Tensor", "Replicated(bob, alice, carole)")
            self.assertIn("its shares stay there", self.refusal(program))


unittest.main()

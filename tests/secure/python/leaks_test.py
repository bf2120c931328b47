"""What three parties run shows no more than the result, whatever their masks."""

import re
import unittest

import numpy as np

from support.harness import Case

FIXED, PARTIES = "Tensor<Fixed128(24, 40)>", "@Replicated(alice, bob, carole)"


def product_then(op, kind=FIXED, placement=PARTIES):
    return f"""x = Input{{arg_name = "x", bound = 1}}: () -> {FIXED} () @Host(alice)
y = Input{{arg_name = "y", bound = 1}}: () -> {FIXED} () @Host(bob)
p = Mul: ({FIXED}, {FIXED}) -> {FIXED} (x, y) {PARTIES}
q = {op}: ({FIXED}) -> {kind} (p) {placement}
z = Output: ({kind}) -> {kind} (q) @Host(carole)
"""


class Lowered(Case):
    def run_command(self, text, x, y, change=str):
        np.save(self.folder / "x.npy", np.full(500, x))
        np.save(self.folder / "y.npy", np.full(500, y))
        lowered = self.write("lowered.moose", change(self.kerntab("lower", self.write("p.moose", text))))
        return "run", lowered, "--input", "x=x.npy", "--input", "y=y.npy", "--out", "out"

    def test_the_dropped_bits_do_not_show_through_a_cast_or_a_move(self):
        for text in product_then("Cast", "Tensor<Fixed128(30, 40)>"), product_then("Cast", "Tensor<Fixed128(24, 39)>"), product_then("Identity", placement="@Replicated(alice, bob, dave)"):
            self.kerntab(*self.run_command(text, 0.3, 2.0**-40))
            self.assertEqual(np.ptp(np.load(self.folder / "out/z.npy")), 0, text)

    def test_a_mask_that_would_spoil_a_truncation_is_refused(self):
        def without_masks(lowered):
            return re.sub(r"SampleSeeded: \(HostShape, HostSeed\) -> HostRing128Tensor \((\w+), \w+\)", r"Fill{value = Ring128(0)}: (HostShape) -> HostRing128Tensor (\1)", lowered)

        chained = product_then("Relu", FIXED).replace("bound = 1", "bound = 0.99, shape = [500]")
        self.assertIn("too near zero", self.refused(*self.run_command(chained, -0.99, 0.99, without_masks)))


unittest.main()

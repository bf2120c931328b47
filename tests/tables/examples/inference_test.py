"""The inference example, against NumPy."""

import os
import sys
import unittest

import numpy as np
from support.harness import BUILD, ROOT, Case

sys.path.insert(0, str(ROOT / "benchmarks"))
from dispatch import network  # noqa: E402

NETWORK = (ROOT / "examples/inference/network.txt").read_text()


class Inference(Case):
    def infer(self, text, code=0, level=""):
        return self.command(BUILD / "examples/inference", self.write("n.txt", text), code=code, env={**os.environ, "KERNTAB_CPU": level})

    def test_the_network_beside_it(self):
        sums = np.array([[1, -2, 3], [4, 0, -1]]) @ np.array([[0.5, -0.25], [0.25, 1], [-1, 0.75]]) + [0.5, -0.5]
        weights = np.exp(np.where(sums < 0, 0.1 * sums, sums) @ np.array([[1, -1], [0.5, 2]]) / 2)
        np.testing.assert_allclose(np.loadtxt(self.infer(NETWORK).stdout.splitlines()), weights / weights.sum(axis=1, keepdims=True), atol=1e-6)

    def test_every_level_gives_the_same_bits_and_what_numpy_does(self):
        text, expected = network.classifier(images=7, pixels=61, hidden=37)
        printed = {self.infer(text, level=level).stdout for level in ("baseline", "avx2", "avx512")}
        self.assertEqual(len(printed), 1)
        np.testing.assert_allclose(np.loadtxt(printed.pop().splitlines()), expected, atol=1e-5)

    def test_mistakes_in_the_file(self):
        cases = {
            ("slope=", "slop="): "n.txt:11: Relu has no attribute 'slop'",
            ("Relu sums", "Relu pixels"): "with (View<signed char>); the nearest rows are",
            ("Relu sums", "Relu scores"): "n.txt:11: 'scores' is not defined",
            ("x first bias", "x bias first"): "n.txt:10: the weights do not fit",
            ("int8 2 3", "int8 2 4"): "n.txt:4: expected a number for each item",
            ("1 -2 3", "1 -200 3"): "n.txt:4: a number does not fit the dtype",
        }
        for change, words in cases.items():
            with self.subTest(change):
                self.assertIn(words, self.infer(NETWORK.replace(*change), code=1).stderr)


unittest.main()

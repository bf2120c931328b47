"""usage: slice_npy_test.py PROGRAM

NumPy writes the inputs, computes the answers and reads the outputs.
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

try:
    import numpy as np
except ImportError:
    print("skipped: NumPy is not installed")
    sys.exit()

program = sys.argv.pop()
MATRIX = np.arange(20).reshape(4, 5) - 7


class SliceNpy(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.source, self.target = Path(scratch.name, "in.npy"), Path(scratch.name, "out.npy")

    def launch(self, array, *options, version=None):
        with self.source.open("wb") as file:
            np.lib.format.write_array(file, array, version)
        self.target.unlink(missing_ok=True)
        return subprocess.run([program, self.source, self.target, *options], capture_output=True, text=True)

    def gives(self, expected, array, *options, **named):
        run = self.launch(array, *options, **named)
        self.assertEqual(run.returncode, 0, (options, array.dtype, run.stderr))
        result = np.load(self.target)
        self.assertEqual((result.dtype, result.shape), (array.dtype.newbyteorder("="), expected.shape))
        np.testing.assert_array_equal(result, expected)

    def refuses(self, words, array, *options, status=1):
        run = self.launch(array, *options)
        self.assertEqual(run.returncode, status, options)
        self.assertIn(words, run.stderr)
        self.assertEqual(list(self.source.parent.iterdir()), [self.source])

    def test_every_element_type_order_and_format(self):
        for code in "b1 i1 i2 i4 i8 u1 u2 u4 u8 f4 f8".split():
            for order, endian, version in [("C", "<", (1, 0)), ("F", ">", (2, 0)), ("F", "<", (3, 0))]:
                x = MATRIX.astype(endian + code, order=order)
                self.gives(x[1:4, ::-2], x, "--slice=1:4, ::-2", version=version)
            if code[0] != "f":
                self.gives(x[:, 3], x, "--index-axis=1,3", "--on", "replicated")

    def test_every_working_type(self):
        for kind in "float32 float64 fixed64 fixed128 ring64 ring128 uint64 bool".split():
            values = MATRIX % 2 if kind in ("uint64", "bool") else MATRIX
            for x in values.astype("i2"), values.astype("f8"):
                on = "host" if kind.startswith("float") else "replicated"
                self.gives(x[-3:, 1:3][::-1], x, "--slice=-3::-1,1:3", "--rule", "moose", "--as", kind, "--on", on)

    def test_extreme_values(self):
        for x in np.array([-(2**63), 2**63 - 1]), np.array([0, 2**64 - 1], "u8"):
            for kind in "ring64", "ring128":
                self.gives(x[::-1], x, "--slice=::-1", "--as", kind, "--on=replicated")
        x = np.array([np.nan, -np.inf, 0.1])
        self.gives(x, x, "--slice=:")
        self.gives(x.astype("f4"), x, "--slice=:", "--as=float32")
        x = np.array([-0.1, 1e6])
        self.gives(np.trunc(x * 2**10) / 2**10, x, "--slice=:", "--as=fixed64", "--precision=20,10")

    def test_scalar_and_empty(self):
        self.gives(np.array(3.5), np.array(3.5), "--slice=[]")
        self.gives(np.array(3), np.array([3]), "--index-axis=0,0", "--on=replicated")
        self.gives(np.zeros((0, 2)), np.zeros((0, 3)), "--slice=:,1:", "--as=fixed128", "--on=replicated")

    def test_bad_input(self):
        self.refuses("--as fixed64", MATRIX / 2, "--slice=:", "--on=replicated")
        self.refuses("shape [4, 5]", MATRIX, "--index-axis=2,0")
        self.refuses("AXIS,INDEX", MATRIX, "--index-axis=0,-1")
        self.refuses("step 0", MATRIX, "--slice=::0")
        self.refuses("'x' is not a whole number", MATRIX, "--slice=x:")
        self.refuses("at [0, 0] does not fit uint64", MATRIX, "--slice=:", "--as=uint64")
        self.refuses("at [1] does not fit ring64", np.array([1, 1.5]), "--slice=:", "--as=ring64")
        self.refuses("does not fit bool", np.array([2]), "--slice=:", "--as=bool")
        self.refuses("does not fit float32", np.array([2**24 + 1]), "--slice=:", "--as=float32")
        self.refuses("does not fit float32", np.array([1e300]), "--slice=:", "--as=float32")
        self.refuses("at [0] is NaN", np.array([np.nan]), "--slice=:", "--as=fixed64")
        for code in "f2", "c8", "U3", "O", "M8[s]":
            self.refuses("is not supported", np.zeros(2, code), "--slice=:")

    def test_bad_usage(self):
        self.refuses("--slice", MATRIX, status=2)
        self.refuses("--index-axis", MATRIX, "--slice=:", "--index-axis=0,0", status=2)
        self.refuses("--as", MATRIX, "--slice=:", "--as=int3", status=2)


unittest.main()

"""usage: command_test.py [SUITE] PROGRAM

Runs the kerntab program as a user does. NumPy computes the answers.
"""

import math
import os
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
EXAMPLE = (Path(__file__).resolve().parents[3] / "examples/secure/secret_column.moose").read_text()
X = np.arange(20).reshape(5, 4) / 8 - 1


def constant(name, literal, host="alice"):
    return f"{name} = Constant{{value = {literal}}}: () -> {literal.split('(')[0]} () @Host({host})\n"


def unary(name, op, kind, operand, output=None):
    return f"{name} = {op}: ({kind}) -> {output or kind} ({operand}) @Host(alice)\n"


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        np.save(self.folder / "x.npy", X)

    def launch(self, command, text, *options):
        (self.folder / "p.moose").write_bytes(text.encode())
        return subprocess.run([program, command, "p.moose", *options], cwd=self.folder, capture_output=True, text=True)

    def succeed(self, *arguments):
        run = self.launch(*arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def result(self, text, name):
        self.succeed("run", text, *["--input", "x=x.npy"] * ('"x"' in text), "--out", "out")
        return np.load(self.folder / "out" / f"{name}.npy")

    def gives(self, text, name, expected, tolerance=0):
        """Both as it is and lowered."""
        for form in text, self.succeed("lower", text):
            got = self.result(form, name)
            self.assertEqual(got.shape, np.shape(expected))
            np.testing.assert_allclose(got, expected, rtol=0, atol=tolerance)

    def refuses(self, text, place, words):
        run = self.launch("run", text, "--out", "refused")
        self.assertEqual((run.returncode, run.stdout), (1, ""), run.stderr)
        self.assertRegex(run.stderr, f"^p.moose:{place}: .*{words}")
        self.assertFalse((self.folder / "refused").exists())


class Commands(Case):
    def test_the_example(self):
        self.gives(EXAMPLE, "column", X[::-1, 1])
        self.assertIn("reveals a secret to bob", self.succeed("check", EXAMPLE))
        self.assertIn('label="Host(carole)"', self.succeed("lower", EXAMPLE, "--format", "dot"))
        self.succeed("lower", EXAMPLE, "-o", "lowered.moose")
        lowered = (self.folder / "lowered.moose").read_text()
        self.assertEqual(self.succeed("lower", lowered), lowered)

    def test_layout_changes_nothing(self):
        expected = self.succeed("lower", EXAMPLE)
        spread = EXAMPLE.replace(" ", " \t ").replace("(", " ( ").replace(",", " , ")
        tight = "\n".join(line.replace(" ", "") for line in EXAMPLE.splitlines())
        for text in EXAMPLE.replace("\n", "\r\n"), "\ufeff" + EXAMPLE, spread, tight, EXAMPLE.replace("\n", " // note\n\n"):
            self.assertEqual(self.succeed("lower", text), expected)

    def test_casts_between_element_types(self):
        chain = ["Float64", "Fixed128(24, 40)", "Fixed64(14, 1)", "Float32", "Bool", "Uint64", "Fixed64(14, 23)"]
        text = 'v0 = Input{arg_name = "x"}: () -> Tensor<Float64> () @Host(alice)\n'
        for i, (before, after) in enumerate(zip(chain, chain[1:])):
            text += unary(f"v{i + 1}", "Cast", f"Tensor<{before}>", f"v{i}", f"Tensor<{after}>")
        self.gives(text + unary("y", "Output", "Tensor<Fixed64(14, 23)>", "v6"), "y", abs(X) >= 0.25)

    def test_storage_and_older_names(self):
        text = constant("key", 'HostString("kept")') + constant("query", 'HostString("")') + constant("v", "HostRing128Tensor([-2])")
        text += unary("s", "Save", "HostString, HostRing128Tensor", "key, v", "Unit")
        text += unary("l", "Load", "HostString, HostString", "key, query", "HostRing128Tensor")
        text += unary("y", "Output", "HostRing128Tensor", "l")
        for name in "kept", "y":
            self.assertEqual(self.result(text, name).tolist(), [[2**64 - 2, 2**64 - 1]])
        self.refuses(text.replace("(key, query) @Host(alice)", "(key, query) @Host(bob)"), "5:5", "'kept' was not given")

    def test_bad_programs(self):
        pair = constant("a", "HostRing64Tensor([1, 2])")
        ring = "HostRing64Tensor"
        receive = f'r = Receive{{rendezvous_key = {"0" * 32}, sender = "bob"}}: () -> {ring} () @Host(alice)\n'
        send = f's = Send{{rendezvous_key = {"0" * 32}, receiver = "carole"}}: ({ring}) -> HostUnit (a) @Host(bob)\n'
        for text, place, words in [
            ("// nothing", "1:1", "no ops"),
            ("a Constant", "1:3", "expected '='"),
            (pair + unary("b", "Nge", ring, "a"), "2:5", "unknown op 'Nge'"),
            (pair + unary("b", "Neg", "Ring", "a"), "2:11", "unknown type 'Ring'"),
            (pair + unary("b", "Neg", ring, "c"), "2:50", "no op is called 'c'"),
            (pair + unary("b", "Neg", ring, "a, a"), "2:49", "1 inputs, but 2"),
            (pair + unary("b", "Neg", "HostFloat64Tensor", "a"), "2:52", "'a' is a HostRing64Tensor"),
            (pair + unary("b", "Shl", ring, "a"), "2:8", "needs the attribute 'amount'"),
            (pair + unary("b", "Shl{amount = -1}", ring, "a"), "2:18", "not a whole number from 0 up"),
            (pair + unary("b", "Neg{by = 1}", ring, "a"), "2:9", "no attribute 'by'"),
            (pair + pair, "2:1", "already defined on line 1"),
            (unary("a", "Neg", ring, "b") + unary("b", "Neg", ring, "a"), "2:5", "cycle"),
            (pair + constant("b", f"{ring}([1, 2, 3])") + unary("c", "Add", f"{ring}, {ring}", "a, b", ring), "3:5", r"\[2\] and \[3\]"),
            (receive, "1:5", "no Send"),
            (pair + send, "2:5", "no Receive"),
            (pair + send + receive, "3:5", "does not match"),
            (constant("a", f"{ring}([[1], [2, 3]])"), "1:45", "ragged"),
            (constant("a", f"{ring}([{2**64}])"), "1:40", "fits 64 bits"),
            (constant("a", f"{ring}({'[' * 100000}{']' * 100000})"), "1:71", "limit of 32"),
            (EXAMPLE, r"\d+:\d+", "the input 'x' was not given"),
            (pair + unary("b", 'Output{tag = "../up"}', ring, "a"), "2:5", "cannot name a file"),
            (pair + unary("b", "Output", ring, "a") + unary("c", 'Output{tag = "b"}', ring, "a"), "3:5", "two results"),
        ]:
            with self.subTest(words):
                self.refuses(text, place, words)

    def test_absurd_tensors(self):
        for shape in "[1000000, 1000000]", "[4294967296, 4294967296]":
            for op in "Sample", "Fill{value = Ring64(1)}":
                text = constant("s", f"HostShape({shape})") + unary("t", op, "HostShape", "s", "HostRing64Tensor")
                self.refuses(text + unary("y", "Output", "HostRing64Tensor", "t"), r"\d:5", "past the limit")

    def test_check_reports_every_op_without_a_row(self):
        text = constant("a", "HostShape([1])") + unary("b", "Neg", "HostShape", "a") + unary("c", "Cbrt", "HostShape", "b")
        run = self.launch("check", text)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"(?s)p.moose:2:5: no kernel for Neg.*p.moose:3:5: unknown op 'Cbrt'")
        self.assertIn("encode it", self.launch("check", EXAMPLE.replace("Fixed128(24, 40)", "Float64")).stderr)

    def test_check_reports_data_that_changes_hands_unshared(self):
        self.assertTrue(self.succeed("check", EXAMPLE).endswith("reveals: 1\n"))
        leak = "leak = Output: (Tensor<Float64>) -> Tensor<Float64> (x) @Host(carole)\n"
        self.assertRegex(self.succeed("check", EXAMPLE + leak), r"p.moose:7:8: leak gives unshared data to carole\n.*reveals: 2")

    def test_bad_usage(self):
        self.assertEqual(self.launch("run", "", "--input", "x").returncode, 2)
        self.assertEqual(self.launch("lower", "", "--format", "png").returncode, 2)

    def test_a_long_chain_in_reverse(self):
        count = 100001
        lines = [unary(f"v{i + 1}", "Neg", "HostRing64Tensor", f"v{i}") for i in reversed(range(count))]
        text = unary("y", "Output", "HostRing64Tensor", f"v{count}") + "".join(lines) + constant("v0", "HostRing64Tensor(-5)")
        self.assertEqual(self.result(text, "y"), 5)


class Reference(Case):
    def text(self, name):
        path = Path(os.environ.get("KERNTAB_SHARED_DATA", "../shared/data"), "programs", f"{name}.moose")
        if not path.exists():
            print(f"skipped: {path} is absent")
            self.skipTest("no reference data")
        return path.read_text()

    def test_exponential(self):
        text = self.text("rep_computation")
        self.gives(text, "y_uri", [math.exp(2)], 1e-5)
        other = text.replace("HostFloat64Tensor([2.0])", "HostFloat64Tensor([0.5, -1.25, 1.0])")
        np.testing.assert_allclose(self.result(other, "y_uri"), np.exp([0.5, -1.25, 1]), rtol=0, atol=1e-5)

    def test_dot_products(self):
        for name in "dotprod-compiled", "dotprod-networked":
            text = self.text(name)
            self.gives(text, "output_0", [[32.0]], 1e-9)
            self.gives(text.replace("[[1.0, 2.0, 3.0]]", "[[-1.5, 0.0, 2.0], [1.0, 1.0, 1.0]]"), "output_0", [[6.0], [15.0]], 1e-9)

    def test_secret_slice(self):
        x = np.random.default_rng(1).normal(size=(6, 5))
        np.save(self.folder / "x.npy", x)
        self.gives(self.text("secret-slice"), "y", x[1:4, ::2][:, 1], 2**-40)


unittest.main()

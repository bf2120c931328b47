"""The package kerntab, beside NumPy."""

import os
import random
import re
import signal
import subprocess
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from parties import prepare
from programs import ROLES
from support.harness import BUILD, ROOT, Case

sys.path.insert(0, str(BUILD / "python"))
import kerntab as kt  # noqa: E402

X, Y = np.random.default_rng(1).integers(-40, 41, (2, 3, 4, 5)) / 8
ENVIRONMENT = {**os.environ, "PYTHONPATH": sys.path[0]}
EXPRESSIONS = """
x + 1; 2 - x; x * y; x / 3e3 * 1e3; x / (abs(y) + 1); -x ** 3; (abs(x) + 1) ** -1.5; abs(x) ** 0.3; 2 ** x; x // 0.75; x % (abs(y) + 1)
x @ y[0].T; x.transpose(0, 2, 1) @ y; np.ones((2, 4)) @ x; x[0, 0] @ y[0, 0]; np.dot(x, y[0].T); np.outer(x[0, 0], [1, 2]); np.tensordot(x, y, ([0, 1], [0, 1]))
x < y; x >= 0; x == y; x != 1; (x > 0) & (y > 0); (x > 0) | True; ~(x > 0) ^ (y > 1); (x > 0).sum(); (x > 0) * y; (x > 0).mean(1); (x > 0) + (y > 0)
np.where(x > y, x, 0); np.where(X > 0, x, y); np.where(x > 0, y > 0, False); np.clip(x, -1, 2); np.clip(x, None, y); np.minimum(x, np.inf); np.sign(x)
x[1]; x[..., ::-2, None]; x[:, [2, 0]]; x[[0, 1], [1, 2]]; x[X > 0]; x[:0]; x[0, 0][y[0].argmax(1)]; x.reshape(-1, 2); x.T; np.moveaxis(x, 0, -1); x.swapaxes(0, 1)
np.stack([x, y, X], -1); np.concatenate([x > 0, y], 1); np.vstack([x[0], y[1]]); np.hstack([x, y]); np.flip(x, 1); np.roll(x, 2); np.tile(x, 2); np.pad(x, 1); np.diag(x[0]); np.triu(x)
x.sum(); np.sum(x, (0, 2), keepdims=True); x.mean(-1); x.var(0); np.std(x, ddof=1); x.max(1); np.min(x, axis=(0, 1)); x.argmax(); x.argmin(1, keepdims=True); x.prod(0)
np.sort(x); np.sort(x, 0); np.sort(x, None); np.argsort(x, 1, kind="stable"); np.median(x); np.median(x, 1, keepdims=True); np.percentile(x, [10, 75], 2); x.cumsum(1); np.diff(x)
np.any(x > 4, 0); np.all(x > -4); np.count_nonzero(x); np.linalg.norm(x, axis=1); np.average(x, 0, [1, 2, 3]); np.ptp(x, 1); x.astype(int); np.round(x); np.floor(x); np.ceil(x)
np.cov(x[0]); np.cov(x[0, 0], y[0, 0]); np.corrcoef(x[0], rowvar=False); np.histogram(x, 4, (-4, 4))[0]; np.histogram(x, [-9, 0, 5])[0]; x < 1e-35; x <= -1e-35
x.clip(min=-1, max=2); np.diff(x > 0); np.take_along_axis(x, np.zeros((3, 4, 1), int), 2); x < np.inf; x == -np.inf
np.exp(x); np.log(abs(x) + 1); np.sqrt(x * x); np.tanh(x); np.sin(9 * x); np.cos(x); np.arctan(x); np.logaddexp(x, y); kt.sigmoid(x); kt.softmax(x, 1); kt.relu(x); kt.erf(x)
"""
LONG_PROGRAM = """
import sys, numpy as np, kerntab as kt
def peak(): return int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]) / 1024
before, program = peak(), kt.Program()
x, w = program.input("x", "alice", 4), program.input("w", "bob", 4)
for _ in range(200):
    x = np.maximum(x * w + w, 0)
program.output("y", x, "carole")
with program.connect(sys.argv[1], "peers.txt") as party:
    assert all(np.allclose(y, 1) for y in party.run(x=[0.5] * 4, w=[0.5] * 4).values())
print(peak() - before)
"""


def random_expression(choose, depth):
    if depth == 0:
        return choose.choice(["x", "y", "x[0]", "y[:, :1]", "x[..., ::-1]"])
    a, b, axis = random_expression(choose, depth - 1), random_expression(choose, choose.randrange(depth)), choose.choice([-1, -2])
    kept = choose.choice(["sum", "mean", "var", "std", "min", "max", "median"])
    return choose.choice([f"({a} + {b})", f"({a} - {b})", f"({a} * {b} / 4)", f"({a} / (1 + abs({b})))", f"np.maximum({a}, {b})", f"np.where(x > y, {a}, {b})",
                          f"np.{kept}({a}, {axis}, keepdims=True)", f"np.sort({a}, {axis})", f"np.tanh({a})", f"np.clip({a}, -2, 3)"])  # fmt: skip


def two_owners():
    program = kt.Program()
    return program, program.input("x", "alice", X.shape), program.input("y", "bob", Y.shape, bound=5)


class NumPy(Case):
    def check(self, text, tolerance):
        with self.subTest(text):
            program, x, y = two_owners()
            program.output("z", eval(text, globals(), {"x": x, "y": y}), to="carole")
            got, expected = program.run(x=X, y=Y)["z"], np.asarray(eval(text, globals(), {"x": X, "y": Y}))
            self.assertEqual((got.shape, got.dtype), (expected.shape, expected.dtype))
            np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance)
            program.rounds()

    def test_each_function(self):
        for text in EXPRESSIONS.strip().replace("\n", "; ").split("; "):
            self.check(text, 1e-7)

    def test_random_expressions(self):
        for seed in range(40):
            self.check(random_expression(random.Random(seed), 3), 1e-5)

    def test_a_result_that_is_exactly_at_a_step_is_on_its_right_side(self):
        whole = np.array([1, 2, 3, 5, 7, 10, 25, 60, 99, 1000, 4000])
        texts = "np.floor(n * 10 / 10)", "(n * 3000 / 3).astype(int)", "np.ceil(n * 7 / 7)", "n / 10 >= 2.5", "n / (2 * n) >= 0.5", "n / n == 1", "np.floor(np.sqrt(n * n))"
        for text in *texts, "np.floor(np.log10(n))", "n[:3] > n[:3].mean()", "n[:3] < n[:3].mean()", "np.round(n / 10)", "n / 3 != (2 * n) / 6", "np.floor(n * 5 / n - 1e-7)":
            with self.subTest(text):
                program = kt.Program()
                program.output("z", eval(text, globals(), {"n": program.input("n", "alice", whole.shape)}), "bob")
                np.testing.assert_array_equal(program.run(n=whole)["z"], eval(text, globals(), {"n": whole}))

    def test_integers_follow_their_dtype(self):
        cases = [("a - b", np.uint8, 3, 100), ("a * b", np.int8, 100, 3), ("np.reciprocal(a) + b", np.int64, 7, 0), ("a * b % 1000", np.int64, 3017, 2003)]
        for text, dtype, *numbers in cases:
            with self.subTest(text):
                program, plain = kt.Program(), {name: np.array([one], dtype) for name, one in zip("ab", numbers)}
                program.output("z", eval(text, globals(), {name: program.input(name, "alice", 1, dtype=dtype) for name in plain}), "bob")
                np.testing.assert_array_equal(program.run(plain)["z"], eval(text, globals(), plain))

    def test_a_change_in_place_is_never_lost(self):
        for view in "x", "x[0]", "x.T", "x.ravel()", "np.flip(x)", "np.split(x, 3)[0]":
            x = two_owners()[1]
            part = eval(view, globals(), {"x": x})
            part += 1
            self.assertRaisesRegex(ValueError, "changed in place", x.sum)
        program, x, _ = two_owners()
        own, first = x.copy(), x[0, 0, 0]
        own *= 2
        first += 1
        program.output("z", own + first - x, "bob")
        np.testing.assert_allclose(program.run(x=X, y=Y)["z"], X + X[0, 0, 0] + 1)
        self.assertRaisesRegex(TypeError, "mask", program.run, x=np.ma.masked_greater(X, 0), y=Y)

    def test_the_suggested_precision_will_do(self):
        def power(**options):
            program = kt.Program(**options)
            program.output("z", program.input("x", "alice", ()) ** 3, "bob")
            return program.run(x=1e6)["z"]

        with self.assertRaises(kt.Error) as caught:
            power()
        precision = eval(re.search(r"precision=(\(\d+, \d+\))", str(caught.exception))[1])
        np.testing.assert_allclose(power(precision=precision), 1e6**3, rtol=1e-9)

    def test_a_mistake_is_an_exception_where_it_is_made(self):
        program, x, y = two_owners()
        for text in "bool(x > 0)", "x + y[:2]", "x @ y", "x[3]", "x[x > 0]", "x & y", "np.linalg.inv(x)", "x.sum(3)", "x + 1e19", "x * 1e19", "np.where(x > 0, x, np.inf).sum()", "x + two_owners()[1]", "np.asarray(x)", "x / 0", "np.histogram(x, 'auto', (-5, 5))":
            with self.subTest(text), self.assertRaises((TypeError, ValueError, IndexError, ZeroDivisionError)):
                eval(text, globals(), {"x": x, "y": y})
        program.output("z", y / x, "carole")
        self.assertRaisesRegex(kt.Error, r"package_test.py:\d+: Div .*divisor is zero", program.run, x=0 * X, y=Y)
        self.assertRaisesRegex(kt.Error, "outside the stated bound", program.run, x=X, y=Y + 9)
        self.assertRaisesRegex(TypeError, "'y' of bob was not given", program.run, x=X)

    def test_a_saved_program_runs_from_the_command_line(self):
        program, x, _ = two_owners()
        program.output('a "sum"', x.sum(), "carole")
        program.save(self.folder / "p.moose")
        np.save(self.folder / "x.npy", X)
        self.kerntab("run", "p.moose", "--input", "x=x.npy", "--out", "out")
        self.assertEqual(np.load(self.folder / 'out/a "sum".npy'), X.sum())


class Parties(Case):
    def test_many_queries_of_which_one_is_bad(self):
        prepare(self.folder)
        program, x, y = two_owners()
        program.output("z", np.median(x * y), "carole")

        def serve(role):
            with program.connect(role, self.folder / "peers.txt") as party:
                first = party.run(x=X, y=Y)
                self.assertRaisesRegex(kt.Error, "NaN|alice stopped", party.run, x=X * np.nan, y=Y)
                self.assertRaises((kt.Error, ValueError), party.run, x=X, y=Y[0])
                return first, party.run(x=2 * X, y=Y)

        with ThreadPoolExecutor(3) as threads:
            answers = list(threads.map(serve, ROLES))
        self.assertEqual(answers, [({}, {}), ({}, {}), ({"z": np.median(X * Y)}, {"z": np.median(2 * X * Y)})])

    def test_a_long_program_takes_a_party_little_memory(self):
        prepare(self.folder)
        script = self.write("long.py", LONG_PROGRAM)

        def peak_of(role):
            return float(subprocess.run([sys.executable, script, role], cwd=self.folder, env=ENVIRONMENT, check=True, stdout=subprocess.PIPE).stdout)

        with ThreadPoolExecutor(3) as threads:
            self.assertLess(max(threads.map(peak_of, ROLES)), 50)  # A `program` of its 260,000 lowered ops takes 100 MB.

    def test_a_party_may_pause_for_longer_than_the_timeout(self):
        prepare(self.folder)
        program = kt.Program()
        program.output("z", program.input("x", "alice", ()) * program.input("y", "bob", ()), "alice")

        def serve(role):
            with program.connect(role, self.folder / "peers.txt", timeout=3) as party:
                time.sleep(5 if role == "alice" else 0)
                return party.run(x=2, y=3)

        with ThreadPoolExecutor(3) as threads:
            self.assertEqual(list(threads.map(serve, ROLES)), [{"z": 6}, {}, {}])

    def test_ctrl_c_ends_a_party_that_waits(self):
        prepare(self.folder)
        script = "import os, signal, threading, kerntab as kt\np = kt.Program()\np.output('z', p.input('x', 'alice', 1), 'bob')\n"
        script += "threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()\np.connect('alice', 'peers.txt', timeout=999)"
        restore = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        self.assertIn("KeyboardInterrupt", self.command(sys.executable, "-c", restore + script, env=ENVIRONMENT, timeout=60, code=-signal.SIGINT).stderr)

    def test_ctrl_c_ends_a_party_that_waits_for_the_others_to_close(self):
        prepare(self.folder)
        script = """import os, signal, sys, threading, kerntab as kt
signal.signal(signal.SIGINT, signal.default_int_handler)
p = kt.Program()
p.output("z", p.input("x", "alice", ()) + 1, "alice")
with p.connect(sys.argv[1], "peers.txt", timeout=999) as party:
    party.run(x=1)
    sys.stdin.read()
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
"""
        for role in ROLES[1:]:  # These stay connected, since their input never ends.
            other = self.enterContext(subprocess.Popen([sys.executable, "-c", script, role], cwd=self.folder, env=ENVIRONMENT, stdin=subprocess.PIPE))
            self.addCleanup(other.kill)
        self.assertIn("KeyboardInterrupt", self.command(sys.executable, "-c", script, "alice", env=ENVIRONMENT, input="", timeout=60, code=-signal.SIGINT).stderr)

    def test_ctrl_c_ends_a_run_in_one_process(self):
        """The run would end in a refusal, so only a signal that is handled within it gives the interrupt."""
        p = kt.Program()
        x = p.input("x", "alice", 20000)
        for _ in range(20):
            x = kt.sigmoid(x)
        p.output("z", np.log(x - 2), "bob")
        self.addCleanup(signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_PROF, 0.1)
            p.run(x=np.ones(20000))
        self.assertIsNone(caught.exception.__context__)

    def test_a_program_is_the_same_on_other_processors(self):
        script = "import kerntab as kt, numpy as np\np = kt.Program()\nx = p.input('x', 'alice', 3)\n"
        script += "p.output('y', kt.erf(x) + np.sin(x) + np.arctan(x) + np.log10(x), 'bob')\nprint(p.text())"
        older = {"OPENBLAS_CORETYPE": "Nehalem", "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA"}
        self.assertEqual(*(self.command(sys.executable, "-c", script, env=ENVIRONMENT | more).stdout for more in ({}, older)))

    def test_128_bit_results_are_read_back(self):
        ring = np.array([[2**64 - 3, 2**63 + 5], [1, 0]], np.uint64)  # Low and high.
        np.save(self.folder / "x.npy", ring)
        text = 'x = Input{arg_name = "x"}: () -> HostRing128Tensor () @Host(a)\nn = Neg: (HostRing128Tensor) -> HostRing128Tensor (x) @Host(a)\n'
        self.kerntab("run", self.write("p.moose", text + "y = Output: (HostRing128Tensor) -> HostRing128Tensor (n) @Host(a)"), "--input", "x=x.npy", "--out", "out")
        self.assertEqual(np.load(self.folder / "out/y.npy").tolist(), [[3, 2**63 - 6], [2**64 - 1, 2**64 - 1]])

    def test_the_readme_example(self):
        self.assertEqual(self.command(sys.executable, ROOT / "examples/secure/python/first_formula.py", env=ENVIRONMENT).stdout, "500.0\n")

    def test_the_examples_as_three_processes(self):
        prepare(self.folder)
        for name, said in ("joint_statistics", "correlation 0.8"), ("scoring", "[0 1 1]"):
            command = [sys.executable, ROOT / f"examples/secure/python/{name}.py"]
            parties = [subprocess.Popen([*command, role, "peers.txt"], cwd=self.folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) for role in ROLES]
            self.assertIn(said, "".join(one.communicate()[0] for one in parties))
            self.assertEqual([one.returncode for one in parties], [0, 0, 0])


unittest.main()

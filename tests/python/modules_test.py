"""Ops from Python: a user's own, and the built-in ones against NumPy."""

import gc
import os
import sys
import unittest

import numpy as np

from support.harness import BUILD, ROOT, Case

sys.path += [str(BUILD / "tests"), str(BUILD / "examples/python")]
import kerntab_secrets as kt  # noqa: E402
import toys  # noqa: E402


class OwnOps(unittest.TestCase):
    on = toys.Session(), toys.Cpu()

    def test_rows_and_keywords(self):
        self.assertEqual([repr(toys.scale(*self.on, x, factor=3)) for x in (2, 2.5)], ["6", "7.5"])
        self.assertEqual(toys.scale(*self.on, 4), 8)
        self.assertEqual(toys.and_(*self.on, toys.Counter(2), toys.Counter(5)), (7, 2))
        self.assertEqual(toys.zero(*self.on, why="", output_type=toys.Counter).total, 0)
        self.assertEqual(toys.zero(*self.on, why="", output_type="double"), 0.0)
        self.assertEqual(toys.scale.__doc__, "scale(session, placement, *inputs, factor=2)\n\n"
                         "    Scale on Cpu: (double) -> double\n    Scale on Cpu: (long int) -> long int\n")

    def test_the_closest_row_wins_whatever_its_place(self):
        self.assertEqual([toys.which(*self.on, *[toys.Counter(0)] * count) for count in (1, 2, 3, 1)], [2, 1, 0, 2])

    def test_an_input_changes_in_place(self):
        counter = toys.Counter(1)
        for more in (), (None,), (10,):
            self.assertIs(toys.add_to(*self.on, counter, *more), counter)
        self.assertEqual(counter.total, 13)

    def test_mistakes(self):
        cases = [
            (r"no kernel for Scale on Cpu with \(str\); the nearest rows are:\n  Scale on Cpu", toys.scale, ("x",), {}),
            ("Scale has no attribute 'by'; it has ", toys.scale, (1,), {"by": 2}),
            ("factor is a short int, which cannot hold this int", toys.scale, (1,), {"factor": 1 << 20}),
            ("Zero needs the keyword argument why", toys.zero, (), {}),
            ("pass output_type to choose", toys.zero, (), {"why": ""}),
            ("no kernel for AddTo", toys.add_to, (None,), {}),
        ]
        for words, function, inputs, keywords in cases:
            with self.subTest(words), self.assertRaisesRegex(TypeError, words):
                function(*self.on, *inputs, **keywords)
        self.assertRaisesRegex(TypeError, "takes a session and a placement", toys.scale, toys.Cpu(), 1)
        self.assertRaisesRegex(ValueError, "a factor of zero", toys.scale, *self.on, 1, factor=0)

    def test_no_conversion_changes_a_number(self):
        for given in np.array([1.5, 2.75], np.float32), np.array([0.1, 1e300]), [0.1], np.array([2**40 + 1]), [3]:
            self.assertEqual(toys.kept(*self.on, given), list(given))
        self.assertRaises(TypeError, toys.kept, *self.on, [2**60 + 1])
        self.assertRaises(TypeError, toys.scale, *self.on, 1, factor=np.float32(2.9))

    def test_an_op_is_an_ordinary_callback(self):
        self.assertRaisesRegex(TypeError, "takes a session", toys.call, toys.scale)

    def test_only_long_kernels_release_the_gil(self):
        self.assertEqual([toys.holds_gil(*self.on, x) for x in (1, "text", {})], [True, False, True])


class BuiltIn(Case):
    session = kt.Session()
    alice, parties = kt.HostPlacement("alice"), kt.ReplicatedPlacement("alice", "bob", "carole")

    def test_the_example(self):
        printed = self.command(sys.executable, ROOT / "examples/python/secret_slice.py", env={**os.environ, "PYTHONPATH": sys.path[-1]}).stdout
        self.assertEqual(printed, f"{np.arange(20).reshape(5, 4)[1:4, ::-2]}\n")

    def test_subscripts_of_a_secret(self):
        x = np.arange(60).reshape(3, 4, 5)
        secret = kt.share(self.session, self.parties, kt.HostRing64Tensor(self.alice, x))
        for subscript in np.s_[1:4, ::-2], np.s_[-1], np.s_[0, ..., -2], np.s_[5:, 1], np.s_[: 10**30], np.s_[1, 2, 3]:
            with self.subTest(subscript):
                np.testing.assert_array_equal(kt.reveal(self.session, self.alice, secret[subscript]).numpy(), x[subscript].astype(np.uint64), strict=True)
        self.assertEqual(kt.slice(self.session, self.parties, secret, slice=np.s_[1:, ::2]).shape, (2, 2, 5))
        self.assertRaises(IndexError, secret.__getitem__, 3)
        self.assertRaisesRegex(RuntimeError, "axis 7 is out of range", kt.index_axis, self.session, self.parties, secret, axis=7, index=0)

    def test_fixed_point_and_logical_types(self):
        x = np.array([[0.5, -2], [3, 4.25]])
        fixed = kt.cast(self.session, self.alice, kt.Tensor(kt.HostFloat64Tensor(self.alice, x)), to=kt.dtype("Fixed128", 24, 40))
        total = kt.add(self.session, self.parties, fixed, fixed)
        np.testing.assert_array_equal(kt.cast(self.session, self.alice, total, to=kt.dtype("Float64")).value.value, 2 * x)

    def test_memory_is_shared_only_where_nothing_can_change_it(self):
        x = np.arange(6.0)
        view = x[:]
        view.flags.writeable = False
        for given in x, view:
            self.assertFalse(np.shares_memory(kt.HostFloat64Tensor(self.alice, given).numpy(), x))
        x.flags.writeable = False  # Its earlier views could still change it.
        self.assertFalse(np.shares_memory(kt.HostFloat64Tensor(self.alice, x).numpy(), x))
        frozen = np.frombuffer(x.tobytes())
        tensor = kt.HostFloat64Tensor(self.alice, frozen)
        backwards = tensor[::-2].numpy()
        self.assertTrue(np.shares_memory(backwards, frozen))
        self.assertRaises(ValueError, backwards.fill, 0)
        del frozen, tensor
        gc.collect()
        self.assertEqual(list(backwards), [5, 3, 1])

    def test_conversions_are_exact(self):
        self.assertEqual(list(kt.HostRing128Tensor(self.alice, [-1, 2]).numpy()), [2**128 - 1, 2])
        self.assertEqual(list(kt.HostBitTensor(self.alice, [1, 0]).numpy()), [True, False])
        self.assertRaisesRegex(RuntimeError, r"\[1\] does not fit a HostRing64Tensor", kt.HostRing64Tensor, self.alice, [1, 1.5])
        self.assertRaisesRegex(TypeError, "is made of", kt.HostRing64Tensor, self.alice, ["1"])
        self.assertEqual(kt.HostRing64Tensor(self.alice, [1, 2**63 + 1]).numpy().tolist(), [1, 2**63 + 1])
        self.assertEqual(kt.HostRing64Tensor(self.alice, np.array([2**62 + 1], np.longdouble)).numpy().tolist(), [2**62 + 1])
        self.assertRaises(ValueError, kt.HostRing64Tensor, self.alice, [0.0, -(2**62) - 1])

    def test_truth_and_equality_are_those_of_numpy_or_errors(self):
        no, pair = kt.HostBitTensor(self.alice, False), kt.HostFloat64Tensor(self.alice, [1.0, 2.0])
        self.assertEqual([bool(no), any(kt.HostBitTensor(self.alice, [0, 0])), 2.0 in pair, list(pair == [1, 3])], [False, False, True, [True, False]])
        secret = kt.share(self.session, self.parties, no)
        for mistake in (lambda: bool(secret)), (lambda: secret == secret), (lambda: list(no)):
            self.assertRaises(TypeError, mistake)
        self.assertRaises(ValueError, no.__array__, copy=False)
        self.assertRaises(ValueError, pair.__array__, np.float32, copy=False)

    def test_python_may_exit_while_a_kernel_runs(self):
        script = """import threading, time, numpy, kerntab_secrets as kt
alice = kt.HostPlacement("alice")
x, session = kt.HostFloat64Tensor(alice, numpy.ones((100, 100))), kt.Session()
threading.Thread(target=lambda: [kt.add(session, alice, x, x) is None for _ in range(10**7)], daemon=True).start()
time.sleep(0.1)"""
        self.command(sys.executable, "-c", script, env={**os.environ, "PYTHONPATH": sys.path[-1]})


unittest.main()

"""The built-in ops from Python, against NumPy."""

import gc
import os
import sys
import unittest

import numpy as np

from support.harness import BUILD, ROOT, Case

sys.path.append(str(BUILD / "examples/secure/python"))
import kerntab_secrets as kt  # noqa: E402


class BuiltIn(Case):
    session = kt.Session()
    alice, parties = kt.HostPlacement("alice"), kt.ReplicatedPlacement("alice", "bob", "carole")

    def test_the_example(self):
        printed = self.command(sys.executable, ROOT / "examples/secure/python/secret_slice.py", env={**os.environ, "PYTHONPATH": sys.path[-1]}).stdout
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

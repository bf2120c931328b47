"""What goes wrong with secrets is refused in words, and what the ring holds is right."""

import re
import stat
import subprocess
import unittest

import numpy as np

from parties import prepare
from programs import FLOATS, PUBLIC, ROLES, SECRET, Program, fixed
from support.harness import BUILD, PROGRAM, Case

USUAL, QUICK = fixed(128, 24, 40), fixed(128, 14, 23)
RING = "HostRing64Tensor"


def applied(ops, *arrays, type=USUAL, to="carole"):
    """Each op takes the last value for every operand, and the first takes the arrays."""
    program = Program()
    values = [program.input(np.array(one), type, role) for one, role in zip(arrays, ROLES)]
    for op in ops:
        values = [program.op(op, (values * 2)[: 2 if op in ("Add", "Mul", "Div") else 1], type, SECRET)]
    return program, program.output(values[0], to)


class Numbers(Case):
    def results(self, program, name):
        return [program.run(PROGRAM, self.folder, lowered)[name] for lowered in (False, True)]

    def assert_refused(self, program, cause):
        options = [*program.write(self.folder), "--out", "out"]
        self.assertRegex(message := self.refused("run", "p.moose", *options), cause)
        self.kerntab("lower", "p.moose", "-o", "lowered.moose")
        self.assertIn("run the program in one process", self.refused("run", "lowered.moose", *options))
        self.assertEqual(list(self.folder.glob("out/*")), [])
        return message

    def test_a_rounding_is_the_same_on_every_path(self):
        x = np.random.default_rng(5).uniform(0, 2, 1000)
        program = Program()
        held = program.op("Identity", [program.op("Cast", [program.input(x, "Tensor<Float64>")], QUICK)], QUICK, SECRET)
        square = program.op("Mul", [held, held], QUICK, SECRET)
        rest = program.op("Sub", [square, program.op("Relu", [square], QUICK, SECRET)], QUICK, SECRET)
        coarse = program.op("Sum{}", [program.op("Cast", [held], fixed(128, 24, 0), SECRET)], fixed(128, 24, 0), SECRET)
        for value, expected in (rest, 0), (coarse, np.round(x).sum()):
            for got in self.results(program, program.output(program.op("Cast", [value], "Tensor<Float64>"))):
                np.testing.assert_array_equal(got, expected)

    def test_a_value_that_the_ring_holds_is_right(self):
        for ops, arrays, type, expected in [
            (["Add", "Relu"], ([1e4], [1e4]), QUICK, 2e4),
            (["Add", "Sqrt"], ([1e4], [1e4]), fixed(64, 14, 23), 2e4**0.5),
            (["Mul", "Mean{}"], ([25e3, -25e3],), USUAL, 6.25e8),
            (["Sqrt"], ([-1e-9],), USUAL, 0),
            (["Sum{}"], ([2**59.5, 1],), fixed(128, 60, 40), 2**59.5),
            (["Softmax{axis = 0, upmost_index = 1000}", "Sum{}"], ([15] + [0] * 999,), fixed(64, 14, 23), 1),
        ]:
            with self.subTest(ops):
                for got in self.results(*applied(ops, *arrays, type=type)):
                    np.testing.assert_allclose(got, expected, rtol=1e-4 if len(arrays[0]) > 2 else 1e-6)

    def test_functions_keep_to_their_ranges(self):
        x = np.linspace(-60, 60, 999)
        for got in self.results(*applied(["Sigmoid"], x)) + self.results(*applied(["Softmax{axis = 0, upmost_index = 2}"], [x, -x])):
            self.assertTrue(0 <= got.min() and got.max() <= 1)
        for got in self.results(*applied(["Pow2", "Relu"], [24 - 2.0**-40] * 99)):
            np.testing.assert_allclose(got, 2**24, rtol=1e-9)

    def test_an_overflow_is_found_among_many_and_its_first_op_is_named(self):
        x = np.ones(5000)
        x[3210] = 1e6
        message = self.assert_refused(applied(["Mul", "Mul", "Mul"], x)[0], "outside Fixed128")
        self.assertRegex(message, r"^p.moose:2:\d+: Mul .* is too large: it reaches 1e\+12, outside Fixed128\(24, 40\); Fixed128\(40, 40\) would hold it")

    def test_a_product_that_wraps_to_a_small_number(self):
        self.assert_refused(applied(["Add", "Mul"], [2.0**23], [2.0**23])[0], "reaches")

    def test_each_domain(self):
        for op, arrays, cause in ("Div", ([1], [0]), "divisor is zero"), ("Log", ([1, 0],), "above zero"), ("Sqrt", ([-0.01],), "not negative"), ("Exp", ([17],), "too large"):
            self.assert_refused(applied([op], *arrays)[0], cause)
        for index in 3, 2**63 + 1:
            program = Program()
            program.output(program.op("Gather{axis = 0}", [program.input(np.ones(3), USUAL), program.input(np.array([index], np.uint64), "Tensor<Uint64>")], USUAL, SECRET))
            self.assert_refused(program, "index is out of range")

    def test_a_stated_bound_is_checked_by_its_owner_and_spares_the_tests(self):
        program = Program()
        x = program.input(np.full((2, 2), 3.0), USUAL, bound=2, shape=[2, 2])
        program.output(program.op("Relu", [program.op("Dot", [x, x], USUAL, SECRET)], USUAL, SECRET))
        self.assertIn("is outside the stated bound", self.refused("run", "p.moose", *program.write(self.folder)))
        self.assertNotIn("Unlock", self.kerntab("lower", "p.moose"))

    def test_unchecked_leaves_the_tests_out(self):
        applied(["Div"], [1], [0])[0].write(self.folder)
        self.assertEqual(["Unlock" in self.kerntab("lower", "p.moose", *flags) for flags in ([], ["--unchecked"])], [True, False])

    def test_casts_between_secret_types(self):
        x = np.array([0, 2.75, 1000.0])
        for chain, expected in (["Tensor<Bool>", QUICK], x != 0), (["Tensor<Uint64>", fixed(64, 12, 9)], np.trunc(x)), ([fixed(64, 12, 1), USUAL], [0, 3, 1000]):
            program = Program()
            value = program.input(x, USUAL)
            for type in chain:
                value = program.op("Cast", [value], type, SECRET)
            name = program.output(value)
            for got in self.results(program, name):
                np.testing.assert_allclose(got, expected, atol=0.5 * (chain[-1] == USUAL))

    def test_argmax_as_pymoose_writes_it(self):
        for got in self.results(*applied(["Argmax{axis = 0, upmost_index = 3}"], [1, 7, 2])):
            self.assertEqual(got, 1)

    @unittest.skipUnless((BUILD / "kerntab-net").exists(), "gRPC is absent")
    def test_only_the_receiver_learns_of_a_refusal(self):
        prepare(self.folder)
        command = [PROGRAM, "run", "p.moose", "--peers", "peers.txt", *applied(["Div"], [1], [0])[0].write(self.folder), "--role"]
        parties = [subprocess.Popen([*command, role], cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for role in ROLES]
        said = [(one.communicate()[0], one.returncode) for one in parties]
        self.assertEqual(said[:2], [("", 0), ("", 0)])
        self.assertEqual((said[2][1], "the result is refused" in said[2][0]), (1, True))


class Leaks(Case):
    def learnt(self, program):
        program.write(self.folder)
        return re.findall(r"(?:reveals a secret|gives unshared data) to (\w+)", self.kerntab("check", "p.moose"))

    def test_an_op_on_a_host_reveals_nothing(self):
        program = Program()
        secret = program.op("Relu", [program.input(np.ones(1), USUAL)], USUAL, SECRET)
        program.op("Neg", [secret], USUAL, "Host(carole)")
        self.assertRegex(self.refused("run", "p.moose", *program.write(self.folder)), "Neg on .*would reveal a secret operand.*put a Reveal")

    def test_a_mirrored_value_stays_with_its_mirrors(self):
        program = Program()
        mirrored = program.op("Cast", [program.input(np.ones(1), FLOATS)], USUAL, PUBLIC)
        program.op("Mul", [mirrored, mirrored], USUAL, "Replicated(alice, bob, dave)")
        self.assertEqual(self.learnt(program), ["bob", "carole"])
        program.op("Neg", [mirrored], USUAL, "Host(dave)")
        program.write(self.folder)
        self.assertIn("would show dave", self.refused("check", "p.moose"))

    def test_a_host_operand_of_an_additive_op_is_sent_to_nobody(self):
        program, additive, place = Program(), "AdditiveRing64Tensor", "Additive(alice, bob)"
        operands = [program.op("Share", [program.input(np.ones(2, int), RING)], additive, place), program.input(np.ones(2, int), RING, "bob")]
        program.op("Add", operands, additive, place)
        self.assertEqual(self.learnt(program), [])
        program.op("Mul", operands, additive, place)
        program.write(self.folder)
        self.assertIn("would show alice a factor", self.refused("check", "p.moose"))

    def test_check_lists_each_thing_that_one_op_gives(self):
        program = Program()
        program.op("Add", [program.input(np.ones(1), FLOATS, role) for role in ROLES[:2]], FLOATS, "Host(carole)")
        self.assertEqual(self.learnt(program), ["carole", "carole"])

    def test_check_finds_a_mask_that_is_too_small_or_comes_off_again(self):
        for fault in None, "small", "stored":
            program = Program()
            x = program.input(np.ones(2, int), RING)
            shape = program.op("Constant{value = HostShape([1])}", [], "HostShape") if fault == "small" else program.op("Shape", [x], "HostShape")
            mask = program.op("Sample{}", [shape], RING)
            hidden = program.op("Add", [x, mask], RING)
            if fault == "stored":
                key, query = (program.op(f'Constant{{value = "{text}"}}', [], "HostString") for text in ("m", ""))
                again = program.op("Load", [key, query], RING)  # On a line before the Save that it reads.
                program.op("Save", [key, mask], "HostUnit")
                hidden = program.op("Sub", [hidden, again], RING)
            name = program.output(hidden, "bob")
            self.assertEqual(self.learnt(program), ["bob"] * bool(fault))
            self.assertEqual(program.run(PROGRAM, self.folder)[name].tolist() == [1, 1], fault == "stored")

    def test_results_in_a_folder_are_for_their_owner_alone(self):
        program, name = applied(["Neg"], [1])
        (self.folder / self.write(f"out/{name}.npy", "old")).chmod(0o644)
        self.assertEqual(self.kerntab("run", "p.moose", *program.write(self.folder), "--out", "out"), "")
        self.assertEqual(stat.S_IMODE((self.folder / f"out/{name}.npy").stat().st_mode), 0o600)

    def test_an_input_that_nothing_reads(self):
        self.assertIn("reads the input 'typo'", self.refused("run", "p.moose", *applied(["Neg"], [1])[0].write(self.folder), "--input", "typo=0.npy"))


unittest.main()

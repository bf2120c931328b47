"""What one party receives has the same distribution, whatever the secrets are.

Each protocol runs on many copies of one secret, and then of another, so each element is a trial.
A party's view is all that it receives and every mask that it draws. For each value received, alone
and with each other part of the view added or taken off, some bits are counted.
"""

import re
import unittest

import numpy as np

from programs import ROLES, SECRET, Program, Value, fixed
from support.harness import PROGRAM, Case

TRIALS = 2048
NARROW, WIDE = fixed(128, 14, 23), fixed(64, 14, 23)
LINE = re.compile(r"(\w+) = (\w+).* -> (HostRing64Tensor|HostRing128Tensor|HostBitTensor) \(.*\) @Host\((\w+)\)")


def by_trial(array, type):
    """One row a trial, of words whose low and high bits will be counted."""
    words = array if type != "HostRing128Tensor" else np.moveaxis(array, -1, 0)
    axis = words.shape.index(TRIALS)
    return np.moveaxis(words, axis, 0).reshape(TRIALS, -1).astype(np.uint64)


def counts(words, type):
    places = [0] if type == "HostBitTensor" else [0, 1, 23, 24, 46, 62, 63]
    return np.concatenate([(words >> np.uint64(place) & np.uint64(1)).mean(axis=0) for place in places])


class Views(Case):
    def statistics(self, build, secrets):
        """By role and by what was counted."""
        program = Program()
        result = build(program, [np.full(TRIALS, one) for one in secrets])
        # An Output keeps the protocol from being pruned. It goes to a fourth role.
        program.output(result, "dave")
        program.write(self.folder)
        lowered = Program()
        lowered.inputs, lowered.lines = program.inputs, self.kerntab("lower", "p.moose").splitlines()
        seen = [found.groups() for line in lowered.lines if (found := LINE.match(line)) and found[2] in ("Receive", "SampleSeeded") and found[4] in ROLES]
        names = [lowered.output(Value(name, type), role) for name, _, type, role in seen]
        results = lowered.run(PROGRAM, self.folder)
        parts = [(*one, by_trial(results[name], one[2])) for one, name in zip(seen, names) if TRIALS in results[name].shape]
        found = {}
        for name, op, type, role, words in (part for part in parts if part[1] == "Receive"):
            found[role, name] = counts(words, type)
            for other, _, other_type, other_role, more in parts:
                if (other_type, other_role, more.shape) == (type, role, words.shape) and other != name:
                    found[role, name, other] = np.concatenate([counts(words + more, type), counts(words - more, type)])
        return found

    def largest_gap(self, build, first, second):
        one, other = self.statistics(build, first), self.statistics(build, second)
        self.assertEqual({key[0] for key in one}, set(ROLES))
        return max(np.abs(one[key] - other[key]).max() for key in one)

    def check(self, build, first=(0.0, 0.0), second=(-77.3, 1.9)):
        # Seven standard deviations, which a million counts pass together all but once in 300,000 runs.
        self.assertLess(self.largest_gap(build, first, second), 7 * (0.5 / TRIALS) ** 0.5)

    @staticmethod
    def binary(op, type, output=None):
        return lambda p, xs: p.op(op, [p.input(x, type, "dave") for x in xs], output or type, SECRET)

    def test_products(self):
        for type in NARROW, WIDE:
            self.check(self.binary("Mul", type))
        self.check(lambda p, xs: p.op("Dot", [p.input(xs[0][:, None], NARROW, "dave"), p.input(xs[1][:1], NARROW, "dave")], NARROW, SECRET))

    def test_comparisons_and_choices(self):
        for op in "Less", "Equal":
            self.check(self.binary(op, NARROW, "Tensor<Bool>"))
        for op in "Relu", "Abs":
            self.check(self.binary(op, WIDE), [0.0], [-77.3])
        self.check(lambda p, xs: p.op("Argmax{axis = 0, upmost_index = 2}", [p.input(np.stack(xs), WIDE, "dave")], "Tensor<Uint64>", SECRET))

    def test_a_secret_index(self):
        def build(p, xs):
            return p.op("Gather{axis = 0}", [p.input(np.arange(3.0), WIDE, "dave"), p.input(xs[0], "Tensor<Uint64>", "dave")], WIDE, SECRET)

        self.check(build, [0], [2])

    def test_functions(self):
        self.check(self.binary("Div", WIDE), (0.0, 0.001), (-77.3, 1900))
        self.check(self.binary("Sigmoid", WIDE), [0.0], [-77.3])

    def test_a_role_outside_the_three_learns_only_its_result(self):
        program = Program()
        ring, shared = "HostRing64Tensor", "ReplicatedRing64Tensor"
        weights = program.op("Mirror", [program.input(np.zeros(TRIALS, int), ring)], "Mirrored3Ring64Tensor", "Mirrored3(alice, bob, carole)")
        product = program.op("Mul", [program.op("Share", [program.input(np.zeros(TRIALS, int), ring, "dave")], shared, SECRET), weights], shared, SECRET)
        program.output(program.op("Reveal", [product], ring, "Host(dave)"), "dave")
        program.write(self.folder)
        lowered = Program()
        lowered.inputs, lowered.lines = program.inputs, self.kerntab("lower", "p.moose").splitlines()
        seen = [found[1] for line in lowered.lines if (found := LINE.match(line)) and (found[2], found[4]) == ("Receive", "dave")]
        names = [lowered.output(Value(name, ring), "dave") for name in seen]
        results = lowered.run(PROGRAM, self.folder)
        # With weights of zero, shares that were not masked afresh would be zeros.
        self.assertEqual([len(set(results[name].tolist())) for name in names], [TRIALS, TRIALS])

    def test_a_leak_would_be_seen(self):
        def build(p, xs):
            shown = p.op("Identity", [p.input(xs[0], WIDE, "dave")], WIDE, "Host(bob)")
            return p.op("Mul", [shown, p.input(xs[1], WIDE, "dave")], WIDE, SECRET)

        self.assertGreater(self.largest_gap(build, (0.0, 0.0), (-77.3, 1.9)), 0.9)


class Check(Case):
    def test_it_finds_the_one_reveal_of_every_protocol_and_keys_go_once(self):
        program = Program()
        x, y = (program.input(np.ones(2), NARROW, role) for role in ROLES[:2])
        for op in "Mul", "Div", "Dot":
            x = program.op(op, [x, y], NARROW, SECRET)
        for op in "Relu", "Abs", "Exp", "Log", "Sqrt", "Sigmoid", "Softmax{axis = 0, upmost_index = 2}":
            x = program.op(op, [x], NARROW, SECRET)
        x = program.op("Mux", [program.op("Less", [x, y], "Tensor<Bool>", SECRET), x, y], NARROW, SECRET)
        best = program.op("Argmax{axis = 0, upmost_index = 2}", [x], "Tensor<Uint64>", SECRET)
        program.output(program.op("Gather{axis = 0}", [x, best], NARROW, SECRET), "carole")
        program.write(self.folder)
        self.assertRegex(self.kerntab("check", "p.moose"), r"^\S+ \w+ reveals a secret to carole\n.*rounds: \d+; reveals: 1\n$")
        lowered = self.kerntab("lower", "p.moose")
        self.assertEqual((lowered.count("= PrfKeyGen"), len(re.findall(r"Send.*HostPrfKey", lowered))), (4, 5))  # The fourth is all three parties', for tests.
        nonces = re.findall(r"DeriveSeed(\S+ = \w+\}).*(@Host.*)", lowered)
        self.assertEqual(len(nonces), len(set(nonces)))


unittest.main()

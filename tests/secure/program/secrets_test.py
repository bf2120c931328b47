"""What travels between roles, and what `check` says of it."""

import re
import unittest

import numpy as np

from support.harness import Case

RING, SHARED, PARTIES = "HostRing64Tensor", "ReplicatedRing64Tensor", "@Replicated(alice, bob, carole)"
X = f'x = Input{{arg_name = "x"}}: () -> {RING} () @Host(alice)\n'


def op(name, what, inputs, output, operands, where):
    return f"{name} = {what}: ({inputs}) -> {output} ({operands}) {where if '@' in where else f'@Host({where})'}\n"


def revealed(operand, role):
    return op("r", "Reveal", SHARED, RING, operand, role) + op("y", "Output", RING, RING, "r", role)


SHARE = X + op("s", "Share", RING, SHARED, "x", PARTIES)


class Travel(Case):
    def lowered(self, text):
        return self.kerntab("lower", self.write("p", text))

    def test_only_the_shape_of_another_hosts_tensor_travels(self):
        for kind, shape in ("Tensor<Float64>", "Shape"), ("Tensor<Fixed64(14, 23)>", "Shape"), (RING, "HostShape"):
            text = X.replace(RING, kind) + op("s", "Shape", kind, shape, "x", "bob") + op("y", "Output", shape, shape, "s", "bob")
            self.assertEqual(re.findall(r"Send.*: \((\w+)", self.lowered(text)), ["HostShape"])

    def test_only_the_part_that_is_taken_travels(self):
        parts = op("a", "Slice{slice = numpy[{start = 1}]}", RING, RING, "x", "bob") + op("b", "IndexAxis{axis = 0, index = 1}", RING, RING, "a", "bob")
        lowered = self.lowered(X + parts + op("y", "Output", RING, RING, "b", "bob"))
        self.assertEqual(re.findall(r"Send.*\((\w+)\) @", lowered), ["b"])
        np.save(self.folder / "x.npy", np.arange(8).reshape(4, 2))
        self.assertEqual(self.kerntab("run", self.write("p", lowered), "--input", "x=x.npy"), f"y ({RING}, for bob):\n[4 5]\n")

    def test_a_host_may_not_slice_a_secret(self):
        kind = "Tensor<Uint64>"
        text = X.replace(RING, kind) + op("s", "Share", kind, kind, "x", PARTIES)
        text += op("a", "IndexAxis{axis = 0, index = 1}", kind, kind, "s", "dave") + op("y", "Output", kind, kind, "a", "dave")
        self.assertRegex(self.refused("lower", self.write("p", text)), "p:3:5: IndexAxis on HostPlacement.dave.* would reveal a secret")


class Check(Case):
    def told(self, text):
        return re.findall(r": (\w+) (?:reveals a secret|gives unshared data) to (\w+)", self.kerntab("check", self.write("p", text)))

    def told_of_lowered(self, text):
        return {role for _, role in self.told(self.kerntab("lower", self.write("p", text)))}

    def test_a_program_with_no_replicated_op(self):
        self.assertEqual(self.told(X + op("y", "Output", RING, RING, "x", "bob")), [("y", "bob")])

    def test_a_send_on_a_third_host(self):
        key = "rendezvous_key = " + "7" * 32
        text = SHARE + op("out", f'Send{{{key}, receiver = "alice"}}', RING, "HostUnit", "x", "carole")
        self.assertEqual(self.told(text + op("in", f'Receive{{{key}, sender = "carole"}}', "", RING, "", "alice")), [("out", "carole")])

    def test_in_a_lowered_program_shares_are_told_from_reveals(self):
        sliced = op("t", "Slice{slice = numpy[{step = -1}]}", SHARED, SHARED, "s", PARTIES)
        moved = op("t", "Identity", SHARED, SHARED, "s", "@Replicated(alice, erin, frank)")
        bits = op("d", "BitDecompose", SHARED, "ReplicatedBitArray64", "s", PARTIES) + op("t", "Index{index = 9}", "ReplicatedBitArray64", "ReplicatedBitTensor", "d", PARTIES)
        for owner in "alice", "owen":
            start = SHARE.replace("@Host(alice)", f"@Host({owner})")
            for role in "alice", "bob", "carole", "dave":
                endings = revealed("s", role), sliced + revealed("t", role), moved + revealed("t", role), bits + revealed("t", role).replace("Ring64", "Bit")
                for ending in endings:
                    with self.subTest(owner=owner, role=role, ending=ending):
                        self.assertEqual(self.told_of_lowered(start + ending), {role} - {owner})
                        self.assertEqual(self.told(start + ending), [("r", role)])

    def test_masks_that_hide_nothing(self):
        def masked(key, sample="SampleSeeded", then=""):
            text = X + key + op("e", "DeriveSeed{sync_key = [1]}", "HostPrfKey", "HostSeed", "k", "alice") + op("n", "Shape", RING, "HostShape", "x", "alice")
            text += op("m", sample, "HostShape, HostSeed", RING, "n, e", "alice") + op("h", "Add", f"{RING}, {RING}", RING, "x, m", "alice")
            return [role for _, role in self.told(text + op("y", "Output", RING, RING, "h", "bob") + then)]

        fresh = op("k", "PrfKeyGen", "", "HostPrfKey", "", "alice")
        self.assertEqual(masked(fresh), [])
        self.assertEqual(masked(fresh.replace("alice", "bob")), ["bob"])
        self.assertEqual(masked(op("k", f"Constant{{value = HostPrfKey({'1' * 32})}}", "", "HostPrfKey", "", "alice")), ["bob"])
        self.assertEqual(masked(fresh, "SampleSeeded{max_value = 1}"), ["bob"])
        for name, kind in ("k", "HostPrfKey"), ("e", "HostSeed"), ("m", RING):
            self.assertEqual(masked(fresh, then=op("z", "Output", kind, kind, name, "bob")), ["bob"])
        twice = op("g", "Sub", f"{RING}, {RING}", RING, "m, x", "alice") + op("z", "Output", RING, RING, "g", "bob")
        self.assertEqual(masked(fresh, then=twice), ["bob"])


unittest.main()

"""Random keys and shapes, beside NumPy."""

import random
import unittest

import numpy as np

from maths.values import PLACES, Values
from support.harness import PROGRAM, Case

TYPES = {"HostRing64Tensor": "HostPlacement", "HostBitTensor": "HostPlacement", "ReplicatedRing64Tensor": "ReplicatedPlacement",
         "Mirrored3Ring64Tensor": "Mirrored3Placement", "AdditiveRing64Tensor": "AdditivePlacement"}


def random_key(choose):
    def bound():
        return choose.choice(["", "", str(choose.randint(-6, 6))])

    items = [lambda: str(choose.randint(-3, 2)), lambda: "...", lambda: "None", lambda: f"{bound()}:{bound()}", lambda: f"{bound()}:{bound()}:{choose.choice([-3, -1, 2])}"]
    return ", ".join(choose.choice(items)() for _ in range(choose.randint(1, 4)))


class Indexing(Case):
    def test_a_subscript_and_then_a_reshape(self):
        choose, program, expected, bad = random.Random(1), Values(), {}, []
        for type, placement in [*TYPES.items()] * 150:
            shape = [choose.choice([0, 1, 2, 3, 3, 4, 4]) for _ in range(choose.randint(1, 4))]
            x = np.arange(np.prod(shape)).reshape(shape) * 7 // 3 % (2 if "Bit" in type else 1000)
            key = random_key(choose)
            try:
                part = eval(f"x[{key}]")
            except IndexError:
                bad.append((x, key))
                continue
            made = program.op(f'Subscript{{key = "{key}"}}', [program.make(type, x)], type, PLACES[placement])
            expected[program.result(made)] = part
            if placement == "HostPlacement":
                lengths = choose.choice([(part.size,), part.shape[::-1], (*part.shape[:1], 1, int(np.prod(part.shape[1:])))])
                expected[program.result(program.op("Reshape", [made, program.make("HostShape", lengths)], type))] = part.reshape(lengths)
        results = program.run(PROGRAM, self.folder)
        for name, part in expected.items():
            self.assertEqual((results[name].shape, results[name].astype(int).tolist()), (part.shape, part.tolist()))
        for x, key in bad[:20]:
            program = Values()
            program.op(f'Subscript{{key = "{key}"}}', [program.make("HostRing64Tensor", x)], "HostRing64Tensor")
            self.assertRegex(self.refused("run", "p.moose", *program.write(self.folder)), "out of range|more than one|names . axes")

    def test_only_the_part_leaves_its_host(self):
        for op in 'Subscript{key = "0"}', "Take{axis = 0, indexes = [1]}", "Diag":
            program = Values()
            program.output(program.op(op, [program.input(np.eye(3), "Tensor<Float64>")], "Tensor<Float64>", "Host(bob)"), "bob")
            program.write(self.folder)
            self.assertRegex(self.kerntab("lower", "p.moose"), rf"= {op[:4]}.*@Host\(alice\)")


unittest.main()

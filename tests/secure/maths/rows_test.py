"""Every row that math::kernels adds, beside its model: as it is, and lowered."""

import collections
import csv
import re
import unittest

import numpy as np

from maths.models import MODELS
from maths.values import PLACES, PRECISIONS, Elements, Values, whole_numbers
from programs import ROLES, SECRET
from support.harness import DATA, PROGRAM, ROOT, Case, needs_data

Row = collections.namedtuple("Row", "op placement inputs output")
INEXACT = {"Div", "Pow2", "Exp", "Log", "Log2", "Sqrt", "Sigmoid", "Softmax", "Mean", "Inverse"}
STORAGE = {"Input", "Load", "Output", "Save"}
DTYPES = [Elements("Fixed", 64), Elements("Fixed", 128), Elements("Float", 32), Elements("Float", 64), Elements("Bit", 1), Elements("Uint", 64)]
ANY_DTYPE = {"Transpose", "Permute", "Expect", "ExpandDims", "Squeeze", "AtLeast2D", "Diag", "Reshape", "Broadcast", "Subscript", "Take", "Gather", "Shape", "Ones", "Zeros"}


def rows_in(text):
    return [Row(one["op"], one["placement"], tuple(filter(None, one["inputs"].split(","))), one["output"]) for one in csv.DictReader(text.splitlines(), delimiter="\t")]


def is_aes(row):
    """aes_test.py has these."""
    return row.op == "Decrypt" or "Aes" in " ".join([row.op, *row.inputs, row.output])


def is_factor(row, type):
    """Every additive party gets it, so it must be public."""
    return (row.op, row.placement) == ("Mul", "AdditivePlacement") and type.startswith("Host")


def main_type(row):
    tensors = [one for one in row.inputs if "Shape" not in one and one != "HostString"]
    return (tensors[-1 if row.op in ("Mux", "Select") else 0] if tensors else row.output).removesuffix("...")


def element_types(row):
    if main_type(row) != "Tensor":
        return [Elements.of(main_type(row))]
    held = DTYPES if row.op in ANY_DTYPE else {**dict.fromkeys(["Or", "And", "Xor", "Not"], DTYPES[4:5]), "TruncPr": DTYPES[:2], "Trunc": DTYPES[:2], "Constant": DTYPES[2:4]}.get(row.op, DTYPES[:4])
    return [one for one in held if one.kind != "Float" or row.placement != "ReplicatedPlacement"]


def tensor_of(row, position, e):
    """What a Tensor at this position holds; the output is at None."""
    if (row.op, position) in (("Mux", 0), ("Select", 0)) or (position is None and row.op in ("Less", "Greater", "Equal")):
        return "Tensor<Bool>"
    if (row.op, position) in (("Gather", 1), ("Argmax", None)):
        return "Tensor<Uint64>"
    if row.op in ("TruncPr", "Trunc") and position is None:
        return f"Tensor<Fixed{e.bits}({PRECISIONS[e.bits][0]}, {PRECISIONS[e.bits][1] - 9})>"
    if (row.op, position) == ("Cast", None):
        return "Tensor<Fixed128(20, 12)>" if row.placement == "ReplicatedPlacement" else "Tensor<Float64>" if e.kind == "Fixed" else "Tensor<Fixed64(10, 15)>"
    return f"Tensor<{e.dtype()}>"


class Rows(Case):
    def added_rows(self):
        released = set(rows_in((ROOT / "tests/compatibility/files/builtin_0_1.tsv").read_text()))
        return [row for row in rows_in(self.kerntab("list", "--format", "tsv")) if row not in released and not is_aes(row)]

    def check(self, program, expectations):
        for lowered in False, True:
            results = program.run(PROGRAM, self.folder, lowered)
            for row, made, name, expected in expectations:
                e, got = Elements.of(made), results[name]
                with self.subTest(row=row, type=made, lowered=lowered):
                    if e.kind in ("Float", "Fixed"):
                        self.assertEqual(got.shape, np.shape(expected))
                        bound = {("Float", 32): 2e-6, ("Float", 64): 1e-14, ("Fixed", 64): 1e-3, ("Fixed", 128): 1e-8}[e.kind, e.bits] * (row.op in INEXACT)
                        np.testing.assert_allclose(got, expected, rtol=bound, atol=bound)
                    else:
                        modulus = 2**64 if "Shape" in made or made in ("HostSeed", "HostPrfKey") else 2**e.bits
                        wrapped = np.vectorize(lambda one: int(one) % modulus, otypes=[object])
                        self.assertEqual(wrapped(whole_numbers(got, e)).tolist(), wrapped(np.asarray(expected)).tolist())
                        self.assertEqual(whole_numbers(got, e).shape, np.shape(expected))

    def test_each_row_gives_what_its_model_does(self):
        by_op = collections.defaultdict(list)
        for row in self.added_rows():
            by_op[row.op].append(row)
        self.assertGreater(len(by_op), 60)
        # What those two give is random, and refusals_test.py has them at work.
        for op in by_op.keys() - STORAGE - {"RandomSums", "Unlock"}:
            program, expectations = Values(), []
            for row in by_op[op]:
                for e in element_types(row):
                    for attributes, operands, expected in MODELS[op](e, row):
                        variadic = bool(row.inputs) and row.inputs[0].endswith("...")
                        types = [row.inputs[0][:-3]] * len(operands) if variadic else row.inputs
                        given = [program.make(tensor_of(row, i, e) if type == "Tensor" else type, array, is_factor(row, type)) for i, (type, array) in enumerate(zip(types, operands, strict=True))]
                        output = tensor_of(row, None, e) if row.output == "Tensor" else row.output
                        made = program.op(op + attributes, given, output, PLACES[row.placement], variadic)
                        expectations.append((row, output, program.result(made), expected))
            with self.subTest(op):
                self.check(program, expectations)

    def test_each_row_of_input_output_and_storage(self):
        program, expectations = Values(), []
        for row in (row for row in self.added_rows() if row.op in STORAGE):
            type = "Tensor<Fixed128(24, 40)>" if main_type(row) == "Tensor" else main_type(row)
            e = Elements.of(type)
            x = np.arange(16) * 15 if type in ("HostSeed", "HostPrfKey") else e.sample(*[int(n) for n in re.findall(r"Array(\d+)", type)], 2, 3)
            if row.placement == "ReplicatedPlacement":
                made = self.shared_input(program, type, x)
            elif row.op == "Input":
                made = program.input(x, type)
            elif row.op == "Load" and type != "HostUnit":
                made = program.op("Load", [program.string(program.name_for(x)), program.string("")], type)
            elif row.op == "Output":
                made = program.op("Output", [program.make(type, x)], type)
                expectations.append((row, type, made.name, x))
            else:
                key = program.string(f"key{len(program.lines)}")
                program.op("Save", [key, program.make(type, x)], "HostUnit")
                made = program.op("Load", [key, program.string("")], type)
            name = program.result(made)
            expectations += [(row, type, name, x)] * (type != "HostUnit")
        self.check(program, expectations)

    def shared_input(self, program, type, x):
        """Small shares, whose sum is x."""
        e, name = Elements.of(type), f"shared{len(program.lines)}"
        whole = (x * 2 ** {64: 23, 128: 40}[e.bits]).astype(int) if e.kind == "Fixed" else x
        first, second = (Elements("Bit", 1) if e.kind == "Bit" else Elements("Ring", 64)).sample(2, *x.shape, seed=5)
        shares = [first, second, (whole - first - second) % 2 if e.kind == "Bit" else whole - first - second]
        for party, role in enumerate(ROLES):
            program.inputs |= {f"{name}/{role}/share{j % 3}": shares[j % 3] for j in (party, party + 1)}
        told = ", integral_precision = 14, fractional_precision = " + {64: "23", 128: "40"}[e.bits] if type.startswith("ReplicatedFixed") else ""
        return program.op(f'Input{{arg_name = "{name}"{told}}}', [], type, SECRET)

    def test_each_row_can_be_explained(self):
        seen = {(row.op, row.placement): row for row in self.added_rows()}
        for row in [*seen.values()][::9]:
            inputs = [one.removesuffix("...") for one in row.inputs]
            self.assertRegex(self.kerntab("explain", row.op, row.placement, *inputs, "--output", row.output), "lowers to|does not lower")


class Reference(Case):
    def test_no_row_of_moose_is_missing(self):
        needs_data()
        theirs = rows_in((DATA / "moose-rows.tsv").read_text())
        self.assertEqual(len(theirs), 1061)
        theirs += rows_in((DATA / "moose-later-rows.tsv").read_text())
        self.assertEqual(set(theirs) - set(rows_in(self.kerntab("list", "--format", "tsv"))), set())

    def test_the_first_tutorial_of_moose(self):
        needs_data()
        self.assertIn("[[32.]]", self.kerntab("run", DATA / "logical-programs/dotprod.moose"))


if __name__ == "__main__":
    unittest.main()

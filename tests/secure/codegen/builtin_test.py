"""The commands on tables, with the library's own rows."""

import json
import re
import unittest

from support.harness import COMPILE, BUILD, DATA, ROOT, Case, needs_data, needs_examples


def five_columns(text):
    return [tuple(line.split("\t")[:5]) for line in text.splitlines()[1:]]


class BuiltIn(Case):
    def test_the_header_of_every_built_in_row_compiles(self):
        self.kerntab("gen", "-o", "all.hpp")
        self.command(*COMPILE, "-fsyntax-only", self.write("all.cpp", '#include "all.hpp"\nstatic_assert(kerntab::kernel_set<generated::Selected>);'))

    def test_the_op_reference_is_current(self):
        self.kerntab("matrix", "-o", ROOT / "docs/secure/ops.md", "--check")

    def test_explain_a_lowering(self):
        text = self.kerntab("explain", "Slice", "Replicated", "ReplicatedFixed64Tensor")
        self.assertTrue(text.endswith(
            "to 6 host ops:\n  Slice on ReplicatedPlacement: (ReplicatedRing64Tensor) -> ReplicatedRing64Tensor  [concrete]\n"
            "    6 x Slice on HostPlacement: (HostRing64Tensor) -> HostRing64Tensor  [runtime]\n"), text)
        path, line = re.search(r"declared at (\S+):(\d+)", text).groups()
        self.assertRegex((ROOT / "include" / path).read_text().splitlines()[int(line) - 1], r"FAMILY\(HostSlice|runtime, host_slice\)\);")
        self.assertIn("would reveal a secret", self.refused("explain", "Slice", "Host", "Tensor", "--holding", "ReplicatedBitTensor"))
        self.assertIn("encode it as fixed-point first", self.refused("explain", "Slice", "Replicated", "Tensor", "--holding", "HostFloat32Tensor"))

    def test_every_built_in_type_and_op_can_be_explained(self):
        seen = set()
        for row in reversed(json.loads(self.kerntab("list", "--format", "json"))):
            parts = {(row["op"], str(row["attributes"])), *row["inputs"], row["output"]}
            if row["kind"] != "runtime" and not parts <= seen:
                seen |= parts
                self.assertIn(" host ops:\n", self.kerntab("explain", row["op"], row["placement"], *row["inputs"], "--output", row["output"]))

    def test_the_built_in_table_survives_a_round_trip(self):
        self.kerntab("list", "--format", "tsv", "-o", "b.tsv")
        self.assertEqual(self.kerntab("list", "b.tsv", "--format", "tsv"), self.read("b.tsv"))
        self.assertEqual(self.kerntab("diff", "b.tsv"), "0 added, 0 removed, 0 changed; 0 breaking\n")

    def test_it_picks_each_row_that_a_run_looks_up(self):
        self.write("p.moose", """
            a = Constant{value = HostString("(@:")}: () -> HostString () @Host(alice)  // ignored
            k = PrfKeyGen: () -> PrfKey () @Host(alice)
            s = Send{rendezvous_key = 00000000000000000000000000000001, receiver = "bob"}: (PrfKey) -> Unit (k) @Host(alice)
            r = Receive{rendezvous_key = 00000000000000000000000000000001, sender = "alice"}: () -> PrfKey () @Host(bob)""")
        self.write("q.moose", "c = Concat{axis = 0}: [Tensor<Fixed64(1, 2)>] -> Tensor<Fixed64(1, 2)> (x, y) @Replicated(a, b, c)")
        rows = {tuple(line.split("\t")[:4]) for line in self.kerntab("select", "p.moose", "q.moose", "--format", "tsv").splitlines()[1:]}
        self.assertEqual(rows, {
            ("Constant", "HostPlacement", "", "HostString"),
            ("PrfKeyGen", "HostPlacement", "", "HostPrfKey"),
            ("Identity", "HostPlacement", "HostPrfKey", "HostPrfKey"),
            ("Concat", "ReplicatedPlacement", "Tensor...", "Tensor"),
        })

    @needs_examples
    def test_the_trimmed_program_runs_and_lacks_the_other_kernels(self):
        trimmed = BUILD / "examples/secure/trimmed"
        self.assertEqual(self.command(trimmed, ROOT / "examples/secure/secret_column.moose").stdout, "[4. 2.]\n")
        symbols = self.command("nm", "--demangle", trimmed).stdout
        self.assertIn("row_thunk<kerntab::program_session<kerntab::builtin>, kerntab::Slice", symbols)
        self.assertNotIn("program_session<kerntab::builtin>, kerntab::Dot", symbols)


class Reference(Case):
    def setUp(self):
        needs_data()
        super().setUp()
        self.rows = five_columns((DATA / "moose-rows.tsv").read_text())

    def test_the_indexing_tables_compile_against_real_kernels(self):
        sliced, bits, listing = self.command(BUILD / "tests/secure/codegen/indexing_tables").stdout.split("\n", 2)
        self.assertEqual((sliced, bits), ("[6. 4.]", "[0 1]"))
        expected = [row for row in self.rows if re.fullmatch("IndexAxis|Index|Slice", row[0])]
        self.assertEqual(len(expected), 59)
        self.assertCountEqual(five_columns(listing), expected)

    def test_select_serves_the_programs(self):
        for program in (DATA / "programs").iterdir():
            ops = set(re.findall(r"^\S+ = (\w+)", program.read_text(), re.M)) - {"Send", "Receive", "Identity"}
            self.assertEqual({row[0] for row in five_columns(self.kerntab("select", program, "--format", "tsv"))} - {"Identity"}, ops)


unittest.main()

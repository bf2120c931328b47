"""`kerntab gen` and `kerntab select`."""

import os
import unittest

from codegen.placeholders import check_every_row
from support.harness import Case

HEAD = "op\tplacement\tinputs\toutput\tkind\tkernel\tattributes\n"
TABLE = HEAD + "Add\tCpu\tA,A\tA\truntime\tSelf::same\nAdd\tCpu\tB,B\tB\thybrid\t\nNeg\tCpu\tA\tA\tconcrete\tnegate\tby: u8\n"


class Generate(Case):
    def check_rows(self, rows):
        check_every_row(self, self.write("t.tsv", HEAD + "".join("\t".join(row) + "\n" for row in rows)), rows)

    def test_an_op_may_have_more_rows_than_one_macro_holds(self):
        self.check_rows([("Fill", "Gpu", "", f"T{i}", "hybrid") for i in range(257)])

    def test_every_row_reaches_its_own_kernel(self):
        rows = [
            ("Shape", "HostPlacement", "Tensor", "Shape", "concrete"),  # An op and a type of one name.
            ("And", "HostPlacement", "Tensor,Tensor", "Tensor", "runtime"),  # Its callable would be a keyword.
            ("lower", "Gpu", "Tensor...", "Tensor", "transparent"),
            *(("Fill", "Gpu", "", f"T{i}", "hybrid") for i in range(5)),
        ]
        self.check_rows(rows)

    def test_rust_kernels_and_attributes_compile(self):
        self.write("k.rs", """modelled_kernel! { T::make, MakeOp{n: u32, name: String, dims: Vec<usize>, most: Option<u64>, default: Own, key: [u8; 4]}, [
            (Cpu, () -> A => [runtime] Self::kernel), (Cpu, () -> B => [runtime] Self::kernel),
            (Cpu, (A) -> B => [runtime] Self::cast::<_, f32, 3>), (Cpu, (B) -> B => [runtime] custom |op| { panic!() }) ] }
            modelled_kernel! { U::make, RemakeOp, [(Cpu, (A) -> A => [runtime] plain)] }""")
        self.write("types.hpp", "struct Cpu {}; struct A {}; struct B {};")
        self.write("main.cpp", """#include <iostream>
            #include <kerntab/table/table_text.hpp>
            #include "k.hpp"
            using Session = kerntab::eager_session<a::b::Mine>;
            static_assert(kerntab::verify<Session>());
            static_assert(std::is_same_v<decltype(a::b::make.as<B>(Session{}, Cpu{}, 1, "", {}, {}, {}, {})), B>);
            static_assert(std::is_same_v<decltype(a::b::remake(Session{}, Cpu{}, A{})), A>);
            int main() { std::cout << kerntab::table_text<a::b::Mine>(); }""")
        self.kerntab("gen", "k.rs", "-o", "k.hpp", "--namespace", "a::b", "--name", "Mine", "--include", "types.hpp",
                     "--type", "Own=std::pair<int,char>", "--kernels", "kernels.hpp", "--skeletons", "kernels.hpp")
        compiled = self.write("compiled.tsv", self.build_and_run("main.cpp"))
        self.assertIn("\tmake_kernels::cast<float, 3>\tn: u32, name: String, dims: Vec<u64>, most: Option<u64>, default: std::pair<int, char>,", self.read(compiled))
        self.assertRegex(self.kerntab("explain", "Remake", "Cpu", "A", "--table", compiled), r"kernel +plain\n  declared at \S*k.hpp:\d+")

    def test_a_default_is_the_number_in_the_table_or_is_refused(self):
        row = "Assert\tint\t\tint\truntime\tzero\t"
        self.write("k.hpp", "int zero(auto&, int, auto...) { return 0; }")
        self.kerntab("gen", self.write("t.tsv", f"{HEAD}{row}big: u128 = {2**100 + 1}, pair: [u8; 2] = [1, 2], x: f32 = 16777216\n"), "--kernels", "k.hpp", "-o", "t.hpp")
        self.build_and_run(self.write("main.cpp", """#include <cassert>
            #include "t.hpp"
            constexpr generated::Assert op;
            static_assert(op.big == (kerntab::uint128{1} << 100) + 1 && op.pair[1] == 2 && op.x == 16777216);
            int main() { return generated::assert_.with({})(kerntab::eager_session<generated::Kernels>{}, 0); }"""))
        for attribute in f"n: u128 = {2**128}", "n: u128 = -1", "x: f32 = 16777217", "pair: [u8; 2] = [1, 2, 3]":
            self.assertIn("t.tsv:2:", self.refused("gen", self.write("t.tsv", f"{HEAD}{row}{attribute}\n"), "-o", "t.hpp"))

    def test_an_unchanged_file_is_left_alone_and_a_stale_one_fails_the_check(self):
        command = ("gen", self.write("t.tsv", TABLE), "-o", "out/t.hpp")
        self.assertIn("out/t.hpp:1:1: the file is missing", self.refused(*command, "--check", code=3))
        self.assertFalse((self.folder / "out").exists())
        self.kerntab(*command)
        files = sorted((self.folder / "out").iterdir())
        self.assertEqual([file.name for file in files], ["t.hpp"])
        for file in files:
            os.utime(file, (1, 1))
        self.kerntab("gen", self.folder / "t.tsv", *command[2:])
        self.kerntab(*command, "--check")
        self.write("t.tsv", TABLE.replace("hybrid", "runtime"))
        self.assertRegex(self.refused(*command, "--check", code=3), r"^out/t.hpp:\d\d:1: the file is out of date[^\n]*\n$")
        self.write("t.tsv", TABLE.replace("hybrid", "nonsense"))
        self.refused(*command)
        self.assertEqual([file.stat().st_mtime for file in files], [1])

    def test_skeletons_are_added_only_for_kernels_that_are_not_written(self):
        mine = "// Cpu_B_B is to come.\nnamespace generated::add_kernels {\nA same(auto&, Cpu, A a, A) { negate(1'000); return a; }\n}\n"
        command = ("gen", self.write("t.tsv", TABLE), "--skeletons", self.write("k.hpp", mine))
        self.kerntab(*command)
        written = self.read("k.hpp")
        self.assertTrue(written.startswith(mine))
        self.assertEqual([written[len(mine) :].count(name) for name in (" same(", " Cpu_B_B(", " negate(")], [0, 1, 1])
        self.kerntab(*command)
        self.assertEqual(self.read("k.hpp"), written)

    def test_no_input_is_overwritten(self):
        self.assertIn("would replace an input", self.refused("gen", self.write("t.tsv", TABLE), "-o", "./t.tsv"))
        self.assertIn("or another output", self.refused("gen", "t.tsv", "-o", "k.hpp", "--skeletons", "k.hpp"))
        self.assertEqual(self.read("t.tsv"), TABLE)

    def test_text_cannot_become_stray_code(self):
        payloads = ["x); int evil; (", "x\\", "x; }", '"x\n#define evil"', "decltype(evil)", "_Pragma", "KERNTAB_DETAIL_STOP", "struct", "x<y>>", "x{}", "[]{}"]
        row = ["Op", "P", "A", "B", "runtime", "k", "a: u8", "call", "OpType"]
        for column in range(len(row)):
            for payload in payloads:
                if payload == "struct" and column in (0, 7, 8):
                    continue  # It becomes struct_ or structOp.
                cells = [*row[:column], "a: " + payload if column == 6 else payload, *row[column + 1 :]]
                with self.subTest(cells):
                    self.assertRegex(self.refused("gen", self.write("t", HEAD[:-1] + "\tcallable\top_type\n" + "\t".join(cells))), r"^t:\d+:\d+: ")
        self.write("t", TABLE)
        for option in "--namespace", "--name", "--from", "--using", "--type", "--op":
            self.refused("gen", "t", option, "A=" * (option in ("--type", "--op")) + "x { int evil; }", code=2)
        self.refused("gen", "t", "--include", 'a"\nint evil;', code=2)
        header = self.kerntab("gen", self.write("a\nint evil;\\", TABLE.replace("A,A", "A/* evil */,A // evil")))
        self.assertEqual([line for line in header.splitlines() if "evil" in line], ["//   kerntab gen a_int evil;_ --namespace generated --name Kernels"])

    def test_options_that_name_nothing_are_errors(self):
        self.assertIn("no op 'Nag'; did you mean 'Neg'?", self.refused("gen", self.write("t", TABLE), "--op", "Nag=other::Neg"))
        self.assertNotIn("KERNTAB_OP(Neg", self.kerntab("gen", "t", "--op", "Neg=other::Neg"))
        self.assertIn("u:4:1: the kernel 'neg' has the name of an op, a callable", self.refused("gen", self.write("u", TABLE.replace("negate", "neg"))))
        self.refused("gen", "t", "--check", code=2)


class Select(Case):
    def test_it_serves_a_users_table(self):
        command = ("select", self.write("p.moose", "y = Neg{by = 1}: (A) -> A (x) @Cpu\n"), "--table", self.write("t", TABLE))
        self.assertIn("struct Selected : kerntab::registry<\n    kerntab::only<Kernels, Neg, Cpu, A(A)>> {};", self.kerntab(*command))
        self.write("p.moose", "\ny = Neg: (B) -> A (x) @Cpu\n")
        self.assertIn("p.moose:2:5: no kernel for Neg on Cpu with (B) -> A; the nearest rows are:\n  Neg on Cpu: (A) -> A  (t:4)", self.refused(*command))


unittest.main()

"""Table files with variables, forms of input, defaults and other projects' op names."""

import json
import random
import re
import resource
import unittest

from codegen.placeholders import expanded
from support.harness import BUILD, PROGRAM, Case

HEAD = "op\tplacement\tinputs\toutput\tkind\tfor\tkernel\tattributes\n"
TYPES = "#include <tuple>\nstruct Cpu {}; struct Gpu {}; struct A {}; struct B {}; struct C {}; struct D {};\ntemplate <class> struct Tensor {};\n"
GEN = ("-o", "table.hpp", "--include", "types.hpp", "--kernels", "kernels.hpp", "--skeletons", "kernels.hpp")
LISTING = """#include <iostream>
    #include <kerntab/table/table_text.hpp>
    #include "table.hpp"
    using Session = kerntab::eager_session<generated::Kernels>;
    static_assert(kerntab::verify<Session>());
    int main() { std::cout << kerntab::table_text<generated::Kernels>(); }
"""
TABLE = HEAD + (
    "aten::add.out\tCpu\tTensor<T>,Tensor<U>\tTensor<T>\truntime\tT: A|B; U: A|B\t\talpha: f64 = 1\n"
    "aten::add.out\tCpu\tTensor<T>,Tensor<A>\tTensor<T>\truntime\tT: B|C\n"
    "aten::add_.Tensor\tP\tmut<Tensor<A>>,opt<Tensor<A>>\tTensor<A>&\truntime\tP: Cpu|Gpu\n"
    "aten::_max.dim\tCpu\tTensor<T>\tstd::tuple<Tensor<T>,Tensor<D>>\truntime\tT: A|B\tSelf::any\n"
    "Ones\tCpu\t\tTensor<T>\truntime\tT: A|B\tSelf::make\n"
)


class Families(Case):
    def rows(self, *arguments):
        text = self.kerntab(*arguments, "--format", "tsv").replace(", ", ",")
        return [tuple(line.split("\t")[:5]) for line in text.splitlines()[1:]]

    def compiled_listing(self, table, *options):
        self.write("types.hpp", TYPES)
        self.kerntab("gen", table, *GEN, *options)
        return self.write("compiled.tsv", self.build_and_run(self.write("main.cpp", LISTING)))

    def test_a_large_line_is_written_without_its_rows(self):
        def line(names, more=""):
            return f"Op\tCpu\t{','.join(names)}\tA\truntime\t" + "; ".join(f"{name}: " + "|".join(f"T{n}" for n in range(10)) for name in names) + f"\n{more}"

        def cap_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 28, 1 << 28))

        has_asan = b"__asan_init" in (BUILD / "kerntab-gen").read_bytes()  # It reserves terabytes of addresses.
        self.command(BUILD / "kerntab-gen", "gen", self.write("t", HEAD + line("ABCDEF")), preexec_fn=None if has_asan else cap_memory)
        for more in "Op\tGpu\tT1,T2,T3,T4\tT1\truntime\n", "Op\tCpu\tT1,T2,T3,T4\tT2\truntime\n":
            table = self.write("t", HEAD + line("ABCD", more))
            self.assertEqual(self.kerntab("gen", table), self.kerntab("gen", table, "--skeletons", "kernels.hpp"))
        self.assertIn("duplicate row", self.refused("gen", self.write("t", HEAD + line("ABCD", "Op\tCpu\tT1,T2,T3,T4\tT1\thybrid\n"))))

    def test_overlapping_lines_are_the_same_rows_in_a_listing_and_in_cpp(self):
        chance = random.Random(13)
        some = lambda: "|".join(chance.sample("ABCD", chance.randint(1, 4)))
        lines = [TABLE]
        for _ in range(24):
            inputs = ",".join(f"Tensor<{chance.choice(choices)}>" for choices in ("T", "TUA"))
            variables = f"T: {some()}" + (f"; U: {some()}" if "U" in inputs else "")
            lines.append(f"{chance.choice(['Mix', 'Mul'])}\tCpu\t{inputs}\tTensor<{chance.choice('TB')}>\thybrid\t{variables}\n")
        table = self.write("t.tsv", "".join(lines))
        expected = expanded(self.read(table))
        self.assertCountEqual(self.rows("list", table), expected)
        self.assertCountEqual(self.rows("list", self.compiled_listing(table)), expected)
        self.assertRegex(self.kerntab("diff", table, "compiled.tsv"), r"0 added, 0 removed, \d+ changed; 0 breaking")
        header = self.read("table.hpp")
        self.assertIn("requires (", header)
        self.assertNotIn("KERNTAB_KERNELS", header)

    def test_numbers_and_truth_values_are_those_of_among(self):
        self.write("types.hpp", TYPES)
        self.write("kernels.hpp", "template <int N, bool Twice> int width_of(auto&&...) { return Twice ? 2 * N : N; }")
        self.kerntab("gen", self.write("t", HEAD + "Width\tCpu\tN,B\tint\truntime\tN: 64|128; B: false|true\t::width_of<N::value, B::value>\n"), *GEN[:6])
        self.write("main.cpp", '''#include <iostream>
            #include <kerntab/dispatch.hpp>
            #include "table.hpp"
            int main() { std::cout << kerntab::dispatch(kerntab::op<generated::Width>{}, kerntab::eager_session<generated::Kernels>{}, Cpu{},
                                                        kerntab::up_to<64, 128>(100), kerntab::among<false, true>(true)); }''')
        self.assertEqual(self.build_and_run("main.cpp"), "256")
        for values, cause in ("kerntab::values<64, 128>", "N: 64|128"), ("64|010", "plain digits"), ("99999999999", "plain digits"):
            self.assertIn(cause, self.refused("gen", self.write("t", HEAD + f"Width\tCpu\tN\tint\truntime\tN: {values}\n")))

    def test_skeletons_can_be_called(self):
        table = HEAD + (
            "add_\tCpu\tA*,const B,const A*\tvoid\truntime\t\tSelf::k\tto: A*\n"
            "Shared\tCpu\tTensor<T>\tTensor<A>\truntime\tT: B|C\tSelf::k\n"  # Two forms with one kernel.
            "Shared\tCpu\tTensor<T>\tTensor<T>\truntime\tT: A|D\tSelf::k\n"
            "Cast\tCpu\tTensor<T>,opt<A*>\tTensor<U>\truntime\tT: A|B; U: A|B\tconvert<U>\n"
            "Wide\tCpu\tT...\tstd::tuple<T,T,T,T,T,T>\truntime\tT: A|Tensor<B>\n"
        )
        self.assertEqual(len(self.rows("list", self.compiled_listing(self.write("t.tsv", table)))), 11)
        self.assertIn("template <class U, class T>\nTensor<U> convert(", self.read("kernels.hpp"))

    def test_defaults_and_names_reach_cpp(self):
        attributes = (
            'dim: i64 = -1, eps: f32 = 1e-05, keep: bool = True, mode: String = "a, \\"b\\"??/", none: Option<u8> = None, '
            "pads: Option<Vec<i64>> = [1, -2], errno: u64 = 18446744073709551615, unix: f64 = -inf"
        )
        self.write("t.csv", "op,placement,inputs,output,kind,attributes\naten::norm.out,Cpu,,A,runtime," + '"' + attributes.replace('"', '""') + '"\n')
        self.write("types.hpp", TYPES + "#include <cerrno>\n#define unix 1\n")
        self.kerntab("gen", "t.csv", *GEN)
        self.write("main.cpp", """#include <iostream>
            #include "table.hpp"
            #undef unix
            int main() {
              const generated::aten_norm_outOp op;
              std::cout << kerntab::rows<generated::Kernels>[0].op << ' ' << op.dim << ' ' << op.eps << ' ' << op.keep << ' ' << op.mode << ' '
                        << op.none.has_value() << ' ' << op.pads->at(1) << ' ' << op.errno_ << ' ' << op.unix;
            }""")
        self.assertEqual(self.build_and_run("main.cpp"), 'aten::norm.out -1 1e-05 1 a, "b"??/ 0 -2 18446744073709551615 -inf')
        self.kerntab("list", "t.csv", "--format", "tsv", "-o", "t.tsv")
        defaults = [json.loads(self.kerntab("list", name, "--format", "json"))[0]["defaults"] for name in ("t.csv", "t.tsv")]
        self.assertEqual(defaults[0], defaults[1])
        self.assertEqual(defaults[0]["keep"], "true")

    def test_keywords_and_macros_can_be_called_and_keep_their_names(self):
        rows = [f"{op}\tCpu\tA\tvoid\truntime\t\t\tdefault: i64 = 1\n" for op in ("Assert", "Alloca", "VaArg", "and")]
        self.write("types.hpp", TYPES + "#include <alloca.h>\n#include <cassert>\n#include <cstdarg>\n")
        self.kerntab("gen", self.write("t.tsv", HEAD + "".join(rows)), *GEN)
        calls = "void call(Session s) { using namespace generated; assert_(s, Cpu{}, 1, A{}); alloca_(s, Cpu{}, 1, A{}); va_arg_(s, Cpu{}, 1, A{}); }"
        self.kerntab("diff", "t.tsv", self.write("compiled.tsv", self.build_and_run(self.write("main.cpp", LISTING + calls))))

    def test_a_cell_is_neither_a_formula_nor_markup(self):
        self.write("t.tsv", HEAD + 'Go\tCpu\tA\tA\truntime\t\t=1+1\tmark: String = "`<b>x</b>"\n')
        self.assertIn("\t'=1+1", self.kerntab("list", "t.tsv", "--format", "tsv"))
        page = self.kerntab("matrix", "t.tsv")
        self.assertIn("x", page.partition("mark")[2])
        self.assertNotIn("<b>", re.sub(r"\\.|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", page))

    def test_a_dtype_selects_rows_whatever_their_numbers(self):
        self.write("t.tsv", HEAD + "Go\tCpu\tTensor<T>,N\tA\truntime\tT: A|B; N: 64|128\nStop\tCpu\tA\tA\truntime\n")
        self.assertEqual(self.kerntab("select", self.write("ops.json", '["Go: B", "Stop"]'), "--table", "t.tsv").count("kerntab::only<"), 3)

    def test_faults_have_a_place_and_a_cause(self):
        line = "Op\tCpu\tT\tT\truntime\t"
        many = "; ".join(f"{name}: " + "|".join(f"X{i}" for i in range(101)) for name in "TUV")
        cases = {
            line + "T A|B": "t:2:22: expected ':' and its types",
            line + "T: A, B": "expected '|' between types, or ';' between variables",
            line + "T: A|": "expected a type",
            line + "T: A; T: B": "two variables are called 'T'",
            line + "T: A|Tensor<U>; U: B": "the types of T cannot use the variable U",
            line + "T: A|B\n" + line + "T: B\tother": "t:3:1: duplicate row Op on Cpu: (B) -> B; the first is at t:2:1, and has another kind or kernel",
            "Op\tCpu\tT,U,V\tT\truntime\t" + many: "t:2:1: the lines up to here stand for more than the limit of 1000000 rows",
            "Op\tCpu\tmut<A>...\tA\truntime": "an input is only one of variadic, mut and opt",
            "Op\tCpu\topt<A, B>\tA\truntime": "opt takes one type",
            "Op\tCpu\tA&\tA\truntime": "unexpected '&'",
            "aten::\tCpu\tA\tA\truntime": "expected the rest of the name",
            **{line + "\t\t" + attribute: "is not a value of the type" for attribute in
               ("a: u8 = 256", "a: u32 = -1", "a: i64 = 0.5", "a: f32 = 1e60", "a: bool = 1", 'a: i8 = "x"', "a: String = [1]", "a: Vec<u8> = 1", "a: i8 = 1;evil")},
            line + "\t\ta: i8 = None": "None is a default only for an Option",
            line + "\t\ta: i8 =": "expected a default",
            line + '\t\ta: String = "\\n"': "the only escapes",
            line + "\t\ta: i8 = 1\nOp\tCpu\tB\tB\truntime\t\t\ta: i8 = 2": "has the attributes 'a: i8 = 2' here, but 'a: i8 = 1'",
        }
        for contents, message in cases.items():
            with self.subTest(contents[:80]):
                self.assertIn(message, self.refused("list", self.write("t", HEAD + contents + "\n")))

    def test_what_is_not_used_is_pointed_out(self):
        run = self.command(PROGRAM, "list", self.write("t", HEAD[:-1] + "\tfoo\nOp\tCpu\tA\tA\truntime\tT: A|B\nOp\tCpu\tB\tB\truntime\tthe next release\n"))
        self.assertRegex(run.stderr, "column 'foo'\nt:2:1: warning: this line does not use its variable T\nt:3:20: warning: ignored 'the next release'")
        self.assertEqual(run.stdout.count("runtime"), 2)

    def test_the_other_commands_see_the_rows(self):
        self.write("t", TABLE)
        self.assertEqual(len(self.rows("list", "t", "--op", "aten::add*", "--type", "Tensor<A>")), 6)
        self.assertIn("| `(Tensor<C>, Tensor<A>) -> Tensor<C>` | runtime |", self.kerntab("matrix", "t"))
        self.assertIn("[aten::add.out](#atenaddout)", self.kerntab("matrix", "t"))
        self.assertIn("in a family (Tensor<T>, Tensor<U>) -> Tensor<T>, with T = B, U = A\n", self.kerntab("explain", "aten::add.out", "Cpu", "Tensor<B>", "Tensor<A>", "--table", "t"))
        self.assertIn("(mut<Tensor<A>>, opt<Tensor<A>>) -> Tensor<A>&", self.kerntab("explain", "aten::add_.Tensor", "Gpu", "Tensor<A>", "None", "--table", "t"))
        changes = self.command(PROGRAM, "diff", "t", self.write("u", TABLE.replace("B|C", "B|D").replace("= 1", "= 2")), code=3).stdout
        self.assertEqual([line for line in changes.splitlines() if line[0] in "+-~"], [
            "~ aten::add.out; the default of alpha was 1, now 2",
            "- aten::add.out on Cpu: (Tensor<C>, Tensor<A>) -> Tensor<C>",
            "+ aten::add.out on Cpu: (Tensor<D>, Tensor<A>) -> Tensor<D>",
        ])
        self.kerntab("diff", self.write("v", TABLE.replace(" = 1", "")), "t")

    def selected(self, contents, name="ops.txt"):
        return [f"{row[0]} {row[1]} {row[2]}" for row in self.rows("select", self.write(name, contents), "--table", self.write("t", TABLE))]

    def test_select_takes_a_list_of_ops(self):
        both = ["aten::_max.dim Cpu Tensor<A>", "aten::_max.dim Cpu Tensor<B>", "Ones Cpu ", "Ones Cpu "]
        for form in "Ones\naten::_max.dim\n", "\ufeffOnes, aten::_max.dim,\r\n", '["Ones",\n "aten::_max.dim"]', "---\n# ops\n- Ones\n- 'aten::_max.dim'  # two\n":
            with self.subTest(form):
                self.assertEqual(self.selected(form), both)
        for form in "aten::add.out: A, C\nOnes: B\n", '{"aten::add.out": ["A", "C"], "Ones": ["Tensor<B>"]}':
            with self.subTest(form):
                self.assertEqual(self.selected(form), ["aten::add.out Cpu Tensor<A>,Tensor<A>", "aten::add.out Cpu Tensor<C>,Tensor<A>", "Ones Cpu "])
        self.assertEqual(len(self.selected("aten::add_.Tensor(Tensor<A>, Tensor<A>)")), 2)
        self.assertEqual(self.selected("aten::add_.Tensor(Tensor<A>, None) -> Tensor<A> @Gpu"), ["aten::add_.Tensor Gpu mut<Tensor<A>>,opt<Tensor<A>>"])
        for contents, message in {
            "Ones\naten::ad.out": "ops:2:1: the table has no op 'aten::ad.out'; did you mean 'aten::add.out'?",
            "Ones: A, E": "ops:1:1: Ones has no row for the type 'E'",
            "Ones(A)": "no kernel for Ones on any placement with (A)",
            "Ones Ones": "ops:1:6: expected ',' or the end of the line",
            "# none": "the file has no ops",
        }.items():
            with self.subTest(contents):
                self.assertIn(message, self.refused("select", self.write("ops", contents), "--table", "t"))

    def test_select_keeps_the_arguments_of_a_users_tensor_and_its_header_compiles(self):
        program = """x = Ones: () -> Tensor<B> () @Cpu
            t = aten::_max.dim: (Tensor<B>) -> std::tuple<Tensor<B>, Tensor<D>> (x) @Cpu
            p = TuplePart{index = 0}: (std::tuple<Tensor<B>, Tensor<D>>) -> Tensor<B> (t) @Cpu"""
        self.assertEqual(self.selected(program, "p.moose"), ["aten::_max.dim Cpu Tensor<B>", "Ones Cpu "])
        self.write("types.hpp", TYPES)
        self.kerntab("gen", "t", *GEN)
        self.kerntab("select", "p.moose", self.write("ops", "aten::add_.Tensor"), "--table", "t", "--include", "table.hpp", "-o", "selected.hpp")
        self.write("main.cpp", """#include <iostream>
            #include "selected.hpp"
            int main() { std::cout << kerntab::rows<generated::Selected>.size() << ' ' << kerntab::rows<generated::Kernels>.size(); }""")
        self.assertEqual(self.build_and_run("main.cpp"), "4 11")


unittest.main()

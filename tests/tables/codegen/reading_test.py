"""Table files and Rust sources, as people write and save them."""

import csv
import io
import json
import random
import subprocess
import unittest

from support.harness import PROGRAM, ROOT, Case

HEADER = ["op", "placement", "inputs", "output", "kind", "kernel"]
ROWS = [
    ["Add", "HostPlacement", "A,B", "C", "runtime", "add<A, B>"],
    ["Add", "Gpu", "std::pair<A, B>,B", "C", "hybrid", ""],
    ["Zero", "Gpu", "", "C", "transparent", "zero"],
    ["Sum", "Gpu", "A...", "A", "concrete", "Self::sum"],
]
TSV = "".join("\t".join(row) + "\n" for row in [HEADER, *ROWS])

RUST = (ROOT / "tests/secure/fuzz/inputs/table/blocks.rs").read_text()


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


class Columns(Case):
    def test_a_sorted_file_loses_no_row(self):
        lines = [f"{name}{i},Cpu,A,A,runtime" for name in ("Add", "sub") for i in range(1500)] + ["op,placement,inputs,output,kind"]
        listed = self.kerntab("list", self.write("t", "\n".join(sorted(lines))), "--format", "tsv")
        self.assertEqual(len(listed.splitlines()), 3001)
        slip = self.command(PROGRAM, "list", self.write("t", "Add,Cpu,A,A,runtim\n" + lines[-1] + "\n" + lines[0]))
        self.assertIn("t:1:1: warning: ignored this line above the header", slip.stderr)

    def test_quotes_in_notes(self):
        notes = '"fast" path', '5" tile', "none"
        for delimiter, more in ("\t", ('"never closed',)), (",", ()):
            rows = [[*HEADER[:5], "notes"], *([f"Op{i}", "Cpu", "A", "A", "runtime", note] for i, note in enumerate(notes + more))]
            listed = self.kerntab("list", self.write("t", "\n".join(map(delimiter.join, rows))), "--format", "tsv")
            self.assertEqual(len(listed.splitlines()), len(rows))

    def test_a_file_name_is_text_in_a_heading(self):
        heading = self.kerntab("matrix", self.write("*a*_[b](c)_`d`<e>my_ops.tsv", TSV)).splitlines()[1]
        self.assertEqual(heading, r"# Ops of \*a\*\_\[b\](c)\_\`d\`&lt;e>my_ops.tsv")

    def test_every_way_of_saving_gives_the_same_rows(self):
        table = [HEADER, *ROWS]
        forms = {
            "commas": saved(table),
            "semicolons": saved(table, delimiter=";"),
            "all quoted": saved(table, quoting=csv.QUOTE_ALL, delimiter="\t"),
            "BOM and CRLF": "\ufeff" + TSV.replace("\n", "\r\n"),
            "CR": TSV.replace("\n", "\r"),
            "UTF-16": TSV.encode("utf-16"),
            "header case": saved([[" " + name.upper() for name in HEADER], *ROWS]),
            "title and blanks": saved([['Our "kernels", v2'], [], HEADER, [""] * 6, *ROWS[:2], [], *ROWS[2:], []], delimiter=";"),
            "other order, and notes": saved([[note, *reversed(row)] for note, row in zip(["notes", 'a "b"\nc', "", "", "é"], table)]),
            "joined files": TSV.replace("Zero", "# a comment\n" + "\t".join(HEADER) + "\nZero"),
            "no last newline": TSV[:-1],
            "retyped": TSV.replace("A,B\t", "(A, B)\t").replace("A...", "A…").replace("runtime", "Runtime\u00a0"),
            "vec": TSV.replace("A...", "vec<A>"),
        }
        for name, contents in forms.items():
            with self.subTest(name):
                self.assertEqual(self.kerntab("list", self.write("t", contents), "--format", "tsv"), TSV)

    def test_faults_have_a_place_and_a_cause(self):
        head = "op,placement,inputs,output,kind\n"
        cases = {
            head + "Add,Cpu,A,B,concret\n": "t:2:13: unknown kind 'concret'; did you mean 'concrete'?",
            head + "Add,Cpu,A,B,fast\n": "the kinds are runtime, concrete, hybrid, transparent",
            head + "Add,Cpu,A,B,runtime\n\nAdd,Cpu,A,B,hybrid\n": "t:4:1: duplicate row Add on Cpu: (A) -> B; the first is at t:2:1",
            head + "Add,Cpu,A,A,B,runtime\n": "t:2:15: this line has 6 cells, but the header has 5",
            head + "Add,Cpu,A\n": "t:2:10: the output is missing",
            head + 'Add,Cpu,"A,B,runtime\n': "t:2:9: this quote is not closed",
            head + 'Add,Cpu,"A B",B,runtime\n': "t:2:12: unexpected 'B'",
            head + "Add,Cpu,A<,B,runtime\n": "t:2:11: expected a type, but found nothing",
            head + "Add,Cpu," + "A<" * 99 + ",B,runtime\n": "nested more than 32 deep",
            head: "t:1:1: the table has no rows",
            "": "t:1:1: found neither",
            "op,placement,inputs,output\n": "t:1:1: the header has no column 'kind'",
            head[:-1] + ",kernal\n": "t:1:33: unknown column 'kernal'; did you mean 'kernel'?",
            head[:-1] + ",Op\n": "t:1:33: two columns are called 'Op'",
            head[:-1] + ",attributes\nA,P,,B,runtime,x: u8\nA,P,,C,runtime,y: u8\n": "t:3:1: A has the attributes 'y: u8' here, but 'x: u8' at t:2:1",
        }
        for contents, message in cases.items():
            with self.subTest(message):
                self.assertIn(message, self.refused("list", self.write("t", contents)))
        self.assertIn("absent: cannot read", self.refused("list", "absent"))

    def test_what_may_be_lost_in_a_column_of_notes_is_pointed_out(self):
        table = 'op,placement,inputs,output,kind,attributes,notes\nOutput,P,Input,Output,runtime,a: u8, b: u8\nB,P,,T,runtime,,"\nC,P,,T,runtime,,"\n'
        warnings = self.command(PROGRAM, "list", self.write("t", table)).stderr
        self.assertRegex(warnings, "t:1:44: warning: ignored the column 'notes'\nt:2:38: .*another attribute.*\nt:4:1: .*seems to hold a row")

    def test_several_files(self):
        first, second = self.write("a.tsv", TSV), self.write("b.csv", saved([HEADER, ROWS[2]]))
        self.assertEqual(self.kerntab("list", first, "./" + first, "--format", "tsv"), TSV)
        self.assertIn("b.csv:2:1: duplicate row Zero on Gpu: () -> C; the first is at a.tsv:4:1", self.refused("list", first, second))

    def test_one_run_reports_every_bad_line(self):
        self.assertEqual(self.refused("list", self.write("t", TSV.replace("Gpu", "1"))).count("expected a type"), 3)


class Rust(Case):
    def test_blocks_are_found_among_other_code(self):
        run = self.command(PROGRAM, "list", self.write("k.rs", RUST), self.write("mod.rs", "mod k;"), "--format", "json")
        attributes = {"axis": "Option<u64>", "dims": "Vec<usize>", "name": "String", "count": "u32"}
        expected = [
            ("Neg", "Gpu", ["A", "B"], "C", "transparent", "Self::kernel<_, f32, Vec<u8>>", {}, "k.rs:10"),
            ("Neg", "Gpu", [], "C", "runtime", None, {}, "k.rs:12"),
            ("Neg", "Gpu", [], "D", "runtime", None, {}, "k.rs:13"),
            ("Neg", "Gpu", ["A..."], "A", "hybrid", "crate::kernels::many", {}, "k.rs:14"),
            ("Mean", "Gpu", ["A"], "A", "concrete", "Self::kernel", attributes, "k.rs:25"),
        ]
        self.assertEqual([tuple(row.values()) for row in json.loads(run.stdout)], expected)
        self.assertIn("k.rs:18:42: warning: skipped this block", run.stderr)

    def test_every_form_of_row_that_the_macro_takes(self):
        self.write("k.rs", """modelled_kernel! { T::cast, CastOp, [
            (Cpu, (A) -> A => [concrete] attributes[sig] Self::kernel),
            (Cpu, (A, A) -> A => [hybrid] attributes[sig, axis: usize] Self::both),
            (Cpu, (B) -> A => [runtime] attributes[sig] custom |op| { attributes[0] }),
            (Cpu, vec[A] -> (A, B) => [transparent] attributes),
        ] }
        modelled_kernel! { T::mean, MeanOp, [
            (Cpu, [axis: Option<u32>, base: u64] () -> () => [runtime] Self::kernel),
            (Cpu, [axis: Option<u32>, base: u64] vec[A] -> A => [runtime] Self::kernel),
        ] }""")
        mean = {"axis": "Option<u32>", "base": "u64"}
        rows = json.loads(self.kerntab("list", "k.rs", "--format", "json"))
        self.assertEqual([(row["output"], row["kernel"], row["attributes"]) for row in rows], [
            ("A", "Self::kernel", {}), ("A", "Self::both", {}), ("A", None, {}), ("std::tuple<A, B>", "attributes", {}),
            ("void", "Self::kernel", mean), ("A", "Self::kernel", mean),
        ])

    def test_a_leading_blank_is_not_dropped_in_silence(self):
        warnings = self.command(PROGRAM, "gen", self.write("k.rs", RUST)).stderr
        self.assertIn("k.rs:10:9: warning: C++ deduces only the last template arguments, so Self::kernel<_, f32, Vec<u8>> is called as", warnings)
        self.assertNotIn("deduces", self.command(PROGRAM, "gen", self.write("k.rs", RUST.replace("_, f32, Vec<u8>", "f32, _, _"))).stderr)

    def test_its_listing_generates_the_same_header(self):
        self.kerntab("list", self.write("k.rs", RUST), "--format", "tsv", "-o", "k.tsv")
        direct, listed = (self.kerntab("gen", name).split("#pragma once")[1] for name in ("k.rs", "k.tsv"))
        self.assertEqual(direct, listed)

    def test_faults_have_a_place_and_a_cause(self):
        cases = {
            ("[hybrid]", "[hybird]"): "k.rs:14:31: unknown kind 'hybird'; did you mean 'hybrid'?",
            ("() -> D", "() -> C"): "k.rs:13:9: duplicate row Neg on Gpu: () -> C; the first is at k.rs:12:9",
            ("(A) -> A =>", "(A) -> A"): "k.rs:25:21: expected '=>', but found '['",
            ("count: u32", "axis: u32"): "k.rs:23:9: two attributes are called 'axis'",
            ("],\n);", "],\n"): "k.rs:19:17: this '(' is not closed",
            ("{ } */", "{ }"): "k.rs:6:1: this comment is not closed",
        }
        for (old, new), message in cases.items():
            with self.subTest(message):
                self.assertIn(message, self.refused("list", self.write("k.rs", RUST.replace(old, new))))

    def test_damaged_files_never_crash(self):
        chance = random.Random(6)
        for attempt in range(60):
            text = bytearray((RUST if attempt % 2 else TSV).encode())
            for _ in range(3):
                at = chance.randrange(len(text))
                text[at : at + chance.randrange(3)] = chance.choice([b"", b'"', b"'", b"<", b")", b"\t", b"\xff", b"/*", b"\0"])
            run = subprocess.run([PROGRAM, "gen", self.write("t", bytes(text))], cwd=self.folder, capture_output=True)
            self.assertTrue(run.returncode == 0 or run.returncode == 1 and run.stderr.startswith(b"t:"), (text, run.stderr))


unittest.main()

"""`kerntab list`, `matrix`, `explain` and `diff`."""

import json
import re
import unittest

from support.harness import Case

HEAD = "op\tplacement\tinputs\toutput\tkind\tkernel\tattributes\n"
ADD = "Add\tHostPlacement\tA,A\tA\tconcrete\tadd\n"
SUM = "Sum\tGpu\tA...\tB\truntime\t\taxis: usize\n"
FILLS = "Fill\tGpu\t\tA\truntime\nFill\tGpu\t\tB\thybrid\n"
TABLE = HEAD + ADD + SUM + FILLS


class Inspect(Case):
    def setUp(self):
        super().setUp()
        self.write("t", TABLE)

    def test_filters(self):
        def ops(*filters):
            return [row["op"] for row in json.loads(self.kerntab("list", "t", "--format", "json", *filters))]

        self.assertEqual(ops("--op", "Add", "--op", "S*"), ["Add", "Sum"])
        self.assertEqual(ops("--placement", "Host"), ["Add"])
        self.assertEqual(ops("--type", "A", "--kind", "runtime"), ["Sum", "Fill"])
        self.assertEqual(ops("--kind", "transparent"), [])
        self.assertIn("no op of the table matches 'fil'; did you mean 'Fill'?", self.refused("list", "t", "--op", "fil"))

    def test_text(self):
        self.assertEqual(self.kerntab("list", "t", "--placement", "Gpu"),
                         "Sum{axis: usize}\n  Gpu  (A...) -> B  runtime\nFill\n  Gpu  () -> A  runtime\n  Gpu  () -> B  hybrid\n")

    def test_markdown(self):
        page = self.kerntab("matrix", self.write("t", TABLE + "Fill\tCpu\t\tB\ttransparent\n"))
        self.assertIn("## Fill\n\n| Signature | Gpu | Cpu |\n|---|---|---|\n| `() -> A` | runtime | |\n| `() -> B` | hybrid | transparent |\n", page)

    def test_the_page_holds_its_rows_and_nothing_from_them_is_markup(self):
        kernel = "</script><img src=x>"
        self.kerntab("matrix", self.write("t", TABLE.replace("\tadd", "\t" + kernel)), "--title", "<b>&", "-o", "m.html")
        page = self.read("m.html")
        rows = json.loads(re.search(r'id="rows">(.*?)</script>', page, re.S)[1])
        self.assertEqual([row["kernel"] for row in rows], [kernel, None, None, None])
        self.assertIn("<h1>&lt;b>&amp;</h1>", page)
        self.assertNotRegex(page, r"<img|<link|https?:")

    def test_explain_a_table(self):
        self.assertEqual(self.kerntab("explain", "Add", "Host", "A", "A", "--table", "t"),
                         "Add on HostPlacement: (A, A) -> A\n  kind        concrete\n  kernel      add\n  declared at t:2\n")
        self.assertIn("(A...) -> B", self.kerntab("explain", "Sum", "Gpu", "A", "A", "A", "--table", "t"))
        self.assertIn("2 rows differ only in output", self.kerntab("explain", "Fill", "Gpu", "--table", "t"))
        self.assertIn("nearest rows are:\n  Add on HostPlacement: (A, A) -> A  (t:2)", self.refused("explain", "Add", "Host", "A", "B", "--table", "t"))
        self.assertIn("did you mean 'Sum'?", self.refused("explain", "sum", "Gpu", "--table", "t"))

    def test_diff(self):
        cases = [
            (HEAD + FILLS + SUM.replace("usize", "u64") + ADD, 0, "0 added, 0 removed, 0 changed; 0 breaking"),
            (TABLE + "Add\tGpu\tA,A\tA\truntime\n", 0, "+ Add on Gpu: (A, A) -> A\n1 added"),
            (TABLE + "Fill\tGpu\t\tC\truntime\n", 0, "1 added"),  # Its callers name the output already.
            (TABLE.replace("\tadd", "\tplus"), 0, "kernel was add, now plus"),
            (TABLE.replace("concrete", "hybrid"), 0, "kind was concrete, now hybrid"),
            (TABLE.replace("concrete", "runtime"), 3, "a symbolic session now refuses"),
            (TABLE + ADD.replace("\tA\t", "\tB\t"), 3, "+ Add on HostPlacement: (A, A) -> B\n    breaks callers: it differs only in output"),
            (TABLE.replace("A...\tB", "A...\tC"), 3, "output was B, now C"),
            (TABLE.replace("axis", "dim"), 3, "attributes was {axis: usize}, now {dim: usize}"),
            (TABLE + "Add\tGpu\tSum\tSum\truntime\n", 3, "in C++ it was Sum and sum, now SumOp and sum"),
            (TABLE + "Sum\tGpu\tA\tB\truntime\n", 0, "1 added"),  # It takes a call of the other row, and gives the same.
            (TABLE + "Sum\tGpu\topt<A>\tA\truntime\n", 3, "a call with (A) now gives A, and not B"),
            (TABLE + "Sum\tGpu\tB...\tB\truntime\n", 3, "a call with () is now ambiguous"),
            (HEAD + ADD + SUM, 3, "0 added, 2 removed, 0 changed; 2 breaking"),
        ]
        for table, code, words in cases:
            with self.subTest(words):
                self.assertIn(words, self.kerntab("diff", "t", self.write("new", table), code=code))


unittest.main()

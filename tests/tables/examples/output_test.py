"""Runs each example of the tables that the manual quotes."""

import unittest

from support.harness import BUILD, ROOT, Case

FOLDER = BUILD / "examples"
EXPECTED = {
    ("indexing",): ["5 6, 5 6, 1\n"],
    ("generated/shapes",): ["13\n3.14159\n7 rows\n"],
    ("linked/words",): ["hey!!!hey!!! 15\n"],
    ("engine/engine",): [
        "  Cast on baseline: (Int8) -> Int32\n",
        "Int32: 1 null 0\n", "Decimal: 4.75\n", "Float64: 0 3\n", "String: z x\n", "no kernel for Add on baseline with (String, Int32)",
    ],
    ("small_runtime/small_runtime",): ["6\n60\n10\n"],
    ("plugin/text_host", FOLDER / "plugin/text_plugin.so"): ["haha\n"],
    ("layers",): ["Divide on Cpu: (int) -> std::tuple<int, int>\nBump on Cpu: (mut<int>, opt<int>) -> int&\n46\n"],
    ("recipes",): ["1 1 6\n3 ops\n"],
    ("loader",): ["7.5\nScale has no attribute 'factr'; it has factor\nno kernel takes this input\n"],
    ("dispatch/from_switches",): ["32.5 32.5\n0.015625 0.015625\n64.5 64.5\n0.0078125 0.0078125\nno kernel for Attend on Cpu with (View<float>, 200, true)"],
    ("dispatch/promotion",): ["dtype 2: 16777218.0\ndtype 1: 2.0\n"],
    ("dispatch/versions",): ["opset 6: float 1, int32 0\nopset 13: float 1, int32 0\nopset 14: float 1, int32 1\nopset 22: float 0, int32 0\n"],
    ("dispatch/levels",): ["200\nok Scale on baseline: (View<float>) -> void\n", "ok Scale on baseline: (View<std::int32_t>) -> void\n"],
    ("mistakes",): [],
    ("first_table",): ["b\n"],
    ("tables",): ["Total on Cpu: (vec<int>) -> int\nScale on Cpu: (int) -> int\n"],
}


class Examples(Case):
    def test_what_they_print(self):
        self.check_printed(FOLDER, EXPECTED)

    def test_they_use_only_the_public_api(self):
        for example in (ROOT / "examples").rglob("*.?pp"):
            self.assertNotRegex(example.read_text(), r"detail(::|/)|KERNTAB_DETAIL", example)


unittest.main()

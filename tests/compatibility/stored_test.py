"""What earlier versions stored still opens, and nobody has edited it. tests/secure/extension reads values/."""

import hashlib
import unittest

from support.harness import ROOT, Case

HERE = ROOT / "tests/compatibility"


class Stored(Case):
    def test_nothing_was_edited_or_left_unlisted(self):
        listed = dict(reversed(line.split()) for line in (HERE / "SHA256SUMS").read_text().splitlines())
        found = {file.relative_to(HERE).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in HERE.glob("*/*") if file.parent.name != "__pycache__"}
        self.assertEqual(found, listed)

    def test_programs_run(self):
        for name in "logical_0_1", "lowered_0_1":
            printed = self.kerntab("run", HERE / f"files/{name}.moose", "--input", f"x={HERE}/files/x_0_1.npy")
            self.assertEqual(printed, "column (HostFloat64Tensor, for bob):\n[4. 1.]\n")

    def test_tables_are_read(self):
        self.assertIn("Scale\tCpu\tint\tint\truntime\ttimes\tfactor: i32\nSum\tCpu\tint...", self.kerntab("list", HERE / "files/table_0_1.csv", "--format", "tsv"))

    def test_no_built_in_row_has_broken(self):
        self.kerntab("diff", HERE / "files/builtin_0_1.tsv")


unittest.main()

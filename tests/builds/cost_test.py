"""Counts the templates that clang instantiates for a few files, which is steadier than their time.

When a change is worth what it costs, or saves some, write the new counts here.
"""

import json
import shutil
import sys
import unittest

from support.harness import COMPILE, ROOT, Case

sys.path.insert(0, str(ROOT / "benchmarks"))
from dispatch import sources as ops  # noqa: E402
from table import compile_once, families, sources  # noqa: E402

ROWS = [sources.Row(f"Op{n // 10}", f"Place{n % 2}", (f"Value{n % 10}",) * (1 + n % 3), f"Value{n % 7}", "runtime") for n in range(200)]
MINIMAL = ROOT / "benchmarks/table/minimal"
FILES = {
    "the core": ((MINIMAL / "core.cpp").read_text(), 2839),
    "a linked file": ((MINIMAL / "linked.cpp").read_text(), 11245),
    "share, slice and reveal": ((MINIMAL / "share_slice_reveal.cpp").read_text(), 13783),
    "141 families": ("\n".join(families.kerntab()), 5181),
    "200 rows and calls": ("\n".join(sources.kerntab(ROWS)), 4470),
    "dispatch on 605 rows": ("\n".join(ops.kerntab(11, "scalars", 5)), 6248),
    "dispatch on 242 rows, with a hook": ("\n".join(ops.kerntab(11, "scalars", 2, ops.Form(hook=True))), 7157),
    "dispatch on six operands of one dtype": ("\n".join(ops.kerntab(40, "scalars", 2, ops.Form("abcdef", one_dtype=True))), 7261),
    "a jump table of 200 rows": ("\n".join(compile_once.jump_table(ROWS)), 13218),
}


@unittest.skipUnless(shutil.which("clang++-19"), "skipped: clang is absent")
class Cost(Case):
    def test_instantiations(self):
        for name, (text, recorded) in FILES.items():
            with self.subTest(name):
                self.command("clang++-19", *COMPILE[1:], "-S", "-emit-llvm", "-ftime-trace=trace.json", "-ftime-trace-granularity=0", self.write("file.cpp", text))
                events = json.loads(self.read("trace.json"))["traceEvents"]
                count = sum(one["name"].startswith("Instantiate") for one in events)
                self.assertAlmostEqual(count, recorded, delta=0.05 * recorded)


unittest.main()

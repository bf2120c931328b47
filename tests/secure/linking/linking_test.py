"""usage: linking_test.py COMPILER [FLAGS...]

Tables need no registration: they survive a static archive, section collection and LTO, in any link order.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

here = Path(__file__).resolve().parent
compiler = [*sys.argv[1:], "-ffunction-sections", "-fdata-sections"]

with tempfile.TemporaryDirectory() as scratch:

    def run(*command):
        return subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE, text=True).stdout

    def expect(condition, complaint):
        if not condition:
            sys.exit(complaint)

    run(*compiler, "-c", here / "main.cpp")
    for name, rows, flags in ("two", 2, []), ("lto", 2, ["-flto"]), ("one", 1, ["-DONE_ROW"]):
        run(*compiler, *flags, "-c", here / "table.cpp", "-o", f"{name}.o")
        run("gcc-ar", "rcs", f"lib{name}.a", f"{name}.o")
        for inputs in [f"{name}.o", "main.o"], ["main.o", f"lib{name}.a"]:
            run(*compiler, *flags, *inputs, "-Wl,--gc-sections", "-lcrypto", "-o", name)
            expect(run(f"./{name}") == f"{rows} rows, element 5\n", f"{inputs} lost a row")

    expect(".init_array" in run("readelf", "-SW", "main.o"), "the check cannot see constructors")
    expect(".init_array" not in run("readelf", "-SW", "two.o"), "a table has a static constructor")
    expect("Ring128" in run("nm", "-C", "two"), "the check cannot see kernels")
    expect("Ring128" not in run("nm", "-C", "one"), "a row that was not selected is in the program")
    sizes = [Path(scratch, name).stat().st_size for name in ("one", "two")]
    expect(sizes[0] < sizes[1], f"selection did not shrink the program: {sizes}")

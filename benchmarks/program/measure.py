"""Measures `kerntab run`: reading a program and running it."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

CHAIN = "v{0} = Neg: (HostRing64Tensor) -> HostRing64Tensor (v{1}) @Host(alice)\n"


def cost(program, source):
    """CPU seconds, peak megabytes and what was printed."""
    with tempfile.TemporaryFile() as output:
        _, status, usage = os.wait4(subprocess.Popen([program, "run", source], stdout=output).pid, 0)
        if status:
            raise SystemExit(f"{source.name} did not run")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read().decode()


def write_copies(path, text, count):
    """Copies of a program side by side, written one at a time: a child's peak memory starts from ours."""
    with path.open("w") as file:
        for copy in range(count):
            file.write(text.replace("op_", f"c{copy}_") + "\n")


def measurements(program, exponential, wanted):
    """Yields (case, implementation, measurement)."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.moose")
        if exponential.exists() and wanted("program, instructions") and shutil.which("valgrind"):
            command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", program, "run", exponential]
            run = subprocess.run(command, check=True, capture_output=True, text=True)
            count = int(re.search(r"Collected : (\d+)", run.stderr)[1])
            yield "program, instructions", "kerntab", {"value": count / 1e6, "unit": "million"}
        for count in (1, 10) if exponential.exists() and wanted("program, time") else ():
            write_copies(source, exponential.read_text(), count)
            seconds, megabytes, printed = min(cost(program, source) for _ in range(7))
            if printed.count("7.38905") != count:
                raise SystemExit(f"exp(2) came out as {printed}")
            yield "program, time", f"{count}x", {"value": seconds * 1e9, "unit": "ns"}
            yield "program, memory", f"{count}x", {"value": megabytes, "unit": "MB"}
        if wanted("program, a chain of a million ops"):
            with source.open("w") as file:
                file.write("y = Output: (HostRing64Tensor) -> HostRing64Tensor (v1000000) @Host(alice)\n")
                file.writelines(CHAIN.format(i + 1, i) for i in reversed(range(1000000)))
                file.write("v0 = Constant{value = HostRing64Tensor(5)}: () -> HostRing64Tensor () @Host(alice)\n")
            seconds, megabytes, printed = cost(program, source)
            if not printed.endswith("\n5\n"):
                raise SystemExit(f"the chain gave {printed}")
            yield "program, a chain of a million ops", "kerntab", {"value": seconds, "unit": "s", "megabytes": round(megabytes)}

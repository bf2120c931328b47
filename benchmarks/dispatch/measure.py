"""Measures `dispatch` beside nested switches and std::visit, and a network at each level of processor."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from table.compile_time import COMPILERS, compile_once

from dispatch import network, sources

Measurement = dict[str, object]
Result = tuple[str, str, Measurement]


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def compile_cost(compiler: str, write: Callable[[int], list[str]], ops: int, scratch: Path, repeats: int) -> Measurement:
    """Less that of the same file without ops, which leaves ops.o."""
    costs = []
    for count in 0, ops:
        (scratch / "ops.cpp").write_text("\n".join(write(count)))
        runs = [compile_once(compiler, scratch / "ops.cpp", "-O2", scratch / "ops.o", patience=600) for _ in range(repeats)]
        if None in runs:
            raise SystemExit(f"{compiler} did not compile the ops")
        costs.append(min(runs))
    return {"value": costs[1][0] - costs[0][0], "unit": "s", "megabytes": round(costs[1][1])}


def instructions_per_call(program: Path) -> float:
    def total(passes: int) -> int:
        return int(re.findall(r"Collected : (\d+)", output_of("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", program, passes))[0])

    return (total(200) - total(100)) / (100 * 11 * 11 * 10)


def ten_ops(label: str, compiler: str, kernel: str, scratch: Path) -> Iterator[Result]:
    for name, write in sources.MECHANISMS.items():
        cost = compile_cost(compiler, lambda ops, write=write: write(11, kernel, ops), 10, scratch, 3)  # type: ignore[misc]
        output_of(compiler, scratch / "ops.o", "-o", scratch / "ops")
        same = {"checksum": output_of(scratch / "ops", 1)}
        yield f"values, compile {kernel}, {label}", name, cost | same
        yield f"values, code of {kernel}, {label}", name, {"value": int(output_of("size", scratch / "ops.o").split()[9]) / 1000, "unit": "KB"} | same
        if shutil.which("valgrind"):
            yield f"values, call of {kernel}, {label}", name, {"value": instructions_per_call(scratch / "ops"), "unit": "instructions"} | same


def levels(program: Path, scratch: Path) -> Iterator[Result]:
    (scratch / "network.txt").write_text(network.classifier(images=256, pixels=784, hidden=256)[0])
    for name, cap in [("best level", ""), ("baseline", "baseline")] * 7:
        run = subprocess.run([program, scratch / "network.txt"], check=True, capture_output=True, text=True, env={**os.environ, "KERNTAB_CPU": cap})
        yield "values, a network", name, {"value": float(run.stderr.split()[2]) * 1e6, "unit": "ns", "checksum": hash(run.stdout)}


def measurements(build: Path, wanted: Callable[[str], object]) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if wanted("values, a network"):
            output_of("cmake", "--build", build, "--target", "inference")
            yield from levels(build / "examples/inference", scratch)
        for label, compiler in COMPILERS.items():
            for kernel in sources.KERNELS if shutil.which(compiler) else ():
                if any(wanted(f"values, {what} {kernel}, {label}") for what in ("compile", "code of", "call of")):
                    yield from ten_ops(label, compiler, kernel, scratch)
            case = f"values, compile by size, {label}"
            for types in (11, 35) if wanted(case) and shutil.which(compiler) else ():
                cost = compile_cost(compiler, lambda ops, types=types: sources.kerntab(types, "loops", ops), 10, scratch, 1)  # type: ignore[misc]
                yield case, f"{10 * types * types:,} rows", cost

"""What a compiler spends on one file, and what the result costs to run."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    kilobytes: float  # Of code and data.
    checksum: str | None = None
    instructions: float | None = None  # For one call.


def output_of(*command: object) -> str:
    run = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode:
        raise SystemExit(f"{command[0]} failed:\n{run.stdout[:3000]}")
    return run.stdout


def compile_file(command: Sequence[object], source: Path) -> Cost:
    """Leaves the object beside the source. Seconds are those of the processor, in the compiler and in the system."""
    log, made = source.with_suffix(".log"), source.with_suffix(".o")
    with log.open("w") as errors:
        compiler = subprocess.Popen([*map(str, command), "-std=c++20", f"-I{INCLUDE}", "-c", source, "-o", made], stderr=errors)
        _, status, usage = os.wait4(compiler.pid, 0)
    if status:
        said = "\n".join(line for line in log.read_text().splitlines() if "error" in line)
        raise SystemExit(f"{command[0]} did not compile {source.name}:\n{said[:3000]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, int(output_of("size", made).split()[9]) / 1000)


def instructions_per_pass(program: Path) -> float:
    def total(passes: int) -> int:
        return int(re.findall(r"Collected : (\d+)", output_of("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", program, passes))[0])

    return (total(20) - total(10)) / 10


def compare(command: Sequence[str], files: dict[str, Callable[[bool], list[str]]], scratch: Path, rounds: int, calls: int = 0) -> dict[str, Cost]:
    """The best cost of each file, less that of the same file without its rows. The files take turns, so that a slow spell falls on all."""
    sources = {(name, whole): scratch / f"file{number}_{whole}.cpp" for number, name in enumerate(files) for whole in (False, True)}
    for (name, whole), source in sources.items():
        source.write_text("\n".join(files[name](whole)))
    runs = [{key: compile_file(command, source) for key, source in sources.items()} for _ in range(rounds)]
    costs = {}
    for name in files:
        bare, full = (min((run[name, whole] for run in runs), key=lambda cost: cost.seconds) for whole in (False, True))
        checksum = instructions = None
        if "int main" in sources[name, True].read_text():
            output_of(command[0], sources[name, True].with_suffix(".o"), "-o", scratch / "program")
            checksum = output_of(scratch / "program", 1)
            instructions = instructions_per_pass(scratch / "program") / calls if calls and shutil.which("valgrind") else None
        costs[name] = Cost(full.seconds - bare.seconds, full.megabytes - bare.megabytes, full.kilobytes, checksum, instructions)
    if len({cost.checksum for cost in costs.values()} - {None}) > 1:
        raise SystemExit(f"these gave different results: {', '.join(costs)}")
    return costs

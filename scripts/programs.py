"""Writes .moose programs and runs them, for tests, benchmarks and the manual's tables."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROLES = ("alice", "bob", "carole")
SECRET = "Replicated(alice, bob, carole)"
PUBLIC = "Mirrored3(alice, bob, carole)"
FLOATS = "Tensor<Float64>"


@dataclass(frozen=True)
class Value:
    name: str
    type: str


def fixed(ring: int, integral: int, fractional: int) -> str:
    return f"Tensor<Fixed{ring}({integral}, {fractional})>"


class Program:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.inputs: dict[str, np.ndarray] = {}

    def op(self, op: str, operands: Sequence[Value], output: str, place: str = "Host(alice)", variadic: bool = False) -> Value:
        """`op` has its attributes, as in `Sum{axis = 0}`."""
        made = Value(f"v{len(self.lines)}", output)
        types = f"[{operands[0].type}]" if variadic else f"({', '.join(one.type for one in operands)})"
        self.lines.append(f"{made.name} = {op}: {types} -> {output} ({', '.join(one.name for one in operands)}) @{place}")
        return made

    def name_for(self, array: np.ndarray) -> str:
        name = f"in{len(self.inputs)}"
        self.inputs[name] = np.asarray(array)
        return name

    def input(self, array: np.ndarray, type: str, role: str = "alice", **stated: object) -> Value:
        """What is stated may be a `bound` and a `shape`."""
        more = "".join(f", {key} = {value}" for key, value in stated.items())
        return self.op(f'Input{{arg_name = "{self.name_for(array)}"{more}}}', [], type, f"Host({role})")

    def output(self, x: Value, role: str = "alice") -> str:
        """The name of its result."""
        return self.op("Output", [x], x.type, f"Host({role})").name

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def write(self, folder: Path) -> list[str]:
        """Writes p.moose and the inputs, and gives the options that name those."""
        (folder / "p.moose").write_text(self.text())
        for number, array in enumerate(self.inputs.values()):
            np.save(folder / f"{number}.npy", array)
        return [word for number, name in enumerate(self.inputs) for word in ("--input", f"{name}={folder}/{number}.npy")]

    def run(self, kerntab: Path, folder: Path, lowered: bool = False, flags: Sequence[str] = ()) -> dict[str, np.ndarray]:
        """In one process."""
        options = self.write(folder)
        if lowered:
            call(kerntab, "lower", folder / "p.moose", "-o", folder / "lowered.moose", *flags)
        call(kerntab, "run", folder / ("lowered.moose" if lowered else "p.moose"), *options, "--out", folder / "out", *flags)
        return take_results(folder / "out")


def call(*command: str | Path) -> str:
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(run.stderr[:3000])
    return run.stdout


def take_results(folder: Path) -> dict[str, np.ndarray]:
    results = {path.stem: np.load(path) for path in folder.glob("*.npy")}
    for name in results:
        (folder / f"{name}.npy").unlink()
    return results


def rounds_of(kerntab: Path, program: Path) -> int:
    return int(re.findall(r"rounds: (\d+)", call(kerntab, "check", program))[-1])

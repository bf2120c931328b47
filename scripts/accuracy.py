"""usage: accuracy.py KERNTAB [RING INTEGRAL FRACTIONAL]

Prints the table of docs/secure/math.md: each function on secrets, with its domain, its worst error beside
NumPy, and what it costs. The precision is Fixed128(32, 60) unless given.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from parties import prepare, run_parties
from programs import ROLES, SECRET, Program, fixed

Precision = tuple[int, int, int]  # The ring's width, and the integral and fractional bits.


@dataclass(frozen=True)
class Trial:
    op: str
    domain: str
    operands: list[np.ndarray]
    model: Callable[..., np.ndarray]


def softmax(x: np.ndarray) -> np.ndarray:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def trials(precision: Precision, count: int) -> Iterator[Trial]:
    """Each has `count` random numbers of every size, as many near zero, and the edges."""
    _, integral, fractional = precision
    random = np.random.default_rng(1)
    unit, end = 2.0**-fractional, 2.0**integral
    powers = 2.0 ** np.arange(-fractional, integral)
    largest = min(end - unit, np.nextafter(end, 0))

    def held(*parts: np.ndarray | list[float]) -> np.ndarray:
        return np.clip(np.trunc(np.concatenate(parts) / unit) * unit, -end, largest)

    positive = held(2 ** random.uniform(-fractional, integral, count), random.uniform(unit, 4, count), powers, powers[1:] - unit, powers + unit, [largest])
    least = 2.0 ** (fractional // 4 + 1 - fractional)
    anything = held(positive, -positive, random.uniform(-fractional - 4, integral, count), [0, -end])
    divisors = random.permutation(anything[abs(anything) >= least])
    dividends = np.concatenate([random.permutation(anything)[: len(divisors)], held(divisors * random.uniform(-end, end, len(divisors)))])
    divisors = np.tile(divisors, 2)
    fits = np.abs(dividends / divisors) < end
    yield Trial("Div", "y is apart from 0, and x / y fits", [dividends[fits], divisors[fits]], np.divide)
    yield Trial("Pow2", "x < i", [held(anything[anything < integral], [integral - unit])], np.exp2)
    yield Trial("Exp", "x < i ln 2", [held(anything[anything < integral * np.log(2)], [integral * np.log(2)])], np.exp)
    yield Trial("Log", "x is above 0, and apart from it", [positive[positive >= least]], np.log)
    yield Trial("Log2", "x is above 0, and apart from it", [positive[positive >= least]], np.log2)
    yield Trial("Sqrt", "x is 0, or as for Log", [held(positive[positive >= least], [0])], np.sqrt)
    yield Trial("Sigmoid", "any x", [anything], lambda x: (1 + np.tanh(x / 2)) / 2)
    rows = np.concatenate([random.choice(anything, (count // 10, 10)), held(random.uniform(-6, 6, count // 10 * 10)).reshape(-1, 10)])
    yield Trial("Softmax{axis = 1, upmost_index = 10}", "any x", [rows], softmax)


def program_of(op: str | None, operands: list[np.ndarray], precision: Precision) -> tuple[Program, str]:
    """With no op, it only shares the operands and reveals their sum."""
    program = Program()
    shared = [program.op("Identity", [program.input(one, fixed(*precision))], fixed(*precision), SECRET) for one in operands]
    result = program.op(op or "AddN", shared, fixed(*precision), SECRET, variadic=not op)
    return program, [program.output(result, role) for role in ROLES][0]  # To all, so that no share is unused.


def worst_error(kerntab: Path, folder: Path, trial: Trial, precision: Precision, lowered: bool = False) -> float:
    """Absolute, or relative where the answer is past 1."""
    program, name = program_of(trial.op, trial.operands, precision)
    expected = trial.model(*trial.operands)
    return float((np.abs(program.run(kerntab, folder, lowered)[name] - expected) / np.maximum(1, np.abs(expected))).max())


def cost(kerntab: Path, folder: Path, trial: Trial, precision: Precision) -> tuple[int, float]:
    """Rounds, and bytes an element, beyond those of sharing and revealing."""
    outcomes = []
    for op in None, trial.op:
        program, _ = program_of(op, trial.operands, precision)
        outcomes.append(run_parties(kerntab, folder, folder / "p.moose", program.write(folder)))
    return outcomes[1].rounds - outcomes[0].rounds, (outcomes[1].bytes - outcomes[0].bytes) / trial.operands[0].size


def main() -> None:
    kerntab = Path(sys.argv[1])
    ring, integral, fractional = map(int, sys.argv[2:] or (128, 32, 60))
    print("| Op | Domain | Worst error | Rounds | Bytes an element |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        prepare(Path(scratch))
        for trial in trials((ring, integral, fractional), 10_000):
            error = worst_error(kerntab, Path(scratch), trial, (ring, integral, fractional))
            rounds, size = cost(kerntab, Path(scratch), trial, (ring, integral, fractional))
            name = "Softmax of 10" if trial.op.startswith("Softmax") else trial.op
            print(f"| {name} | {trial.domain} | {error:.0e} | {rounds} | {size:,.0f} |")


if __name__ == "__main__":
    main()

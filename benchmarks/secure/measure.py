"""Measures protocols as three processes on loopback, under TLS."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from parties import ROOT, Outcome, prepare, run_parties
from programs import call, take_results
from secure import jobs
from secure.jobs import Job, uniform

Measurement = tuple[str, str, dict]
DELAY = 0.010

# Bytes an element of MP-SPDZ 0.4.2: replicated-ring-party.x, with the same ring and precision.
THEIR_BYTES = {"Mul": 64, "Relu": 150, "Div": 1220, "Sigmoid": 3452, "Dot": 64}


def seconds(value: float) -> dict:
    return {"value": value * 1e9, "unit": "ns"}


def in_bytes(value: float) -> dict:
    return {"value": value, "unit": "bytes"}


class Bench:
    def __init__(self, kerntab: Path, folder: Path, earlier: Path | None = None) -> None:
        self.kerntab, self.folder = kerntab, folder
        self.ways = {"kerntab": (kerntab, []), "unchecked": (kerntab, ["--unchecked"])} | ({"earlier": (earlier, [])} if earlier else {})
        prepare(folder)

    def best(self, program: Path, options: list[str], runs: int = 5, way: str = "kerntab") -> Outcome:
        kerntab, flags = self.ways[way]
        outcomes = [run_parties(kerntab, self.folder, program, [*options, *flags, "--out", self.folder / "out"]) for _ in range(runs)]
        return Outcome(min(one.wall for one in outcomes), min(one.run for one in outcomes), outcomes[0].rounds, outcomes[0].bytes, "")

    def run(self, job: Job, *options: str, runs: int = 5, way: str = "kerntab") -> Outcome:
        outcome = self.best(self.folder / "p.moose", [*job.program.write(self.folder), *options], runs, way)
        np.testing.assert_allclose(take_results(self.folder / "out")[job.result], job.expected, atol=job.tolerance, rtol=job.tolerance)
        return outcome


def protocols(bench: Bench, wanted: Callable) -> Iterator[Measurement]:
    cases = {
        "Mul of 1,000,000": (lambda: [uniform(10**6), uniform(10**6, high=3)], np.multiply),
        "Relu of 100,000": (lambda: [uniform(10**5)], lambda x: np.maximum(x, 0)),
        "Div of 10,000": (lambda: [uniform(10**4), uniform(10**4, low=0.5, high=9)], np.divide),
        "Sigmoid of 10,000": (lambda: [uniform(10**4)], lambda x: 1 / (1 + np.exp(-x))),
        "Dot of 1000 x 1000": (lambda: [uniform(1000, 1000, low=-1, high=1), uniform(1000, 1000, low=-2, high=2)], np.dot),
    }
    cases = {name: case for name, case in cases.items() if wanted(f"secret {name}")}
    for name, (make, model) in cases.items():
        op, operands = name.split()[0], make()
        for way in bench.ways:
            whole = bench.run(jobs.one_op(op, operands, model(*operands)), way=way)
            # The same with an op that sends nothing, which leaves the reading and sharing of the inputs.
            inputs = bench.run(jobs.one_op("Add" if len(operands) == 2 else "Neg", operands, sum(operands) if len(operands) == 2 else -operands[0]), way=way)
            yield f"secret {name}", way, seconds(whole.run - inputs.run)
            yield f"secret {name}, with inputs", way, seconds(whole.run)
            yield f"secret {name}, bytes", way, in_bytes((whole.bytes - inputs.bytes) / operands[0].size)
        yield f"secret {name}, bytes", "MP-SPDZ", in_bytes(THEIR_BYTES[op])


def checks(bench: Bench, wanted: Callable) -> Iterator[Measurement]:
    makers = {"two-layer network": jobs.two_layers, "logistic regression": lambda stated: jobs.logistic_regression(10, stated)}
    for name, make in makers.items():
        ways = {way: (way, False) for way in bench.ways} | {"with bounds": ("kerntab", True)}
        for _ in range(3 if wanted(f"secret {name}") else 0):
            for label, (way, stated) in ways.items():
                outcome = bench.run(make(stated), runs=3, way=way)
                yield f"secret {name}", label, seconds(outcome.run)
                yield f"secret {name}, bytes", label, in_bytes(outcome.bytes)
                yield f"secret {name}, rounds", label, {"value": outcome.rounds, "unit": "rounds"}


def lowering(bench: Bench, wanted: Callable) -> Iterator[Measurement]:
    for count in (10, 100) if wanted("secret logistic regression, lowering") else ():
        jobs.logistic_regression(count).program.write(bench.folder)
        for _ in range(3):
            start = time.monotonic()
            subprocess.run([bench.kerntab, "lower", bench.folder / "p.moose"], stdout=subprocess.DEVNULL, check=True)
            yield "secret logistic regression, lowering", f"{count} iterations", seconds(time.monotonic() - start)


def latency(bench: Bench, exponential: Path, wanted: Callable) -> Iterator[Measurement]:
    delayed = ["--delay", str(DELAY * 1000)]
    network = ROOT / "examples/secure/secret_network"
    programs = {"two-layer network": (network / "network.moose", lambda: network_inputs(network, bench.folder))}
    if exponential.exists():
        programs["exp(2)"] = exponential, list
    for name, (program, inputs) in programs.items():
        if wanted(case := f"10 ms away, {name}"):
            options = inputs()
            near, far = bench.best(program, options), bench.best(program, options + delayed, 3)
            yield case, "kerntab", seconds(far.wall)
            yield case, "rounds x delay + no delay", seconds(near.rounds * DELAY + near.wall)
    for count in (1, 100) if wanted("10 ms away, small Dots") else ():
        yield "10 ms away, small Dots", f"{count} of them", seconds(bench.run(jobs.small_dots(count), *delayed).wall)


def network_inputs(example: Path, folder: Path) -> list[str]:
    call(sys.executable, example / "train.py", folder)
    return [word for name in ("x", "w1", "b1", "w2", "b2") for word in ("--input", f"{name}={folder}/{name}.npy")]


def measurements(build: Path, exponential: Path, wanted: Callable, earlier: Path | None) -> Iterator[Measurement]:
    if not (build / "kerntab-net").exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(build / "kerntab", Path(folder), earlier)
        yield from protocols(bench, wanted)
        yield from checks(bench, wanted)
        yield from lowering(bench, wanted)
        yield from latency(bench, exponential, wanted)

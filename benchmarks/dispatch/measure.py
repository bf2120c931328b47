"""Measures a network at the best level of processor and at the baseline."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from dispatch import network

Measurement = dict[str, object]
Result = tuple[str, str, Measurement]


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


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

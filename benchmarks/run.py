"""Measures kerntab beside its peers, prints the ratios, and writes JSON, Markdown and SVG charts."""

import argparse
import importlib.util
import itertools
import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))
from codegen import measure as tables  # noqa: E402
from dispatch import measure as values  # noqa: E402
from net import measure as parties  # noqa: E402
from program import measure as programs  # noqa: E402
from secure import measure as secrets  # noqa: E402
from secure import models  # noqa: E402
from support import charts, report  # noqa: E402
from table import compile_once, compile_time  # noqa: E402

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build"
SECONDS = 0.05  # Per case and round.


def progress(text):
    print(text, file=sys.stderr, flush=True)


def programs_to_build():
    has_net = "kerntab_net_program" in (BUILD / "build.ninja").read_text()
    return ["kerntab_program", "kerntab_net_program", "kerntab_native"] if has_net else ["kerntab_program"]


def timing_commands(pattern):
    subprocess.run(["cmake", "--build", BUILD, "--target", "benchmarks", *programs_to_build()], check=True, stdout=sys.stderr)
    flags = [f"--benchmark_filter={pattern}", f"--benchmark_min_time={SECONDS}", "--benchmark_format=json"]
    commands = {path.name: [path, *flags] for path in sorted((BUILD / "benchmarks").glob("bench_*"))}
    if importlib.util.find_spec("numpy"):
        commands["NumPy"] = [sys.executable, HERE / "tensor" / "numpy_peer.py", pattern, str(SECONDS)]
    if any((BUILD / "benchmarks/python").glob("bench_ops*")) and re.search(pattern, "python call"):
        commands["Python"] = [sys.executable, HERE / "python" / "measure.py", BUILD / "benchmarks/python"]
    return commands


def timings(pattern, rounds):
    """Programs take turns, so that a slow spell of the machine falls on all of them."""
    commands = timing_commands(pattern)
    # These choose an older BLAS for NumPy than it would choose itself.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    environment |= dict.fromkeys(["KERNTAB_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1")  # Eigen and NumPy have only one.
    for number in range(1, rounds + 1):
        for name, command in commands.items():
            progress(f"round {number} of {rounds}: {name}")
            run = subprocess.run(command, capture_output=True, text=True, env=environment)
            if run.returncode:
                sys.exit(f"{name} failed:\n{run.stderr}")
            for one in json.loads(run.stdout or "{}").get("benchmarks", []):
                case, implementation = one["name"].split("/")[0].split("|")
                calls = one.get("calls", 1)
                extras = {"checksum": one["checksum"], "allocations": one.get("allocations", 0) / calls}
                yield case, implementation, {"value": one["real_time"] * one.get("threads", 1) / calls, "unit": "ns", **extras}


def instruction_counts(pattern):
    """Of one lookup and call, loop included, under callgrind."""

    def total(program, name, steps):
        command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", program, f"--benchmark_filter=^{name.replace('|', '.')}/"]
        run = subprocess.run([*command, "--benchmark_format=json"], capture_output=True, text=True, env={**os.environ, "KERNTAB_BENCH_STEPS": str(steps)})
        counted = re.search(r"Collected : (\d+)", run.stderr)
        return int(counted[1]) / json.loads(run.stdout)["benchmarks"][0]["calls"] if counted and not run.returncode else None

    for program in (BUILD / "benchmarks" / f"bench_{name}" for name in ("kerntab", "large", "openmethod", "bind")):
        listing = [program, "--benchmark_list_tests", "--benchmark_filter=^(dispatch, (predictable|5,940)|bind, a call)"]
        for line in subprocess.run(listing, capture_output=True, text=True).stdout.splitlines() if program.exists() else ():
            name = line.split("/")[0]
            if not re.search(pattern, f"{name.split(',')[0]}, instructions"):
                continue
            progress(f"counting instructions: {name}")
            short, long = total(program, name, 1), total(program, name, 11)
            if short and long:
                yield f"{name.split(',')[0]}, instructions", name.split("|")[1], {"value": (long - short) / 10, "unit": "instructions"}


def keep_best(results, case, implementation, measurement):
    measured = results.setdefault(case, {})
    for other, theirs in measured.items():
        if theirs.get("checksum") != measurement.get("checksum"):
            sys.exit(f"{case}: {implementation} and {other} gave different results")
    if implementation not in measured or measurement["value"] < measured[implementation]["value"]:
        measured[implementation] = measurement


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("pattern", nargs="?", default=".", help="measure only the cases that match, such as ^copy")
    parser.add_argument("--rounds", type=int, default=3, help="how many runs to keep the best of (3)")
    parser.add_argument("--out", type=Path, default=BUILD / "bench", help="where to write (build/bench)")
    parser.add_argument("--data", type=Path, default=HERE.parents[1] / "shared/data", help="the reference data (../shared/data)")
    parser.add_argument("--earlier", type=Path, help="the kerntab program of an earlier release, to run the secret jobs with too")
    options = parser.parse_args()

    results = {}
    for measurement in timings(options.pattern, options.rounds):
        keep_best(results, *measurement)
    if shutil.which("valgrind"):
        for measurement in instruction_counts(options.pattern):
            keep_best(results, *measurement)
    if not options.data.exists():
        progress(f"{options.data} is absent, so large tables and programs are not measured")
    wanted = re.compile(options.pattern).search
    for case, implementation, measurement in itertools.chain(
        programs.measurements(BUILD / "kerntab", options.data / "programs/rep_computation.moose", wanted),
        tables.measurements(BUILD / "kerntab", wanted),
        parties.measurements(BUILD, options.data / "programs/rep_computation.moose", wanted),
        secrets.measurements(BUILD, options.data / "programs/rep_computation.moose", wanted, options.earlier),
        models.measurements(BUILD, wanted),
        values.measurements(BUILD, wanted),
        compile_time.measurements(options.data / "moose-rows.tsv", wanted),
        compile_once.measurements(options.data / "moose-rows.tsv", wanted),
    ):
        progress(f"{case}: {implementation} {report.describe(measurement) if measurement else 'is absent or did not compile'}")
        if measurement:
            keep_best(results, case, implementation, measurement)
    if not results:
        sys.exit(f"no case matches {options.pattern}")

    ratios = list(report.ratios(results))
    table = report.table(results, ratios)
    print(table)
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "results.md").write_text(table + "\n")
    (options.out / "results.json").write_text(json.dumps({"machine": machine(), "results": results, "ratios": ratios}, indent=1))
    if importlib.util.find_spec("matplotlib"):
        charts.write_charts(results, options.out)
    else:
        progress("Matplotlib is absent, so there are no charts")
    progress(f"wrote {options.out}")


main()

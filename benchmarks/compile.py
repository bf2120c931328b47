"""Measures what tables cost to compile, beside the code that they replace; or measures a table of your own."""

import argparse
import importlib.util
import os
import re
import shlex
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compiling import cases, costs, own_table, report

ROOT = Path(__file__).resolve().parents[1]


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def measure_cases(options: argparse.Namespace, compilers: list[str]) -> str:
    chosen = [case for case in cases.cases(options.data / "moose-rows.tsv") if re.search(options.only, case.name, re.IGNORECASE)]
    if not chosen:
        sys.exit(f"no case matches {options.only}")

    def measure(compiler: str) -> report.Results:
        results = []
        with tempfile.TemporaryDirectory() as scratch:
            for number, case in enumerate(chosen, 1):
                rounds = 1 if case.rows > 1000 else options.rounds
                found = costs.compare([compiler, case.level, *options.flags], case.files, Path(scratch), rounds, case.calls)
                progress(f"{compiler}, {number} of {len(chosen)}: {case.name}: " + ", ".join(f"{name} {cost.seconds:.2f} s" for name, cost in found.items()))
                results.append((case, compiler, found))
        return results

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = [result for together in zip(*pool.map(measure, compilers)) for result in together]
    if any(case.rows for case in chosen) and importlib.util.find_spec("matplotlib"):
        report.draw_growth(results, options.out / "compile.svg")
    return report.table(results)


def measure_own(options: argparse.Namespace, compiler: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        header, session = options.table, options.session
        if not session:
            progress("building the generator")
            costs.output_of("cmake", "--preset", "tables", "-S", ROOT)
            costs.output_of("cmake", "--build", ROOT / "build/tables", "--target", "kerntab_generator")
            header, session = own_table.header_for(options.table, ROOT / "build/tables/kerntab-gen", Path(folder)), "kerntab::eager_session<generated::Kernels>"
        return own_table.report([compiler, "-O2", *options.flags], header, session, Path(folder), progress)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench compile", description=__doc__)
    parser.add_argument("table", nargs="?", type=Path, help="a table file, or a header with --session")
    parser.add_argument("--session", help="the session type that the header declares")
    parser.add_argument("--compiler", action="append", help="g++ and clang++-19 unless given; for your own table, the first")
    parser.add_argument("--flags", type=shlex.split, default=[], help='more flags, as in --flags="-I/my/include -O3"')
    parser.add_argument("--only", default="", help="measure only the cases that match")
    parser.add_argument("--rounds", type=int, default=3, help="how many runs to keep the best of (3)")
    parser.add_argument("--out", type=Path, default=ROOT / "build/bench", help="where to write (build/bench)")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data", help="the reference data (../shared/data)")
    options = parser.parse_args()
    compilers = [one for one in options.compiler or ("g++", "clang++-19") if shutil.which(one)]
    if not compilers or options.compiler not in (None, compilers):
        parser.error("a compiler was not found")
    if options.rounds < 1:
        parser.error("--rounds is at least 1")
    if options.table and not options.table.is_file():
        parser.error(f"there is no file {options.table}")
    if bool(options.session) != bool(options.table and options.table.suffix in (".h", ".hh", ".hpp", ".hxx")):
        parser.error("a header needs --session, and --session needs a header")

    options.out.mkdir(parents=True, exist_ok=True)
    text = measure_own(options, compilers[0]) if options.table else measure_cases(options, compilers)
    print(text)
    (options.out / ("own_table.md" if options.table else "compile.md")).write_text(text + "\n", encoding="utf-8")
    progress(f"wrote {options.out}")


main()

"""Measures linked sessions, and what the compiler spends on jump tables."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from table import sources
from table.compile_time import COMPILERS, HERE, INCLUDE, compile_once

Measurement = dict[str, object]


def written_out(rows: list[sources.Row]) -> list[str]:
    """One unboxing function per row, in an array, with kerntab's own boxes and headers."""
    lines = ["#include <kerntab/dynamic/jump_table.hpp>", *sources.declarations(rows), "struct Session {};"]
    for n, row in enumerate(rows):
        inputs = "".join(f", *static_cast<const {name}*>(x[{i}].data())" for i, name in enumerate(row.inputs))
        call = f"kernel{n}(*static_cast<Session*>(s), *static_cast<const {row.placement}*>(p){inputs})"
        lines.append(f"void thunk{n}(void* out, void* s, const void* p, const kerntab::box_ref* x) {{ new (out) {row.output}({call}); }}")
    return [*lines, f"decltype(&thunk0) thunks[] = {{{', '.join(f'thunk{n}' for n in range(len(rows)))}}};"]


def jump_table(rows: list[sources.Row]) -> list[str]:
    table = "constinit kerntab::jump_table<Session> kernels = kerntab::jump_table_of<Session>;"
    return ["#include <kerntab/dynamic/jump_table.hpp>", *sources.tables(rows), table]


def cost(compiler: str, source: Path, scratch: Path, repeats: int) -> Measurement | None:
    runs = [compile_once(compiler, source, "-O2", scratch / "out.o", patience=600) for _ in range(repeats)]
    return None if None in runs else {"value": min(runs)[0], "unit": "s", "megabytes": round(min(runs)[1])}


def call_instructions(compiler: str, side: str, scratch: Path) -> Measurement:
    def build(*flags: object) -> None:
        subprocess.run([compiler, "-std=c++20", "-O2", f"-I{INCLUDE}", HERE / "linked_call.cpp", *flags], check=True, cwd=scratch)

    def total(calls: int) -> int:
        command = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", scratch / "a.out", str(calls)]
        return int(re.search(r"Collected : (\d+)", subprocess.run(command, capture_output=True, text=True).stderr)[1])

    build("-DSHARD", "-c", "-o", "shard.o")
    build(f"-DSIDE={side}", "shard.o")
    return {"value": (total(200000) - total(100000)) / 100000, "unit": "instructions"}


def measurements(rows_file: Path, wanted: Callable[[str], object]) -> Iterator[tuple[str, str, Measurement | None]]:
    # A variadic row has no thunk that is as plain to write out.
    rows = [row for row in sources.read_rows(rows_file) if not any(name.endswith("...") for name in row.inputs)] if rows_file.exists() else []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for label, compiler in COMPILERS.items():
            if not shutil.which(compiler):
                continue
            case = f"compile a header, {label}"
            for name in ("core", "dynamic", "math", "program") if wanted(case) else ():
                (scratch / "header.cpp").write_text("".join(f"#include <kerntab/{header}.hpp>\n" for header in name.split()))
                yield case, name, cost(compiler, scratch / "header.cpp", scratch, 5)
            if wanted(case := f"compile a shard, {label}"):
                yield case, "77 rows", cost(compiler, HERE / "minimal/shard.cpp", scratch, 3)
            case = f"compile a linked file, {label}"
            for name in ("linked", "header_alone") if wanted(case) else ():
                yield case, name.replace("_", " "), cost(compiler, HERE / "minimal" / f"{name}.cpp", scratch, 3)
            case = f"compile a linked sigmoid, {label}"
            for name in ("linked_sigmoid", "math_alone") if wanted(case) else ():
                yield case, name.replace("_", " "), cost(compiler, HERE / "minimal" / f"{name}.cpp", scratch, 3)
            case = f"linked call, {label}"
            for name, side in (("linked", "pick"), ("out of line", "out_of_line")) if wanted(case) and shutil.which("valgrind") else ():
                yield case, name, call_instructions(compiler, side, scratch)
            case = f"compile a jump table, {label}"
            sizes = [("thunks written out", written_out, 1500, 2), *((f"{size:,} rows", jump_table, size, 1) for size in (594, 1500, 5940))]
            for name, write, size, repeats in sizes if rows and wanted(case) else ():
                (scratch / "table.cpp").write_text("\n".join(write(sources.scaled(rows, size))))
                yield case, name, cost(compiler, scratch / "table.cpp", scratch, repeats)

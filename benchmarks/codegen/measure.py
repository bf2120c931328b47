"""Measures the table commands on large tables, and what `kerntab select` saves."""

import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMMANDS = {
    "gen from TSV": ("gen", "t.tsv"),
    "gen from Rust": ("gen", "t.rs"),
    "list": ("list", "t.tsv", "--format", "json"),
    "matrix": ("matrix", "t.tsv"),
    "diff": ("diff", "t.tsv", "t.rs"),
}


def cpu_seconds(command, folder):
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime


def write_tables(folder, count):
    """Ops of 20 rows over 59 types, much as moose has."""
    tsv, rust = ["op\tplacement\tinputs\toutput\tkind\n"], []
    for op in range(count // 20):
        types = [f"HostType{(op + i) % 59}Tensor" for i in range(20)]
        tsv += [f"Thing{op}\tHostPlacement\t{name},{name}\t{name}\truntime\n" for name in types]
        rows = "".join(f"    (HostPlacement, ({name}, {name}) -> {name} => [runtime] Self::kernel),\n" for name in types)
        rust.append(f"modelled_kernel! {{\n  Trait::thing{op}, Thing{op}Op, [\n{rows}  ]\n}}\n")
    Path(folder, "t.tsv").write_text("".join(tsv))
    Path(folder, "t.rs").write_text("".join(rust))


def stripped_size(program, folder, *header_command):
    """Of examples/secure/trimmed.cpp, which must still run."""
    example = ROOT / "examples/secure/secret_column.moose"
    subprocess.run([program, *header_command, "-o", "selected.hpp"], cwd=folder, check=True)
    flags = ["-std=c++20", "-O2", "-s", "-I.", f"-I{ROOT}/include", Path(program).parent / "src/libkerntab_kerntab.a", "-lcrypto", "-lopenblas"]
    subprocess.run(["g++", ROOT / "examples/secure/trimmed.cpp", *flags], cwd=folder, check=True)
    if subprocess.check_output(["./a.out", example], cwd=folder, text=True) != "[4. 2.]\n":
        raise SystemExit("the trimmed program gave another result")
    return {"value": Path(folder, "a.out").stat().st_size / 1e6, "unit": "MB"}


def measurements(program, wanted):
    """Yields (case, implementation, measurement)."""
    with tempfile.TemporaryDirectory() as folder:
        for count in 10_000, 100_000:
            write_tables(folder, count)
            for name, arguments in COMMANDS.items():
                if wanted(f"tables, {name}"):
                    seconds = min(cpu_seconds([program, *arguments], folder) for _ in range(7))
                    yield f"tables, {name}", f"{count:,} rows", {"value": seconds * 1e9, "unit": "ns"}
        if wanted("binary size"):
            yield "binary size", "selected rows", stripped_size(program, folder, "select", ROOT / "examples/secure/secret_column.moose")
            yield "binary size", "all rows", stripped_size(program, folder, "gen")

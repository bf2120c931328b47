"""Measures a user's own table, an op at a time."""

import csv
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from compiling.costs import compile_file, output_of

HERE = Path(__file__).resolve().parent


def header_for(table: Path, generator: Path, scratch: Path) -> Path:
    """A table file names types and kernels that only its project has, so empty ones stand in for them."""
    output_of(generator, "list", table.resolve(), "--format", "tsv", "-o", scratch / "rows.tsv")
    with (scratch / "rows.tsv").open(newline="", encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t"))
    names: dict[str, bool] = {}  # Whether each is a template.
    for line in lines:
        variables = re.findall(r"(\w+):(?!:)", line.get("for") or "")
        text = " ".join(line.get(column) or "" for column in ("placement", "inputs", "output", "for"))
        found = re.findall(r"(?<![\w:])([A-Za-z_]\w*)(?![\w:])(<?)", text)
        names |= {name: bool(bracket) for name, bracket in found if name not in (*variables, "void", "const", "mut", "opt", "vec", "true", "false")}
        line |= {"kernel": "stand_in<" + line["output"] + ">", "attributes": ""}
    with (scratch / "rows.tsv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(lines[0]), delimiter="\t")
        writer.writeheader()
        writer.writerows(lines)
    types = [f"{'template <class...> ' * is_template}struct {name} {{}};" for name, is_template in names.items()]
    kernel = "template <class R> R stand_in(auto&, const auto&...) { std::abort(); }"
    (scratch / "stand_ins.hpp").write_text("\n".join(["#include <cstdlib>", "#include <tuple>", "namespace generated {", *types, kernel, "}", ""]))
    output_of(generator, "gen", scratch / "rows.tsv", "--include", "stand_ins.hpp", "-o", scratch / "table.hpp")
    return scratch / "table.hpp"


def report(command: Sequence[str], header: Path, session: str, scratch: Path, progress: Callable[[str], None]) -> str:
    source = Path(shutil.copy(HERE / "own_table.cpp", scratch))
    command = [*command, f'-DHEADER="{header.resolve()}"', f"-DSESSION={session}"]
    compile_file([*command, "-O0"], source)
    output_of(command[0], source.with_suffix(".o"), "-o", scratch / "ops")
    ops = [line.split(" ", 1) for line in output_of(scratch / "ops").splitlines()]
    bare = min((compile_file([*command, f"-DOP={len(ops)}"], source) for _ in range(3)), key=lambda cost: cost.seconds)
    costs = []
    for position, (rows, name) in enumerate(ops):
        progress(f"{position + 1} of {len(ops)}: {name}")
        cost = compile_file([*command, f"-DOP={position}"], source)
        costs.append((max(0, cost.seconds - bare.seconds), name, int(rows), cost.kilobytes - bare.kilobytes))
    lines = [f"With {command[0]}, the header alone takes {bare.seconds:.2f} s and {bare.megabytes:.0f} MB."]
    lines += [f"Its {sum(cost[2] for cost in costs):,} rows take {sum(cost[0] for cost in costs):.1f} s more, when each op is compiled apart. The dearest ops are:", ""]
    lines += ["| Op | Rows | Seconds | Code |", "|---|---|---|---|"]
    return "\n".join(lines + [f"| {name} | {rows:,} | {seconds:.2f} | {code:.1f} KB |" for seconds, name, rows, code in sorted(costs, reverse=True)[:10]])

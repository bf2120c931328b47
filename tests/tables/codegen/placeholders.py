"""Compiles a generated header with empty types, and calls every row."""

import itertools
import re

MAIN = """#include <cstdio>
#include "table.hpp"
using namespace generated;
kerntab::eager_session<Kernels> session;
void report(void (*call)()) {
  try { call(); } catch (const kerntab::error& failure) { std::puts(failure.what()); }
}
"""


def expanded(table):
    """The distinct rows of a tab-separated table whose sixth column is `for`, each as its first five cells."""
    rows = set()
    for line in table.splitlines()[1:]:
        *cells, variables = line.split("\t")[:6]
        lists = {name: values.split("|") for name, values in re.findall(r"(\w+): ([^;]+)", variables)}
        for values in itertools.product(*lists.values()):
            chosen = dict(zip(lists, values))
            rows.add(tuple(re.sub(r"\w+", lambda word: chosen.get(word[0], word[0]), cell) for cell in cells))
    return rows


def check_every_row(case, table, rows):
    """Each skeleton throws the name of the row that it was written for."""
    names = sorted({name for row in rows for cell in row[1:4] for name in re.findall(r"\w+", cell)})
    case.write("types.hpp", "namespace generated {\n" + "".join(f"struct {name} {{}};\n" for name in names) + "}\n")
    case.kerntab("gen", table, "-o", "table.hpp", "--include", "types.hpp", "--kernels", "kernels.hpp", "--skeletons", "kernels.hpp")
    calls, expected = [], []
    for op, placement, inputs, output, _ in rows:
        inputs = inputs.split(",") if inputs else []
        op_type = op + "Op" if op in names or op.islower() else op
        values = "".join(f", kerntab::vec<{name[:-3]}>{{}}" if name.endswith("...") else f", {name}{{}}" for name in inputs)
        caller = f"kerntab::op<{op_type}>::as<{output}>(session"
        calls.append(f"report([] {{ {caller}, {placement}{{}}{values}); }});\n")
        expected.append(f"not written yet: {op} on {placement}: ({', '.join(inputs)}) -> {output}")
    listing = 'for (const auto& row : kerntab::rows<Kernels>) std::printf("%s %s\\n", std::string(row.op).c_str(), to_string(row.kind).data());\n'
    case.write("main.cpp", MAIN + "int main() {\n" + "".join(calls) + listing + "}\n")
    printed = case.build_and_run("main.cpp").splitlines()
    case.assertEqual(printed[: len(rows)], expected)
    case.assertCountEqual(printed[len(rows) :], [f"{row[0]} {row[4]}" for row in rows])

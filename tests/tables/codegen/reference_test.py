"""The generator on moose's own tables."""

import re
import unittest

from codegen.placeholders import check_every_row, expanded
from support.harness import DATA, Case, needs_data


def five_columns(text):
    return [tuple(line.split("\t")[:5]) for line in text.splitlines()[1:]]


class Reference(Case):
    def setUp(self):
        needs_data()
        super().setUp()
        self.table = DATA / "moose-rows.tsv"
        self.rows = five_columns(self.table.read_text())

    def test_the_listing_is_the_file(self):
        self.assertEqual(self.kerntab("list", self.table, "--format", "tsv"), self.table.read_text())

    def test_every_row_resolves_to_its_own_kernel(self):
        self.assertEqual(len(self.rows), 1061)
        check_every_row(self, self.table, self.rows)

    def test_the_edge_families_are_listed_once_each_and_compile(self):
        table = DATA / "edge-families.tsv"
        expected = expanded(table.read_text())
        self.assertEqual(len(expected), 5940)
        self.assertCountEqual(five_columns(self.kerntab("list", table, "--format", "tsv").replace(", ", ",")), expected)

        names = sorted({name for row in expected for name in re.findall(r"Tensor<(\w+)>", " ".join(row))})
        self.write("types.hpp", "struct Cpu {};\ntemplate <class> struct Tensor {};\n" + "".join(f"struct {name};\n" for name in names))
        self.kerntab("gen", table, "-o", "table.hpp", "--include", "types.hpp", "--kernels", "kernels.hpp", "--skeletons", "kernels.hpp")
        self.write("main.cpp", """#include <cstdio>
            #include "table.hpp"
            int main() try {
              generated::add_scalar(kerntab::eager_session<generated::Kernels>{}, Cpu{}, Tensor<Byte>{}, Tensor<Float>{}, Tensor<Int>{});
            } catch (const kerntab::error& failure) { std::puts(failure.what()); }""")
        self.assertRegex(self.build_and_run("main.cpp"), r"^not written yet: AddScalar on Cpu: .* -> Tensor<Float>\n")


unittest.main()

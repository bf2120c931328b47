"""Which BLAS is linked, and how many threads it starts."""

import os
import unittest

from support.harness import COMPILE, PROGRAM, ROOT, Case

PRODUCT = """x = Constant{value = HostFloat64Tensor([[1.0, 2.0], [3.0, 4.0]])}: () -> Tensor<Float64> () @Host(alice)
y = Dot: (Tensor<Float64>, Tensor<Float64>) -> Tensor<Float64> (x, x) @Host(alice)
z = Output{tag = "z"}: (Tensor<Float64>) -> Tensor<Float64> (y) @Host(alice)
"""
SPY = """#include <cstdio>
extern "C" void openblas_set_num_threads(int count) { std::fprintf(stderr, "%d", count); }
"""
PARENT = f"""cmake_minimum_required(VERSION 3.22)
project(user CXX)
set(BLA_SIZEOF_INTEGER 8)
add_subdirectory({ROOT} kerntab)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE kerntab::kerntab)
"""


class Blas(Case):
    def library(self, name, source):
        self.command(COMPILE[0], "-shared", "-fPIC", self.write("library.cpp", source), "-o", name)

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "skipped: there is one core")
    def test_it_gets_no_more_threads_than_its_own_variables_allow(self):
        self.library("spy.so", SPY)
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")} | {"LD_PRELOAD": "./spy.so"}
        for variable in "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS":
            for count in "1", "2":
                self.assertEqual(self.command(PROGRAM, "run", self.write("p.moose", PRODUCT), env=environment | {variable: count}).stderr, count, variable)

    def test_a_parent_project_with_wide_integers_does_not_choose_ours(self):
        self.library("libopenblas64.so", 'extern "C" { void sgemm_() {} void cheev_() {} }')
        self.write("main.cpp", "int main() {}")
        self.write("CMakeLists.txt", PARENT)
        self.command("cmake", "-B", "out", "-GNinja", f"-DCMAKE_LIBRARY_PATH={self.folder}", "-DKERNTAB_WITH_NET=OFF")
        link = self.command("ninja", "-C", "out", "-t", "commands", "app").stdout.splitlines()[-1]
        self.assertIn("blas", link)
        self.assertNotIn("openblas64", link)


unittest.main()

"""LEVELS gives all of a row's code its level's instructions, and keeps them from every other way in."""

import os
import shutil
import unittest

from support.harness import ROOT
from support.processors import best_position, needs_qemu
from support.projects import Project

HERE = ROOT / "tests/tables/dispatch/sealed"
PROJECT = """find_package(OpenMP)
kerntab_define_level(own PLACEMENT Own FLAGS -march=x86-64-v3 -DOWN_LEVEL)
kerntab_add_kernels(kernels ${TYPE} HEADER kernels.hpp SESSION Session LEVELS avx2 avx512 own ${EVERY} every.cpp ONLY_avx2 wide.cpp)
if(OpenMP_FOUND)
  target_link_libraries(kernels PUBLIC OpenMP::OpenMP_CXX)
endif()
add_executable(main main.cpp)
target_link_libraries(main PRIVATE kernels)"""
LTO = "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"
needs_clang = unittest.skipUnless(shutil.which("clang++-19"), "skipped: clang is absent")


def expected(level):
    typed = "typed 3" if level > 1 else "avx2 is not available"
    return f"levels {' '.join([str(level)] * 5)}\nbaseline 1 1 1\nshared 1 1\nvalues 4 {2 if level > 1 else 1}\n{typed}\n"


class Sealed(Project):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE, self.folder, dirs_exist_ok=True)
        self.project(PROJECT)

    def check(self, *options, program="out/main", build=(), **how):
        self.configure("-DEVERY=EVERY_LEVEL", *options, **how)
        self.build(*build)
        plain = {name: value for name, value in os.environ.items() if name != "KERNTAB_CPU"}
        self.assertEqual(self.command(program, env=plain).stdout, expected([4, 3, 1][best_position()]))
        for processor, level, more in ("Nehalem", 1, {}), ("Haswell", 3, {}), ("Dhyana", 3, {}), ("Haswell", 5, {"USE_OWN": "1"}):
            self.assertEqual(self.command("qemu-x86_64", "-cpu", processor, program, env=plain | more).stdout, expected(level), processor)

    @needs_qemu
    def test_shared_with_lto_and_shards(self):
        self.check("-DTYPE=SHARED;SHARDS;2", "-DCMAKE_BUILD_TYPE=Release", LTO)

    @needs_qemu
    def test_objects_in_one_of_several_configurations(self):
        self.check("-DTYPE=OBJECT", "-DCMAKE_CROSS_CONFIGS=all", generator="Ninja Multi-Config", build=("--target", "main:Debug"), program="out/Debug/main")

    @needs_qemu
    @needs_clang
    def test_static_with_clang(self):
        self.check("-DTYPE=STATIC", "-DCMAKE_BUILD_TYPE=Release", compiler="clang++-19")

    def test_the_baseline_serves_where_nothing_can_be_sealed(self):
        self.assertIn("runs its baseline's rows", self.configure("-DEVERY=EVERY_LEVEL", "-DKERNTAB_GNU_LD=/absent/ld.bfd"))
        self.build()
        self.assertIn("levels 1 1 1 1 1\nbaseline 1 1 1\nshared 1 1\nvalues 4 1\n", self.command("out/main").stdout)

    def test_what_cannot_be_made_safe_is_refused_by_name(self):
        self.project(PROJECT.replace("avx512 own", "").replace("Session LEVELS", '"Session" KERNELS "kerntab::registry<PickRows, kerntab::only<AskRows, Ask, avx2>>" LEVELS'))
        for every, flag, words in ("SOURCES", "", "at the baseline.*declared"), ("EVERY_LEVEL", "-DLEAK", "lead to avx2 code.*leak"), ("EVERY_LEVEL", "-DREPEATED", "own copy.*repeated"):
            self.write("CMakeLists.txt", self.read("CMakeLists.txt") + f'set_property(SOURCE every.cpp wide.cpp PROPERTY COMPILE_OPTIONS "{flag}")\n')
            self.configure(f"-DEVERY={every}")
            self.assertRegex(self.build("--target", "kernels", code=1), words)

    def test_mistakes_are_refused_while_configuring(self):
        call = "kerntab_add_kernels(kernels HEADER kernels.hpp SESSION Session "
        flags = "\nset_source_files_properties(wide.cpp PROPERTIES COMPILE_OPTIONS "
        for commands, words in (
            (f"{call} SOURCES wide.cpp){flags} -mavx2)", "list it under ONLY_avx2"),
            (f"{call} SOURCES $<$<PLATFORM_ID:Linux>:wide.cpp>){flags} $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)", "list it under ONLY_avx2"),
            (f"{call} LEVELS avx3)", "there is no level 'avx3'"),
            (f"{call} ONLY_avx2 wide.cpp)", "needs avx2 among the LEVELS"),
        ):
            self.project(commands)
            self.assertIn(words, self.configure(code=1))


unittest.main()

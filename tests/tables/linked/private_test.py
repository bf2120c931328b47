"""A shared library that uses kerntab only inside."""

import re
import unittest

from support.projects import Project

HEADER = """#include <kerntab/core.hpp>
KERNTAB_OP(Twice, twice);
inline int of_int(auto&, char, int x) { return 2 * x; }
KERNTAB_KERNELS(Rows, Twice, (char, (int) -> int, runtime, of_int));
using Session = kerntab::linked_session<Rows>;
"""
SOURCE = """#include "kernels.hpp"
extern "C" [[gnu::visibility("default")]] int engine_twice(int x) { return twice(Session{}, 'c', x); }
"""
PROJECT = """set(CMAKE_CXX_VISIBILITY_PRESET hidden)
kerntab_add_kernels(engine SHARED PRIVATE HEADER kernels.hpp SESSION Session SOURCES engine.cpp)
target_link_options(engine PRIVATE ${LINKING})
install(TARGETS engine EXPORT engine)
install(EXPORT engine DESTINATION lib/cmake/engine)
add_executable(main main.cpp)
target_link_libraries(main PRIVATE engine)"""


class Private(Project):
    def test_it_exports_no_row_and_may_have_a_version_script(self):
        self.write("kernels.hpp", HEADER)
        self.write("engine.cpp", SOURCE)
        self.write("main.cpp", 'extern "C" int engine_twice(int);\nint main() { return engine_twice(21); }')
        self.write("symbols.map", "ENGINE_1 { global: engine_*; local: *; };")
        self.project(PROJECT)
        for linking, name in ("", "engine_twice"), (f"LINKER:--version-script={self.folder}/symbols.map", "engine_twice@@ENGINE_1"):
            self.configure(f"-DLINKING={linking}")
            self.build()
            self.command("out/main", code=42)
            exported = self.command("nm", "-DC", "--defined-only", "out/libengine.so").stdout
            self.assertEqual(re.findall(r" [TW] (.*(?:kerntab|engine).*)", exported), [name])


unittest.main()

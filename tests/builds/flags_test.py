"""Flags, standard libraries and headers that users build with."""

import platform
import re
import shutil
import unittest

from support.harness import COMPILE, ROOT, Case

SOURCE = ROOT / "tests/builds/every_header.cpp"
STRICT = ["-Wall", "-Wextra", "-Werror"]


class Flags(Case):
    def test_gxx_with_ubsan_after_headers_that_define_common_words(self):
        first = "#include <X11/Xlib.h>\n#include <complex.h>\n#include <termios.h>\n#include <sys/sysmacros.h>\n#include <term.h>\n"
        first += "#include <chrono>\n#define slots\n#define signals public\n#define emit\n#define near\n#define min(a, b) a\n#define max(a, b) b\n"
        kept = "#if !defined Bool || !defined I || !defined max\n#error a macro is gone\n#endif\n"
        self.write("user.cpp", first + f'#include "{SOURCE}"\n' + kept)
        self.command(*COMPILE, "-std=gnu++20", "-fsanitize=undefined", *STRICT, "-fsyntax-only", "user.cpp")

    @unittest.skipUnless(platform.machine() == "x86_64", "skipped: this is no x86")
    def test_the_tables_on_32_bits(self):
        """Without a 32-bit C library, the 64-bit headers do for checking syntax."""
        self.write("spare/gnu/stubs-32.h", "")
        folders = re.findall(r"(?m)^ (\S*include\S*)$", self.command(COMPILE[0], "-E", "-v", "-xc++", "/dev/null").stderr)
        self.kerntab("gen", self.write("t.csv", "op;placement;inputs;output;kind;kernel\nGo;int;int;void;runtime;k\n"), "-o", "t.hpp")
        self.write("user.cpp", f'#include "{ROOT}/tests/ports/every_table_feature.cpp"\nvoid k(auto&&...) {{}}\n#include "t.hpp"\nstatic_assert(sizeof(void*) == 4);\n')
        self.command(*COMPILE, "-m32", "-fsyntax-only", *STRICT, *(f"-idirafter{one}" for one in ("spare", *folders)), "user.cpp")

    @unittest.skipUnless(shutil.which("clang++-19"), "skipped: clang is absent")
    def test_clang_with_libcxx_and_fast_math(self):
        whole = self.write("whole.cpp", "".join(f'#include "{one}"\n' for one in [*sorted(ROOT.glob("src/program/*.cpp")), SOURCE]))
        self.command("clang++-19", *COMPILE[1:], f"-I{ROOT}/src", "-stdlib=libc++", "-ffast-math", *STRICT, whole, "-lcrypto")
        self.assertRegex(self.command("./a.out").stdout, r"^5\n.* is NaN\n$")


unittest.main()

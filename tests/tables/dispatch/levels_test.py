"""Wide instructions are where a row asks for them and nowhere else, and an old processor runs the rest."""

import re
import shutil
import unittest

from support.harness import BUILD, COMPILE, ROOT, Case, needs_examples
from support.processors import OLD, best_position, capped, needs_qemu

COMPILERS = [COMPILE[0], *filter(shutil.which, ["clang++-19"])]

# The kernel is too large for a compiler to inline unasked, and shares a template with the rest of the program.
LEVELS = """#include <kerntab/cpu.hpp>
#include <cstdio>
#include <numeric>
#include <vector>
using namespace kerntab;
KERNTAB_OP(Mix, mix);
template <class T> T mixed(auto&, auto, std::vector<T>& x) {
  LOOPS
  return std::accumulate(x.begin(), x.end(), T{});
}
KERNTAB_FAMILY(Rows, Mix, ((P, cpu::levels)), (P, (mut<std::vector<float>>) -> float, runtime, mixed<float>),
                                             (cpu::baseline, (mut<std::vector<int>>) -> int, runtime, mixed<int>));
int main(int argc, char**) try {
  std::vector<float> x(99 + argc, 1);
  std::vector<int> y(99 + argc, 1);
  eager_session<with_fallback<Rows, cpu::avx2, cpu::baseline>> session;
  const float sum = dispatch(mix, session, cpu::best(), x);
  std::printf("%zu %g %d\\n", cpu::best::index(), sum, dispatch(mix, session, cpu::best(), y));
} catch (const error& failure) { std::puts(failure.what()); }
""".replace("LOOPS", "for (std::size_t i = 0; i != x.size(); ++i) x.data()[i] += 2;\n" * 20)

SHARDS = """#include <kerntab/dynamic.hpp>
#include <kerntab/shard.hpp>
struct Base {};
struct Wide {};
KERNTAB_OP(Scale, scale, (double, factor) = 2);
template <class P> float times(auto&, P, double factor, float x) { return x * float(factor); }
KERNTAB_KERNELS(Fast, Scale, (Wide, (float) -> float, runtime, times<Wide>));
KERNTAB_KERNELS(Slow, Scale, (Base, (float) -> float, runtime, times<Base>));
using Session = kerntab::linked_session<kerntab::registry<Fast, Slow>>;
template struct kerntab::compile_rows<Session, TABLE>;
#ifndef __AVX2__
int main() {
  Session session;
  const auto kernel = kerntab::jump_table_of<Session>.resolve(kerntab::type_of<Scale>, {kerntab::type_of<Base>, {kerntab::type_of<float>}});
  return int(kernel(session, kernel.make_op(), Base{}, 3.f).get<float>());
}
#endif
"""


class Levels(Case):
    def functions_with(self, pattern, program):
        listing = self.command("objdump", "-dC", "--no-show-raw-insn", program).stdout
        return [name for name, body in re.findall(r"^\w+ <(.*?)>:\n(.*?)\n\n", listing + "\n", re.M | re.S) if re.search(pattern, body)]

    @needs_qemu
    def test_one_source_for_each_level(self):
        for compiler, level in [(compiler, level) for compiler in COMPILERS for level in ("-O0", "-O3")]:
            with self.subTest(compiler=compiler, level=level):
                self.command(compiler, *COMPILE[1:], level, self.write("levels.cpp", LEVELS))
                self.assertEqual([name for name in self.functions_with(r"\tv[a-z]+ ", "a.out") if not re.search(r"cpu::avx\d+::tuned<", name)], [])
                if level == "-O3":
                    self.assertIn("cpu::avx512::tuned", " ".join(self.functions_with(r"vaddps .*mm", "a.out")))
                    self.assertIn("cpu::avx2::tuned", " ".join(self.functions_with(r"vaddps .*ymm", "a.out")))
                    self.assertIn("falls_back", " ".join(self.functions_with(r"vpaddd .*ymm", "a.out")))
                self.assertEqual(self.command(*OLD, "./a.out").stdout, "2 4100 4100\n")
                for cap, position in ("", 0), ("avx512", 0), ("avx2", 1), ("baseline", 2):
                    self.assertEqual(self.command("./a.out", env=capped(cap)).stdout, f"{max(position, best_position())} 4100 4100\n")
        self.assertIn("KERNTAB_CPU is 'sse', but must be baseline,", self.command("./a.out", env=capped("sse")).stdout)

    @needs_qemu
    def test_a_shard_with_flags_of_its_own(self):
        self.write("shards.cpp", SHARDS)
        self.command(*COMPILE, "-O2", "-mavx2", "-DTABLE=Fast", "-c", "shards.cpp", "-o", "fast.o")
        self.command(*COMPILE, "-O2", "-DTABLE=Slow", "fast.o", "shards.cpp")
        self.command(*OLD, "./a.out", code=6)

    @needs_qemu
    @needs_examples
    def test_a_source_with_flags_of_its_own(self):
        program = BUILD / "examples/dispatch/intrinsics/intrinsics"
        self.assertEqual(self.command(program).stdout, "42\n")
        self.assertEqual(self.command(*OLD, program).stdout, "42\n")
        wide = self.functions_with(r"\tv[a-z]+ ", program)
        self.assertTrue(any("accumulate" in name for name in wide))
        self.assertEqual([name for name in wide if ".tuned" not in name and "sum_with_avx2" not in name], [])

    def isolate(self, compiler, text, code=0):
        self.command(compiler, "-std=c++20", "-fPIC", "-mavx2", "-c", self.write("own.cpp", text))
        return self.command("cmake", "-DOBJECT=own.o", "-DOUTPUT=safe.o", "-P", ROOT / "cmake/kerntab_isolate.cmake", code=code).stderr

    def test_what_such_a_source_may_have(self):
        for compiler in COMPILERS:
            self.isolate(compiler, "float f(float x) { return 2 * x; }")
            self.isolate(compiler, 'extern "C" inline int g() { static int n; return ++n; } inline const char* name = "a"; int f() { return g() + *name; }')
            self.assertRegex(self.command("nm", "safe.o").stdout, r"W g\.tuned(.|\n)* name\n")
            self.assertIn("a global with a constructor", self.isolate(compiler, "float f(); float x = 2 * f();", code=1))
            for shared in "inline float g() { return 1; } inline auto p = g; auto f() { return p; }", "struct A { virtual void g() {} }; inline A& a() { static A x; return x; } void f() { a().g(); }":
                self.assertIn("leads to its own code", " ".join(self.isolate(compiler, shared, code=1).split()))


unittest.main()

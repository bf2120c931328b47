"""Wide instructions are where a row asks for them and nowhere else, and an old processor runs the rest."""

import re
import shutil
import unittest

from support.harness import BUILD, COMPILE, Case, needs_examples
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
  eager_session<cpu::inlined<with_fallback<Rows, cpu::avx2, cpu::baseline>>> session;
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

WIDE = """#include <kerntab/cpu.hpp>
using namespace kerntab;
struct Lanes {{ float v __attribute__((vector_size(32))); }};
KERNTAB_OP(Run, run);
{body}
KERNTAB_KERNELS(Rows, Run, (cpu::avx2, {signature}, runtime, kernel));
void call(Lanes& x) {{ run(eager_session<cpu::inlined<Rows>>{{}}, cpu::avx2{{}}, {call}); }}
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
    def test_a_source_for_one_level(self):
        program = BUILD / "examples/dispatch/intrinsics/intrinsics"
        self.assertEqual(self.command(program).stdout, "42\n")
        self.assertEqual(self.command(*OLD, program).stdout, "42\n")

    def test_a_level_needs_to_be_compiled_for(self):
        self.write("levels.cpp", LEVELS.replace("cpu::inlined<", "registry<"))
        first = re.search("error: .*", self.command(*COMPILE, "-fsyntax-only", "levels.cpp", code=1).stderr)[0]
        self.assertRegex(first, "LEVELS of kerntab_add_kernels, or use eager_session<kerntab::cpu::inlined<Kernels>>")
        self.command(*COMPILE, "-fsyntax-only", "-march=x86-64-v4", "levels.cpp")

    def test_inlining_refuses_a_wide_vector(self):
        for signature, body, call, words in (
            ("(float) -> Lanes", "Lanes kernel(auto&, auto, float) { return Lanes(); }", "1.0F", "cannot return a wide vector"),
            ("(mut<Lanes>) -> void", "void kernel(auto&, auto, Lanes&) {}", "x", "give its type alignas"),
        ):
            self.write("wide.cpp", WIDE.format(signature=signature, body=body, call=call))
            self.assertIn(words, re.search("error: .*", self.command("g++", *COMPILE[1:], "-fsyntax-only", "wide.cpp", code=1).stderr)[0])


unittest.main()

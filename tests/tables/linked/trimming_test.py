"""From a run, through its log, to a build that has only the rows that ran."""

import unittest

from support.projects import Project

HEADER = r"""#include <kerntab/bind.hpp>
struct Cpu {};
template <char C> struct Odd {};
KERNTAB_OP(Name, name);
inline const char* of_int(auto&, Cpu, int) { return "kernel of int"; }
inline const char* of_long(auto&, Cpu, long) { return "kernel of long"; }
inline const char* of_odd(auto&, Cpu, auto) { return "kernel of odd"; }
KERNTAB_KERNELS(Plain, Name, (Cpu, (int) -> const char*, runtime, of_int), (Cpu, (long) -> const char*, runtime, of_long));
KERNTAB_FAMILY(Family, Name, ((T, kerntab::types<Odd<';'>, Odd<'"'>, Odd<'\\'>, Odd<'['>>)), (Cpu, (T) -> const char*, runtime, of_odd));
using Session = kerntab::logs_rows<kerntab::linked_session<kerntab::registry<Plain, Family>>>;
"""
MAIN = r"""#include <cstdio>
#include "kernels.hpp"
int main(int count, char** words) {
  Session session;
  kerntab::row_log log("rows.txt");
  session.log = &log;
  for (int i = 0; i != 2; ++i) name(session, Cpu{}, Odd<';'>{}), name(session, Cpu{}, Odd<'"'>{}), name(session, Cpu{}, Odd<'\\'>{}), name(session, Cpu{}, Odd<'['>{});
  using Functions = kerntab::functions<Session, std::variant<int, long>, const char*>;
  std::printf("%s\n%s\n", Functions::bind("Name", Cpu{}, {0})(session, {1}), Functions::why_not("Name", Cpu{}, {1}).c_str());
  std::fflush(stdout);
  if (count > 1) std::puts(name(session, Cpu{}, 1L));
}
"""
PROJECT = """kerntab_add_kernels(kernels HEADER kernels.hpp SESSION Session SHARDS 2 ${TRIM})
add_executable(main main.cpp)
target_link_libraries(main PRIVATE kernels)
target_compile_options(kernels PUBLIC ${FLAGS})"""
TRIM = "-DTRIM=ROW_LOG;rows.txt"
MISS = "no kernel for Name on Cpu: (long) -> const char*: it was trimmed from this build"


class Trimming(Project):
    def setUp(self):
        super().setUp()
        self.write("kernels.hpp", HEADER)
        self.write("main.cpp", MAIN)
        self.project(PROJECT)

    def test_from_a_run_to_a_build(self):
        self.configure("-DFLAGS=-fno-exceptions;-fno-rtti")
        self.build()
        for _ in range(2):
            self.assertEqual(self.command("out/main").stdout, "kernel of int\n\n")
        lines = self.read("rows.txt").splitlines()
        self.assertEqual((len(lines), lines[-1]), (5, "Name on Cpu: (int) -> const char*"))
        self.assertIn(b"kernel of long", (self.folder / "out/main").read_bytes())

        self.write("rows.txt", "\ufeff# As an editor saves it.\r\n\r\n" + " \r\n  ".join(lines))
        self.configure(TRIM)
        self.build()
        self.assertNotIn(b"kernel of long", (self.folder / "out/main").read_bytes())
        run = self.command("out/main", "long", code=-6)
        self.assertIn(f"kernel of int\n{MISS}", run.stdout)
        self.assertIn(MISS, run.stderr)

    def test_a_log_that_would_trim_the_wrong_rows_is_refused(self):
        self.assertIn("there is no ROW_LOG", self.configure(TRIM, code=1))
        for text, words in ("# nothing\n", "has no rows"), ("Name".encode("utf-16"), "UTF-16"):
            self.write("rows.txt", text)
            self.assertIn(words, self.configure(TRIM, code=1))
        self.write("rows.txt", "Name on Cpu: (short) -> const char*\n")
        self.configure(TRIM)
        self.assertRegex(self.build("--target", "kernels", code=1), r"row_log_has_a_line_that_names_no_row.*\(short\)")


unittest.main()

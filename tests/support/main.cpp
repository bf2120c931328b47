// doctest's own `main` passes when a filter matches no test.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>

namespace {

bool none_matched = false;

struct counting_reporter : doctest::ConsoleReporter {
  using ConsoleReporter::ConsoleReporter;

  void test_run_end(const doctest::TestRunStats& stats) override {
    none_matched = stats.numTestCasesPassingFilters == 0;
    ConsoleReporter::test_run_end(stats);
  }
};

}  // namespace

REGISTER_REPORTER("counting", 0, counting_reporter);

int main(int argc, char** argv) {
  doctest::Context tests;
  tests.addFilter("reporters", "counting");
  tests.applyCommandLine(argc, argv);
  const int failed = tests.run();
  if (none_matched) std::puts("no test matches");
  return none_matched ? 1 : failed;
}

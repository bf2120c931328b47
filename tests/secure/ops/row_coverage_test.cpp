#include <fstream>

#include "ops/row_walk.hpp"

using namespace kerntab;

TEST_CASE("every built-in row has a value test") {
  // What checks are made of is tested with the arithmetic, in tests/secure/maths.
  const std::set<std::string_view> elsewhere = {"Expect", "Affine",           "LowBits",
                                                "Within", "RandomSums",       "Tally",
                                                "Unlock", "RingEncodeNearest"};
  for (const row_info& info : rows<builtin>) {
    // So are the rows that carry exact integers.
    const std::string row = to_string(info);
    if (test::mentions(row, "Int64") ||
        (info.op.starts_with("RingFixedpoint") && test::mentions(row, "Uint64")))
      continue;
    CHECK_MESSAGE((elsewhere.contains(info.op) || test::walked_rows().contains(to_string(info))),
                  to_string(info));
  }
}

TEST_CASE("moose's 59 indexing rows are here, with their kinds" *
          doctest::test_suite("reference")) {
  const auto path = test::reference_file("indexing-tables.txt");
  if (!path) return;
  std::set<std::string> ours;
  for (const row_info& info : rows<builtin>)
    ours.insert(to_string(info) + ' ' + std::string(to_string(info.kind)));

  std::ifstream file(*path);
  std::string op;
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    const auto between = [&](std::string_view open, std::string_view close) {
      const std::size_t start = line.find(open) + open.size();
      return line.substr(start, line.find(close, start) - start);
    };
    if (test::mentions(line, "Op{")) op = between(", ", "Op{");
    if (!test::mentions(line, "=> [")) continue;
    ++count;
    const std::string row =
        op + " on " + between("(", ",") + ": " + between(", ", " =>") + ' ' + between("[", "]");
    CHECK_MESSAGE(ours.contains(row), row);
  }
  CHECK(count == 59);
}

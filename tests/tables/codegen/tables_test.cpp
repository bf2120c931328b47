// The generator's parts, on tables that are given as text.

#include "support/check.hpp"
#include "tables/diff.hpp"
#include "tables/listing.hpp"
#include "tables/lookup.hpp"
#include "tables/read.hpp"

namespace generator {

using namespace kerntab::cli;

row_list table(const std::string& lines) {
  table_builder rows;
  read_table(source("t.csv", "op;placement;inputs;output;kind;kernel;for\n" + lines), rows);
  return rows.finish();
}

std::string kernels_for(const row_list& rows, const std::vector<std::string>& inputs) {
  std::string names;
  for (const row_entry* one : row_finder(rows).find({"Go", "Cpu", inputs})) names += one->kernel;
  return names;
}

TEST_CASE("a line with variables stands for a row at each value") {
  const row_list rows = table("Go;Cpu;T,T;T;runtime;k;T: A|B\n");
  REQUIRE(rows.size() == 2);
  CHECK(rows[1].text() == "Go on Cpu: (B, B) -> B");
}

TEST_CASE("a fault names its line and column") {
  CHECK_ERROR("t.csv:3:12: unknown kind", table("Go;Cpu;A;A;runtime\nGo;Cpu;B;B;runtim\n"));
}

TEST_CASE("a listing reads back as the same table") {
  const row_list rows = table("Go;Cpu;mut<A>,opt<B>,A...;A&;hybrid;k\n");
  table_builder again;
  read_table(source("t.tsv", list_tsv(rows)), again);
  CHECK(compare_tables(rows, again.finish()).report ==
        "0 added, 0 removed, 0 changed; 0 breaking\n");
}

TEST_CASE("a call finds the row that is best at every input") {
  const row_list rows = table(
      "Go;Cpu;A...;A;runtime;a\nGo;Cpu;opt<A>;A;runtime;b\nGo;Cpu;opt<A>,A;A;runtime;c\nGo;Cpu;A,"
      "opt<A>;A;runtime;d\n");
  CHECK(kernels_for(rows, {"A"}) == "b");
  CHECK(kernels_for(rows, {"A", "A", "A"}) == "a");
  CHECK(kernels_for(rows, {"A", "None"}) == "d");
  CHECK(kernels_for(rows, {"A", "A"}).size() == 3);
  CHECK(kernels_for(rows, {"B"}).empty());
}

TEST_CASE("an added row breaks the calls that it takes over or makes ambiguous") {
  const auto breaks = [](const std::string& old, const std::string& added) {
    return compare_tables(table(old), table(old + added)).breaks_callers;
  };
  CHECK(breaks("Go;Cpu;opt<A>;A;runtime\n", "Go;Cpu;A;B;runtime\n"));
  CHECK(breaks("Go;Cpu;mut<A>;A;runtime\n", "Go;Cpu;opt<A>;A;runtime\n"));
  CHECK(breaks("Go;Cpu;A,opt<A>;A;runtime\n", "Go;Cpu;A,opt<B>;A;runtime\n"));
  CHECK_FALSE(breaks("Go;Cpu;opt<A>;A;runtime\n", "Go;Cpu;A;A;runtime\n"));
  CHECK_FALSE(breaks("Go;Cpu;A;A;runtime\n", "Go;Cpu;opt<A>;B;runtime\n"));
}

}  // namespace generator

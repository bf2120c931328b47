#pragma once

#include <string>

#include "tables/table.hpp"

namespace kerntab::cli {

struct table_diff {
  std::string report;
  bool breaks_callers = false;
};

table_diff compare_tables(const row_list& before, const row_list& after);

}  // namespace kerntab::cli

#pragma once

#include <string>
#include <vector>

#include "tables/table.hpp"

namespace kerntab::cli {

/// Shell patterns. A row must match one from each list that has any.
struct row_filter {
  std::vector<std::string> ops;
  std::vector<std::string> placements;
  std::vector<std::string> types;  ///< Of an input or of the output.
  std::vector<std::string> kinds;
};

/// A pattern that matches nothing in the table is an error.
row_list filtered(row_list rows, const row_filter& filter);

}  // namespace kerntab::cli

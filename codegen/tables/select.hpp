#pragma once

#include <vector>

#include "tables/table.hpp"

namespace kerntab::cli {

/// The rows that running these .moose programs looks up, in the order of the table.
row_list rows_needed_by(const std::vector<source>& programs, const row_list& rows);

}  // namespace kerntab::cli

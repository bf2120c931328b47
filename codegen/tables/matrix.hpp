#pragma once

/// Which op has a row for which type on which placement, and of what kind.

#include <string>

#include "tables/table.hpp"

namespace kerntab::cli {

/// Per op, a table of signatures by placements.
std::string matrix_markdown(const row_list& rows, std::string_view title);

/// One page that needs no other file: per placement, a grid of ops by types, and a filter.
std::string matrix_html(row_list rows, std::string_view title);

}  // namespace kerntab::cli

#pragma once

#include <string>
#include <vector>

#include "tables/table.hpp"

namespace kerntab::cli {

/// Adds the rows of each `modelled_kernel!` block. False when the file has none.
bool read_moose_blocks(const source& file, table_builder& out);

/// Adds the rows below a header of column names. False when the file has no such header.
bool read_columns(const source& file, table_builder& out);

/// Adds the rows of a file in either format.
void read_table(const source& file, table_builder& out);

}  // namespace kerntab::cli

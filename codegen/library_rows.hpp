#pragma once

/// What the table commands know of the library's registries.

#include <string>

#include "tables/table.hpp"

namespace kerntab::cli {

/// `builtin` and `math::kernels`, as table files.
std::string builtin_table_text();
std::string math_table_text();

/// The tree of rows that a built-in row lowers to. `held` is the type inside its logical inputs;
/// when it is empty, one that lives on the row's placement is taken.
std::string describe_lowering(const row_entry& lowered, const std::string& held);

}  // namespace kerntab::cli

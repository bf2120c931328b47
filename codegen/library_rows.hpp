#pragma once

/// What the table commands know of the library's registries.

#include <string>

#include "tables/gen_options.hpp"
#include "tables/table.hpp"

namespace kerntab::cli {

/// The name of the registry that has every row of the library.
std::string_view whole_library();

/// That registry as a table file or, for any other name, the one that costs the least to include.
std::string library_table_text(std::string_view registry);

/// Has a generated header pick its rows from the library, and include what that needs.
void pick_from_library(gen_options& options);

/// The tree of rows that a built-in row lowers to. `held` is the type inside its logical inputs;
/// when it is empty, one that lives on the row's placement is taken.
std::string describe_lowering(const row_entry& lowered, const std::string& held);

}  // namespace kerntab::cli

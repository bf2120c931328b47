#pragma once

#include <string>

#include "tables/table.hpp"

namespace kerntab::cli {

/// For people: each op, then its rows in aligned columns.
std::string list_text(const row_list& rows);

/// A table file. Past the fifth, only columns that have something to say are written.
std::string list_tsv(const row_list& rows);

/// An array with one object, on a line of its own, per row.
std::string list_json(const row_list& rows);

/// "Slice{slice: SliceInfo}"
std::string op_heading(const op_entry& op);

}  // namespace kerntab::cli

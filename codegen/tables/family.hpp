#pragma once

/// Lines of a table file that stand for several rows.

#include <cstddef>
#include <string>
#include <vector>

#include "tables/lexer.hpp"
#include "tables/table.hpp"

namespace kerntab::cli {

/// `T: Float|Double; U: Int|Long`
std::vector<variable> read_variables(lexer& in);

/// `text` with the value that `choice` picks in place of each variable.
std::string substituted(std::string_view text, const std::vector<variable>& variables,
                        const std::vector<std::size_t>& choice);

/// Whether `word` stands in `text` as a whole, unqualified name.
bool mentions(std::string_view text, std::string_view word);

/// Moves to the next combination, the last variable first. False after the last one.
bool advance(std::vector<std::size_t>& choice, const std::vector<variable>& variables);

/// Adds a line as one entry, for `expanded` to replace.
void add_family(row_entry pattern, std::vector<variable> variables, table_builder& out);

/// With the rows that each line stands for in its place.
row_list expanded(row_list lines, expansion how);

}  // namespace kerntab::cli

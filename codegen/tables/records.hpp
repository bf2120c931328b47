#pragma once

/// Delimited text, as RFC 4180 describes it and spreadsheets write it. Cells are views of the text,
/// so that a fault inside one has a line and a column.

#include <string>
#include <string_view>
#include <vector>

namespace kerntab::cli {

/// Removes one record from `text`, and gives its cells without outer quotes or spaces.
void take_record(std::string_view& text, char delimiter, std::vector<std::string_view>& cells);

/// A cell with each doubled quote made single.
std::string unescaped(std::string_view cell);

/// A cell as tab-separated text holds it.
std::string escaped(std::string_view cell);

}  // namespace kerntab::cli

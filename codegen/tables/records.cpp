#include "tables/records.hpp"

#include <algorithm>

#include "tables/source.hpp"

namespace kerntab::cli {
namespace {

std::size_t closing_quote(std::string_view text) {
  std::size_t end = text.find('"', 1);
  while (end != std::string_view::npos && text.substr(end + 1, 1) == "\"")
    end = text.find('"', end + 2);
  return end;
}

std::string_view take_quoted(std::string_view& text) {
  const std::size_t end = closing_quote(text);
  if (end == std::string_view::npos) fail_at(text, {"this quote is not closed"});
  const std::string_view cell = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return cell;
}

/// A quote starts some cells that are not quoted, as in `"fast" path`. Between tabs, where most
/// programs quote nothing, so may one that is never closed.
bool starts_quoted_cell(std::string_view text, char delimiter) {
  if (!text.starts_with('"')) return false;
  const std::size_t end = closing_quote(text);
  if (end == std::string_view::npos) return delimiter != '\t';
  const char stops[] = {delimiter, '\r', '\n'};
  const std::size_t stop = text.find_first_of(stops, end, sizeof stops);
  if (trim(text.substr(end + 1, stop - end - 1)).empty()) return true;
  return delimiter != '\t' && text.find_first_of(stops, 0, sizeof stops) < end;
}

/// A spreadsheet would compute it, unless an apostrophe came first. Apostrophes that are there
/// already are passed over, so that adding one can be undone.
bool is_formula(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
}

}  // namespace

void take_record(std::string_view& text, char delimiter, std::vector<std::string_view>& cells) {
  const auto take_plain = [&] {
    const auto ends_cell = [&](char c) { return c == delimiter || c == '\r' || c == '\n'; };
    const std::string_view cell(text.begin(), std::find_if(text.begin(), text.end(), ends_cell));
    text.remove_prefix(cell.size());
    return trim(cell);
  };
  cells.clear();
  for (bool more = true; more;) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    if (starts_quoted_cell(text, delimiter)) {
      cells.push_back(trim(take_quoted(text)));
      if (const std::string_view stray = take_plain(); !stray.empty())
        fail_at(stray, {"unexpected ", quote(stray), " after a quoted cell"});
    } else {
      cells.push_back(take_plain());
    }
    more = text.starts_with(delimiter);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  }
}

std::string unescaped(std::string_view cell) {
  if (cell.starts_with('\'') && is_formula(cell)) cell.remove_prefix(1);
  std::string text;
  for (std::size_t i = 0; i < cell.size(); i += cell.substr(i, 2) == "\"\"" ? 2 : 1)
    text += cell[i];
  return text;
}

std::string escaped(std::string_view given) {
  std::string cell = join({is_formula(given) ? "'" : "", given});
  if (cell.find_first_of("\"\t\r\n") == std::string::npos) return cell;
  std::string text = "\"";
  for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

}  // namespace kerntab::cli

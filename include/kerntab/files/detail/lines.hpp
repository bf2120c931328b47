#pragma once

/// Takes lines and endings off the text of a file.

#include <cstddef>
#include <string_view>

namespace kerntab::detail {

/// Removes a line from `text`, and returns it without its ending: LF, CR LF, CR CR LF, or a lone
/// CR.
inline std::string_view take_line(std::string_view& text, bool lone_cr_ends_line = true) {
  // Bounded searches, or a file with only one kind of ending would take quadratic time.
  constexpr std::size_t window = 256;
  std::size_t length = 0;
  for (std::size_t step = window; step == window; length += step) {
    const std::string_view ahead = text.substr(length, window);
    const std::string_view before_lf = ahead.substr(0, ahead.find('\n'));
    step = lone_cr_ends_line ? before_lf.substr(0, before_lf.find('\r')).size() : before_lf.size();
  }
  std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\r\n") ? 3
                     : text.starts_with("\r\n") ? 2
                     : text.empty()             ? 0
                                                : 1);
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

constexpr std::string_view without_suffix(std::string_view name, std::string_view suffix) {
  return name.size() > suffix.size() && name.ends_with(suffix)
             ? name.substr(0, name.size() - suffix.size())
             : name;
}

}  // namespace kerntab::detail

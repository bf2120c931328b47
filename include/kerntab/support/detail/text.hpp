#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kerntab::detail {

constexpr bool is_word_char(char c) {
  return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Where `part` first is, or else the size of `text`. Under UBSan, g++ cannot evaluate
/// `string_view::find` while compiling.
constexpr std::size_t position_in(std::string_view text, std::string_view part) {
  const char* const chars = text.data();
  const char first = part[0];
  const std::size_t size = text.size();
  std::size_t at = 0;
  while (at != size && (chars[at] != first || !text.substr(at).starts_with(part))) ++at;
  return at;
}

/// Without white space at either end. That includes the no-break spaces that spreadsheets leave.
constexpr std::string_view trim(std::string_view text) {
  const char* first = text.data();
  const char* last = first + text.size();
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (first != last) {
    if (is_blank(*first)) {
      ++first;
    } else if (is_blank(last[-1])) {
      --last;
    } else if (last - first >= 2 && first[0] == '\xc2' && first[1] == '\xa0') {
      first += 2;
    } else if (last - first >= 2 && last[-2] == '\xc2' && last[-1] == '\xa0') {
      last -= 2;
    } else {
      break;
    }
  }
  return {first, static_cast<std::size_t>(last - first)};
}

/// Removes what precedes the first `separator`, and returns it trimmed.
constexpr std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, position_in(text, {&separator, 1}));
  text.remove_prefix(field.size() == text.size() ? field.size() : field.size() + 1);
  return trim(field);
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

}  // namespace kerntab::detail

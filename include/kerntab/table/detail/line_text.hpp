#pragma once

/// The kernel of a row of KERNTAB_FAMILY, as text with the values of the variables filled in.

#include <cstddef>
#include <kerntab/table/type_name.hpp>
#include <string_view>

namespace kerntab::detail {

template <class Kernel>
concept spelled_in_family = requires { Kernel::kerntab_pattern; };

/// Removes and returns a word, or else one character.
constexpr std::string_view take_token(std::string_view& text) {
  std::size_t length = 1;
  while (is_word_char(text[0]) && length != text.size() && is_word_char(text[length])) ++length;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

/// Calls `write(text)` for each token of the kernel in `pattern`, which reads "(A, B)kernel<A>".
template <class Write>
constexpr void fill_in(std::string_view pattern, const std::string_view* values, Write write) {
  std::size_t start = 0;
  while (pattern[start++] != ')') continue;
  bool qualified = false;
  for (std::string_view kernel = pattern.substr(start); !kernel.empty();) {
    const std::string_view token = take_token(kernel);
    std::string_view text = token;
    const std::string_view* value = values;
    for (std::string_view names = pattern.substr(0, start); !names.empty();) {
      const std::string_view name = take_token(names);
      if (name == ",") ++value;
      if (name == token && is_word_char(name[0]) && !qualified) text = *value;
    }
    qualified = token == ":";
    write(text);
  }
}

}  // namespace kerntab::detail

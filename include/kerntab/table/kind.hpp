#pragma once

#include <string_view>

namespace kerntab {

/// When a symbolic session runs a row's kernel. An eager session always runs it.
enum class kind : unsigned char {
  runtime,      ///< Never: the op is recorded.
  concrete,     ///< When every input is a structure, which the kernel gets opened one level.
  hybrid,       ///< When each input fits the kernel's own parameter, opened or not.
  transparent,  ///< Always, with the inputs as they are.
};

constexpr std::string_view to_string(kind k) {
  constexpr std::string_view names[] = {"runtime", "concrete", "hybrid", "transparent"};
  return names[static_cast<unsigned>(k)];
}

}  // namespace kerntab

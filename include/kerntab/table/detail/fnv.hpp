#pragma once

#include <cstdint>
#include <string_view>

namespace kerntab::detail {

inline constexpr std::uint64_t fnv_start = 0xcbf29ce484222325;

/// FNV-1a, continued from `hash`.
constexpr std::uint64_t fnv(std::string_view text, std::uint64_t hash = fnv_start) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

}  // namespace kerntab::detail

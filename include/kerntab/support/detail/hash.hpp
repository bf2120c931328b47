#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kerntab::detail {

inline constexpr std::uint64_t fnv_start = 0xcbf29ce484222325;

/// FNV-1a, continued from `hash`.
constexpr std::uint64_t fnv(std::string_view text, std::uint64_t hash = fnv_start) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

/// The finaliser of SplitMix64: every bit of the result depends on every bit of `bits`.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = fnv_start) {
  return scramble(fnv(text, hash));
}

/// A quicker hash for run time, which takes up to eight bytes a step. It differs between machines.
[[gnu::always_inline]] inline std::uint64_t hash_words(std::string_view text, std::uint64_t hash) {
  const auto word_at = [&]<class Word>(std::size_t at, Word bytes) {
    __builtin_memcpy(&bytes, text.data() + at, sizeof bytes);
    return std::uint64_t{bytes};
  };
  // Both halves of a full product, so that high bits reach low ones too.
  const auto mixed = [](std::uint64_t bits) {
#ifdef __SIZEOF_INT128__
    __extension__ const auto product = static_cast<unsigned __int128>(bits) * 0xbf58476d1ce4e5b9;
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
#else
    return scramble(bits);
#endif
  };
  hash += (text.size() + 1) * fnv_start;
  for (; text.size() > 8; text.remove_prefix(8)) hash = mixed(hash + word_at(0, std::uint64_t{}));
  // Reads that overlap cover what is left, without a loop.
  const std::size_t size = text.size();
  if (size >= 4)
    return mixed(hash + (word_at(0, std::uint32_t{}) << 32U | word_at(size - 4, std::uint32_t{})));
  if (size >= 2)
    return mixed(hash + (word_at(0, std::uint16_t{}) << 16U | word_at(size - 2, std::uint16_t{})));
  return mixed(size == 0 ? hash : hash + word_at(0, std::uint8_t{}));
}

}  // namespace kerntab::detail

#pragma once

// What kerntab and Arrow both compute: the sum of two arrays of int32, as a new array.

#include <cstdint>
#include <numeric>
#include <vector>

#include "support/measure.hpp"

namespace bench::planned {

inline std::vector<std::int32_t> counting(std::size_t size) {
  std::vector<std::int32_t> items(size);
  std::iota(items.begin(), items.end(), 1);
  return items;
}

/// Registers `run(state, size)` for each size.
inline void add_sums(const std::string& implementation, auto run) {
  add("bind, add 1 integer", implementation, [=](benchmark::State& state) { run(state, 1); });
  add("bind, add 2,048 integers", implementation,
      [=](benchmark::State& state) { run(state, 2048); });
}

}  // namespace bench::planned

#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <span>

namespace kerntab::detail {

/// A cell of a jump table's hash table. Each row has two: one keyed with its output, one without.
struct slot {
  std::uint64_t key = 0;
  thunk call = nullptr;
  const boxed_row* row = nullptr;  ///< Null in an empty slot.
  bool ambiguous = false;
};

constexpr std::size_t slots_for(std::size_t rows) { return std::bit_ceil(4 * rows + 1); }

/// Where `key` is, or else where it would go.
constexpr std::size_t probe(const slot* slots, std::size_t count, std::uint64_t key) {
  std::size_t at = key & (count - 1);
  while (slots[at].row != nullptr && slots[at].key != key) at = (at + 1) & (count - 1);
  return at;
}

template <std::size_t Count>
struct slot_array {
  slot slots[Count];

  constexpr explicit slot_array(std::span<const boxed_row> rows) {
    // Typed results are the fastest path, so their keys get the first choice of slots.
    for (const boxed_row& row : rows)
      add(key_of(op_with_output(row.op, row.output), row.placement, row.inputs), row);
    for (const boxed_row& row : rows) add(row.key, row);
  }

 private:
  constexpr void add(std::uint64_t key, const boxed_row& row) {
    slot& place = slots[probe(slots, Count, key)];
    place = {key, row.call, &row, place.row != nullptr};
  }
};

}  // namespace kerntab::detail

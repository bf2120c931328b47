#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace kerntab::detail {

template <class Value>
struct alignas(std::bit_ceil(sizeof(std::uint64_t) + sizeof(Value))) key_cell {
  std::uint64_t key = 0;
  Value value{};  ///< False in an empty cell.
};

/// A hash table for keys that are hashes already. It is sparse, so that most keys are in their
/// first cell, and has room past the end for every key, so that a probe never wraps round.
template <class Value>
class key_table {
 public:
  using cell = key_cell<Value>;

  explicit key_table(std::size_t keys)
      : mask_((std::bit_ceil(8 * keys) - 1) * sizeof(cell)),
        cells_(std::bit_ceil(8 * keys) + keys + 1) {}

  /// The cell that has the key, or else the empty one where it would go.
  [[nodiscard, gnu::always_inline]] const cell& find(std::uint64_t key) const {
    return next(first(key), key);
  }
  /// The cell that has the key, or null. It inlines only the look at the first.
  [[nodiscard, gnu::always_inline]] const cell* find_quickly(std::uint64_t key) const {
    const cell* const at = first(key);
    return at->key == key ? at : later(at, key);
  }
  Value& operator[](std::uint64_t key) {
    cell& place = const_cast<cell&>(find(key));
    place.key = key;
    return place.value;
  }

 private:
  /// The mask selects a number of bytes, which saves a shift.
  [[nodiscard, gnu::always_inline]] const cell* first(std::uint64_t key) const {
    static_assert(std::has_single_bit(sizeof(cell)));
    return reinterpret_cast<const cell*>(reinterpret_cast<const char*>(cells_.data()) +
                                         (key & mask_));
  }
  [[gnu::cold, gnu::pure, gnu::noinline]] static const cell* later(const cell* at,
                                                                   std::uint64_t key) {
    return next(at, key).value ? &next(at, key) : nullptr;
  }
  static const cell& next(const cell* at, std::uint64_t key) {
    while (at->key != key && at->value) ++at;
    return *at;
  }

  std::size_t mask_;
  std::vector<cell> cells_;
};

}  // namespace kerntab::detail

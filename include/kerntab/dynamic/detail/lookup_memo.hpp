#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <vector>

namespace kerntab::detail {

/// Answers that an open registry has given, for rows that last as long as the process.
///
/// A reader writes nothing, so threads do not slow each other. Writers take no lock either: a cell
/// holds a sum of its key and its contents, and one that is half written matches no key. A key
/// includes the registry's version, so each change of that makes every answer stale.
template <class = void>  // So that only the files that use it compile it.
class basic_lookup_memo {
 public:
  struct answer {
    const boxed_row* row = nullptr;
    const home_names* home = nullptr;
  };

  explicit basic_lookup_memo(std::size_t rows)
      : mask_(std::bit_ceil(8 * rows) - 1), cells_(mask_ + ways) {}

  [[nodiscard]] bool has_room_for(std::size_t rows) const { return 4 * rows <= mask_; }

  [[nodiscard, gnu::always_inline]] answer find(std::uint64_t key, std::uint64_t version) const {
    const cell* const first = &cells_[key & mask_];
#if defined(__GNUC__) && !defined(__NVCC__)
#pragma GCC unroll 4
#endif
    for (const cell* at = first; at != first + ways; ++at) {
      const answer found = {at->row.load(std::memory_order_acquire),
                            at->home.load(std::memory_order_acquire)};
      if (at->sum.load(std::memory_order_relaxed) == sum_of(key + version, found)) [[likely]]
        return found;
    }
    return {};
  }

  void keep(std::uint64_t key, std::uint64_t version, answer found) {
    std::size_t way = 0;
    while (way != ways && cells_[(key & mask_) + way].version.load() == version) ++way;
    cell& place = cells_[(key & mask_) + (way != ways ? way : (key >> 32U) % ways)];
    place.row.store(found.row);
    place.home.store(found.home);
    place.sum.store(sum_of(key + version, found));
    place.version.store(version);
  }

 private:
  static constexpr std::size_t ways = 4;

  struct cell {
    std::atomic<const boxed_row*> row{nullptr};
    std::atomic<const home_names*> home{nullptr};
    std::atomic<std::uint64_t> sum{0};
    std::atomic<std::uint64_t> version{0};
  };

  static std::uint64_t sum_of(std::uint64_t key, answer found) {
    return key + reinterpret_cast<std::uintptr_t>(found.row) +
           std::rotl(std::uint64_t{reinterpret_cast<std::uintptr_t>(found.home)}, 32);
  }

  std::size_t mask_;
  std::vector<cell> cells_;
};

using lookup_memo = basic_lookup_memo<>;

}  // namespace kerntab::detail

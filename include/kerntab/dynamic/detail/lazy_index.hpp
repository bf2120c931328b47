#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/call_index.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/support/detail/made_once.hpp>
#include <span>

namespace kerntab::detail {

/// The index of some tables, built on first use. It is constant data until then, so it is ready
/// for any global's constructor, and its rows last as long as the process.
template <class = void>  // So that only the files that use it compile it.
class basic_lazy_index {
 public:
  static constexpr std::size_t uncounted = SIZE_MAX;

  constexpr explicit basic_lazy_index(std::span<const table_source> tables) : tables_(tables) {}
  /// For an index that is built already, and that outlives this.
  explicit basic_lazy_index(const call_index& built) { publish(built); }

  [[gnu::always_inline]] const call_index& get() {
    const call_index* const built = index_.load(std::memory_order_acquire);
    return built != nullptr ? *built : build();
  }

  /// Where the direct call with this key would be first. Before `get`, that is an empty cell.
  [[nodiscard, gnu::always_inline]] const key_cell<any_call>* first_direct(
      std::uint64_t key) const {
    // The mask is read first and written last, so it is never too large for the cells.
    const std::size_t mask = mask_.load(std::memory_order_acquire);
    return first_cell(cells_.load(std::memory_order_acquire), mask, key);
  }

 private:
  struct built_index {
    explicit built_index(std::span<const table_source> tables)
        : boxed(tables), index(boxed.rows()) {}
    boxed_rows boxed;
    call_index index;
  };

  [[gnu::cold, gnu::noinline]] const call_index& build() {
    return publish(made_.get(tables_).index);
  }

  const call_index& publish(const call_index& built) {
    cells_.store(built.direct_calls().cells(), std::memory_order_release);
    mask_.store(built.direct_calls().mask(), std::memory_order_release);
    index_.store(&built, std::memory_order_release);
    return built;
  }

  static constexpr key_cell<any_call> no_cells{};

  std::atomic<std::size_t> mask_{0};
  std::atomic<const key_cell<any_call>*> cells_{&no_cells};
  std::atomic<const call_index*> index_{nullptr};
  std::span<const table_source> tables_;
  made_once<built_index> made_;
};
using lazy_index = basic_lazy_index<>;

}  // namespace kerntab::detail

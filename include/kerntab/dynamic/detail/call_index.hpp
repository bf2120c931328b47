#pragma once

/// Finds a row by the run-time types of a call.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/detail/key_table.hpp>
#include <kerntab/dynamic/detail/row_records.hpp>
#include <kerntab/support/detail/made_once.hpp>
#include <span>
#include <vector>

namespace kerntab::detail {

/// A row that gives `T&` has another key than one that gives `T`, since its thunk makes a pointer.
inline std::uint64_t key_with_output(const boxed_row& row) {
  return key_of(op_with_output(row.op.key(), row.output) + (row.gives_reference ? 1 : 0),
                row.placement.key(), row.inputs);
}

template <class = void>  // So that only the files that use it compile it.
class basic_call_index {
 public:
  /// The rows must outlive it.
  explicit basic_call_index(std::span<const boxed_row> rows)
      : rows_(rows),
        exact_(2 * rows.size()),
        direct_(direct_keys(rows)),
        groups_(group_keys(rows)) {
    for (const boxed_row& row : rows) {
      if (!row.is_available) continue;
      if (const row_match best = add_exact(key_with_output(row), row); best.ambiguous)
        repeated_row_ = best.row;
      if (row.direct != nullptr) direct_[key_with_output(row)] = row.direct;
    }
    for (const boxed_row& row : rows) {
      if (!row.is_available) continue;
      add_exact(row.key, row);
      for (const std::uint64_t key : groups_of(row)) {
        if (groups_[key] == nullptr) groups_[key] = &members_.emplace_front();
        if (group& others = *groups_[key]; others.empty() || others.back() != &row)
          others.push_back(&row);
        grouped_ops_[row.op.key() % grouped_ops_.size()] = true;
      }
    }
    for (const boxed_row& row : rows) {
      if (row.spread != nullptr) add_spread_calls(row);
    }
  }
  basic_call_index(const basic_call_index&) = delete;
  basic_call_index& operator=(const basic_call_index&) = delete;

  [[nodiscard]] std::span<const boxed_row> rows() const { return rows_; }
  [[nodiscard]] const boxed_row* repeated_row() const { return repeated_row_; }
  [[nodiscard]] const key_table<any_call>& direct_calls() const { return direct_; }

  /// The row that names the very types of a key.
  [[nodiscard, gnu::always_inline]] row_match exactly(std::uint64_t key) const {
    const marked_row& found = exact_.find(key).value;
    return {found.row(), found.ambiguous()};
  }

  template <type_or_value Operand>
  [[gnu::always_inline]] row_match search(type_id op, type_id placement,
                                          std::span<const Operand> inputs,
                                          const type_id* wanted) const noexcept {
    const std::uint64_t first = wanted != nullptr ? op_with_output(op.key(), *wanted) : op.key();
    const row_match found = exactly(key_of(first, placement.key(), inputs));
    if (found || !grouped_ops_[op.key() % grouped_ops_.size()]) return found;
    return search_groups(op, placement, inputs, wanted);
  }

 private:
  using group = std::vector<const boxed_row*>;

  /// A row, and in its lowest bit whether another has the same key.
  struct marked_row {
    const char* address = nullptr;

    explicit operator bool() const { return address != nullptr; }
    [[nodiscard]] bool ambiguous() const {
      return (reinterpret_cast<std::uintptr_t>(address) & 1U) != 0;
    }
    [[nodiscard]] const boxed_row* row() const {
      return reinterpret_cast<const boxed_row*>(address - (ambiguous() ? 1 : 0));
    }
  };

  row_match add_exact(std::uint64_t key, const boxed_row& row) {
    row_match best = exactly(key);
    best.offer(row, row.inputs);
    exact_[key].address = reinterpret_cast<const char*>(best.row) + (best.ambiguous ? 1 : 0);
    return best;
  }

  static std::size_t direct_keys(std::span<const boxed_row> rows) {
    std::size_t count = 0;
    for (const boxed_row& row : rows) count += row.spread != nullptr ? most_spread_items : 1;
    return count;
  }

  /// For each number of items at which no other row rivals this one.
  void add_spread_calls(const boxed_row& row) {
    std::vector<type_id> items;
    while (items.size() != most_spread_items) {
      items.push_back(row.repeated);
      const row_match found = search<type_id>(row.op, row.placement, items, &row.output);
      if (found.row != &row || found.ambiguous) continue;
      direct_[key_of<type_id>(op_with_output(row.op.key(), row.output), row.placement.key(),
                              items)] = row.spread(items.size());
    }
  }

  // A row that takes calls of more than one key is also in small groups, which a call goes through
  // when no row has its key: a variadic row by the type of the last operand, and others by op and
  // placement alone.
  static std::uint64_t stem(type_id op, type_id placement) {
    return extend_key(op.key(), placement.key());
  }

  static std::vector<std::uint64_t> groups_of(const boxed_row& row) {
    const std::uint64_t start = stem(row.op, row.placement);
    if (!row.is_plain() || row.gives_reference) return {start};
    if (row.repeated == type_id()) return {};
    const type_id before = row.inputs.size() > 1 ? row.inputs[row.inputs.size() - 2] : type_id();
    return {extend_key(start, row.repeated.key()), extend_key(start, before.key())};
  }
  static std::size_t group_keys(std::span<const boxed_row> rows) {
    std::size_t count = 0;
    for (const boxed_row& row : rows) count += groups_of(row).size();
    return count;
  }

  template <type_or_value Operand>
  [[gnu::noinline]] row_match search_groups(type_id op, type_id placement,
                                            std::span<const Operand> inputs,
                                            const type_id* wanted) const noexcept {
    const std::uint64_t start = stem(op, placement);
    row_match found;
    for (const std::uint64_t key :
         {start, extend_key(start, inputs.empty() ? type_id().key() : key_in(inputs.back()))}) {
      const group* const near = groups_.find(key).value;
      if (near == nullptr) continue;
      for (const boxed_row* const row : *near) {
        if (row->takes(placement, inputs) && (wanted == nullptr || row->output == *wanted))
          found.offer(*row, inputs);
      }
    }
    return found;
  }

  std::span<const boxed_row> rows_;
  key_table<marked_row> exact_;  ///< Each row is there twice: with its output, and without.
  key_table<any_call> direct_;
  key_table<group*> groups_;
  std::forward_list<group> members_;
  std::array<bool, 2048> grouped_ops_{};  ///< By hash, so that most misses look at no group.
  const boxed_row* repeated_row_ = nullptr;
};
using call_index = basic_call_index<>;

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

#pragma once

/// Finds a row by the run-time types of a call.

#include <array>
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

inline std::uint64_t key_with_output(const boxed_row& row) {
  return key_of(op_with_output(row.op.key(), row.output, row.gives), row.placement.key(),
                row.inputs);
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
      if (row.direct != nullptr) direct_[key_with_output(row)] = row.direct;
      if (row.is_plain) {
        add_exact(row.key, {&row, exactly(row.key).row != nullptr});
        add_exact(key_with_output(row), {&row, false});
      }
      for (const std::uint64_t key : groups_of(row)) {
        if (groups_[key] == nullptr) groups_[key] = &members_.emplace_front();
        if (group& others = *groups_[key]; others.empty() || others.back() != &row)
          others.push_back(&row);
        grouped_ops_[row.op.key() % grouped_ops_.size()] = true;
      }
    }
    // A plain row wins every call of its own types. Any other may have rivals for those.
    for (const boxed_row& row : rows) {
      if (!row.is_available || row.is_plain) continue;
      if (search(row.op, row.placement, row.inputs, nullptr).is(row)) add_exact(row.key, {&row});
      if (search(row.op, row.placement, row.inputs, &row.output, row.gives).is(row))
        add_exact(key_with_output(row), {&row});
    }
    for (const boxed_row& row : rows) {
      if (row.spread != nullptr) add_spread_calls(row);
    }
  }
  basic_call_index(const basic_call_index&) = delete;
  basic_call_index& operator=(const basic_call_index&) = delete;

  [[nodiscard]] std::span<const boxed_row> rows() const { return rows_; }

  /// The direct call with this key, or null.
  [[nodiscard, gnu::always_inline]] const key_cell<any_call>* direct_call(std::uint64_t key) const {
    return direct_.find_quickly(key);
  }

  /// The row that names the very types of a key.
  [[nodiscard, gnu::always_inline]] row_match exactly(std::uint64_t key) const {
    const marked_row& found = exact_.find(key).value;
    return {found.row(), found.ambiguous()};
  }

  template <type_or_value Operand>
  [[gnu::always_inline]] row_match search(type_id op, type_id placement,
                                          std::span<const Operand> inputs, const type_id* wanted,
                                          output_form form = output_form::value) const noexcept {
    const std::uint64_t first =
        wanted != nullptr ? op_with_output(op.key(), *wanted, form) : op.key();
    const row_match found = exactly(key_of(first, placement.key(), inputs));
    if (found || !grouped_ops_[op.key() % grouped_ops_.size()]) return found;
    return search_groups(op, placement, inputs, wanted, form);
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

  void add_exact(std::uint64_t key, row_match found) {
    exact_[key].address = reinterpret_cast<const char*>(found.row) + (found.ambiguous ? 1 : 0);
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
      if (!search<type_id>(row.op, row.placement, items, &row.output).is(row)) continue;
      direct_[key_of<type_id>(op_with_output(row.op.key(), row.output), row.placement.key(),
                              items)] = row.spread(items.size());
    }
  }

  // A row that takes calls of more than one key is also in small groups, which a call goes through
  // when no row has its key. A row whose only marked input is a last `vec` is there by the type of
  // the last operand, which is that of the input before it when there is no item. Others are there
  // by op and placement alone.
  static std::uint64_t stem(type_id op, type_id placement) {
    return extend_key(op.key(), placement.key());
  }

  static std::vector<std::uint64_t> groups_of(const boxed_row& row) {
    const std::uint64_t start = stem(row.op, row.placement);
    if (row.is_plain && row.gives == output_form::value) return {};
    bool only_last = row.repeated != type_id();
    for (std::size_t i = 1; i < row.forms.size(); ++i)
      only_last = only_last && row.forms[i - 1] == input_form::plain;
    if (!only_last) return {start};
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
                                            std::span<const Operand> inputs, const type_id* wanted,
                                            output_form form) const noexcept {
    const std::uint64_t start = stem(op, placement);
    const type_id last = inputs.empty() ? type_id() : type_in(inputs.back());
    row_choice choice(placement, inputs, wanted, form);
    const auto offer_group = [&](std::uint64_t key, const auto& is_new) {
      const group* const near = groups_.find(key).value;
      for (const boxed_row* const row : near != nullptr ? *near : none_) {
        if (is_new(*row)) choice.offer(*row);
      }
    };
    const auto any = [](const boxed_row& /*row*/) { return true; };
    offer_group(start, any);
    offer_group(extend_key(start, last.key()), any);
    if (const type_mark* const item = last.record().item) {
      offer_group(extend_key(start, item->key()), [&](const boxed_row& row) {
        return row.repeated != last && (row.inputs.size() < 2 || row.inputs.end()[-2] != last);
      });
    }
    return choice.result();
  }

  std::span<const boxed_row> rows_;
  key_table<marked_row> exact_;  ///< Each row is there twice: with its output, and without.
  key_table<any_call> direct_;
  key_table<group*> groups_;
  std::forward_list<group> members_;
  const group none_;
  std::array<bool, 2048> grouped_ops_{};  ///< By hash, so that most misses look at no group.
};
using call_index = basic_call_index<>;

/// The index of some tables, built on first use. It is constant data until then, so it is ready
/// for any global's constructor, and its rows last as long as the process.
template <class = void>  // So that only the files that use it compile it.
class basic_lazy_index {
 public:
  static constexpr std::size_t uncounted = SIZE_MAX;

  constexpr explicit basic_lazy_index(std::span<const table_source> tables) : tables_(tables) {}

  [[gnu::always_inline]] const call_index& get() { return made_.get(tables_).index; }
  [[nodiscard, gnu::always_inline]] const call_index* if_built() const {
    const built_index* const built = made_.if_made();
    return built != nullptr ? &built->index : nullptr;
  }
  [[nodiscard]] std::span<const table_source> tables() const { return tables_; }
  void reset() { made_.reset(); }

 private:
  struct built_index {
    explicit built_index(std::span<const table_source> tables)
        : boxed(tables), index(boxed.rows()) {}
    boxed_rows boxed;
    call_index index;
  };

  std::span<const table_source> tables_;
  made_once<built_index> made_;
};
using lazy_index = basic_lazy_index<>;

}  // namespace kerntab::detail

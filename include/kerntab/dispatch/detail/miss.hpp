#pragma once

/// The error for a `dispatch` that finds no row. It is made from the table alone, so that no row
/// has to carry its names.

#include <cstddef>
#include <kerntab/dispatch/detail/axis.hpp>
#include <kerntab/dispatch/detail/nearest_rows.hpp>
#include <kerntab/dispatch/detail/row_places.hpp>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// The names of the types that an axis holds, and then that of the argument itself.
template <class Axis, class List = typename Axis::list>
inline constexpr const std::string_view* names_on = nullptr;
template <class Axis, class... T>
inline constexpr const std::string_view* names_on<Axis, mp::mp_list<T...>> =
    names_of<row_type_t<T>..., row_type_t<typename Axis::operand>>;

/// What the messages of a `dispatch` know of it. Its axes are the placement, the attributes and
/// then the inputs.
struct dispatch_outline {
  std::size_t attributes;
  std::span<const row_places> rows;
  std::span<const std::size_t> lengths;
  const std::string_view* const* names;

  /// One of `values<...>` reads as its value.
  [[nodiscard]] std::string_view name(std::size_t axis, std::size_t index) const {
    std::string_view text = names[axis][index];
    if (!text.starts_with("std::integral_constant<")) return text;
    text.remove_suffix(1);
    return {text.data() + text.rfind(' ') + 1, text.data() + text.size()};
  }

  /// The names of a row's placement and inputs go to `words`, which the result points into.
  [[gnu::cold, gnu::noinline]] row_info describe(std::string_view op, const row_places& row,
                                                 std::string_view* words) const {
    for (std::size_t axis = 0; axis != lengths.size(); ++axis) {
      const input_place& place = *row.on_axes[axis];
      words[axis] =
          name(axis, place.is_unopened ? lengths[axis] : static_cast<std::size_t>(place.own));
    }
    return view(op, words);
  }
  [[nodiscard]] row_info view(std::string_view op, const std::string_view* words) const {
    return {op, words[0], {words + 1 + attributes, words + lengths.size()}};
  }
};

/// The message for a call whose arguments hold the types at `indexes`. `unlisted` describes those
/// that are past their lists.
[[gnu::cold, gnu::noinline]] inline std::string explain_miss(std::string_view op,
                                                             const dispatch_outline& table,
                                                             const std::size_t* indexes,
                                                             const std::string* unlisted,
                                                             bool& is_tie) {
  std::string_view given[most_axes];
  std::string_view words[most_axes];
  std::string_view remark;
  for (std::size_t axis = 0; axis != table.lengths.size(); ++axis) {
    given[axis] =
        indexes[axis] < table.lengths[axis] ? table.name(axis, indexes[axis]) : unlisted[axis];
    if (axis - 1 < table.attributes && table.lengths[axis] != 1)
      remark = ", or an attribute holds a type that does not convert";
  }
  nearest_rows nearest(table.view(op, given));
  is_tie = false;
  for (const row_places& row : table.rows) {
    if (row.on_axes == nullptr) continue;
    nearest.offer(table.describe(op, row, words));
    std::size_t axis = 0;
    while (axis != table.lengths.size() &&
           row.on_axes[axis]->to(indexes[axis], table.lengths[axis]) != relation::unrelated)
      ++axis;
    is_tie = is_tie || axis == table.lengths.size();
  }
  return is_tie ? nearest.message("several rows are equally good for ")
                : nearest.message("no kernel for ", remark);
}

template <class Layout, std::size_t Attributes, class... Axes>
struct misses {
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const std::string_view* names[] = {names_on<Axes>...};
  KERNTAB_DETAIL_PER_LIBRARY static constexpr dispatch_outline outline = {Attributes, Layout::rows,
                                                                          Layout::lengths, names};

  [[gnu::cold]] static std::string explain(std::string_view op, bool& is_tie,
                                           const typename Axes::operand&... x) {
    const std::size_t indexes[] = {Axes::index(x)...};
    const std::string unlisted[] = {Axes::index(x) < length_of<Axes> ? std::string()
                                                                     : Axes::describe(x)...};
    return explain_miss(op, outline, indexes, unlisted, is_tie);
  }

  /// It takes its arguments as the switch does, so that a call need not move them.
  [[noreturn, gnu::cold, gnu::noinline]] static void raise(const std::string_view& op,
                                                           typename Axes::parameter... x) {
    bool is_tie = false;
    const std::string cause = explain(op, is_tie, x...);
    refuse(is_tie ? dispatch_fault::ambiguous : dispatch_fault::not_found, {cause});
  }
};

}  // namespace kerntab::detail

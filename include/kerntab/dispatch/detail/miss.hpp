#pragma once

/// The error for a `dispatch` that finds no row. It is made from the table alone, so that no row
/// has to carry its names.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/detail/axis.hpp>
#include <kerntab/dispatch/detail/nearest_rows.hpp>
#include <kerntab/dispatch/detail/row_places.hpp>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

/// One of `values<...>` reads as its value.
template <class T>
inline constexpr std::string_view short_name = type_name<T>;
template <class T, T Value>
inline constexpr std::string_view short_name<std::integral_constant<T, Value>> = [] {
  // NOLINTNEXTLINE(modernize-avoid-c-style-cast): clang puts one around `Value`.
  std::string_view text = type_name<std::integral_constant<T, Value>>;
  text.remove_suffix(1);
  return text.substr(text.rfind(' ') + 1);
}();

/// The names of the types that an axis holds, and then that of the argument itself.
template <class Axis, class List = typename Axis::list>
inline constexpr std::string_view names_on[] = {{}};
template <class Axis, class... T>
inline constexpr std::string_view names_on<Axis, mp::mp_list<T...>>[sizeof...(T) + 1] = {
    short_name<row_type_t<T>>..., type_name<row_type_t<typename Axis::operand>>};

/// What the messages of a `dispatch` know of it. Its axes are the placement, the attributes and
/// then the inputs.
struct dispatch_outline {
  std::size_t attributes;
  std::size_t axes;
  const std::size_t* lengths;
  const std::string_view* const* names;
  std::size_t rows;
  const std::uint16_t* named;  ///< For each row in turn, the position of its name on each axis.
};

/// The message for a call whose arguments hold the types at `indexes`. `unlisted` describes those
/// that are past their lists.
[[gnu::cold, gnu::noinline]] inline std::string explain_miss(const std::string_view& op,
                                                             const dispatch_outline& table,
                                                             const std::size_t* indexes,
                                                             const std::string* unlisted,
                                                             bool is_tie) {
  std::string_view given[most_axes];
  std::string_view words[most_axes];
  const char* remark = "";
  for (std::size_t axis = 0; axis != table.axes; ++axis) {
    given[axis] =
        indexes[axis] < table.lengths[axis] ? table.names[axis][indexes[axis]] : unlisted[axis];
    if (axis - 1 < table.attributes && table.lengths[axis] != 1 && !is_tie)
      remark = ", or an attribute holds a type that does not convert";
  }
  const std::size_t first = 1 + table.attributes;
  nearest_rows nearest({op, given[0], {given + first, table.axes - first}});
  for (std::size_t row = 0; row != table.rows; ++row) {
    for (std::size_t axis = 0; axis != table.axes; ++axis)
      words[axis] = table.names[axis][table.named[row * table.axes + axis]];
    nearest.offer({op, words[0], {words + first, table.axes - first}});
  }
  return nearest.message(is_tie ? "several rows are equally good for " : "no kernel for ", remark);
}

// These two are shared by all the ops that are given the same kinds of argument.

template <class... Axes>
[[gnu::cold]] std::string describe_miss(const std::string_view& op, const dispatch_outline& table,
                                        bool is_tie, const typename Axes::operand&... x) {
  const std::size_t indexes[] = {Axes::index(x)...};
  const std::string unlisted[] = {Axes::index(x) < length_of<Axes> ? std::string()
                                                                   : Axes::describe(x)...};
  return explain_miss(op, table, indexes, unlisted, is_tie);
}

template <class... Axes>
[[noreturn, gnu::cold, gnu::noinline]] void raise_miss(const std::string_view& op,
                                                       const dispatch_outline& table, bool is_tie,
                                                       const typename Axes::operand&... x) {
  raise_error<dispatch_error>(is_tie ? dispatch_fault::ambiguous : dispatch_fault::not_found,
                              describe_miss<Axes...>(op, table, is_tie, x...));
}

template <class Lookup, std::size_t Attributes, class... Axes>
struct misses {
  // A copy, so that the program need not hold all that the lookup was made from.
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto rows = [] {
    struct {
      std::size_t count;
      std::uint16_t named[Lookup::rows.size() * Lookup::axes + 1];
    } made{};
    std::uint16_t* next = made.named;
    for (const row_places *row = Lookup::rows.data(), *end = row + Lookup::rows.size(); row != end;
         ++row) {
      for (std::size_t axis = 0; row->on_axes != nullptr && axis != Lookup::axes; ++axis) {
        const input_place& place = *row->on_axes[axis];
        *next++ = static_cast<std::uint16_t>(
            place.is_unopened ? Lookup::lengths[axis] : static_cast<std::size_t>(place.own));
      }
      made.count += row->on_axes != nullptr ? 1 : 0;
    }
    return made;
  }();
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const std::string_view* names[] = {names_on<Axes>...};
  KERNTAB_DETAIL_PER_LIBRARY static constexpr dispatch_outline outline = {
      Attributes, Lookup::axes, Lookup::lengths, names, rows.count, rows.named};

  static bool is_tie([[maybe_unused]] const typename Axes::operand&... x) {
    if constexpr (Lookup::plan.has_defaults || Lookup::plan.has_open_tie) {
      const std::size_t indexes[] = {Axes::index(x)...};
      row_contest contest(Lookup::lengths, indexes);
      for (const row_places& row : Lookup::rows) contest.offer(0, row);
      return contest.has_any();
    } else {
      return false;
    }
  }

  [[gnu::cold]] static std::string explain(const std::string_view& op,
                                           const typename Axes::operand&... x) {
    return describe_miss<Axes...>(op, outline, is_tie(x...), x...);
  }

  /// It takes its arguments as the switch does, so that a call need not move them.
  [[noreturn, gnu::cold, gnu::noinline]] static void raise(const std::string_view& op,
                                                           typename Axes::parameter... x) {
    raise_miss<Axes...>(op, outline, is_tie(x...), x...);
  }
};

}  // namespace kerntab::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/detail/axis.hpp>
#include <kerntab/dispatch/detail/lookup_plan.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/detail/lists.hpp>

namespace kerntab::detail {

template <class Axis>
concept may_be_absent = requires { typename Axis::content; };

/// The lookup for some `Rows`, whose `data` are `row_places`. Ops whose rows take the same types
/// share one.
template <class Rows, bool KeepsLosers, class... Axes>
struct lookup_table {
  static constexpr std::size_t axes = sizeof...(Axes);
  static_assert(axes <= most_axes, "kerntab: a dispatch takes at most 64 arguments");
  KERNTAB_DETAIL_PER_LIBRARY static constexpr std::size_t lengths[axes] = {length_of<Axes>...};
  static constexpr std::span<const row_places> rows{Rows::data, Rows::size};
  static constexpr std::uint64_t ignored = unopened_axes(rows, axes);
  static constexpr std::uint64_t optional = [] {
    std::uint64_t bits = 0;
    std::size_t axis = 0;
    ((bits |= std::uint64_t{may_be_absent<Axes>} << axis++), ...);
    return bits;
  }();
  static constexpr lookup_plan<axes, Rows::size, count_entries(rows, axes, ignored)> plan{
      Rows::data, lengths, ignored, optional, KeepsLosers};

  /// The cells of every step. As templates, this and the others are made only where needed.
  template <class Lazily>
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto table = [] {
    using cell =
        choose<(plan.filled | plan.routes) <= UINT8_MAX && plan.last_table == 0, std::uint8_t,
               choose<(plan.cell_count | plan.routes) <= UINT16_MAX, std::uint16_t, std::uint32_t>>;
    struct {
      cell at[plan.size];
    } made{};
    for (std::size_t i = 0; i != plan.cell_count; ++i)
      made.at[plan.cells[i].at] = static_cast<cell>(plan.cells[i].value);
    return made;
  }();

  /// Sets `route`, which counts from 0, unless the call has none. `indexes` are the types that the
  /// arguments hold.
  template <std::size_t... At>
  [[gnu::always_inline]] static constexpr bool find(std::size_t& route, const std::size_t* indexes,
                                                    std::index_sequence<At...> /*axes*/) {
    std::size_t state = 0;
    if constexpr (plan.filled != 0) {
      if ((__builtin_expect(read<At>(state, indexes), true) && ...)) {
        constexpr std::size_t last_table = plan.last_table;
        if constexpr (plan.is_in_order) {
          return route = state, true;
        } else {
          route = table<Rows>.at[last_table + state];
          if (__builtin_expect(route-- != 0, true)) return true;
        }
      }
    }
    if constexpr (plan.has_defaults) return (route = default_route(indexes))-- != 0;
    return false;
  }

  /// The route of each row, from 1.
  template <class Lazily>
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto routes = [] {
    struct {
      std::uint32_t of_row[Rows::size + 1];
    } made{};
    for (std::size_t row = 0; row != Rows::size; ++row)
      made.of_row[row] = static_cast<std::uint32_t>(plan.route_of[row]);
    return made;
  }();

 private:
  template <class Lazily>
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto defaults = [] {
    struct {
      std::uint32_t rows[Rows::size + 1];
      std::size_t count;
    } made{};
    for (std::uint32_t row = 0; row != Rows::size; ++row) {
      if (rows[row].on_axes != nullptr && combinations_of(rows[row], axes, ignored) == 0)
        made.rows[made.count++] = row;
    }
    return made;
  }();

  static constexpr std::size_t default_route(const std::size_t* indexes) {
    row_contest contest(lengths, indexes);
    for (const std::uint32_t row : std::span(defaults<Rows>.rows, defaults<Rows>.count))
      contest.offer(row, Rows::data[row]);
    return contest.winner() != no_winner ? routes<lookup_table>.of_row[contest.winner()] : 0;
  }

  template <std::size_t Axis>
  [[gnu::always_inline]] static constexpr bool read(std::size_t& state,
                                                    const std::size_t* indexes) {
    constexpr lookup_step step = plan.steps[Axis];
    constexpr std::size_t length = lengths[Axis];
    if constexpr (step.kind == step_kind::digit) {
      if constexpr (step.renumbers) {
        state = table<Rows>.at[step.table + state];
        if (state-- == 0) return false;
      }
      state = state * length + indexes[Axis];
      return indexes[Axis] < length;
    } else {
      return step.kind == step_kind::ignored ||
             indexes[Axis] == (step.kind == step_kind::tied ? indexes[step.with] : step.with);
    }
  }
};

}  // namespace kerntab::detail

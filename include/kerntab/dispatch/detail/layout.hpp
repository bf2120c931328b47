#pragma once

/// The dense table that leads from the types of a call to the number of its route. Ops whose rows
/// take the same types share one.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/detail/combination.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <type_traits>

namespace kerntab::detail {

/// Compilers refuse to make much larger constants.
inline constexpr std::size_t most_cells = std::size_t{1} << 18U;

/// A cell holds the number of a route, counted from 1, or else 0.
template <class Cell, std::size_t Size>
struct cell_table {
  Cell cells[Size + 1]{};  // An array cannot be empty.
  std::size_t filled = 0;
  bool has_rivals = false;  ///< Whether two routes want one cell.
  bool is_in_order = true;  ///< Whether each route is in the cell of its own number.

  constexpr cell_table(const std::uint32_t* wanted, std::size_t routes) {
    for (std::size_t i = 0; i != routes; ++i) {
      has_rivals = has_rivals || cells[wanted[i]] != 0;
      is_in_order = is_in_order && wanted[i] == i;
      fill(wanted[i], i);
    }
  }

  constexpr void fill(std::size_t cell, std::size_t route) {
    if (cells[cell] != 0) return;
    cells[cell] = static_cast<Cell>(route + 1);
    ++filled;
  }
};

template <class Base, class... Placements>
inline constexpr bool derive_from[sizeof...(Placements)] = {std::is_base_of_v<Base, Placements>...};

/// Under `best_of`, a row also serves the earlier placements that derive from its own.
template <class Cell, std::size_t Size, class... Placements>
constexpr void lend_rows(cell_table<Cell, Size>& table, const std::uint32_t* wanted,
                         std::size_t routes, mp::mp_list<Placements...> /*ranked*/) {
  constexpr const bool* heirs[] = {derive_from<Placements, Placements...>...};
  constexpr std::size_t per_placement = Size / sizeof...(Placements);
  for (std::size_t base = 0; base != sizeof...(Placements); ++base) {
    for (std::size_t i = 0; i != routes; ++i) {
      for (std::size_t heir = 0; wanted[i] / per_placement == base && heir != base; ++heir) {
        if (heirs[base][heir]) table.fill(heir * per_placement + wanted[i] % per_placement, i);
      }
    }
  }
}

template <class Combinations, class Axes>
struct cell_layout;
template <class... Combinations, class... Axes>
struct cell_layout<mp::mp_list<Combinations...>, mp::mp_list<Axes...>> {
  using where = mp::mp_front<mp::mp_list<Axes...>>;
  static constexpr std::size_t routes = sizeof...(Combinations);
  KERNTAB_DETAIL_PER_LIBRARY static constexpr std::uint32_t wanted[routes + 1] = {
      Combinations::cell...};
  static constexpr std::size_t size = (length_of<Axes> * ...);
  static_assert(size <= most_cells,
                "kerntab: these arguments have more than 262,144 combinations of types; dispatch "
                "on some of them, and on the others inside the kernel");

  using table_type = cell_table<choose<(routes < 256), std::uint8_t, std::uint32_t>, size>;
  KERNTAB_DETAIL_PER_LIBRARY static constexpr table_type table = [] {
    table_type made(wanted, routes);
    if constexpr (ranked_axis<where>) lend_rows(made, wanted, routes, typename where::list{});
    return made;
  }();
  static constexpr bool is_full = table.filled == size;

  /// Sets `route` to the number of the call's route, from 0, unless it has none.
  [[gnu::always_inline]] static constexpr bool find(std::size_t& route,
                                                    const typename Axes::operand&... x) {
    const std::size_t indexes[] = {Axes::index(x)...};
    const std::size_t* next = indexes;
    if (((*next++ >= length_of<Axes>) || ...)) [[unlikely]]
      return false;
    std::size_t cell = 0;
    next = indexes;
    ((cell = cell * length_of<Axes> + *next++), ...);
    // The switch over the routes is then the only table that is needed.
    if constexpr (table.is_in_order && routes == size) return route = cell, true;
    route = table.cells[cell] - std::size_t{1};
    return is_full || table.cells[cell] != 0;
  }

  /// It takes its arguments as the switch does, so that a call need not move them.
  [[noreturn, gnu::cold, gnu::noinline]] static void miss(const op_outline& op,
                                                          typename Axes::parameter... x) {
    const given_argument given[] = {describe_argument<Axes>(x, typename Axes::list{})...};
    missed_call{op, given}.raise({wanted, routes});
  }
};

}  // namespace kerntab::detail

#pragma once

/// Every row and op of a registry.

#include <initializer_list>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row_info.hpp>

namespace kerntab {
/// The empty object that `for_each_row` gives for a row of a table.
template <class Table, class Row>
struct listed_row {
  using op = typename Table::op;
  using placement = typename Row::placement;
  using inputs = typename Row::inputs;  ///< An MP11 list, with `mut`, `opt` and `vec` as written.
  using output = typename Row::output;

  /// Whether `with_fallback` made it from a row on another placement.
  static constexpr bool is_fallback = requires { typename Row::kernel::kerntab_source; };

  static constexpr const row_info& info() { return detail::names_of_row<Table, Row>.info; }
};

namespace detail {

template <class Table>
concept without_rows = mp::mp_empty<typename Table::rows>::value;

template <class... Tables>
using ops_in = distinct_t<joined<keep_if<!without_rows<Tables>, typename Tables::op>...>>;

}  // namespace detail

/// Calls `visit(listed_row)` for each row, in the order of `rows<Kernels>`.
template <kernel_set Kernels, class Visit>
constexpr void for_each_row(Visit&& visit) {
  [&]<class... Tables, class... Rows>(detail::mp::mp_list<detail::table_row<Tables, Rows>...>) {
    // A list and not a fold, which clang caps at 256 operands.
    static_cast<void>(
        std::initializer_list<int>{(static_cast<void>(visit(listed_row<Tables, Rows>{})), 0)...});
  }(detail::all_rows<Kernels>{});
}

/// The ops that have rows, each once, as an MP11 list. It expands no family.
template <kernel_set Kernels>
using ops_of = boost::mp11::mp_apply<detail::ops_in, detail::tables_of_t<Kernels>>;

}  // namespace kerntab

#pragma once

#include <boost/mp11/algorithm.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row_info.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

template <class Row, class Op, class... Key>
inline constexpr bool selected = true;
template <class Row, class Op, class Placement, class... Inputs>
inline constexpr bool selected<Row, Op, Placement, Inputs...> =
    std::is_same_v<typename Row::placement, Placement> &&
    (sizeof...(Inputs) == 0 || std::is_same_v<typename Row::inputs, mp::mp_list<Inputs...>>);

template <class Row, class Op, class Placement, class Output, class... Inputs>
inline constexpr bool selected<Row, Op, Placement, Output(Inputs...)> =
    std::is_same_v<identity_of<Row>, marker<Placement, Output(Inputs...)>>;

template <class Table, class... Key>
struct part_of {
  template <class... Rows>
  using chosen = mp::mp_append<mp::mp_list<>, keep_if<selected<Rows, Key...>, Rows>...>;

  using op = typename Table::op;
  using rows = mp::mp_apply<chosen, typename Table::rows>;
  static constexpr source_line origin = origin_of<void, Table>();
};

template <class Tables, class Op, class... Key>
struct selection;
template <class... Tables, class Op, class... Key>
struct selection<mp::mp_list<Tables...>, Op, Key...> {
  using tables = mp::mp_append<mp::mp_list<>, keep_if<std::is_same_v<typename Tables::op, Op>,
                                                      part_of<Tables, Op, Key...>>...>;
};

}  // namespace detail

/// Some of the rows of `Kernels`: `only<Kernels, Op>`, `only<Kernels, Op, Placement>`,
/// `only<Kernels, Op, Placement, Inputs...>` or, for exactly one,
/// `only<Kernels, Op, Placement, Output(Inputs...)>`. Join several with `registry`.
template <kernel_set Kernels, class Op, class... PlacementAndInputs>
struct only : detail::selection<detail::tables_of_t<Kernels>, Op, PlacementAndInputs...> {
  static_assert(
      !boost::mp11::mp_empty<rows_of<
          detail::selection<detail::tables_of_t<Kernels>, Op, PlacementAndInputs...>, Op>>::value,
      "kerntab: this selection has no rows");
};

}  // namespace kerntab

#pragma once

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row_info.hpp>
#include <type_traits>
#include <utility>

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

template <bool Wanted, class... Key>
struct by_key {
  template <class Row, std::size_t Position>
  static constexpr bool keeps = selected<Row, Key...> == Wanted;
};

/// The rows of a table that `Rule` keeps. Selections and shards are made of these.
template <class Table, class Rule>
struct part_of {
  template <class... Rows, std::size_t... At>
  static auto kept(mp::mp_list<Rows...>, std::index_sequence<At...>)
      -> joined<keep_if<Rule::template keeps<Rows, At>, Rows>...>;

  using op = typename Table::op;
  using rows = decltype(kept(rows_in<Table>{},
                             std::make_index_sequence<mp::mp_size<rows_in<Table>>::value>{}));
  static constexpr source_line origin = origin_of<Table>;
  using kerntab_whole = whole_of_t<Table>;
};

/// Parts without rows are dropped: a registry of many selections compares those of an op in pairs.
template <class Rule, class Tables>
struct parts_kept;
template <class Rule, class... Tables>
struct parts_kept<Rule, mp::mp_list<Tables...>> {
  using type = joined<
      keep_if<!mp::mp_empty<rows_in<part_of<Tables, Rule>>>::value, part_of<Tables, Rule>>...>;
};

template <class Tables, class Op, class... Key>
struct unselected;
template <class... Tables, class Op, class... Key>
struct unselected<mp::mp_list<Tables...>, Op, Key...> {
  using tables =
      joined<choose<__is_same(typename Tables::op, Op),
                    keep_if<sizeof...(Key) != 0, part_of<Tables, by_key<false, Op, Key...>>>,
                    mp::mp_list<Tables>>...>;
};

template <class Kernels, class Op, class... Key>
using selection =
    typename parts_kept<by_key<true, Op, Key...>, tables_for<Op, tables_of_t<Kernels>>>::type;

/// When a whole op is removed, finding one of its tables is enough, so no family is expanded.
template <class Kernels, class Op, class... Key>
constexpr bool selects_something() {
  if constexpr (sizeof...(Key) == 0) {
    return !mp::mp_empty<tables_for<Op, tables_of_t<Kernels>>>::value;
  } else {
    return !mp::mp_empty<selection<Kernels, Op, Key...>>::value;
  }
}

}  // namespace detail

/// Some of the rows of `Kernels`: `only<Kernels, Op>`, `only<Kernels, Op, Placement>`,
/// `only<Kernels, Op, Placement, Inputs...>` or, for exactly one,
/// `only<Kernels, Op, Placement, Output(Inputs...)>`. Join several with `registry`.
template <kernel_set Kernels, class Op, class... PlacementAndInputs>
struct only {
  using tables = detail::selection<Kernels, Op, PlacementAndInputs...>;
  static_assert(!boost::mp11::mp_empty<tables>::value, "kerntab: this selection has no rows");
};

/// The rows of `Kernels` that `only` leaves out, given the same arguments.
template <kernel_set Kernels, class Op, class... PlacementAndInputs>
struct without
    : registry<detail::unselected<detail::tables_of_t<Kernels>, Op, PlacementAndInputs...>> {
  static_assert(detail::selects_something<Kernels, Op, PlacementAndInputs...>(),
                "kerntab: this removes no rows");
};

}  // namespace kerntab

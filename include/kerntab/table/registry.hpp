#pragma once

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/row.hpp>
#include <utility>

namespace kerntab {

/// A `table`, or a struct derived from one.
template <class T>
concept kernel_table = requires {
  typename T::op;
  typename T::rows;
};

/// A table or a registry: anything that has rows.
template <class T>
concept kernel_set = kernel_table<T> || requires { typename T::tables; };

namespace detail {

template <class Set>
struct tables_of {
  using type = typename Set::tables;
};
template <kernel_table Table>
struct tables_of<Table> {
  using type = mp::mp_list<Table>;
};
template <kernel_set Set>
using tables_of_t = typename tables_of<Set>::type;

/// `mp_unique` without its recursion, which passes the compilers' depth limit on large registries.
template <class List, class Positions = std::make_index_sequence<mp::mp_size<List>::value>>
struct first_occurrences;
template <class... T, std::size_t... I>
struct first_occurrences<mp::mp_list<T...>, std::index_sequence<I...>> {
  using type =
      mp::mp_append<mp::mp_list<>, keep_if<first_position<T, mp::mp_list<T...>> == I, T>...>;
};
template <class... T, std::size_t... I>
  requires all_distinct<inherit<numbered<I, T>...>>
struct first_occurrences<mp::mp_list<T...>, std::index_sequence<I...>> {
  using type = mp::mp_list<T...>;
};

template <class Tables>
struct reject_duplicates;
template <class... Tables>
struct reject_duplicates<mp::mp_list<Tables...>> {
  using index = table_index<mp::mp_list<Tables...>>;
  using checked = mp::mp_list<typename op_index<index, typename Tables::op>::type...>;
  using type = mp::mp_list<Tables...>;
};

}  // namespace detail

/// All the rows that a session can call. A table that is reached twice counts once; two rows with
/// the same op, placement and signature do not compile.
template <class... Parts>  // Not `kernel_set...`: that is a fold, and clang caps folds at 256.
struct registry {
  using tables = typename detail::reject_duplicates<typename detail::first_occurrences<
      boost::mp11::mp_append<boost::mp11::mp_list<>, detail::tables_of_t<Parts>...>>::type>::type;
};

/// The `row` types of one op, as an MP11 list.
template <kernel_set Kernels, class Op>
using rows_of =
    typename detail::op_index<detail::table_index<detail::tables_of_t<Kernels>>, Op>::rows;

}  // namespace kerntab

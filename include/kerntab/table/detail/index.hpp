#pragma once

/// Note: how a row is found.
///
/// The index of an op is a class with one empty base per row. Finding a row is then a single
/// derived-to-base deduction, which the compiler runs natively, with no template instantiated for
/// the rows that do not match.

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>
#include <utility>

namespace kerntab::detail {

/// `std::conditional_t` without one class instantiation per use.
template <bool Condition>
struct choice {
  template <class Then, class Else>
  using type = Then;
};
template <>
struct choice<false> {
  template <class Then, class Else>
  using type = Else;
};
template <bool Condition, class Then, class Else>
using choose = typename choice<Condition>::template type<Then, Else>;

template <bool Condition, class T>
using keep_if = choose<Condition, mp::mp_list<T>, mp::mp_list<>>;

/// Where `T` first is in a list that has it. MP11 would use a fold, and clang caps those at 256.
template <class T, class List>
inline constexpr std::size_t first_position = 0;
template <class T, class... Items>
inline constexpr std::size_t first_position<T, mp::mp_list<Items...>> = [] {
  constexpr bool same[] = {__is_same(T, Items)...};
  std::size_t position = 0;
  while (!same[position]) ++position;
  return position;
}();

template <class... Bases>
struct inherit : Bases... {};

template <class... T>
struct marker {};
template <std::size_t Position, class T>
struct numbered : marker<T> {};

/// Empty bases share one byte unless two of them have the same type, so the size of a class tells
/// whether its markers repeat.
template <class Markers>
concept all_distinct = sizeof(Markers) == 1;

template <class Placement, class Signature, class Kernel, class Row, std::size_t Position>
struct entry : marker<Placement, Signature> {
  using row = Row;
  using kernel = Kernel;
};

template <class Row>
using identity_of = marker<typename Row::placement, typename Row::signature>;

template <class Op, class... Rows>
struct report_duplicate {
  template <std::size_t... I>
  static auto repeats(std::index_sequence<I...>) -> mp::mp_append<
      keep_if<first_position<identity_of<Rows>, mp::mp_list<identity_of<Rows>...>> != I, Rows>...>;
  using culprit = mp::mp_front<decltype(repeats(std::index_sequence_for<Rows...>{}))>;
  static constexpr std::size_t value =
      sizeof(duplicate_row<Op, spelled_t<typename culprit::placement>,
                           spelled_t<typename culprit::signature>>);
};

template <class Op, class Rows,
          class Positions = std::make_index_sequence<mp::mp_size<Rows>::value>>
struct row_index;
template <class Op, class... P, class... Signatures, kind... Kinds, class... Kernels,
          std::size_t... I>
struct row_index<Op, mp::mp_list<row<P, Signatures, Kinds, Kernels>...>,
                 std::index_sequence<I...>> {
  using rows = mp::mp_list<row<P, Signatures, Kinds, Kernels>...>;
  using type = inherit<entry<P, Signatures, Kernels, row<P, Signatures, Kinds, Kernels>, I>...>;
  static_assert(choose<all_distinct<type>, mp::mp_true,
                       report_duplicate<Op, row<P, Signatures, Kinds, Kernels>...>>::value != 0);
};

template <class Op, class Table>
struct table_entry {
  using rows = typename Table::rows;
};

template <class Tables>
struct table_index;
template <class... Tables>
struct table_index<mp::mp_list<Tables...>> : table_entry<typename Tables::op, Tables>... {
  template <class Op>
  struct gather {
    using rows = mp::mp_append<mp::mp_list<>, choose<__is_same(typename Tables::op, Op),
                                                     typename Tables::rows, mp::mp_list<>>...>;
  };
};

// Most ops have one table, which deduction finds without instantiating anything for the others.
template <class Op, class Index, class Table>
table_entry<Op, Table> find_tables(table_entry<Op, Table>*);
template <class Op, class Index>
typename Index::template gather<Op> find_tables(void*);

template <class Index, class Op>
struct op_index : row_index<Op, typename decltype(detail::find_tables<Op, Index>(
                                    static_cast<Index*>(nullptr)))::rows> {};

}  // namespace kerntab::detail

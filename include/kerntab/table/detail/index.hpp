#pragma once

/// Note: lazy tables.
///
/// A plain table lists its rows. A lazy one, such as a family or a layer over a family, has instead
/// three member classes, which are instantiated only when they are used:
///
///     kerntab_all                  `type` lists every row
///     kerntab_for<Placement(X...)> `type` lists some rows, among them all that take this call
///     kerntab_why<Call, Miss>      `type` lists the errors that would explain a miss
///
/// A deferred table is a lazy one that gives all its rows for any call. It costs nothing until its
/// op is used, and is then indexed as a plain table is.
///
/// Note: how a row is found.
///
/// The index of an op is a class with one empty base per row. Finding a row is then a single
/// derived-to-base deduction, which the compiler runs natively, with no template instantiated for
/// the rows that do not match.

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>
#include <utility>

namespace kerntab::detail {

template <class Table>
concept lazy_table = requires { typename Table::kerntab_all; };

template <class List>
struct listing_of {
  using type = List;
};

/// Gives a plain table the members of a lazy one.
template <class Table>
struct listed_rows {
  using kerntab_all = listing_of<typename Table::rows>;
  template <class Call>
  using kerntab_for = kerntab_all;
  template <class Call, class Miss>
  using kerntab_why = listing_of<mp::mp_list<>>;
};

/// `Source::rows` are its rows.
template <class Op, class Source>
struct deferred_rows {
  using op = Op;
  using kerntab_deferred = void;
  struct kerntab_all : listing_of<typename Source::rows> {};
  template <class Call>
  using kerntab_for = kerntab_all;
  template <class Call, class Miss>
  using kerntab_why = listing_of<mp::mp_list<>>;
};

template <class Table>
concept deferred_table = requires { typename Table::kerntab_deferred; };

template <class Table>
using as_lazy = choose<lazy_table<Table>, Table, listed_rows<Table>>;

/// Every row of a table. This is what expands a family.
template <class Table>
using rows_in = typename as_lazy<Table>::kerntab_all::type;

template <class Table, class Call>
using rows_for = typename as_lazy<Table>::template kerntab_for<Call>::type;

template <class Table, class Call, class Miss>
using reasons_for = typename as_lazy<Table>::template kerntab_why<Call, Miss>::type;

/// An entry repeats its row's output, so that a call need not instantiate the row.
template <class Placement, class Signature, class Kernel, class Row, std::size_t Position>
struct entry;
template <class Placement, class Output, class... Inputs, class Kernel, class Row,
          std::size_t Position>
struct entry<Placement, Output(Inputs...), Kernel, Row, Position>
    : marker<Placement, Output(Inputs...)> {
  using row = Row;
  using output = Output;
  static constexpr bool changes_inputs = false;
};

template <class Row>
using identity_of = marker<typename Row::placement, typename Row::signature>;

/// The error for a list of rows in which one repeats.
template <class Op, class... Rows>
struct first_duplicate {
  template <std::size_t... I>
  static auto repeats(std::index_sequence<I...>) -> joined<
      keep_if<first_position<identity_of<Rows>, mp::mp_list<identity_of<Rows>...>> != I, Rows>...>;
  using culprit = mp::mp_front<decltype(repeats(std::index_sequence_for<Rows...>{}))>;
  using type = duplicate_row<Op, spelled_t<typename culprit::placement>,
                             spelled_t<typename culprit::signature>>;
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
  /// The error for two rows that are the same, or void.
  using clash = typename choose<all_distinct<type>, std::type_identity<void>,
                                first_duplicate<Op, row<P, Signatures, Kinds, Kernels>...>>::type;
};

template <class Op, class Table>
struct table_entry {
  using tables = mp::mp_list<Table>;
};

template <class Tables>
struct table_index;
template <class... Tables>
struct table_index<mp::mp_list<Tables...>> : table_entry<typename Tables::op, Tables>... {
  template <class Op>
  struct gather {
    using tables = joined<keep_if<__is_same(typename Tables::op, Op), Tables>...>;
  };
};

// Most ops have one table, which deduction finds without instantiating anything for the others.
template <class Op, class Index, class Table>
table_entry<Op, Table> find_tables(table_entry<Op, Table>*);
template <class Op, class Index>
typename Index::template gather<Op> find_tables(void*);

/// The tables of one op, among a list of tables.
template <class Op, class Tables>
using tables_for = typename decltype(detail::find_tables<Op, table_index<Tables>>(
    static_cast<table_index<Tables>*>(nullptr)))::tables;

/// Every row of an op's tables.
template <class Op, class Tables>
struct op_index;
template <class Op, class... Tables>
struct op_index<Op, mp::mp_list<Tables...>> : row_index<Op, joined<rows_in<Tables>...>> {};
template <class Op, class Table>
  requires(!lazy_table<Table>)
struct op_index<Op, mp::mp_list<Table>> : row_index<Op, typename Table::rows> {};

/// The first that is not void, or else a complete type: `sizeof` of it reports the error.
template <class... Errors>
using first_error =
    mp::mp_front<joined<keep_if<!__is_same(Errors, void), Errors>..., mp::mp_list<char>>>;

/// `All` repeats the list, which would otherwise be spelled out again for each table.
template <class Tables, class All = Tables>
struct first_clash;
template <class... Tables, class All>
struct first_clash<mp::mp_list<Tables...>, All> {
  using type = first_error<
      typename op_index<typename Tables::op, tables_for<typename Tables::op, All>>::clash...>;
};

}  // namespace kerntab::detail

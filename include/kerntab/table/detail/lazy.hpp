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

#include <kerntab/table/detail/lists.hpp>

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

}  // namespace kerntab::detail

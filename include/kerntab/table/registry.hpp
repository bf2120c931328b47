#pragma once

#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/detail/layer.hpp>
#include <kerntab/table/row.hpp>
#include <utility>

namespace kerntab {

/// A `table` or a `family`, or a struct derived from one.
template <class T>
concept kernel_table =
    requires { typename T::op; } && (requires { typename T::rows; } || detail::lazy_table<T>);

/// A table or a registry: anything that has rows.
template <class T>
concept kernel_set = kernel_table<T> || requires { typename T::tables; };

namespace detail {

template <class Set>
struct tables_of {
  static_assert(kernel_set<Set>,
                "kerntab: a registry is made of tables and other registries, and this is neither");
  using type = mp::mp_list<>;
};
template <kernel_table Table>
struct tables_of<Table> {
  using type = mp::mp_list<Table>;
};
template <kernel_set Set>
  requires(!kernel_table<Set>)
struct tables_of<Set> {
  using type = typename Set::tables;
};
template <class Set>
using tables_of_t = typename tables_of<Set>::type;

/// These tables take priority over `Part`: the table that it was selected from, and earlier
/// selections from that table.
template <class Part, class Tables,
          class Positions = std::make_index_sequence<mp::mp_size<Tables>::value>>
struct earlier_parts;
template <class Part, class... Tables, std::size_t... I>
struct earlier_parts<Part, mp::mp_list<Tables...>, std::index_sequence<I...>> {
  static constexpr std::size_t own = first_position<Part, mp::mp_list<Tables...>>;
  using type = joined<
      keep_if<__is_same(whole_of_t<Tables>, whole_of_t<Part>) && (I < own || !table_part<Tables>),
              Tables>...>;
};

template <class Table, class Tables>
struct without_overlap {
  using type = Table;
};
template <table_part Part, class Tables>
  requires(!mp::mp_empty<
              typename earlier_parts<Part, tables_for<typename Part::op, Tables>>::type>::value) &&
          (!std::is_void_v<
              typename op_index<typename Part::op, tables_for<typename Part::op, Tables>>::clash>)
struct without_overlap<Part, Tables> {
  using type = layer<Part, same_placement,
                     typename earlier_parts<Part, tables_for<typename Part::op, Tables>>::type>;
};

/// A row that two selections or layers reach counts once, as a table that is reached twice does.
/// `All` repeats the list, as in `first_clash`.
template <class Tables, class All = Tables>
struct rows_once {
  using type = Tables;
};
template <class... Tables, class All>
  requires any_of<table_part<Tables>...>
struct rows_once<mp::mp_list<Tables...>, All> {
  using type = mp::mp_list<typename without_overlap<Tables, All>::type...>;
};

/// The tables that a registry checks for duplicates as it is instantiated: the plain ones, and the
/// deferred ones of their ops.
template <class Tables>
struct compared_early {
  using type = Tables;
};
template <class... Tables>
  requires any_of<lazy_table<Tables>...>
struct compared_early<mp::mp_list<Tables...>> {
  template <class PlainOps>
  using beside =
      joined<keep_if<!lazy_table<Tables> || (deferred_table<Tables> &&
                                             __is_base_of(marker<typename Tables::op>, PlainOps)),
                     Tables>...>;
  using type = beside<markers_t<joined<keep_if<!lazy_table<Tables>, typename Tables::op>...>>>;
};

template <class... Tables>
struct rows_together {
  using rows = joined<rows_in<Tables>...>;
};

}  // namespace detail

/// All the rows that a session can call. A table that is reached twice counts once, and so does a
/// row that `only` selects twice; two rows with the same op, placement and signature do not
/// compile. When one of them is a family's, the error waits for a call that meets them, or for
/// `verify`.
template <class... Parts>  // Not `kernel_set...`: that is a fold, and clang caps folds at 256.
struct registry {
  using tables = typename detail::rows_once<
      detail::distinct_t<detail::joined<detail::tables_of_t<Parts>...>>>::type;

 private:
  using clash = typename detail::first_clash<typename detail::compared_early<tables>::type>::type;
  static_assert(sizeof(clash) != 0);
};

/// As `registry`, but it costs nothing to include, since it compares no rows. Two that are the same
/// are found by a call that meets them, or by `verify`. It must not reach a table twice.
template <class... Parts>
struct lazy_registry {
  using tables = detail::joined<detail::tables_of_t<Parts>...>;
};

/// One plain table with the rows of several tables or families of one op. It expands the families,
/// so its rows are listed as `rows`, and clashes with them are reported at once.
template <kernel_table First, kernel_table... Rest>
struct table_of {
  using op = typename First::op;
  using rows = typename detail::rows_together<First, Rest...>::rows;
  static constexpr source_line origin = detail::origin_of<First>;

  static_assert((std::is_same_v<typename Rest::op, op> && ...),
                "kerntab: the parts of a table have one op; join other tables with registry");
};

/// As `table_of`, but its parts cost nothing to compile until a call or a listing needs the op, or
/// a registry puts a plain table of that op beside it.
template <class Op, class First, class... Rest>
struct lazy_table_of : detail::deferred_rows<Op, detail::rows_together<First, Rest...>> {
  static constexpr source_line origin = detail::origin_of<First>;
};

/// The `row` types of one op, as an MP11 list.
template <kernel_set Kernels, class Op>
using rows_of =
    typename detail::op_index<Op, detail::tables_for<Op, detail::tables_of_t<Kernels>>>::rows;

}  // namespace kerntab

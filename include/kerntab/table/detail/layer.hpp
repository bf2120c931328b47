#pragma once

/// A layer is a table less the rows that some other tables have.

#include <kerntab/table/detail/index.hpp>

namespace kerntab::detail {

/// A table that holds some of the rows of another, its `kerntab_whole`.
template <class Table>
concept table_part = requires { typename Table::kerntab_whole; };

template <class Table>
using stated_whole = typename Table::kerntab_whole;
template <class Table>
using whole_of_t = mp::mp_eval_or<Table, stated_whole, Table>;

/// The `Move` of a layer that leaves each row on its placement.
struct same_placement {
  template <class Whole>
  using whole = Whole;
  template <class Call>
  using source = Call;
};

/// Those of `Rows`, each on the placement that `Move` gives it, that are not among `Rivals`.
template <class Move, class Rows, class Rivals>
struct rows_not_among;
template <class Move, class... Rows, class... Rivals>
struct rows_not_among<Move, mp::mp_list<Rows...>, mp::mp_list<Rivals...>> {
  using taken = markers_t<mp::mp_list<identity_of<Rivals>...>>;
  template <class... Moved>
  using kept = joined<keep_if<!__is_base_of(marker<identity_of<Moved>>, taken), Moved>...>;
  using type = mp::mp_apply<kept, joined<typename Move::template rows<Rows>...>>;
};

// An overlay is the usual layer, and this instantiates nothing for each of its rows.
template <class... P, class... Signatures, kind... Kinds, class... Kernels, class... Rivals>
struct rows_not_among<same_placement, mp::mp_list<row<P, Signatures, Kinds, Kernels>...>,
                      mp::mp_list<Rivals...>> {
  using taken = markers_t<mp::mp_list<identity_of<Rivals>...>>;
  using type = joined<keep_if<!__is_base_of(marker<marker<P, Signatures>>, taken),
                              row<P, Signatures, Kinds, Kernels>>...>;
};

/// The rows of several tables of one op.
template <class Tables>
struct together;
template <class... Tables>
struct together<mp::mp_list<Tables...>> {
  static constexpr bool is_lazy = any_of<lazy_table<Tables>...>;
  struct all : listing_of<joined<rows_in<Tables>...>> {};
  template <class Call>
  struct taking : listing_of<joined<rows_for<Tables, Call>...>> {};
};

/// The rows of `Table`, moved, that the tables `Rivals` lack. See "lazy tables".
template <class Table, class Move, class Rivals>
struct lazy_layer {
  using op = typename Table::op;
  using kerntab_whole = typename Move::template whole<whole_of_t<Table>>;
  static constexpr source_line origin = origin_of<Table>;

  struct kerntab_all : rows_not_among<Move, rows_in<Table>, typename together<Rivals>::all::type> {
  };
  template <class Call>
  struct kerntab_for : rows_not_among<Move, rows_for<Table, typename Move::template source<Call>>,
                                      typename together<Rivals>::template taking<Call>::type> {};
  template <class Call, class Miss>
  struct kerntab_why : listing_of<reasons_for<Table, typename Move::template source<Call>, Miss>> {
  };
};

/// Among plain tables a layer is plain too, so it gets an index and early errors.
template <class Layer>
struct listed_layer {
  using op = typename Layer::op;
  using kerntab_whole = typename Layer::kerntab_whole;
  using rows = typename Layer::kerntab_all::type;
  static constexpr source_line origin = Layer::origin;
};

template <class Table, class Move, class Rivals>
using layer =
    choose<lazy_table<Table> || together<Rivals>::is_lazy, lazy_layer<Table, Move, Rivals>,
           listed_layer<lazy_layer<Table, Move, Rivals>>>;

}  // namespace kerntab::detail

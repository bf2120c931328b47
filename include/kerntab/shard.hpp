#pragma once

/// What the files of `kerntab_add_kernels` are made of, for other build systems. Each has one line:
///
///     template struct kerntab::compile_rows<Session, kerntab::shard<Session::kernels, 0, 4>>;

#include <kerntab/support/detail/hide_macros.inc>
//
#include <array>
#include <cstddef>
#include <kerntab/core.hpp>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <utility>
//
#include <kerntab/support/detail/restore_macros.inc>

namespace kerntab {
namespace detail {

template <std::size_t First, std::size_t Last>
struct by_position {
  template <class Row, std::size_t Position>
  static constexpr bool keeps = First <= Position && Position < Last;
};

/// Neighbouring rows instantiate much the same templates, so a shard takes a run of them.
template <class Tables, std::size_t Index, std::size_t Count,
          class Positions = std::make_index_sequence<mp::mp_size<Tables>::value>>
struct run_of_rows;
template <class... Tables, std::size_t Index, std::size_t Count, std::size_t... At>
struct run_of_rows<mp::mp_list<Tables...>, Index, Count, std::index_sequence<At...>> {
  static constexpr auto starts = [] {
    std::array<std::size_t, sizeof...(Tables) + 1> sums = {0,
                                                           mp::mp_size<rows_in<Tables>>::value...};
    for (std::size_t i = 1; i != sums.size(); ++i) sums[i] += sums[i - 1];
    return sums;
  }();

  /// How many rows of a table come before a shard.
  template <std::size_t Table, std::size_t Shard, std::size_t Cut = starts.back() * Shard / Count>
  static constexpr std::size_t before = (Cut < starts[Table]       ? starts[Table]
                                         : Cut < starts[Table + 1] ? Cut
                                                                   : starts[Table + 1]) -
                                        starts[Table];

  /// A table with no rows goes to the first shard.
  template <class Table, std::size_t First, std::size_t Last, std::size_t Size>
  using own =
      keep_if<Size == 0 ? Index == 0 : First != Last,
              choose<Last - First == Size, Table, part_of<Table, by_position<First, Last>>>>;

  using type = joined<own<Tables, before<At, Index>, before<At, Index + 1>, before<At, Count>>...>;
};

template <class Session, class Op, class Row, class Runner = runner_t<Session, Op, Row>>
using row_target = link_target_t<typename Runner::template key<Session>, Runner>;

/// The records of a table that shards cut are with its first row.
template <class Table>
struct recorded_with {
  using type = Table;
};
template <class Table, std::size_t Last>
struct recorded_with<part_of<Table, by_position<0, Last>>> : recorded_with<Table> {};

/// Instantiating it defines the functions of a table and of its rows.
template <class Session, class Table, class Rows = rows_in<Table>>
struct table_targets;
template <class Session, class Table, class... Rows>
struct table_targets<Session, Table, mp::mp_list<Rows...>> {
  using op = typename Table::op;
  using rivals = tables_for<op, tables_of_t<typename Session::kernels>>;
  static_assert(sizeof(first_error<typename op_index<op, rivals>::clash>) != 0);

  using recorded = typename recorded_with<Table>::type;
  using defined =
      std::index_sequence<sizeof(
                              link_target_t<linked_table<Session, recorded>,
                                            table_records<Session, recorded, rows_in<recorded>>>),
                          sizeof(row_target<Session, op, Rows>)...>;
};

template <class Session, class Tables>
struct shard_targets;
template <class Session, class... Tables>
struct shard_targets<Session, mp::mp_list<Tables...>> {
  static_assert(!any_of < sizeof(table_targets<Session, Tables>) == 0 ... >);

  /// The records call every row, which has the compiler emit them all.
  static constexpr table_source sources[sizeof...(Tables) + 1] = {
      record_of_table<Session, typename recorded_with<Tables>::type>...};
};

}  // namespace detail

/// The rows of `Kernels` as `Count` runs of equal length, and of these the one at `Index`.
template <kernel_set Kernels, std::size_t Index, std::size_t Count>
  requires(Index < Count)
struct shard {
  using tables = typename detail::run_of_rows<detail::distinct_t<detail::tables_of_t<Kernels>>,
                                              Index, Count>::type;
};

/// Its explicit instantiation compiles some of the rows of a linked session. Each row needs one.
template <class Session, kernel_set Kernels = typename Session::kernels>
struct compile_rows {
  static_assert(detail::is_linked<typename Session::kernels>,
                "kerntab: only a linked session has shards; make it from linked_session<Kernels> "
                "or linked<Kernels>");
  static_assert(std::is_same_v<detail::compiled_as_t<Session>, Session>,
                "kerntab: this session's rows are ready compiled; link the library that has them");

  static const detail::table_source* kerntab_emit() {
    return detail::shard_targets<Session, detail::tables_of_t<Kernels>>::sources;
  }
};

}  // namespace kerntab

#pragma once

/// What the files of `kerntab_add_kernels` are made of, for other build systems. Each has one line:
///
///     template struct kerntab::compile_rows<Session, kerntab::shard<Session::kernels, 0, 4>>;

#include <kerntab/support/detail/hide_macros.inc>
//
#include <cstddef>
#include <kerntab/core.hpp>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <utility>
//
#include <kerntab/support/detail/restore_macros.inc>

namespace kerntab {
namespace detail {

template <class Tables, std::size_t Index, std::size_t Count,
          class Positions = std::make_index_sequence<mp::mp_size<Tables>::value>>
struct every_nth;
template <class... Tables, std::size_t Index, std::size_t Count, std::size_t... At>
struct every_nth<mp::mp_list<Tables...>, Index, Count, std::index_sequence<At...>> {
  using type = joined<keep_if<At % Count == Index, Tables>...>;
};

template <class Session, class Op, class Row, class Runner = runner_t<Session, Op, Row>>
using row_target = link_target_t<typename Runner::template key<Session>, Runner>;

/// Instantiating it defines the functions of a table and of its rows.
template <class Session, class Table, class Rows = rows_in<Table>>
struct table_targets;
template <class Session, class Table, class... Rows>
struct table_targets<Session, Table, mp::mp_list<Rows...>> {
  using op = typename Table::op;
  using rivals = tables_for<op, tables_of_t<typename Session::kernels>>;
  static_assert(sizeof(first_error<typename op_index<op, rivals>::clash>) != 0);

  using defined =
      std::index_sequence<sizeof(
                              link_target_t<linked_table<Session, Table>,
                                            table_records<Session, Table, mp::mp_list<Rows...>>>),
                          sizeof(row_target<Session, op, Rows>)...>;
};

template <class Session, class Tables>
struct shard_targets;
template <class Session, class... Tables>
struct shard_targets<Session, mp::mp_list<Tables...>> {
  static_assert(!any_of < sizeof(table_targets<Session, Tables>) == 0 ... >);

  /// The records call every row, which has the compiler emit them all.
  static constexpr table_source sources[sizeof...(Tables) + 1] = {
      record_of_table<Session, Tables>...};
};

}  // namespace detail

/// Every `Count`th table of `Kernels`, from the one at `Index`.
template <kernel_set Kernels, std::size_t Index, std::size_t Count>
  requires(Index < Count)
struct shard {
  using tables = typename detail::every_nth<detail::tables_of_t<Kernels>, Index, Count>::type;
};

/// Its explicit instantiation compiles some of the tables of a linked session. Each table needs
/// one.
template <class Session, kernel_set Kernels = typename Session::kernels>
struct compile_rows {
  static_assert(detail::is_linked<typename Session::kernels>,
                "kerntab: only a linked session has shards; make it from linked_session<Kernels> "
                "or linked<Kernels>");
  static_assert(std::is_same_v<detail::compiled_as_t<Session>, Session>,
                "kerntab: this session's rows are ready compiled; link kerntab::builtin or "
                "kerntab::math_compiled instead");

  static const detail::table_source* kerntab_emit() {
    return detail::shard_targets<Session, detail::tables_of_t<Kernels>>::sources;
  }
};

}  // namespace kerntab

#pragma once

/// Which functions a shard defines, and with what bodies. See "how a row is linked".

#include <kerntab/dispatch/detail/trimming.hpp>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <kerntab/session/shard_placements.hpp>
#include <kerntab/table/select.hpp>

namespace kerntab::detail {

/// The body of a row that the log lacks.
template <class Session, class Op, class Row>
struct trimmed_row {
  [[gnu::always_inline]] static result_t<Session, typename Row::output> compiled(
      const auto&... /*arguments*/) {
    refuse_trimmed(type_name<Op>, text_of<Row>);
  }
};

/// The body of a row on a level that cannot be built, and that has no twin on the baseline.
template <class Session, class Op, class Row>
struct unbuilt_row {
  static result_t<Session, typename Row::output> compiled(const auto&... /*arguments*/) {
    refuse(dispatch_fault::not_found,
           {"no kernel for ", to_string(row_names(type_name<Op>, text_of<Row>).info()),
            ": this system cannot build its level"});
  }
};

template <class Op, class Row>
inline constexpr std::uint64_t row_mark = line_mark(names_of_row<table<Op>, Row>.info);

template <class Rows>
inline constexpr std::uint64_t marks_of[1] = {};
template <class... Tables, class... Rows>
inline constexpr std::uint64_t
    marks_of<mp::mp_list<table_row<Tables, Rows>...>>[sizeof...(Rows) + 1] = {
        row_mark<typename Tables::op, Rows>...};

template <class Log, class Op, class Row>
concept is_logged = std::is_void_v<Log> || has_mark(Log::marks, row_mark<Op, Row>);

template <class Session, class Log, class Share, class Op, class Row>
auto body_for() {
  if constexpr (!is_logged<Log, Op, Row>) {
    return trimmed_row<Session, Op, Row>{};
  } else if constexpr (tuned_placement<typename Row::placement> &&
                       requires { typename Share::baseline; }) {
    using twins =
        typename op_index<Op, selection<typename Session::kernels, Op, typename Share::baseline,
                                        typename Row::signature>>::rows;
    if constexpr (mp::mp_empty<twins>::value) {
      return unbuilt_row<Session, Op, Row>{};
    } else {
      return runner_t<Session, Op, mp::mp_front<twins>>{};
    }
  } else {
    return runner_t<Session, Op, Row>{};
  }
}

template <class Key, class Output, class... Parameters>
void call_linked(link_to<Key, Output, Parameters...>* /*key*/, Parameters... arguments) {
  compiled_by_kerntab_add_kernels(Key{}, static_cast<Parameters>(arguments)...);
}

/// Defines the function of `Key`. Naming a call of it has the compiler emit it, though not the
/// call.
template <class Body, class Key, class Output, class... Parameters>
constexpr bool define_target(link_to<Key, Output, Parameters...>* /*key*/) {
  static_assert(sizeof(link_target<Key, Body, Output, Parameters...>) != 0);
  static_cast<void>(&call_linked<Key, Output, Parameters...>);
  return true;
}

/// A symbolic session, for one, can call no row that has a `mut` input.
template <class Session, class Runner, class Inputs>
inline constexpr bool can_be_called = false;
template <class Session, class Runner, class... Inputs>
inline constexpr bool can_be_called<Session, Runner, mp::mp_list<Inputs...>> =
    std::is_void_v<typename Runner::template call_error<Session, best_argument_t<Inputs>...>>;

template <class Session, class Log, class Share, class Op, class Row>
inline constexpr bool emitted = false;
template <class Session, class Log, class Share, class Op, class Row>
  requires(Share::template takes<typename Row::placement>) &&
              can_be_called<Session, runner_t<Session, Op, Row>, typename Row::inputs>
inline constexpr bool emitted<Session, Log, Share, Op, Row> =
    detail::define_target<decltype(body_for<Session, Log, Share, Op, Row>())>(
        static_cast<typename runner_t<Session, Op, Row>::template key<Session>*>(nullptr));

/// The table of the session that a shard's table was cut from.
template <class Session, class Table>
struct cut_from {
  using type = Table;
};
template <class Session, class Table, class Rule>
  requires(!has_shard<Session, part_of<Table, Rule>>)
struct cut_from<Session, part_of<Table, Rule>> : cut_from<Session, Table> {};

template <class Session, class Log, class Share, class Table, class... Rows>
constexpr bool emit_table(mp::mp_list<Rows...>* /*rows*/) {
  using op = typename Table::op;
  using rivals = tables_for<op, tables_of_t<typename Session::kernels>>;
  static_assert(sizeof(first_error<typename op_index<op, rivals>::clash>) != 0);

  // The records of a table that is cut are with its first row.
  using whole = typename cut_from<Session, Table>::type;
  if constexpr (Share::has_records &&
                __is_same(mp::mp_front<mp::mp_list<Rows..., void>>,
                          mp::mp_front<mp::mp_push_back<rows_in<whole>, void>>))
    detail::define_target<table_records<Session, whole, rows_in<whole>>>(
        static_cast<linked_table<Session, whole>*>(nullptr));
  return any_of<emitted<Session, Log, Share, op, Rows>...>;
}

template <class Session, class Log, class Share, class... Tables>
constexpr bool emit_tables(mp::mp_list<Tables...>* /*tables*/) {
  return any_of<detail::emit_table<Session, Log, Share, Tables>(
      static_cast<rows_in<Tables>*>(nullptr))...>;
}

}  // namespace kerntab::detail

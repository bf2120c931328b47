#pragma once

/// The records of a registry's rows: compiled here, or by the shards of a linked session.

#include <cstddef>
#include <kerntab/dynamic/detail/call_index.hpp>
#include <kerntab/dynamic/detail/thunks.hpp>
#include <kerntab/session/detail/link.hpp>
#include <kerntab/table/registry.hpp>

namespace kerntab::detail {

template <class Session, class Table, class Rows,
          class Attributes = attribute_list_t<typename Table::op>>
struct table_records;
template <class Session, class Table, class... P, class... Signatures, kind... Kinds,
          class... Kernels, class Attributes>
struct table_records<Session, Table, mp::mp_list<row<P, Signatures, Kinds, Kernels>...>,
                     Attributes> {
  template <class... Thunks>
  KERNTAB_DETAIL_PER_LIBRARY static const table_record& of_rows() {
    static const row_record records[sizeof...(P) + 1] = {
        {Thunks::shared::call, reinterpret_cast<any_call>(+Thunks::direct), &record_of<P>,
         Thunks::shared::types, &text_of<row<P, Signatures, Kinds, Kernels>>,
         Thunks::shared::extras, Thunks::shared::taken}...};
    static constexpr table_record table = {&op_record_of<typename Table::op>,
                                           &session_record_of<Session>, &origin_of<Table>, records,
                                           sizeof...(P)};
    return table;
  }

  KERNTAB_DETAIL_PER_LIBRARY static const table_record& compiled() {
    return of_rows<row_thunk<Session, typename Table::op, row<P, Signatures, Kinds, Kernels>,
                             Attributes>...>();
  }
};

/// The key of the function that gives a table's records. See "how a row is linked".
template <class Session, class Table>
struct linked_table : link_to<linked_table<Session, Table>, const table_record&> {};

/// A selection from a linked session's tables is a new table, which no shard has.
template <class Session, class Table>
concept has_shard = is_linked<typename Session::kernels> &&
                    __is_base_of(marker<Table>, markers_t<tables_of_t<typename Session::kernels>>);

template <class Session, class Table>
KERNTAB_DETAIL_PER_LIBRARY const table_record& record_of_table() {
  if constexpr (has_shard<Session, Table>) {
    return compiled_by_kerntab_add_kernels(linked_table<compiled_as_t<Session>, Table>{});
  } else {
    return table_records<Session, Table, rows_in<Table>>::compiled();
  }
}

template <class Session, class Tables>
struct compiled_rows;
template <class Session, class... Tables>
struct compiled_rows<Session, mp::mp_list<Tables...>> {
  static constexpr std::size_t count() {
    if constexpr (is_linked<typename Session::kernels>) {
      return lazy_index::uncounted;  // Counting would expand every family.
    } else {
      static_assert(sizeof(typename first_clash<mp::mp_list<Tables...>>::type) != 0);
      std::size_t total = 0;
      for (const std::size_t rows : {std::size_t{0}, mp::mp_size<rows_in<Tables>>::value...})
        total += rows;
      return total;
    }
  }

  KERNTAB_DETAIL_PER_LIBRARY static constexpr table_source sources[sizeof...(Tables) + 1] = {
      record_of_table<Session, Tables>...};
};

template <class Session, class Kernels>
using compiled_rows_t = compiled_rows<Session, distinct_t<tables_of_t<Kernels>>>;

template <class Session, class Kernels, class Compiled = compiled_rows_t<Session, Kernels>>
KERNTAB_DETAIL_PER_LIBRARY inline constinit lazy_index index_of_rows{
    {Compiled::sources, std::size(Compiled::sources) - 1}};

}  // namespace kerntab::detail

#pragma once

#include <array>
#include <cstddef>
#include <kerntab/table/detail/row_text.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab {

namespace detail {

/// A row together with the table that holds it.
template <class Table, class Row>
struct table_row {
  using table = Table;
  using op = typename Table::op;
  using row = Row;
};

template <class Table, class... Rows>
mp::mp_list<table_row<Table, Rows>...> in_table(mp::mp_list<Rows...>);

template <class Table>
using table_rows = decltype(detail::in_table<Table>(rows_in<Table>{}));

template <class Kernels>
using all_rows = mp::mp_apply<mp::mp_append, mp::mp_transform<table_rows, tables_of_t<Kernels>>>;

template <class... Tables, class... Rows>
constexpr std::array<row_info, sizeof...(Rows)> collect_rows(
    mp::mp_list<table_row<Tables, Rows>...> /*rows*/) {
  return {names_of_row<Tables, Rows>.info...};
}

[[gnu::cold]] inline std::string parenthesised(std::span<const std::string_view> names) {
  std::string text = "(";
  for (const std::string_view name : names) text.append(text.size() > 1 ? ", " : "").append(name);
  return text + ')';
}

/// "Op on placement with (inputs)": how run-time errors name a call.
[[gnu::cold]] inline std::string describe_call(std::string_view op, std::string_view placement,
                                               std::span<const std::string_view> inputs) {
  return std::string(op).append(" on ").append(placement).append(" with ").append(
      parenthesised(inputs));
}

}  // namespace detail

/// Every row of a table or registry, in the order of declaration: a `std::array<row_info, N>`.
template <kernel_set Kernels>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr auto rows =
    detail::collect_rows(detail::all_rows<Kernels>{});

/// For example "Slice on HostPlacement: (HostShape) -> HostShape".
inline std::string to_string(const row_info& info) {
  std::string text(info.op);
  text.append(" on ")
      .append(info.placement)
      .append(": ")
      .append(detail::parenthesised(info.inputs));
  return text.append(" -> ").append(info.output);
}

}  // namespace kerntab

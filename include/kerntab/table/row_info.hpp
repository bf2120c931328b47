#pragma once

#include <array>
#include <cstddef>
#include <kerntab/support/detail/message.hpp>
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

[[gnu::cold]] inline void write_list(std::string& text, std::span<const std::string_view> names) {
  append(text, "(");
  for (const std::string_view& name : names)
    append(append(text, &name == names.data() ? "" : ", "), name);
  append(text, ")");
}

[[gnu::cold]] inline std::string parenthesised(std::span<const std::string_view> names) {
  std::string text;
  write_list(text, names);
  return text;
}

/// "Op on placement", `joint`, the inputs, and the output if there is one.
[[gnu::cold, gnu::noinline]] inline void write_row(std::string& text, const row_info& row,
                                                   std::string_view joint) {
  append(append(append(append(text, row.op), " on "), row.placement), joint);
  write_list(text, row.inputs);
  if (!row.output.empty()) append(append(text, " -> "), row.output);
}

/// "Op on placement with (inputs)": how run-time errors name a call.
[[gnu::cold]] inline std::string describe_call(std::string_view op, std::string_view placement,
                                               std::span<const std::string_view> inputs) {
  std::string text;
  write_row(text, {op, placement, inputs}, " with ");
  return text;
}

}  // namespace detail

/// Every row of a table or registry, in the order of declaration: a `std::array<row_info, N>`.
template <kernel_set Kernels>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr auto rows =
    detail::collect_rows(detail::all_rows<Kernels>{});

/// For example "Slice on HostPlacement: (HostShape) -> HostShape".
inline std::string to_string(const row_info& info) {
  std::string text;
  detail::write_row(text, info, ": ");
  return text;
}

}  // namespace kerntab

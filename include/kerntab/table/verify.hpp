#pragma once

#include <array>
#include <kerntab/table/row_info.hpp>

namespace kerntab {
namespace detail {

template <class Session, class... Tables, class... Rows>
constexpr bool verify_rows(mp::mp_list<table_row<Tables, Rows>...> /*rows*/) {
  // An array and a loop, because clang caps a fold at 256 operands.
  const std::array<bool, sizeof...(Rows)> fits = {
      Session::template runner<typename Tables::op, Rows>::template fits<Session>()...};
  bool all = true;
  for (const bool fit : fits) all = all && fit;
  return all;
}

}  // namespace detail

/// Checks that every row's kernel fits its signature in `Session`, called or not. A misfit or a
/// duplicate is a compile error that names the row. Use it as `static_assert(verify<Session>())`.
template <class Session>
constexpr bool verify() {
  return detail::verify_rows<Session>(detail::all_rows<registry<typename Session::kernels>>{});
}

}  // namespace kerntab

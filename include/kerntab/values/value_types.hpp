#pragma once

#include <boost/mp11/set.hpp>
#include <kerntab/table/registry.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Row>
using types_in_row = mp::mp_push_back<mp::mp_transform<operand_t, typename Row::inputs>,
                                      std::remove_cvref_t<typename Row::output>>;

template <class... Rows>
using types_in_rows = mp::mp_unique<mp::mp_append<mp::mp_list<>, types_in_row<Rows>...>>;

template <class Table>
using types_in_table = mp::mp_apply<types_in_rows, rows_in<Table>>;

/// Each type that a row takes or gives, once.
template <class Kernels>
using value_types_of = mp::mp_fold<mp::mp_transform<types_in_table, tables_of_t<Kernels>>,
                                   mp::mp_list<>, mp::mp_set_union>;

}  // namespace kerntab::detail

#pragma once

/// What the shards of the ready compiled rows include. See "the library's sessions".

#include <kerntab/math.hpp>
#include <kerntab/program/run.hpp>
#include <kerntab/program/trace.hpp>

namespace kerntab::detail {

struct library_rows : linked<math::kernels> {};

/// A table whose first row is a loop over elements, and so is worth optimising.
template <class Table>
using is_loop = mp::mp_bool<mp::mp_front<rows_in<Table>>::kind == kind::runtime>;

template <class Kernels>
struct loops_of {
  using tables = mp::mp_copy_if<tables_of_t<Kernels>, is_loop>;
};
template <class Kernels>
struct all_but_loops_of {
  using tables = mp::mp_remove_if<tables_of_t<Kernels>, is_loop>;
};

}  // namespace kerntab::detail

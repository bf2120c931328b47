#pragma once

/// What reading and lowering programs need to know of a ready compiled registry.

#include <kerntab/compiled.hpp>
#include <kerntab/program/lower.hpp>

namespace kerntab::detail {

template <class Kernels>
const vocabulary& compiled_vocabulary() {
  return vocabulary_of_tables(tables_of_t<Kernels>{});
}

template <class Kernels>
std::span<const symbolic_type* const> compiled_outputs() {
  return symbolic_outputs(all_rows<Kernels>{});
}

}  // namespace kerntab::detail

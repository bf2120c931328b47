#pragma once

/// What reading and lowering programs need to know of a ready compiled registry. It is compiled
/// with the rows that trace, which instantiate most of it anyway.

#include <kerntab/program/lower.hpp>
#include <kerntab/shard.hpp>

#include "rows/sessions.hpp"

namespace kerntab::detail {

std::span<const table_words> builtin_words();

template <class Kernels>
const vocabulary& compiled_vocabulary() {
  static constinit made_once<vocabulary> made;
  if constexpr (std::is_same_v<Kernels, linked<builtin>>) {
    return made.get(builtin_words());
  } else {
    return made.get(builtin_words(), words_of(tables_of_t<ops::beyond_builtin>{}));
  }
}

template <class Kernels>
std::span<const symbolic_type* const> compiled_outputs() {
  return symbolic_outputs(all_rows<Kernels>{});
}

}  // namespace kerntab::detail

#pragma once

#include <array>
#include <string_view>

namespace kerntab::cli::column {

/// In the order in which they are written.
enum name : unsigned char {
  op,
  placement,
  inputs,
  output,
  kind,
  kernel,
  attributes,
  callable,
  op_type,
  origin
};

inline constexpr std::array<std::string_view, 10> names = {
    "op",     "placement",  "inputs",   "output",  "kind",
    "kernel", "attributes", "callable", "op_type", "origin"};

/// A table has at least this many of them, from the first.
inline constexpr std::size_t required = 5;

}  // namespace kerntab::cli::column

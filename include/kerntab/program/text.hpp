#pragma once

/// The .moose text format, and pictures.

#include <cstddef>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <kerntab/program/program.hpp>
#include <string>
#include <string_view>

namespace kerntab {
namespace detail {

program parse_with(const vocabulary& words, std::string_view text, std::string file);
program read_with(const vocabulary& words, const std::string& path);

}  // namespace detail

/// The longest text that a program may have.
inline constexpr std::size_t max_program_bytes = std::size_t{1} << 30U;

/// Reads a program whose ops all have rows in `Kernels`. `file` is what errors call it. A
/// `program_error` lists every bad line.
template <kernel_set Kernels = builtin>
program parse_program(std::string_view text, std::string file = "<program>") {
  return detail::parse_with(detail::vocabulary_of<Kernels>(), text, std::move(file));
}

/// `parse_program` of a file. `path` is a string or a `std::filesystem::path`.
template <kernel_set Kernels = builtin, class Path>
  requires std::constructible_from<std::string, const Path&>
program read_program(const Path& path) {
  return detail::read_with(detail::vocabulary_of<Kernels>(), std::string(path));
}

/// One op a line. `parse_program` reads it back as the same program.
std::string to_string(const program& source);

/// A Graphviz picture, with a box around each placement's ops and a dashed edge for each message.
std::string to_dot(const program& source);

}  // namespace kerntab

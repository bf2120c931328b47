#include "builtin.hpp"

template kerntab::program kerntab::parse_program<kerntab::builtin>(std::string_view, std::string);

kerntab::program kerntab::cli::read_some(const std::string& path) {
  program source = read_program(path);
  if (source.ops.empty())
    throw program_error(detail::located(path, {1, 1}, "the program has no ops"));
  return source;
}

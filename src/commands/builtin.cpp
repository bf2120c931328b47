#include "commands/builtin.hpp"
#include "program/faults.hpp"

namespace kerntab::cli {

program parse_builtin(std::string_view text) { return parse_program<kernels>(text); }

program read_some(const std::string& path) {
  program source = read_program<kernels>(path);
  if (source.ops.empty())
    throw program_error(detail::located(path, {1, 1}, "the program has no ops"));
  return source;
}

void run_builtin(const program& source, runner& session) { run_program(source, session); }

}  // namespace kerntab::cli

#pragma once

#include <kerntab/program.hpp>
#include <string>
#include <string_view>

extern template kerntab::program kerntab::parse_program<kerntab::builtin>(std::string_view,
                                                                          std::string);

namespace kerntab::cli {

extern const jump_table<program_session<builtin>> running_kernels;
extern const jump_table<tracing_session<builtin>> lowering_kernels;

/// An empty file is an error, since it is more likely a failed export than a program.
program read_some(const std::string& path);

lowering lower_builtin(const program& source, const session_options& options = {});
void run_builtin(const program& source, program_session<builtin>& session);

}  // namespace kerntab::cli

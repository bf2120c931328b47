#pragma once

/// The passes over the library's own rows, which one file compiles for all.

#include <kerntab/kerntab.hpp>
#include <kerntab/math.hpp>
#include <kerntab/program.hpp>
#include <kerntab/tensor/npy.hpp>
#include <string>
#include <string_view>

namespace kerntab::cli {

using kernels = linked<math::kernels>;
using runner = program_session<kernels>;
using tracer = tracing_session<kernels>;

/// What a lowered program's results and transfers can be, besides units.
using plain_types = boost::mp11::mp_append<Literal, math::IntegerLiteral>;

program parse_builtin(std::string_view text);

/// An empty file is an error, since it is more likely a failed export than a program.
program read_some(const std::string& path);

void run_builtin(const program& source, runner& session);

}  // namespace kerntab::cli

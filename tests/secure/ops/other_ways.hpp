#pragma once

/// Calls a row in the two ways that are not a typed call.

#include <kerntab/math.hpp>
#include <kerntab/program/run.hpp>
#include <vector>

namespace test {

struct boxed_call {
  kerntab::box op;
  kerntab::box placement;
  std::vector<kerntab::box> inputs;
  kerntab::type_id output;
};

/// Seeded, and with the one input, "x", that the Input and Load rows read.
kerntab::program_session<kerntab::linked<kerntab::math::kernels>> row_session();

kerntab::box call_boxed(const boxed_call& call);

/// Traces the call on constants, writes the program as text, reads it back, and runs it.
kerntab::box call_traced(const boxed_call& call);

}  // namespace test

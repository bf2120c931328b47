#pragma once

#include <string>

#include "tables/cpp_plan.hpp"

namespace kerntab::cli {

/// What to append to `written`, a header of kernels, for each kernel that it does not name yet.
std::string missing_skeletons(const cpp_plan& plan, const gen_options& options,
                              const source& written);

}  // namespace kerntab::cli

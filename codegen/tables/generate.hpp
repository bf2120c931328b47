#pragma once

#include <string>

#include "tables/cpp_plan.hpp"

namespace kerntab::cli {

std::string generate_header(const cpp_plan& plan, const gen_options& options);

}  // namespace kerntab::cli

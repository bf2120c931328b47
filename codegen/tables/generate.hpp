#pragma once

#include <string>
#include <vector>

#include "tables/cpp_plan.hpp"

namespace kerntab::cli {

std::string generate_header(const cpp_plan& plan, const gen_options& options);

/// One source file per shard. `header` is how they include the header.
std::vector<std::string> generate_shards(const gen_options& options, std::string_view header);

}  // namespace kerntab::cli

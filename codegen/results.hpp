#pragma once

#include <filesystem>
#include <kerntab/program/run.hpp>
#include <span>
#include <string>

namespace kerntab::cli {

/// Prints the results and, with a folder, writes `folder/name.npy` for each. A bad name, or one
/// used twice, prints and writes none.
void deliver_results(const program& source, std::span<const program_result> results,
                     const std::optional<std::string>& folder);

}  // namespace kerntab::cli

#pragma once

#include <filesystem>
#include <kerntab/program/run.hpp>
#include <span>
#include <string>

namespace kerntab::cli {

std::string describe_results(std::span<const program_result> results);

/// Writes `folder/name.npy` for each result. A bad name, or one used twice, writes none.
void write_results(const program& source, std::span<const program_result> results,
                   const std::filesystem::path& folder);

}  // namespace kerntab::cli

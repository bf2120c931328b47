#pragma once

#include <filesystem>
#include <kerntab/program/run.hpp>
#include <span>
#include <string>

namespace kerntab::cli {

/// Raises now the errors in writing a role's results that can be foreseen.
void require_deliverable(const program& lowered, role owner, const std::filesystem::path& folder);

/// Prints the results and, with a folder, writes `folder/name.npy` for each. A bad name, or one
/// used twice, prints and writes none.
void deliver_results(const program& source, std::span<const program_result> results,
                     const std::optional<std::string>& folder);

}  // namespace kerntab::cli

#pragma once

#include <filesystem>
#include <kerntab/program/run.hpp>
#include <span>
#include <string>

namespace kerntab::cli {

/// Raises now the errors in writing the results of a role, or of all, that can be foreseen.
void require_deliverable(const program& source, std::optional<role> owner,
                         const std::filesystem::path& folder,
                         const std::vector<std::string>& files_read);

/// Prints the results and, with a folder, writes `folder/name.npy` for each. A bad name, one used
/// twice, or one of a file that was read, prints and writes none.
void deliver_results(const program& source, std::span<const program_result> results,
                     const std::optional<std::string>& folder,
                     const std::vector<std::string>& files_read);

}  // namespace kerntab::cli

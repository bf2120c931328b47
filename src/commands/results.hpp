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

/// Whether a role, or any, may read the input of this name.
bool may_read(const program& source, std::optional<role> owner, const std::string& name);

/// Raises an error for an input that no role reads, since its name is likely misspelt.
void require_read(const program& source, const std::map<std::string, std::string>& inputs);

/// Prints the results or, with a folder, writes `folder/name.npy` for each. A bad name, one used
/// twice, or one of a file that was read, writes none.
void deliver_results(const program& source, std::span<const program_result> results,
                     const std::optional<std::string>& folder,
                     const std::vector<std::string>& files_read);

}  // namespace kerntab::cli

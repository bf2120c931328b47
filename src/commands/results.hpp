#pragma once

#include <filesystem>
#include <kerntab/program/detail/packed_program.hpp>
#include <kerntab/program/run.hpp>
#include <set>
#include <span>
#include <string>

namespace kerntab::cli {

/// Raises now the errors in writing the results of a role, or of all, that can be foreseen.
void require_deliverable(const detail::packed_program& ops, std::optional<role> owner,
                         const std::filesystem::path& folder,
                         const std::vector<std::string>& files_read);

/// The names of the inputs that a role, or any, may read.
class input_names {
 public:
  input_names(const detail::packed_program& ops, std::optional<role> owner);
  [[nodiscard]] bool has(const std::string& name) const;

 private:
  std::set<std::string> whole_;
  std::set<std::string> stems_;  ///< Lowering leaves out the shares of an input that no op needs.
  bool has_any_ = false;         ///< For a Load whose key is not known before the run.
};

/// Raises an error for an input that no role reads, since its name is likely misspelt.
void require_read(const detail::packed_program& ops,
                  const std::map<std::string, std::string>& inputs);

/// Prints the results or, with a folder, writes `folder/name.npy` for each. A bad name, one used
/// twice, or one of a file that was read, writes none.
void deliver_results(const std::string& file, std::span<const program_result> results,
                     const std::optional<std::string>& folder,
                     const std::vector<std::string>& files_read);

}  // namespace kerntab::cli

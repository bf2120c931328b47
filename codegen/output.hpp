#pragma once

#include <filesystem>
#include <kerntab/files/detail/write_files.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::cli {

/// To standard output.
void print(std::string_view text);

using detail::output_file;

/// Files, known again under any other name or link.
class file_set {
 public:
  file_set() = default;
  explicit file_set(const std::vector<std::string>& paths);

  /// False when it was there already.
  bool insert(const std::filesystem::path& path);

  /// Adds an output, or raises an error if it would replace one of the files.
  void claim(const std::filesystem::path& output);

 private:
  std::set<std::string> identities_;
};

/// Replaces the files whose contents differ, once all of them are complete, and touches no other.
void write_changed(const std::vector<output_file>& files);

/// A line, as `file:line:column: cause`, for each file that `write_changed` would replace.
std::string stale_files(const std::vector<output_file>& files);

}  // namespace kerntab::cli

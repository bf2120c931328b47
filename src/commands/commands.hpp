#pragma once

/// The commands of the `kerntab` program that work on programs. Each raises
/// `kerntab::error` on bad input.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kerntab::cli {

struct run_request {
  std::string file;
  std::map<std::string, std::string> inputs;  ///< From name to .npy file.
  std::optional<std::string> folder;
  std::optional<std::size_t> max_tensor_bytes;
  bool unchecked = false;

  [[nodiscard]] std::vector<std::string> files_read() const {
    std::vector<std::string> paths = {file};
    for (const auto& [name, path] : inputs) paths.push_back(path);
    return paths;
  }
};

/// What `run` also takes when it is one party of several.
struct party_request {
  std::string role;
  std::string peers;
  std::optional<std::string> tls_folder;
  bool plaintext = false;
  std::string run_id;
  std::string listen;
  double timeout_seconds = 60;
  std::optional<double> delay_ms;
  std::optional<double> megabits;
  bool stats = false;
  char** command_line = nullptr;
};

void run_command(const run_request& request);
void party_command(const run_request& request, const party_request& party);
void lower_command(const std::string& file, const std::optional<std::string>& out, bool as_dot,
                   bool unchecked);
void check_command(const std::string& file, bool unchecked);

}  // namespace kerntab::cli

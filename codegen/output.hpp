#pragma once

#include <array>
#include <csignal>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kerntab::cli {

/// To standard output.
void print(std::string_view text);

/// Holds back Ctrl-C and its like while it lives, so that no half-written file is left behind.
class deferred_interrupts {
 public:
  deferred_interrupts();
  deferred_interrupts(const deferred_interrupts&) = delete;
  deferred_interrupts& operator=(const deferred_interrupts&) = delete;
  ~deferred_interrupts();

 private:
  static constexpr std::array<int, 3> signals = {SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), signals.size()> before_{};
};

struct output_file {
  std::filesystem::path path;
  std::string bytes;
};

/// Replaces the files whose contents differ, once all of them are complete, and touches no other.
void write_changed(const std::vector<output_file>& files);

/// A line, as `file:line:column: cause`, for each file that `write_changed` would replace.
std::string stale_files(const std::vector<output_file>& files);

}  // namespace kerntab::cli

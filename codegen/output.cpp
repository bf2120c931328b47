#include "output.hpp"

#include <algorithm>
#include <cstdio>
#include <kerntab/files/detail/file.hpp>
#include <optional>

namespace kerntab::cli {
namespace {

/// Enough of the file to tell whether it has the new bytes.
std::optional<std::string> present_bytes(const output_file& wanted) {
  std::error_code ignored;
  if (!is_regular_file(wanted.path, ignored) || detail::destination(wanted.path).is_stream())
    return std::nullopt;
  std::string bytes;
  detail::file(wanted.path).read_until(bytes, wanted.bytes.size() + 1);
  return bytes;
}

}  // namespace

file_set::file_set(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) insert(path);
}

bool file_set::insert(const std::filesystem::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0)
    return identities_.insert(detail::join({status.st_dev, ":", status.st_ino})).second;
  std::error_code ignored;
  const auto target = absolute(detail::destination(path).path, ignored);
  return identities_.insert(weakly_canonical(target, ignored).string()).second;
}

void file_set::claim(const std::filesystem::path& output) {
  // A terminal or a pipe may well be both read and written.
  std::error_code ignored;
  if (!insert(output) && (is_regular_file(output, ignored) || !exists(output, ignored)))
    detail::fail({output.string(), ": writing there would replace an input or another output"});
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw error("cannot write to standard output");
}

void write_changed(const std::vector<output_file>& files) {
  std::vector<output_file> changed;
  for (const output_file& one : files) {
    if (present_bytes(one) == one.bytes) continue;
    std::error_code ignored;  // Writing the file then fails, with a better message.
    create_directories(one.path.parent_path(), ignored);
    changed.push_back(one);
  }
  detail::write_files(changed);
}

std::string stale_files(const std::vector<output_file>& files) {
  std::string report;
  for (const output_file& one : files) {
    const std::optional<std::string> present = present_bytes(one);
    if (present == one.bytes) continue;
    const std::string old = present.value_or("");
    const auto differs =
        std::mismatch(old.begin(), old.end(), one.bytes.begin(), one.bytes.end()).first;
    report += detail::join({report.empty() ? "" : "\n", one.path.string(), ":",
                            std::count(old.begin(), differs, '\n') + 1, ":1: the file is ",
                            present ? "out of date" : "missing", "; run this without --check"});
  }
  return report;
}

}  // namespace kerntab::cli

#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <kerntab/table/detail/message.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace kerntab::detail {

/// An open file. Every failure is an error that names it.
class file {
 public:
  file(const std::filesystem::path& path, int flags, std::string name)
      : name_(std::move(name)), descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) failed((flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
  }
  explicit file(const std::filesystem::path& path) : file(path, O_RDONLY, path.string()) {}
  file(const file&) = delete;
  file& operator=(const file&) = delete;
  ~file() { ::close(descriptor_); }

  /// Reads until `bytes` has `size` bytes or the file ends. Memory grows with what the file holds,
  /// so `size` may be a claim that is not yet checked.
  void read_until(std::string& bytes, std::size_t size) const {
    constexpr std::size_t chunk = std::size_t{1} << 16U;
    struct stat status{};
    if (::fstat(descriptor_, &status) == 0)
      bytes.reserve(std::min(size, static_cast<std::size_t>(status.st_size) + chunk));
    while (bytes.size() < size) {
      const std::size_t start = bytes.size();
      bytes.resize(start + std::min(size - start, chunk));
      const ssize_t got = ::read(descriptor_, bytes.data() + start, bytes.size() - start);
      if (got < 0 && errno != EINTR) failed("read");
      bytes.resize(start + static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
      if (got == 0) return;
    }
  }

  /// All of it, or an error at its first line. A regular file is measured before any is read.
  template <class Error = error>
  [[nodiscard]] std::string read_all(std::size_t limit) const {
    std::string bytes;
    struct stat status{};
    const bool too_large = ::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) &&
                           std::cmp_greater(status.st_size, limit);
    if (!too_large) read_until(bytes, limit + 1);
    if (too_large || bytes.size() > limit)
      throw Error(join({name_, ":1:1: the file is past the limit of ", limit, " bytes"}));
    return bytes;
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t put = ::write(descriptor_, bytes.data(), bytes.size());
      if (put < 0 && errno != EINTR) failed("write");
      bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(put, 0)));
    }
  }

  [[noreturn]] void failed(std::string_view action) const {
    fail({name_, ": cannot ", action, ": ", std::generic_category().message(errno)});
  }

 private:
  std::string name_;
  int descriptor_;
};

/// New contents for a file, which replace the old ones at `commit` and not before.
class staged_file {
 public:
  staged_file(const std::filesystem::path& path, std::string_view bytes) : name_(path.string()) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {  // A device or a pipe cannot be swapped.
      file(path, O_WRONLY, name_).write(bytes);
      return;
    }
    target_ = fs::exists(old) ? fs::canonical(path, ignored) : path;
    fs::path draft;
    // No other process has this id, and no other live object in this one has this address.
    const std::string own =
        join({".kerntab-", ::getpid(), "-", reinterpret_cast<std::uintptr_t>(this), "-"});
    for (unsigned attempt = 0; attempt == 0 || fs::exists(draft, ignored); ++attempt) {
      draft = target_.parent_path() / join({own, attempt, ".tmp"});
    }
    const file out(draft, O_WRONLY | O_CREAT | O_EXCL, name_);
    draft_.path = draft;
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    out.write(bytes);
  }

  void commit() {
    if (draft_.path.empty()) return;
    std::error_code problem;
    std::filesystem::rename(draft_.path, target_, problem);
    if (problem) fail({name_, ": cannot write: ", problem.message()});
    draft_.path.clear();
  }

 private:
  struct removed_on_exit {
    std::filesystem::path path;

    removed_on_exit() = default;
    removed_on_exit(const removed_on_exit&) = delete;
    removed_on_exit& operator=(const removed_on_exit&) = delete;
    ~removed_on_exit() {
      if (!path.empty()) ::unlink(path.c_str());
    }
  };

  std::string name_;
  std::filesystem::path target_;
  removed_on_exit draft_;
};

}  // namespace kerntab::detail

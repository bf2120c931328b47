#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <kerntab/support/detail/message.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace kerntab::detail {

/// A file that is open for reading. Every failure is an error that names it.
class file {
 public:
  explicit file(const std::filesystem::path& path)
      : name_(path.string()), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) failed();
  }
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
      if (got < 0 && errno != EINTR) failed();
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

 private:
  [[noreturn]] void failed() const {
    fail({name_, ": cannot read: ", std::generic_category().message(errno)});
  }

  std::string name_;
  int descriptor_;
};

}  // namespace kerntab::detail

#pragma once

/// The one routine that writes files.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <kerntab/support/detail/message.hpp>
#include <list>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace kerntab::detail {

struct output_file {
  std::filesystem::path path;
  std::string bytes;
  bool is_private = false;  ///< For its owner alone, whatever it replaces.
};

/// Raises `errno` as an error about an output.
inline void require_written(bool succeeded, const output_file& output) {
  if (!succeeded)
    fail({output.path.string(), ": cannot write: ", std::generic_category().message(errno)});
}

class output_descriptor {
 public:
  output_descriptor(int descriptor, const output_file& output)
      : descriptor_(descriptor), output_(&output) {
    require_written(descriptor >= 0, output);
  }
  output_descriptor(const output_descriptor&) = delete;
  output_descriptor& operator=(const output_descriptor&) = delete;
  ~output_descriptor() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  [[nodiscard]] int get() const { return descriptor_; }

  void write_all() const {
    for (std::string_view rest = output_->bytes; !rest.empty();) {
      const ssize_t put = ::write(descriptor_, rest.data(), rest.size());
      require_written(put >= 0 || errno == EINTR, *output_);
      if (put > 0) rest.remove_prefix(static_cast<std::size_t>(put));
    }
  }

  /// Some file systems report a full disk only here.
  void close() { require_written(::close(std::exchange(descriptor_, -1)) == 0, *output_); }

 private:
  int descriptor_;
  const output_file* output_;
};

/// Where a path leads, after its links.
struct destination {
  std::filesystem::path path;
  /// For `/dev/stdout` and its like, the descriptor. Opening that anew would lose its position.
  int descriptor = -1;

  explicit destination(std::filesystem::path given) : path(std::move(given)) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int links = 0; links != most_links; ++links) {
      if (fs::equivalent(fs::absolute(path, ignored).parent_path(), "/dev/fd", ignored)) {
        const std::string number = path.filename().string();
        std::from_chars(number.data(), number.data() + number.size(), descriptor);
        return;
      }
      if (!fs::is_symlink(path, ignored)) return;
      path = path.parent_path() / fs::read_symlink(path, ignored);
    }
  }

  /// A device or a pipe is written to, where a file is replaced.
  [[nodiscard]] bool is_stream() const {
    struct stat status{};
    return descriptor >= 0 || (::lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode));
  }
};

/// New contents beside a file. They replace it at `commit`, and are otherwise removed.
class draft {
 public:
  draft(const output_file& output, std::filesystem::path target)
      : output_(&output), target_(std::move(target)) {}
  draft(const draft&) = delete;
  draft& operator=(const draft&) = delete;
  ~draft() {
    if (!path_.empty()) ::unlink(path_.c_str());
  }

  void write() {
    struct stat old{};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    output_descriptor out(create(replaces || output_->is_private ? 0600 : 0666), *output_);
    if (replaces && !output_->is_private) {
      // Only root may give a file away, but any member of its group may keep that.
      const bool same_group = ::fchown(out.get(), old.st_uid, old.st_gid) == 0 ||
                              ::fchown(out.get(), static_cast<uid_t>(-1), old.st_gid) == 0;
      const bool same_readers = copy_access_list(out.get()) && same_group;
      ::fchmod(out.get(), old.st_mode & (same_readers ? 07777U : 00707U));
    }
    out.write_all();
    require_written(::fsync(out.get()) == 0 || errno == EINVAL, *output_);
    out.close();
  }

  void commit() {
    require_written(::rename(path_.c_str(), target_.c_str()) == 0, *output_);
    path_.clear();
    // The new name survives a crash once its folder is synced, which not every system can do.
    if (const int folder = ::open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
        folder >= 0) {
      ::fsync(folder);
      ::close(folder);
    }
  }

 private:
  /// With an ACL, the group's bits are a mask, and mean something else without it. The new file
  /// must also not keep one that its folder gave it.
  [[nodiscard]] bool copy_access_list([[maybe_unused]] int descriptor) const {
#ifdef __linux__
    constexpr const char* name = "system.posix_acl_access";
    std::string list(XATTR_SIZE_MAX, '\0');
    const ssize_t size = ::getxattr(target_.c_str(), name, list.data(), list.size());
    if (size > 0)
      return ::fsetxattr(descriptor, name, list.data(), static_cast<std::size_t>(size), 0) == 0;
    const auto has_none = [] { return errno == ENODATA || errno == ENOTSUP; };
    return has_none() && (::fremovexattr(descriptor, name) == 0 || has_none());
#else
    return true;
#endif
  }

  int create(mode_t mode) {
    for (unsigned attempt = 0;; ++attempt) {
      std::filesystem::path path =
          target_.parent_path() /
          join({".kerntab-", ::getpid(), "-", reinterpret_cast<std::uintptr_t>(this), "-", attempt,
                ".tmp"});
      const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      if (descriptor >= 0) path_ = std::move(path);
      if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
  }

  const output_file* output_;
  std::filesystem::path target_;
  std::filesystem::path path_;
};

/// Puts off the signals that would end the process, whichever thread takes them, until the last of
/// these is destroyed.
class held_signals {
 public:
  held_signals() {
    const std::lock_guard lock(mutex_);
    if (holders_++ == 0) replace(SIG_DFL, note);
  }
  held_signals(const held_signals&) = delete;
  held_signals& operator=(const held_signals&) = delete;
  ~held_signals() {
    const std::lock_guard lock(mutex_);
    if (--holders_ != 0) return;
    replace(note, SIG_DFL);
    if (const int signal = pending_.exchange(0); signal != 0) ::kill(::getpid(), signal);
  }

 private:
  static void note(int signal) { pending_ = signal; }

  static void replace(void (*from)(int), void (*to)(int)) {
    for (const int signal :
         {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ}) {
      struct sigaction action{};
      if (::sigaction(signal, nullptr, &action) != 0 || action.sa_handler != from) continue;
      action.sa_handler = to;
      action.sa_flags = SA_RESTART;
      ::sigaction(signal, &action, nullptr);
    }
  }

  static inline std::mutex mutex_;
  static inline unsigned holders_ = 0;
  static inline std::atomic<int> pending_ = 0;
};

/// Replaces files only when all the new ones are on the disk, and keeps their owners and modes. An
/// error or a signal leaves no part of a file behind.
inline void write_files(std::span<const output_file> outputs) {
  // Streams come first, since one may wait for ever, and must then answer Ctrl-C.
  for (const output_file& one : outputs) {
    const destination to(one.path);
    if (!to.is_stream()) continue;
    output_descriptor out(to.descriptor >= 0 ? ::fcntl(to.descriptor, F_DUPFD_CLOEXEC, 0)
                                             : ::open(to.path.c_str(), O_WRONLY | O_CLOEXEC),
                          one);
    out.write_all();
    out.close();
  }
  const held_signals whole;
  std::list<draft> drafts;
  for (const output_file& one : outputs) {
    if (const destination to(one.path); !to.is_stream()) drafts.emplace_back(one, to.path).write();
  }
  for (draft& one : drafts) one.commit();
}

}  // namespace kerntab::detail

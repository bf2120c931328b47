#pragma once

#if __has_include(<sched.h>)
#include <sched.h>  // Far lighter than <thread>.
#else
#include <thread>
#endif

#include <atomic>
#include <cstddef>
#include <memory>

namespace kerntab::detail {

/// An immutable `T` that one writer at a time replaces, and that readers use without a lock or a
/// retry. (`std::atomic<std::shared_ptr>` takes a lock.)
///
/// A reader counts itself in before it loads the pointer. So once the writer has swapped the
/// pointer and then seen each counter at zero, nobody holds the old value. There are two counters
/// so that new readers can be sent to the other one, and cannot keep the writer waiting for ever.
template <class T>
class published {
 public:
  published() = default;
  published(const published&) = delete;
  published& operator=(const published&) = delete;
  ~published() { delete current_.load(); }

  /// `read` must be short, must not write, and must keep no pointer into the value.
  template <class Read>
  auto read(Read read) const {
    struct visit {
      std::atomic<std::size_t>& readers;
      ~visit() { --readers; }
    } const inside{readers_[side_.load()]};
    ++inside.readers;
    return read(*current_.load());
  }

  /// For the writer.
  [[nodiscard]] const T& current() const { return *current_.load(); }

  void replace(std::unique_ptr<const T> next) noexcept {
    const std::unique_ptr<const T> old(current_.exchange(next.release()));
    await_readers();
  }

  /// Returns once every `read` that had begun is over.
  void await_readers() noexcept {
    for (int pass = 0; pass != 2; ++pass) {
      const unsigned draining = side_.fetch_xor(1);
      while (readers_[draining].load() != 0) {
#if __has_include(<sched.h>)
        sched_yield();
#else
        std::this_thread::yield();
#endif
      }
    }
  }

 private:
  std::atomic<const T*> current_{new T()};
  std::atomic<unsigned> side_{0};
  mutable std::atomic<std::size_t> readers_[2]{};
};

}  // namespace kerntab::detail

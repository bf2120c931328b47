#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <kerntab/table/detail/message.hpp>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace kerntab::detail {

/// A counted block of memory, or nothing. Unlike a `shared_ptr` it holds no pointer to code, so a
/// tensor may outlive the shared library that made it.
class storage {
 public:
  storage() = default;

  explicit storage(std::size_t bytes)
      : count_(static_cast<std::size_t*>(std::malloc(bytes + padding))) {
    if (count_ == nullptr) fail({"out of memory for a tensor of ", bytes, " bytes"});
    *count_ = 1;
    if (bytes >= 2 * huge_page) ask_for_huge_pages(bytes);
  }

  storage(const storage& other) noexcept : count_(other.count_) {
    if (count_ != nullptr) __atomic_fetch_add(count_, 1, __ATOMIC_RELAXED);
  }
  storage(storage&& other) noexcept : count_(std::exchange(other.count_, nullptr)) {}
  storage& operator=(storage other) noexcept {
    std::swap(count_, other.count_);
    return *this;
  }
  ~storage() {
    if (count_ != nullptr && __atomic_fetch_sub(count_, 1, __ATOMIC_ACQ_REL) == 1) release(count_);
  }

  /// Starts on a cache line, so that vector stores do not straddle two.
  [[nodiscard]] void* data() const { return aligned_after(cache_line); }

 private:
  static constexpr std::size_t cache_line = 64;
  static constexpr std::size_t padding = cache_line;
  static constexpr std::size_t page = 4096;
  static constexpr std::size_t huge_page = std::size_t{2} << 20U;

  [[nodiscard]] char* aligned_after(std::size_t alignment) const {
    return reinterpret_cast<char*>(count_) +
           (alignment - reinterpret_cast<std::uintptr_t>(count_) % alignment);
  }

  // Out of line, or g++ sees a use after free in any function that drops two references.
  [[gnu::noinline]] static void release(std::size_t* block) { std::free(block); }

  /// First touch is most of the cost of a large new tensor, and huge pages halve it. Only advice.
  void ask_for_huge_pages([[maybe_unused]] std::size_t bytes) const {
#ifdef MADV_HUGEPAGE
    madvise(aligned_after(page), bytes - page, MADV_HUGEPAGE);
#endif
  }

  std::size_t* count_ = nullptr;
};

}  // namespace kerntab::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <kerntab/support/detail/message.hpp>
#include <new>
#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace kerntab::detail {

/// The most bytes that one new tensor may take on this thread. An executor lowers it for a program.
inline thread_local constinit std::size_t tensor_byte_limit = SIZE_MAX;

[[noreturn, gnu::cold]] inline void tensor_past_limit(std::size_t bytes, std::size_t limit) {
  fail({"a tensor of ", bytes, " bytes is past the limit of ", limit});
}

/// A counted block of memory, or nothing. Unlike a `shared_ptr` its own memory needs no pointer to
/// code, so a tensor may outlive the shared library that made it.
class storage {
 public:
  storage() = default;

  explicit storage(std::size_t bytes) : block_(allocate(bytes)) {}

  /// Stands for memory that `owner` holds, and calls `let_go(owner)` when it is no longer needed.
  storage(void* owner, void (*let_go)(void*)) : block_(allocate(0)) {
    block_->data = static_cast<char*>(owner);
    block_->let_go = let_go;
  }

  storage(const storage& other) noexcept : block_(other.block_) {
    if (block_ != nullptr) __atomic_fetch_add(&block_->count, 1, __ATOMIC_RELAXED);
  }
  storage(storage&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  storage& operator=(storage other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~storage() {
    if (block_ != nullptr && __atomic_fetch_sub(&block_->count, 1, __ATOMIC_ACQ_REL) == 1)
      release(block_);
  }

  /// Starts on a cache line, so that vector stores do not straddle two.
  [[nodiscard]] void* data() const { return block_->data; }

 private:
  struct header {
    std::size_t count;
    char* data;
    void (*let_go)(void*) = nullptr;
  };

  static constexpr std::size_t cache_line = 64;
  static constexpr std::size_t huge_page = std::size_t{2} << 20U;

  /// First touch is most of the cost of a large new tensor, so one gets whole huge pages.
  [[gnu::noinline]] static header* allocate(std::size_t bytes) {
    if (bytes > tensor_byte_limit) tensor_past_limit(bytes, tensor_byte_limit);
    const std::size_t unit = bytes >= 2 * huge_page ? huge_page : cache_line;
    const std::size_t rounded = (bytes + unit - 1) & ~(unit - 1);
    char* const memory = static_cast<char*>(std::malloc(sizeof(header) + unit + rounded));
    if (memory == nullptr) fail({"out of memory for a tensor of ", bytes, " bytes"});
    char* data = memory + sizeof(header);
    data += (0 - reinterpret_cast<std::uintptr_t>(data)) & (unit - 1);
#ifdef MADV_HUGEPAGE
    if (unit == huge_page) madvise(data, rounded, MADV_HUGEPAGE);
#endif
    return new (memory) header{1, data};
  }

  // Out of line, or g++ sees a use after free in any function that drops two references.
  [[gnu::noinline]] static void release(header* block) {
    if (block->let_go != nullptr) block->let_go(block->data);
    std::free(block);
  }

  header* block_ = nullptr;
};

/// Sets the most bytes that a new tensor may take on this thread, for as long as it lives.
class tensor_limit_scope {
 public:
  explicit tensor_limit_scope(std::size_t bytes)
      : before_(std::exchange(tensor_byte_limit, bytes)) {}
  tensor_limit_scope(const tensor_limit_scope&) = delete;
  tensor_limit_scope& operator=(const tensor_limit_scope&) = delete;
  ~tensor_limit_scope() { tensor_byte_limit = before_; }

 private:
  std::size_t before_;
};

}  // namespace kerntab::detail

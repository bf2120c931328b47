#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/dynamic/detail/key_table.hpp>
#include <utility>

namespace kerntab::detail {

/// What open registries have answered this thread, so that asking again takes no lock. It holds
/// only rows that last as long as the process. A key includes its registry's version, so an answer
/// from before a change is never found.
template <class = void>  // So that only the files that use it compile it.
class recent_answers {
 public:
  struct answer {
    const boxed_row* row = nullptr;
    const provider_and_arch* owner = nullptr;
    explicit operator bool() const { return row != nullptr; }
  };

  [[gnu::always_inline]] static const key_cell<answer>* find(std::uint64_t key) {
    return table_ != nullptr ? table_->find_quickly(key) : nullptr;
  }

  static void keep(std::uint64_t key, answer found) {
    if (has_ended_) return;
    static thread_local const struct until_thread_ends {
      ~until_thread_ends() {
        delete std::exchange(table_, nullptr);
        has_ended_ = true;
      }
    } cleaner;
    if (count_ == capacity_) {  // Forgetting all also drops the answers that are out of date.
      capacity_ = capacity_ == 0 ? 64 : capacity_ < most ? 4 * capacity_ : most;
      delete std::exchange(table_, new key_table<answer>(capacity_));
      count_ = 0;
    }
    (*table_)[key] = found;
    ++count_;
  }

 private:
  static constexpr std::size_t most = 4096;

  // None has a destructor, so they cost a lookup no test, and a global's destructor may use them.
  static inline thread_local constinit key_table<answer>* table_ = nullptr;
  static inline thread_local constinit std::size_t count_ = 0;
  static inline thread_local constinit std::size_t capacity_ = 0;
  static inline thread_local constinit bool has_ended_ = false;
};

}  // namespace kerntab::detail

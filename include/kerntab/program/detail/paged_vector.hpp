#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace kerntab::detail {

/// A list that grows without a second copy of itself, and whose items stay where they are. So does
/// a `std::deque`, but its small blocks are slow to index, and leave the heap in shreds.
template <class T>
class paged_vector {
 public:
  paged_vector() = default;
  paged_vector(const paged_vector& other) {
    for (std::size_t at = 0; at != other.size(); ++at) emplace_back(other[at]);
  }
  paged_vector(paged_vector&& other) noexcept { *this = std::move(other); }
  paged_vector& operator=(const paged_vector& other) {
    *this = paged_vector(other);
    return *this;
  }
  paged_vector& operator=(paged_vector&& other) noexcept {
    pages_ = std::exchange(other.pages_, {});
    size_ = std::exchange(other.size_, 0);
    return *this;
  }
  ~paged_vector() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  const T& operator[](std::size_t at) const { return pages_[at / page_size][at % page_size]; }
  T& operator[](std::size_t at) { return pages_[at / page_size][at % page_size]; }

  template <class... Arguments>
  void emplace_back(Arguments&&... arguments) {
    if (size_ == pages_.size() * page_size) pages_.emplace_back().reserve(page_size);
    pages_.back().emplace_back(std::forward<Arguments>(arguments)...);
    ++size_;
  }

  /// Says that the item at `at` and all before it will not be read again.
  void free_through(std::size_t at) {
    if ((at + 1) % page_size == 0) pages_[at / page_size] = std::vector<T>();
  }

 private:
  static constexpr std::size_t page_size = 1024;

  std::vector<std::vector<T>> pages_;
  std::size_t size_ = 0;
};

}  // namespace kerntab::detail

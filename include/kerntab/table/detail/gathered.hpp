#pragma once

#include <cstddef>
#include <kerntab/table/inputs.hpp>
#include <new>
#include <string>  // For std::allocator, at a fraction of the cost of <memory>.

namespace kerntab::detail {

/// Items that a call puts side by side for a `vec` input. A few need no allocation, and unlike
/// those of a `std::vector` they may be bools.
template <class T>
class gathered {
 public:
  gathered() {}  // NOLINT(modernize-use-equals-default): so that `{}` does not zero the room.
  gathered(const gathered&) = delete;
  gathered& operator=(const gathered&) = delete;
  ~gathered() {
    while (size_ != 0) items_[--size_].~T();
    if (capacity_ > few) std::allocator<T>().deallocate(items_, capacity_);
  }

  /// Makes the items from `make(position)`, once.
  template <class Make>
  vec<T> fill(std::size_t count, Make make) {
    if (count > few) items_ = std::allocator<T>().allocate(count);
    for (capacity_ = count; size_ != count; ++size_)
      ::new (static_cast<void*>(items_ + size_)) T(make(size_));
    return {items_, size_};
  }

 private:
  static constexpr std::size_t few = 256 / sizeof(T);

  alignas(T) unsigned char nearby_[few * sizeof(T) + 1];
  T* items_ = reinterpret_cast<T*>(nearby_);
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace kerntab::detail

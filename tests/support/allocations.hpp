#pragma once

#include <malloc.h>

#include <cstddef>

// Sanitizers bring their own allocator, and their own way to ask it.
extern "C" [[gnu::weak]] std::size_t
__sanitizer_get_current_allocated_bytes();  // NOLINT(bugprone-reserved-identifier)

namespace test {

/// The bytes now held from `malloc` and `new`.
inline std::size_t allocated_bytes() {
  if (__sanitizer_get_current_allocated_bytes != nullptr)
    return __sanitizer_get_current_allocated_bytes();
  const auto info = mallinfo2();
  return info.uordblks + info.hblkhd;
}

}  // namespace test

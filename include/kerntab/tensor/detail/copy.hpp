#pragma once

/// Copies the elements of a view into adjacent memory. Only the size of an element matters here, so
/// types of one size share their code.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/tensor/detail/layout.hpp>
#include <kerntab/tensor/detail/parallel.hpp>

namespace kerntab::detail {

using lanes32 [[gnu::vector_size(32)]] = std::uint32_t;
using lanes64 [[gnu::vector_size(32)]] = std::uint64_t;

/// Copies `rows.count` runs of `run.count` elements of `Size` bytes.
template <std::int64_t Size>
struct copy_block {
  static constexpr std::int64_t lanes = 32 / Size;

  [[gnu::always_inline]] void operator()(char* to, const char* from, stepping rows,
                                         stepping run) const {
    if (run.stride == 1 && run.count <= 4) return short_runs(to, from, rows, run.count);
    for (std::int64_t row = 0; row != rows.count; ++row, to += run.count * Size) {
      const char* const start = from + row * rows.stride * Size;
      if (run.stride == 1) {
        std::memcpy(to, start, static_cast<std::size_t>(run.count * Size));
        continue;
      }
      std::int64_t done = 0;
      if constexpr (Size == 4 || Size == 8) {
        if (run.stride == 2) done = every_other(to, start, run.count);
        if (run.stride == -1) done = reversed(to, start, run.count);
      }
      gather<Size>(to, start, done, run);
    }
  }

 private:
  /// With a length known while compiling, each run is a few moves instead of a call.
  [[gnu::always_inline]] static void short_runs(char* to, const char* from, stepping rows,
                                                std::int64_t length) {
    switch (length) {
      case 1: return gather<Size>(to, from, 0, rows);
      case 2: return gather<2 * Size>(to, from, 0, rows);
      case 3: return gather<3 * Size>(to, from, 0, rows);
      default: return gather<4 * Size>(to, from, 0, rows);
    }
  }

  template <std::int64_t Bytes>
  [[gnu::always_inline]] static void gather(char* to, const char* from, std::int64_t first,
                                            stepping items) {
    const std::int64_t stride = items.stride * Size;
#pragma GCC unroll 4
    for (std::int64_t i = first; i < items.count; ++i)
      std::memcpy(to + i * Bytes, from + i * stride, Bytes);
  }

  // These two return how many elements they copied; `gather` does the rest.

  [[gnu::always_inline]] static std::int64_t every_other(char* to, const char* from,
                                                         std::int64_t count) {
    const std::int64_t whole = count - count % lanes;
#pragma GCC unroll 2
    for (std::int64_t i = 0; i < whole; i += lanes) {
      choose<Size == 4, lanes32, lanes64> low, high;
      std::memcpy(&low, from + 2 * i * Size, 32);
      // One element early, so that the last load ends on the last element in view.
      std::memcpy(&high, from + (2 * i + lanes - 1) * Size, 32);
      if constexpr (Size == 4) {
        low = __builtin_shufflevector(low, high, 0, 2, 4, 6, 9, 11, 13, 15);
      } else {
        low = __builtin_shufflevector(low, high, 0, 2, 5, 7);
      }
      std::memcpy(to + i * Size, &low, 32);
    }
    return whole;
  }

  [[gnu::always_inline]] static std::int64_t reversed(char* to, const char* from,
                                                      std::int64_t count) {
    const std::int64_t whole = count - count % lanes;
#pragma GCC unroll 2
    for (std::int64_t i = 0; i < whole; i += lanes) {
      choose<Size == 4, lanes32, lanes64> items;
      std::memcpy(&items, from - (i + lanes - 1) * Size, 32);
      if constexpr (Size == 4) {
        items = __builtin_shufflevector(items, items, 7, 6, 5, 4, 3, 2, 1, 0);
      } else {
        items = __builtin_shufflevector(items, items, 3, 2, 1, 0);
      }
      std::memcpy(to + i * Size, &items, 32);
    }
    return whole;
  }
};

template <std::int64_t Size>
void copy_elements(void* out, const void* base, const layout& view) {
  const std::size_t bytes = view.size() * Size;
  if (bytes == 0) return;
  const merged_axes whole(view);
  const stepping outer = whole.axes[whole.outermost];
  const auto count = static_cast<std::size_t>(outer.count);
  split_range(count, bytes, [&](std::size_t first, std::size_t last) {
    merged_axes part = whole;
    part.offset += static_cast<std::int64_t>(first) * outer.stride;
    part.axes[part.outermost].count = static_cast<std::int64_t>(last - first);
    char* to = static_cast<char*>(out) + (first == 0 ? 0 : bytes / count * first);
    part.for_each_block([&](std::int64_t offset) {
      for_memory::run(copy_block<Size>{}, to, static_cast<const char*>(base) + offset * Size,
                      part.axes[1], part.axes[0]);
      to += part.axes[0].count * part.axes[1].count * Size;
    });
  });
}

}  // namespace kerntab::detail

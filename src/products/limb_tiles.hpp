#pragma once

/// Products of 128-bit matrices with AVX-512's multiplier of 52-bit numbers. An element is three
/// limbs, of 52, 52 and 24 bits, and nine half products of those fall below 2^128. See "how
/// ring matrices are multiplied".

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <kerntab/dispatch/levels.hpp>

#include "products/tiles.hpp"

#ifdef __x86_64__

namespace kerntab::detail {

struct avx512_ifma : cpu::avx512 {
  KERNTAB_TUNED_FOR("avx512f,avx512ifma");

  static bool available() {
    unsigned words[4] = {};
    return is_available<cpu::avx512>() &&
           __get_cpuid_count(7, 0, words, words + 1, words + 2, words + 3) != 0 &&
           (words[1] & bit_AVX512IFMA) != 0;
  }
};

struct limb_product {
  using limb = std::uint64_t;
  using lanes [[gnu::vector_size(64)]] = limb;
  static constexpr std::size_t height = 4;
  static constexpr std::size_t width = 16;
  /// A sum gains less than 2^55 a step, so it cannot overflow.
  static constexpr std::size_t depth = 256;
  static constexpr std::size_t block_width =
      strip_bytes / (depth * 3 * width * sizeof(limb)) * width;

  static void run(uint128* out, const uint128* left, const uint128* right, product_size size,
                  void* scratch) {
    auto* const strips = static_cast<limb*>(scratch);
    limb sliver[depth * 3 * height];
    std::fill_n(out, size.rows * size.columns, 0);
    for (std::size_t k = 0; k < size.inner; k += depth) {
      const std::size_t steps = std::min(depth, size.inner - k);
      for (std::size_t first = 0; first < size.columns; first += block_width) {
        const std::size_t last = std::min(size.columns, first + block_width);
        for (std::size_t j = first; j < last; j += width)
          split<width>(strips + (j - first) * 3 * steps, right + k * size.columns + j, steps,
                       size.columns, last - j, 1);
        for (std::size_t i = 0; i < size.rows; i += height) {
          split<height>(sliver, left + i * size.inner + k, steps, 1, size.rows - i, size.inner);
          for (std::size_t j = first; j < last; j += width) {
            add_tile(out + i * size.columns + j, size.columns, sliver,
                     strips + (j - first) * 3 * steps,
                     {std::min(height, size.rows - i), steps, std::min(width, last - j)});
          }
        }
      }
    }
  }

 private:
  /// For each step, the low, middle and high limbs of `Count` elements, or of zeros past the
  /// `present` ones. The multiplier ignores what is above 52 bits.
  template <std::size_t Count>
  static void split(limb* to, const uint128* from, std::size_t steps, std::size_t step_stride,
                    std::size_t present, std::size_t stride) {
    for (std::size_t k = 0; k != steps; ++k, to += 3 * Count) {
      for (std::size_t i = 0; i != Count; ++i) {
        const uint128 element = i < present ? from[k * step_stride + i * stride] : 0;
        to[i] = static_cast<limb>(element);
        to[Count + i] = static_cast<limb>(element >> 52U);
        to[2 * Count + i] = static_cast<limb>(element >> 104U);
      }
    }
  }

  // In assembly, since <immintrin.h> would cost every user's file more than all of this does.
  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] static void add_low(lanes& sum,
                                                                                const limb& a,
                                                                                const lanes& b) {
    asm("vpmadd52luq %2%{1to8%}, %1, %0" : "+v"(sum) : "v"(b), "m"(a));
  }
  [[gnu::target("avx512f,avx512ifma"), gnu::always_inline]] static void add_high(lanes& sum,
                                                                                 const limb& a,
                                                                                 const lanes& b) {
    asm("vpmadd52huq %2%{1to8%}, %1, %0" : "+v"(sum) : "v"(b), "m"(a));
  }

  [[gnu::target("avx512f,avx512ifma")]] static void add_tile(uint128* out, std::size_t stride,
                                                             const limb* sliver, const limb* strip,
                                                             product_size tile) {
    lanes sums[height][2][3] = {};
    for (std::size_t k = 0; k != tile.inner; ++k, sliver += 3 * height, strip += 3 * width) {
#pragma GCC unroll 2
      for (std::size_t half = 0; half != 2; ++half) {
        lanes low, middle, high;
        std::memcpy(&low, strip + 8 * half, sizeof low);
        std::memcpy(&middle, strip + width + 8 * half, sizeof middle);
        std::memcpy(&high, strip + 2 * width + 8 * half, sizeof high);
#pragma GCC unroll 4
        for (std::size_t i = 0; i != height; ++i) {
          lanes(&sum)[3] = sums[i][half];
          add_low(sum[0], sliver[i], low);
          add_high(sum[1], sliver[i], low);
          add_low(sum[1], sliver[i], middle);
          add_low(sum[1], sliver[height + i], low);
          add_high(sum[2], sliver[i], middle);
          add_high(sum[2], sliver[height + i], low);
          add_low(sum[2], sliver[i], high);
          add_low(sum[2], sliver[height + i], middle);
          add_low(sum[2], sliver[2 * height + i], low);
        }
      }
    }
    limb parts[height][2][3][8];
    std::memcpy(parts, sums, sizeof parts);
    for (std::size_t i = 0; i != tile.rows; ++i) {
      for (std::size_t j = 0; j != tile.columns; ++j) {
        const auto& part = parts[i][j / 8];
        out[i * stride + j] +=
            part[0][j % 8] + (uint128{part[1][j % 8]} << 52U) + (uint128{part[2][j % 8]} << 104U);
      }
    }
  }
};

}  // namespace kerntab::detail

#endif

#pragma once

/// Note: how ring matrices are multiplied.
///
/// A tile of the result stays in registers while the inner axis goes by. The right operand is first
/// copied, a block at a time, into strips as wide as a tile, which the tiles then read in order
/// from the second cache. The rows of the left operand are adjacent already, and are read where
/// they lie.

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <kerntab/tensor/matrix_product.hpp>

namespace kerntab::detail {

template <class T, std::size_t Bytes>
struct lanes_of {
  using type [[gnu::vector_size(Bytes)]] = T;
};
template <std::size_t Bytes>
struct lanes_of<uint128, Bytes> {
  using type = uint128;
};

/// The most that a block of the right operand takes.
inline constexpr std::size_t strip_bytes = std::size_t{384} << 10U;

/// A tile has `Height` rows of `Vectors` vectors of `Bytes` bytes.
template <class T, std::size_t Bytes, std::size_t Height, std::size_t Vectors>
struct tiled_product {
  using lanes = typename lanes_of<T, Bytes>::type;
  static constexpr std::size_t lane_count = Bytes / sizeof(T);
  static constexpr std::size_t width = Vectors * lane_count;
  static constexpr std::size_t depth = 256;
  static constexpr std::size_t block_width = strip_bytes / (depth * width * sizeof(T)) * width;

  /// `strips` is scratch space, on a cache line.
  [[gnu::always_inline]] static void run(T* out, const T* left, const T* right, product_size size,
                                         T* strips) {
    if (size.columns == 1) return by_column(out, left, right, size);
    std::fill_n(out, size.rows * size.columns, T{});
    if (size.rows == 1) return by_row(out, left, right, size);
    for (std::size_t k = 0; k < size.inner; k += depth) {
      const std::size_t steps = std::min(depth, size.inner - k);
      for (std::size_t first = 0; first < size.columns; first += block_width) {
        const std::size_t last = std::min(size.columns, first + block_width);
        pack(strips, right + k * size.columns + first, steps, last - first, size.columns);
        for (std::size_t i = 0; i < size.rows; i += Height) {
          for (std::size_t j = first; j < last; j += width) {
            add_tile(out + i * size.columns + j, left + i * size.inner + k,
                     strips + (j - first) * steps, size,
                     {std::min(Height, size.rows - i), steps, std::min(width, last - j)});
          }
        }
      }
    }
  }

 private:
  [[gnu::always_inline]] static void pack(T* strips, const T* from, std::size_t steps,
                                          std::size_t columns, std::size_t stride) {
    for (std::size_t k = 0; k != steps; ++k, from += stride) {
      for (std::size_t j = 0; j < columns; j += width) {
        T* const to = strips + j * steps + k * width;
        if (j + width <= columns) {
          std::memcpy(to, from + j, width * sizeof(T));
        } else {
          std::fill(std::copy(from + j, from + columns, to), to + width, T{});
        }
      }
    }
  }

  [[gnu::always_inline]] static void add_tile(T* out, const T* left, const T* strip,
                                              product_size whole, product_size tile) {
    const T* starts[Height];  // A tile at the edge repeats its last row, and drops the repeats.
    for (std::size_t i = 0; i != Height; ++i)
      starts[i] = left + std::min(i, tile.rows - 1) * whole.inner;
    lanes sums[Height][Vectors] = {};
    for (std::size_t k = 0; k != tile.inner; ++k, strip += width) {
      lanes step[Vectors];
#pragma GCC unroll 4
      for (std::size_t j = 0; j != Vectors; ++j)
        std::memcpy(&step[j], strip + j * lane_count, sizeof(lanes));
#pragma GCC unroll 8
      for (std::size_t i = 0; i != Height; ++i) {
#pragma GCC unroll 4
        for (std::size_t j = 0; j != Vectors; ++j) sums[i][j] += starts[i][k] * step[j];
      }
    }
    T part[Height][width];
#pragma GCC unroll 8
    for (std::size_t i = 0; i != Height; ++i) {
#pragma GCC unroll 4
      for (std::size_t j = 0; j != Vectors; ++j)
        std::memcpy(part[i] + j * lane_count, &sums[i][j], sizeof(lanes));
    }
    for (std::size_t i = 0; i != tile.rows; ++i)
      add_scaled(out + i * whole.columns, T{1}, part[i], tile.columns);
  }

  [[gnu::always_inline]] static void add_scaled(T* out, T factor, const T* row, std::size_t count) {
    std::size_t j = 0;
    for (lanes sum, term; j + lane_count <= count; j += lane_count) {
      std::memcpy(&sum, out + j, sizeof sum);
      std::memcpy(&term, row + j, sizeof term);
      sum += factor * term;
      std::memcpy(out + j, &sum, sizeof sum);
    }
    for (; j != count; ++j) out[j] += factor * row[j];
  }

  // With a vector on either side each element is used once, so nothing is worth copying.

  [[gnu::always_inline]] static void by_row(T* out, const T* left, const T* right,
                                            product_size size) {
    for (std::size_t k = 0; k != size.inner; ++k)
      add_scaled(out, left[k], right + k * size.columns, size.columns);
  }

  [[gnu::always_inline]] static void by_column(T* out, const T* left, const T* right,
                                               product_size size) {
    constexpr std::size_t together = 8;  // These rows share each load of the column.
    std::size_t i = 0;
    for (; i + together <= size.rows; i += together)
      rows_by_column<together>(out + i, left + i * size.inner, right, size.inner);
    for (; i != size.rows; ++i)
      rows_by_column<1>(out + i, left + i * size.inner, right, size.inner);
  }

  template <std::size_t Rows>
  [[gnu::always_inline]] static void rows_by_column(T* out, const T* left, const T* right,
                                                    std::size_t inner) {
    constexpr std::size_t chains = Rows == 1 ? Vectors : 1;  // One sum alone would wait for itself.
    lanes sums[Rows * chains] = {};
    std::size_t done = 0;
    for (lanes a, b; done + chains * lane_count <= inner; done += chains * lane_count) {
#pragma GCC unroll 8
      for (std::size_t j = 0; j != Rows * chains; ++j) {
        const std::size_t k = done + j % chains * lane_count;
        std::memcpy(&a, left + j / chains * inner + k, sizeof a);
        std::memcpy(&b, right + k, sizeof b);
        sums[j] += a * b;
      }
    }
    T parts[Rows][chains * lane_count];
#pragma GCC unroll 8
    for (std::size_t j = 0; j != Rows * chains; ++j)
      std::memcpy(parts[j / chains] + j % chains * lane_count, &sums[j], sizeof(lanes));
    T totals[Rows] = {};
    for (std::size_t lane = 0; lane != chains * lane_count; ++lane) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i != Rows; ++i) totals[i] += parts[i][lane];
    }
    for (; done != inner; ++done) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i != Rows; ++i) totals[i] += left[i * inner + done] * right[done];
    }
    std::copy_n(totals, Rows, out);
  }
};

}  // namespace kerntab::detail

#pragma once

#include <cstddef>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/tensor/detail/simd.hpp>
#include <kerntab/tensor/ndarray.hpp>

namespace kerntab::detail {

template <class T>
[[gnu::noinline]] dense_cells<T> broadcast_cells(const ndarray<T>& array, const extents& shape) {
  if (array.shape() == shape) return dense_cells<T>(array);
  return dense_cells<T>(raw::with_layout(array, broadcast_layout(raw::layout_of(array), shape)));
}

template <class Combine>
struct combine_cells {
  template <class Cell>
  [[gnu::always_inline]] static void run(Cell* __restrict out, const Cell* a, const Cell* b,
                                         std::size_t count) {
    // Blocks of a fixed size, which g++ vectorises at -O2 too.
    constexpr std::size_t block = 32 / sizeof(Cell);
    std::size_t i = 0;
    for (; i + block <= count; i += block) {
      for (std::size_t j = 0; j != block; ++j) out[i + j] = Combine{}(a[i + j], b[i + j]);
    }
    for (; i != count; ++i) out[i] = Combine{}(a[i], b[i]);
  }
};

/// `Combine{}(x, y)` for each pair of elements, with NumPy's broadcasting. For bits, it combines
/// whole words.
template <class Combine, class T>
ndarray<T> combine(const ndarray<T>& x, const ndarray<T>& y) {
  const extents shape = broadcast_shape(x.shape(), y.shape());
  const dense_cells<T> a = broadcast_cells(x, shape);
  const dense_cells<T> b = broadcast_cells(y, shape);
  return raw::build<T>(shape, [&](cell_t<T>* out, std::size_t count) {
    const std::size_t cells = cells_for<T>(count);
    split_range(cells, cells * sizeof(cell_t<T>), [&](std::size_t first, std::size_t last) {
      run_vectorised<combine_cells<Combine>>(best_instruction_set(), out + first, a.data() + first,
                                             b.data() + first, last - first);
    });
  });
}

/// Element i of the result is `convert(element i, i)`.
template <class Result, class T, class Convert>
ndarray<Result> convert_each(const ndarray<T>& x, Convert convert) {
  const dense_cells<T> cells(x);
  return ndarray<Result>::generate(x.shape(),
                                   [&](std::size_t i) -> Result { return convert(cells[i], i); });
}

}  // namespace kerntab::detail

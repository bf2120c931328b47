#pragma once

#include <concepts>
#include <cstddef>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace kerntab {
namespace detail {

template <class T>
[[gnu::noinline]] dense_elements<T> broadcast_elements(const ndarray<T>& array,
                                                       const extents& shape) {
  return dense_elements<T>(array.shape() == shape ? array : array.broadcast_to(shape));
}

struct combine_cells {
  template <class Cell, class Combine>
  [[gnu::always_inline]] void operator()(Cell* __restrict out, const Cell* a, const Cell* b,
                                         std::size_t count, Combine combine) const {
    // Blocks of a fixed size, which g++ vectorises at -O2 too.
    constexpr std::size_t block = 32 / sizeof(Cell);
    std::size_t i = 0;
    for (; i + block <= count; i += block) {
      for (std::size_t j = 0; j != block; ++j) out[i + j] = combine(a[i + j], b[i + j]);
    }
    for (; i != count; ++i) out[i] = combine(a[i], b[i]);
  }
};

/// Any function of two bits is `c ^ (p & a) ^ (q & b) ^ (r & a & b)`, which serves a word at once.
class on_words {
 public:
  explicit on_words(const std::invocable<bool, bool> auto& f)
      : c_(filled(f(false, false))),
        p_(c_ ^ filled(f(true, false))),
        q_(c_ ^ filled(f(false, true))),
        r_(c_ ^ p_ ^ q_ ^ filled(f(true, true))) {}

  [[gnu::always_inline]] word operator()(word a, word b) const {
    return c_ ^ (p_ & a) ^ (b & (q_ ^ (r_ & a)));
  }

 private:
  static word filled(bool set) { return set ? ~word{0} : 0; }

  word c_, p_, q_, r_;
};

}  // namespace detail

/// `combine(a, b)` for each pair of elements, with NumPy's broadcasting. It must be a pure function
/// that does not throw, since a large tensor is split among threads.
template <element T, std::invocable<T, T> Combine>
ndarray<T> combine_elements(const ndarray<T>& x, const ndarray<T>& y, Combine combine) {
  using cell = typename ndarray<T>::cell;
  const extents shape = detail::broadcast_shape(x.shape(), y.shape());
  const dense_elements<T> a = detail::broadcast_elements(x, shape);
  const dense_elements<T> b = detail::broadcast_elements(y, shape);
  const detail::choose<detail::bit<T>, detail::on_words, Combine> on_cells(combine);
  return ndarray<T>::from_cells(shape, [&](std::span<cell> out) {
    detail::split_range(out.size(), out.size_bytes(), [&](std::size_t first, std::size_t last) {
      detail::for_memory::run(detail::combine_cells{}, out.data() + first, a.data() + first,
                              b.data() + first, last - first, on_cells);
    });
  });
}

/// `combine(a, b, ...)` for elements of any types, with NumPy's broadcasting.
template <element Result, class Combine, element... T>
  requires std::invocable<Combine, T...>
ndarray<Result> zip_elements(Combine combine, const ndarray<T>&... arrays) {
  extents shape;
  (..., (shape = detail::broadcast_shape(shape, arrays.shape())));
  return [&](const dense_elements<T>&... cells) {
    return ndarray<Result>::generate(shape,
                                     [&](std::size_t i) -> Result { return combine(cells[i]...); });
  }(detail::broadcast_elements(arrays, shape)...);
}

/// `convert(element)` for each element.
template <element Result, element T, std::invocable<T> Convert>
ndarray<Result> map_elements(const ndarray<T>& x, Convert convert) {
  const dense_elements<T> cells(x);
  return ndarray<Result>::generate(x.shape(),
                                   [&](std::size_t i) -> Result { return convert(cells[i]); });
}

/// The same for a `convert` that gives a `std::optional`. For an empty one, the error reads "the
/// element at [1, 2] " and then `complaint(element)`.
template <element Result, element T, std::invocable<T> Convert, std::invocable<T> Complaint>
ndarray<Result> map_elements(const ndarray<T>& x, Convert convert, Complaint complaint) {
  const dense_elements<T> cells(x);
  return ndarray<Result>::generate(x.shape(), [&](std::size_t i) -> Result {
    const std::optional<Result> result = convert(cells[i]);
    if (!result)
      detail::fail(
          {"the element at ", detail::position_of(i, x.shape()), " ", complaint(cells[i])});
    return *result;
  });
}

}  // namespace kerntab

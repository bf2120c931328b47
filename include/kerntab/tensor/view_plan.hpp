#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/along_axis.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <optional>
#include <vector>

namespace kerntab {

/// A view, worked out on shapes and strides alone, so that every element type shares the code.
struct view_plan {
  extents shape;
  std::vector<std::int64_t> strides{};
  std::int64_t offset = 0;

  template <class T>
  static view_plan of(const ndarray<T>& x) {
    return {x.shape(), {x.strides().begin(), x.strides().end()}};
  }
  template <class T>
  [[nodiscard]] ndarray<T> applied_to(const ndarray<T>& x) const {
    return x.strided(shape, strides, offset);
  }

  [[nodiscard]] std::size_t rank() const { return shape.size(); }

  void add_axis(std::size_t length, std::int64_t stride) {
    shape.push_back(length);
    strides.push_back(stride);
  }
  void keep_axis(const view_plan& from, std::size_t axis) {
    add_axis(from.shape[axis], from.strides[axis]);
  }
};

/// The view in another shape, or nothing when an axis of `shape` would span two of `x` that are not
/// evenly spaced.
inline std::optional<view_plan> reshaped(const view_plan& x, const extents& shape) {
  const std::size_t count = element_count(shape);
  if (count != element_count(x.shape))
    detail::fail({"shapes ", to_string(x.shape), " and ", to_string(shape),
                  " do not have the same number of elements"});
  view_plan out{shape, std::vector<std::int64_t>(shape.size())};
  std::size_t source = x.rank();
  // What is left of the old axes that were taken so far is `left` elements, `step` apart.
  std::int64_t left = 1;
  std::int64_t step = 0;
  for (std::size_t axis = shape.size(); count != 0 && axis-- != 0;) {
    const auto length = static_cast<std::int64_t>(shape[axis]);
    while (left % length != 0) {
      if (x.shape[--source] == 1) continue;
      if (left == 1) step = x.strides[source];
      if (x.strides[source] != step * left) return std::nullopt;
      left *= static_cast<std::int64_t>(x.shape[source]);
    }
    out.strides[axis] = step;
    step *= length;
    left /= length;
  }
  return out;
}

}  // namespace kerntab

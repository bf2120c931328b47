#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/extents.hpp>

namespace kerntab {

/// Raises an error unless the shape has this axis.
inline void require_axis(const extents& shape, std::size_t axis) {
  // A negative argument arrives wrapped around; show it as it was written.
  if (axis >= shape.size())
    detail::fail({"axis ", static_cast<std::int64_t>(axis), " is out of range for shape ",
                  to_string(shape)});
}

/// A dense tensor as one of shape [outer, length, inner], where `length` is that of one axis.
class along_axis {
 public:
  along_axis(const extents& shape, std::size_t axis) : shape_(shape), axis_(axis) {
    require_axis(shape, axis);
    for (std::size_t i = 0; i != shape.size(); ++i)
      (i < axis ? outer : i == axis ? length : inner) *= shape[i];
  }

  /// The shape with other axes, or none, in the place of this one.
  [[nodiscard]] extents shape_with(const extents& others) const {
    extents out;
    for (std::size_t i = 0; i != axis_; ++i) out.push_back(shape_[i]);
    for (const std::size_t one : others) out.push_back(one);
    for (std::size_t i = axis_ + 1; i != shape_.size(); ++i) out.push_back(shape_[i]);
    return out;
  }

  /// Where the `line`th run along the axis starts. Its elements are `inner` apart.
  [[nodiscard]] std::size_t start_of(std::size_t line) const {
    return line / inner * length * inner + line % inner;
  }

  std::size_t outer = 1;
  std::size_t length = 1;
  std::size_t inner = 1;

 private:
  extents shape_;
  std::size_t axis_;
};

}  // namespace kerntab

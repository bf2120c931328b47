#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/detail/layout.hpp>
#include <vector>

namespace kerntab {

/// The positions `start`, `start + step` and so on of one axis, `count` in all.
struct axis_walk {
  std::size_t start = 0;
  std::size_t count = 0;
  std::int64_t step = 1;

  /// The `i`th of them.
  [[nodiscard]] std::size_t operator[](std::size_t i) const {
    return start + i * static_cast<std::size_t>(step);
  }
  friend bool operator==(const axis_walk&, const axis_walk&) = default;
};

/// What a slice takes of each axis of `shape`, by its own rule, for a Slice kernel on your own
/// storage. An axis of which it takes nothing starts at 0, and one with a single position has
/// step 1.
inline std::vector<axis_walk> resolve_slice(const SliceInfo& ranges, const extents& shape) {
  detail::layout whole = detail::dense_layout(shape);
  for (std::size_t axis = 0; axis != shape.size(); ++axis) whole.strides[axis] = 1;
  const detail::layout view = detail::slice_layout(whole, ranges);
  std::vector<axis_walk> walks;
  for (std::size_t axis = 0; axis != shape.size(); ++axis) {
    std::int64_t start = 0;
    if (axis < ranges.ranges().size() && view.shape[axis] != 0) {
      const slice_range& range = ranges.ranges()[axis];
      const detail::interval part =
          detail::resolve_range(range, ranges.rule(), static_cast<std::int64_t>(shape[axis]));
      start = range.step > 0 ? part.low : part.high - 1;
    }
    walks.push_back({static_cast<std::size_t>(start), view.shape[axis], view.strides[axis]});
  }
  return walks;
}

}  // namespace kerntab

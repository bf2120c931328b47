#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/tensor/element.hpp>
#include <kerntab/tensor/extents.hpp>
#include <kerntab/tensor/slice_info.hpp>
#include <span>
#include <utility>

namespace kerntab::detail {

/// Where the elements of a tensor lie in its storage. Strides and offset count elements, which for
/// a bit tensor are bits. `max_elements` keeps every product below far from overflow.
struct layout {
  extents shape;
  per_axis<std::int64_t> strides;
  std::int64_t offset = 0;

  /// Makes a layout that was moved from that of shape [0].
  void clear() noexcept {
    shape.reset_to(0);
    strides.reset_to(0);
  }

  [[nodiscard]] std::size_t size() const {
    std::size_t count = 1;
    for (const std::size_t length : shape) count *= length;
    return count;
  }

  /// Whether the elements are adjacent and in row-major order.
  [[nodiscard]] bool is_dense() const {
    std::int64_t expected = 1;
    for (std::size_t axis = shape.size(); axis-- != 0;) {
      if (shape[axis] != 1 && strides[axis] != expected) return size() == 0;
      expected *= static_cast<std::int64_t>(shape[axis]);
    }
    return true;
  }
};

enum class axis_order : unsigned char { row_major, column_major };

[[gnu::noinline]] inline layout dense_layout(const extents& shape,
                                             axis_order order = axis_order::row_major) {
  element_count(shape);
  layout out{shape, per_axis<std::int64_t>(shape.size())};
  std::int64_t stride = 1;
  for (std::size_t i = 0; i != shape.size(); ++i) {
    const std::size_t axis = order == axis_order::row_major ? shape.size() - 1 - i : i;
    out.strides[axis] = stride;
    stride *= static_cast<std::int64_t>(shape[axis]);
  }
  return out;
}

[[noreturn, gnu::cold]] inline void bad_index(const extents& shape, std::size_t axis,
                                              std::size_t index) {
  // A negative argument arrives wrapped around; show it as it was written.
  if (axis >= shape.size())
    fail({"axis ", static_cast<std::int64_t>(axis), " is out of range for shape ",
          to_string(shape)});
  fail({"index ", static_cast<std::int64_t>(index), " is out of range for axis ", axis,
        " of shape ", to_string(shape)});
}

inline layout index_layout(const layout& from, std::size_t axis, std::size_t index) {
  if (axis >= from.shape.size() || index >= from.shape[axis]) bad_index(from.shape, axis, index);
  const std::size_t rank = from.shape.size() - 1;
  layout out{extents(rank), per_axis<std::int64_t>(rank),
             from.offset + static_cast<std::int64_t>(index) * from.strides[axis]};
  std::size_t* const shape = out.shape.data();
  std::int64_t* const strides = out.strides.data();
  const std::size_t* const old_shape = from.shape.data();
  const std::int64_t* const old_strides = from.strides.data();
  for (std::size_t i = 0; i != rank; ++i) {
    const std::size_t source = i + static_cast<std::size_t>(i >= axis);
    shape[i] = old_shape[source];
    strides[i] = old_strides[source];
  }
  return out;
}

[[noreturn, gnu::cold]] inline void bad_slice(const SliceInfo& slice, const extents& shape,
                                              std::size_t axis) {
  const std::string start = join({"the slice [", to_string(slice), "] "});
  if (axis == shape.size()) {
    fail({start, "has ", slice.ranges().size(), " ranges, but shape ", to_string(shape), " has ",
          shape.size(), " axes",
          slice.rule() == slice_rule::moose ? "; the moose rule takes exactly one per axis" : ""});
  }
  if (slice.ranges()[axis].step == 0) fail({start, "has step 0 on axis ", axis});
  fail({start, "has a bound outside axis ", axis, " of shape ", to_string(shape),
        ", which the moose rule does not clamp"});
}

/// The part [low, high) of an axis that a range walks, upwards or downwards.
struct interval {
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool valid = true;
};

inline interval resolve_range(const slice_range& range, slice_rule rule, std::int64_t length) {
  const auto from_front = [length](std::int64_t bound) {
    return bound < 0 ? bound + length : bound;
  };
  if (rule == slice_rule::moose) {
    const std::int64_t low = from_front(range.start.value_or(0));
    const std::int64_t high = from_front(range.end.value_or(length));
    return {low, high, low >= 0 && low <= length && high >= 0 && high <= length};
  }
  const auto clamp = [&](std::int64_t bound, std::int64_t least) {
    return std::min(std::max(from_front(bound), least), length + least);
  };
  if (range.step > 0)
    return {range.start ? clamp(*range.start, 0) : 0, range.end ? clamp(*range.end, 0) : length};
  return {range.end ? clamp(*range.end, -1) + 1 : 0,
          range.start ? clamp(*range.start, -1) + 1 : length};
}

inline layout slice_layout(const layout& from, const SliceInfo& slice) {
  const std::span<const slice_range> ranges = slice.ranges();
  const std::size_t rank = from.shape.size();
  if (ranges.size() > rank || (slice.rule() == slice_rule::moose && ranges.size() != rank))
    bad_slice(slice, from.shape, rank);
  layout out = from;
  std::size_t* const shape = out.shape.data();
  std::int64_t* const strides = out.strides.data();
  std::int64_t offset = from.offset;
  for (std::size_t axis = 0; axis != ranges.size(); ++axis) {
    const std::int64_t step = ranges[axis].step;
    const auto [low, high, valid] =
        resolve_range(ranges[axis], slice.rule(), static_cast<std::int64_t>(shape[axis]));
    if (step == 0 || !valid) bad_slice(slice, from.shape, axis);
    if (high <= low) {
      shape[axis] = 0;
      continue;
    }
    // Unsigned, because the most negative step has no positive twin.
    const std::uint64_t distance =
        step > 0 ? static_cast<std::uint64_t>(step) : 0 - static_cast<std::uint64_t>(step);
    const auto span = static_cast<std::uint64_t>(high - low - 1);
    shape[axis] = 1 + (distance <= 2 ? span >> (distance - 1) : span / distance);
    offset += (step > 0 ? low : high - 1) * strides[axis];
    if (shape[axis] > 1)
      strides[axis] *= step;  // A longer step is never taken, and could overflow.
  }
  out.offset = offset;
  return out;
}

/// The lowest and the highest offset of an element, in a layout that has some.
inline std::pair<int128, int128> reach_of(const layout& view) {
  std::pair<int128, int128> reach(view.offset, view.offset);
  for (std::size_t axis = 0; axis != view.shape.size(); ++axis) {
    const int128 distance = int128{view.strides[axis]} * (view.shape[axis] - 1);
    (distance < 0 ? reach.first : reach.second) += distance;
  }
  return reach;
}

inline layout strided_layout(const layout& from, const extents& shape,
                             std::span<const std::int64_t> strides, std::int64_t offset) {
  if (strides.size() != shape.size())
    fail({"shape ", to_string(shape), " takes ", shape.size(), " strides, not ", strides.size()});
  if (element_count(shape) == 0) return {shape, per_axis<std::int64_t>(shape.size()), from.offset};
  layout out{shape, per_axis<std::int64_t>(strides), 0};
  const auto [low, high] = reach_of(out);
  const int128 first = int128{from.offset} + offset;
  if (from.size() == 0 || first + low < reach_of(from).first ||
      first + high > reach_of(from).second)
    fail({"these strides lead outside the tensor of shape ", to_string(from.shape)});
  out.offset = from.offset + offset;
  // Such a stride is never taken, and could overflow.
  for (std::size_t axis = 0; axis != shape.size(); ++axis)
    out.strides[axis] *= shape[axis] > 1 ? 1 : 0;
  return out;
}

/// The shape of an elementwise result, by NumPy's broadcasting rule.
inline extents broadcast_shape(const extents& a, const extents& b) {
  extents out = a.size() >= b.size() ? a : b;
  const extents& shorter = a.size() >= b.size() ? b : a;
  for (std::size_t i = 0; i != shorter.size(); ++i) {
    std::size_t& length = out[out.size() - shorter.size() + i];
    if (length == 1) {
      length = shorter[i];
    } else if (shorter[i] != 1 && shorter[i] != length) {
      fail({"shapes ", to_string(a), " and ", to_string(b), " do not broadcast together"});
    }
  }
  return out;
}

/// Requires that `from` broadcasts to `shape`.
inline layout broadcast_layout(const layout& from, const extents& shape) {
  element_count(shape);
  layout out{shape, per_axis<std::int64_t>(shape.size()), from.offset};
  for (std::size_t axis = 0; axis != from.shape.size(); ++axis) {
    if (from.shape[axis] != 1)
      out.strides[shape.size() - from.shape.size() + axis] = from.strides[axis];
  }
  return out;
}

struct stepping {
  std::int64_t count;
  std::int64_t stride;
};

/// A non-empty layout with as few axes as describe it, innermost first, and never fewer than two.
struct merged_axes {
  stepping axes[max_rank];
  std::size_t rank = 0;
  std::size_t outermost = 0;  ///< The last axis that is not padding.
  std::int64_t offset;

  explicit merged_axes(const layout& view) : offset(view.offset) {
    axes[0] = axes[1] = {1, 1};
    for (std::size_t axis = view.shape.size(); axis-- != 0;) {
      const stepping next{static_cast<std::int64_t>(view.shape[axis]), view.strides[axis]};
      if (next.count == 1) continue;
      if (rank != 0 && next.stride == axes[rank - 1].count * axes[rank - 1].stride) {
        axes[rank - 1].count *= next.count;
      } else {
        axes[rank++] = next;
      }
    }
    outermost = rank == 0 ? 0 : rank - 1;
    rank = std::max<std::size_t>(rank, 2);
  }

  /// Calls `visit(offset)` with the start of each block of the two inner axes, in row-major order.
  template <class Visitor>
  void for_each_block(Visitor visit) const {
    std::int64_t index[max_rank];
    for (std::size_t axis = 2; axis < rank; ++axis) index[axis] = 0;
    for (std::int64_t at = offset;;) {
      visit(at);
      std::size_t axis = 2;
      for (; axis < rank && ++index[axis] == axes[axis].count; ++axis) {
        index[axis] = 0;
        at -= (axes[axis].count - 1) * axes[axis].stride;
      }
      if (axis >= rank) return;
      at += axes[axis].stride;
    }
  }
};

}  // namespace kerntab::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/tensor/detail/layout.hpp>

namespace kerntab::detail {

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

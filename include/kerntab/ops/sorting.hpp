#pragma once

/// Sorting by a network of comparisons, so that what is sent does not depend on the numbers.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/maxima.hpp>
#include <kerntab/tensor/along_axis.hpp>
#include <span>
#include <vector>

namespace kerntab::math {

// A step of the network pairs each entry j along an axis with the entry j xor `mask`.

/// For each pair, its later entry less its earlier one.
KERNTAB_OP(PairGaps, pair_gaps, (std::size_t, axis), (std::size_t, mask));
/// For operands `(x, moves)`: each move is added to the earlier of its pair, and taken off the
/// later.
KERNTAB_OP(MovePairs, move_pairs, (std::size_t, axis), (std::size_t, mask));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <host_tensor T, class Element = typename T::value_type>
T host_sort(auto& /*session*/, const HostPlacement& host, std::size_t axis, std::size_t /*count*/,
            const T& x) {
  const along_axis walk(x.shape(), axis);
  const dense_elements<Element> cells(x);
  std::vector<Element> line(walk.length);
  return {host, ndarray<Element>::from_cells(x.shape(), [&](std::span<Element> out) {
            for (std::size_t i = 0; !out.empty() && i != walk.outer * walk.inner; ++i) {
              for (std::size_t j = 0; j != line.size(); ++j)
                line[j] = cells[walk.start_of(i) + j * walk.inner];
              std::sort(line.begin(), line.end(), [](Element a, Element b) { return beats(b, a); });
              for (std::size_t j = 0; j != line.size(); ++j)
                out[walk.start_of(i) + j * walk.inner] = line[j];
            }
          })};
}

/// Calls `visit(earlier, later)` with the positions of each pair of elements, in row-major order.
template <std::invocable<std::size_t, std::size_t> Visit>
void for_each_pair(const along_axis& walk, std::size_t mask, Visit visit) {
  for (std::size_t outer = 0; outer != walk.outer; ++outer) {
    const std::size_t first = outer * walk.length;
    for (std::size_t j = 0; j != walk.length; ++j) {
      const std::size_t partner = j ^ mask;
      for (std::size_t i = 0; j < partner && partner < walk.length && i != walk.inner; ++i)
        visit((first + j) * walk.inner + i, (first + partner) * walk.inner + i);
    }
  }
}

inline extents shape_of_pairs(const along_axis& walk, std::size_t mask) {
  std::size_t count = 0;
  ops::for_each_pair(along_axis({walk.length}, 0), mask,
                     [&](std::size_t, std::size_t) { ++count; });
  return walk.shape_with({count});
}

template <host_tensor T, class Ring = typename T::value_type>
T host_pair_gaps(auto& /*session*/, const HostPlacement& host, std::size_t axis, std::size_t mask,
                 const T& x) {
  const along_axis walk(x.shape(), axis);
  const dense_elements<Ring> cells(x);
  return {host, ndarray<Ring>::from_cells(shape_of_pairs(walk, mask), [&](std::span<Ring> out) {
            ops::for_each_pair(walk, mask,
                               [&, next = out.data()](std::size_t a, std::size_t b) mutable {
                                 *next++ = cells[b] - cells[a];
                               });
          })};
}

template <host_tensor T, class Ring = typename T::value_type>
T host_move_pairs(auto& /*session*/, const HostPlacement& host, std::size_t axis, std::size_t mask,
                  const T& x, const T& moves) {
  const along_axis walk(x.shape(), axis);
  const dense_elements<Ring> cells(x);
  const dense_elements<Ring> steps(moves.broadcast_to(shape_of_pairs(walk, mask)));
  return {host, ndarray<Ring>::from_cells(x.shape(), [&](std::span<Ring> out) {
            std::copy_n(cells.data(), out.size(), out.data());
            ops::for_each_pair(walk, mask,
                               [&, next = steps.data()](std::size_t a, std::size_t b) mutable {
                                 out[a] += *next;
                                 out[b] -= *next++;
                               });
          })};
}

/// Batcher's bitonic network, in the form where the earlier of a pair always gets the smaller. It
/// then serves any length, as if the entries past the end were infinite.
template <class Session, class Ring>
Fixed<Ring> secret_sort(Session& session, const ReplicatedPlacement& placement, std::size_t axis,
                        std::size_t count, const Fixed<Ring>& operand) {
  const Fixed<Ring> held = ops::fitted(session, operand, width_under<Ring>() - 2);
  auto x = compute(session, Prefix{axis, count, true}, shares_in(placement, held));
  for (std::size_t half = 1; half < count && half != 0; half *= 2) {
    for (std::size_t step = half; step != 0; step /= 2) {
      const std::size_t mask = step == half ? 2 * half - 1 : step;
      const auto gaps = per_share<PairGaps>(session, placement, axis, mask, x);
      const auto disordered = math::is_negative(session, gaps, compared_bits(held, held));
      x = per_share<MovePairs>(session, placement, axis, mask, x,
                               math::where_set(session, disordered, gaps));
    }
  }
  return ops::with_elements(held, Ring(x));
}

template <class Ring>
Fixed<Ring> sort_by_parts(auto& session, const HostPlacement& host, std::size_t axis,
                          std::size_t count, const Fixed<Ring>& x) {
  return ops::with_elements(x, math::sort(session, host, axis, count, x.child()));
}

// clang-format off
KERNTAB_FAMILY(HostSort, Sort, ((T, Numbers)), (HostPlacement, (T) -> T, runtime, host_sort));
KERNTAB_FAMILY(FixedSort, Sort, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, sort_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_sort));
KERNTAB_FAMILY(HostPairGaps, PairGaps, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_pair_gaps));
KERNTAB_FAMILY(HostMovePairs, MovePairs, ((R, Rings)), (HostPlacement, (R, R) -> R, runtime, host_move_pairs));
// clang-format on

using math_sorting =
    lazy_registry<HostSort, FixedSort, logical_rows<Sort>, HostPairGaps, HostMovePairs>;

}  // namespace kerntab::detail::ops

#pragma once

/// The small ops that protocols are made of, and that so appear in lowered programs.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/tensor/along_axis.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>
#include <vector>

namespace kerntab::math {

/// 0, 1, 2, ... for the entries along an axis, as a HostRing64Tensor of one axis.
KERNTAB_OP(Positions, positions, (std::size_t, axis));

/// For operands `(x, weights)`: sums of the entries of `x` along `axis`, with the weights that lie
/// along the last axis of `weights`. Its other axes take the place of `axis`.
KERNTAB_OP(Contract, contract, (std::size_t, axis));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

/// As Contract gives it.
template <class Ring>
ndarray<Ring> contracted(const ndarray<Ring>& x, std::size_t axis, const ndarray<Ring>& weights) {
  const along_axis walk(x.shape(), axis);
  if (weights.rank() == 0 || weights.shape()[weights.rank() - 1] != walk.length) {
    fail({"weights of shape ", to_string(weights.shape()), " do not go with axis ", axis,
          " of shape ", to_string(x.shape())});
  }
  const along_axis sets(weights.shape(), weights.rank() - 1);
  const dense_elements<Ring> left(weights);
  const dense_elements<Ring> right(x);
  return ndarray<Ring>::from_cells(walk.shape_with(sets.shape_with({})), [&](std::span<Ring> out) {
    for (std::size_t i = 0; !out.empty() && i != walk.outer; ++i) {
      multiply_matrices(&out[i * sets.outer * walk.inner], left.data(),
                        right.data() + i * walk.length * walk.inner,
                        {sets.outer, walk.length, walk.inner});
    }
  });
}

template <host_tensor T, class Ring = typename T::value_type>
T host_weighted_sum(auto& /*session*/, const HostPlacement& host,
                    const std::vector<ring_scalar>& weights, const T& x) {
  const auto in_ring = ndarray<Ring>::generate(
      {weights.size()}, [&](std::size_t i) { return static_cast<Ring>(weights[i].value); });
  return {host, contracted(x, 0, in_ring)};
}

template <host_tensor T>
T host_contract(auto& /*session*/, const HostPlacement& host, std::size_t axis, const T& x,
                const T& weights) {
  if constexpr (std::is_same_v<T, HostBitTensor>) {
    const auto counts = contracted(cast_elements<std::uint64_t>(x, ""), axis,
                                   cast_elements<std::uint64_t>(weights, ""));
    return {host, map_elements<bool>(counts, [](std::uint64_t count) { return count % 2 != 0; })};
  } else {
    return {host, contracted(x, axis, weights)};
  }
}

template <host_tensor T>
T host_prefix(auto& /*session*/, const HostPlacement& host, std::size_t axis, std::size_t length,
              bool whole, const T& x) {
  require_axis(x.shape(), axis);
  if (x.shape()[axis] < length || (whole && x.shape()[axis] != length)) {
    fail({"axis ", axis, " of shape ", to_string(x.shape()), " must have ",
          whole ? "" : "at least ", length, " entries"});
  }
  extents shape = x.shape();
  shape[axis] = length;
  return {host, x.strided(shape, x.strides())};
}

HostRing64Tensor host_positions(auto& /*session*/, const HostPlacement& host, std::size_t axis,
                                const host_tensor auto& x) {
  require_axis(x.shape(), axis);
  return {host,
          ndarray<std::uint64_t>::generate({x.shape()[axis]}, [](std::size_t i) { return i; })};
}

// clang-format off
KERNTAB_FAMILY(HostWeightedSum, WeightedSum, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_weighted_sum));
KERNTAB_FAMILY(HostContract, Contract, ((T, ShareTypes)), (HostPlacement, (T, T) -> T, runtime, host_contract));
KERNTAB_FAMILY(HostPrefix, Prefix, ((T, ShareTypes)), (HostPlacement, (T) -> T, runtime, host_prefix));
KERNTAB_FAMILY(HostPositions, Positions, ((T, ShareTypes)), (HostPlacement, (T) -> HostRing64Tensor, runtime, host_positions));
// clang-format on

using math_parts =
    lazy_registry<HostWeightedSum, HostContract, HostPrefix,
                  linear_rows<Prefix, operand_count::one, mp::mp_transform<Replicated, ShareTypes>>,
                  HostPositions>;

}  // namespace kerntab::detail::ops

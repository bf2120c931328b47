#pragma once

/// The ops that the protocols of secret arithmetic are written with. Their rows are in ops/.

#include <cstddef>
#include <kerntab/kernels/basic_ops.hpp>
#include <vector>

namespace kerntab::math {

/// `x * scale + offset` in a ring.
KERNTAB_OP(Affine, affine, (ring_scalar, scale), (ring_scalar, offset));

/// The lowest `count` bits of each ring element, of shape [count, ...], lowest first.
KERNTAB_OP(LowBits, low_bits, (std::size_t, count));

/// The sum of the entries along axis 0, each times its weight.
KERNTAB_OP(WeightedSum, weighted_sum, (std::vector<ring_scalar>, weights));

/// The view of the first `length` entries along an axis. Too few are an error, and with `whole`
/// so are too many. It checks a length that a protocol was told, since lowering knows no shapes.
KERNTAB_OP(Prefix, prefix, (std::size_t, axis), (std::size_t, length), (bool, whole));

}  // namespace kerntab::math

/// The kernels and tables of ops/, and the inner steps of protocols.
namespace kerntab::detail::ops {
using namespace math;
}

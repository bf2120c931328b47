#pragma once

/// The ops that the protocols of secret arithmetic are written with. Their rows are in ops/.

#include <cstddef>
#include <kerntab/kernels/basic_ops.hpp>
#include <optional>
#include <string>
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

/// Drops the lowest `amount` bits of signed numbers. A host rounds down. On secrets it rounds down
/// or up, the nearer being the likelier, and needs -2^(N-2) <= x < 2^(N-2) in a ring of N bits.
KERNTAB_OP(TruncPr, trunc_pr, (std::uint32_t, amount));

/// Floats as ring elements, by `encode_nearest`, whose `decimal_use` is the number `use`. Always
/// called with `.as<>`.
KERNTAB_OP(RingEncodeNearest, ring_encode_nearest, (std::uint32_t, scaling_exp),
           (std::uint32_t, integral_precision), (std::uint32_t, use));

/// How many elements a mean along an axis is of, or else a mean of all, as a scalar float64.
KERNTAB_OP(MeanCount, mean_count, (std::optional<std::size_t>, axis));

// Checks are made of the ops below. See "tests in secret".

/// For operands `(tested, x)`: `x`, or a refusal unless -limit <= tested < limit.
KERNTAB_OP(Within, within, (ring_scalar, limit), (std::string, cause));

/// As the axis of AtMost.
inline constexpr std::size_t last_axis = SIZE_MAX;

/// The operand, or an error if it has more than `length` entries along an axis, or else in all.
KERNTAB_OP(AtMost, at_most, (std::optional<std::size_t>, axis), (std::size_t, length));

/// For operands `(x, seed)`: `limit` plus and minus some sums of each `block` elements of `x`, with
/// weights that the seed decides.
KERNTAB_OP(RandomSums, random_sums, (std::size_t, block), (std::uint32_t, weight_bits),
           (ring_scalar, limit));

/// The sum of all elements, as a scalar.
KERNTAB_OP(Tally, tally);

/// 128 bits as a seed, or a refusal if all are 0.
KERNTAB_OP(Unlock, unlock);

}  // namespace kerntab::math

/// The kernels and tables of ops/, and the inner steps of protocols.
namespace kerntab::detail::ops {
using namespace math;
}

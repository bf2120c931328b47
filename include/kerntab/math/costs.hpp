#pragma once

/// What each protocol on replicated shares costs. A test compares these with lowered programs.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <kerntab/values/wrapped.hpp>

namespace kerntab::math {

/// The rounds and the traffic of one protocol. Keys, which go once, and shapes are left out.
struct protocol_cost {
  std::size_t rounds = 0;
  std::size_t bits = 0;  ///< What all three parties send, for each element of the result.

  /// One after the other. They may cost a little less, where the second needs only some shares.
  friend constexpr protocol_cost operator+(protocol_cost a, protocol_cost b) {
    return {a.rounds + b.rounds, a.bits + b.bits};
  }
  friend constexpr bool operator==(protocol_cost, protocol_cost) = default;
};

/// A number that leaves this many bits of its ring spare may be truncated without a look at
/// wrapping. That goes wrong once in 2^48 times, so a function may do it 256 times and stay below
/// 2^-40.
inline constexpr unsigned truncation_margin = 48;
constexpr bool has_room_to_truncate(unsigned ring, unsigned bits) {
  return bits + truncation_margin <= ring;
}

/// A test in secret misses a fault at most once in 2^soundness_bits times.
inline constexpr unsigned soundness_bits = 40;
/// A cheap test accepts numbers up to some size, and refuses those with this many bits more.
inline constexpr unsigned test_gap = 13;
/// A sum over an axis of unknown length has at most 2^longest_sum terms.
inline constexpr unsigned longest_sum = 28;

// `ring` is the width of the ring, and `width` the number of bits that are compared: those of the
// ring, or those that the bound of a fixed-point number or difference needs, with its sign. The
// costs of ops leave out their tests, which come last.

/// Mul or Dot of two secrets. On bits, `ring` is 1.
constexpr protocol_cost product_cost(std::size_t ring) { return {1, 3 * ring}; }

/// TruncPr of a number of `bits` bits. RoundedMul and RoundedDot cost the same, for i + 2f bits.
constexpr protocol_cost truncation_cost(unsigned ring, unsigned bits) {
  return has_room_to_truncate(ring, bits) ? protocol_cost{1, std::size_t{3} * ring}
                                          : protocol_cost{2, std::size_t{6} * ring};
}

/// The split of a secret of over 80 bits in two limbs. See "limbs".
inline constexpr protocol_cost split_cost{2, std::size_t{4} * 128};

/// RoundedMul where both operands are split. RoundedDot splits each element of its operands once.
inline constexpr protocol_cost limb_product_cost =
    protocol_cost{split_cost.rounds, 2 * split_cost.bits + product_cost(128).bits} +
    truncation_cost(128, 120);

/// RoundedMul or Div of a secret of over 80 bits by public floats.
inline constexpr protocol_cost public_factor_cost{3, 2 * split_cost.bits};

/// RingInject of one bit, or BitCompose of `count`.
constexpr protocol_cost injection_cost(std::size_t ring, std::size_t count = 1) {
  return {2, (count + 2) * ring};
}

/// Mux by a bit.
constexpr protocol_cost selection_cost(std::size_t ring) { return {2, 4 * ring}; }

/// Msb, Less or Greater, with a bit for a result. Abs and Relu add a selection.
constexpr protocol_cost comparison_cost(std::size_t width) {
  const std::size_t merges = width - 2;
  return {2 + static_cast<std::size_t>(std::bit_width(merges)),
          3 * width - 2 + 3 * (2 * merges - std::min<std::size_t>(merges, 1))};
}

/// EqualZero, with a bit for a result.
constexpr protocol_cost zero_test_cost(std::size_t width) {
  return {static_cast<std::size_t>(std::bit_width(width - 1)), 3 * (width - 1)};
}

/// Equal, with a bit for a result.
constexpr protocol_cost equality_cost(std::size_t width) {
  return protocol_cost{1, width} + zero_test_cost(width);
}

/// Gather of one element by each secret index, from an axis of this length.
constexpr protocol_cost gather_cost(std::size_t ring, std::size_t length) {
  const protocol_cost each = equality_cost(64) + injection_cost(ring);
  // The injection needs only two of the three messages of the last And, and starts beside it.
  return protocol_cost{each.rounds - 1, (each.bits - 1) * length} + product_cost(ring);
}

/// Less or Greater of ring integers, whose difference may wrap: three signs, and an And.
constexpr protocol_cost ring_comparison_cost(std::size_t ring) {
  const protocol_cost sign = comparison_cost(ring);
  return protocol_cost{sign.rounds, 3 * sign.bits} + product_cost(1);
}

/// Trunc by `amount` bits, and the last rounding of a result that is revealed.
constexpr protocol_cost exact_truncation_cost(unsigned ring, unsigned bits, unsigned amount) {
  const protocol_cost rough = truncation_cost(ring, bits);
  const protocol_cost sign = comparison_cost(amount + 1);
  // The injection needs only two of the three messages of the last And.
  return protocol_cost{std::max(rough.rounds, sign.rounds), rough.bits + sign.bits - 1} +
         injection_cost(ring);
}

/// A test that a secret of `width` bits is not negative.
constexpr protocol_cost sign_test_cost(std::size_t width) {
  return comparison_cost(width) + protocol_cost{1, 64};
}

/// A cheap test of size, for each 256 elements. Where nothing bounds them it costs four times as
/// much for each 4,096.
constexpr protocol_cost size_test_cost(std::size_t ring) {
  const protocol_cost each = product_cost(ring) + sign_test_cost(ring);
  return {each.rounds, 2 * soundness_bits / 4 * each.bits};
}

/// Joining the tests behind a result, and locking it with their bit. This is for the whole result.
inline constexpr protocol_cost refusal_cost =
    protocol_cost{1, 128} + equality_cost(64) + protocol_cost{2, std::size_t{5} * 128};

}  // namespace kerntab::math

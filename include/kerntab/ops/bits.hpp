#pragma once

/// From ring elements to their bits, and back.

#include <cstddef>
#include <kerntab/math/protocol/selection.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/logic.hpp>
#include <kerntab/tensor/bit_planes.hpp>
#include <kerntab/tensor/convert.hpp>
#include <vector>

namespace kerntab {

/// A ring tensor of shape s as bits of shape [width, s...], lowest bit first. Always called with
/// `.as<>`.
KERNTAB_OP(BitDecompose, bit_decompose);

}  // namespace kerntab

namespace kerntab::math {

/// The number that a shared bit array spells, lowest bit first.
KERNTAB_OP(BitCompose, bit_compose);

/// That bit of each ring element.
KERNTAB_OP(BitExtract, bit_extract, (std::size_t, bit_idx));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <host_tensor Ring>
HostBitTensor host_decompose(auto& /*session*/, const HostPlacement& host, const Ring& x) {
  return {host, bit_planes(x, ring_width<Ring>)};
}

template <host_tensor T, class Ring = typename T::value_type>
T host_bit_decompose(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, cast_elements<Ring>(bit_planes(x, 8 * sizeof(Ring)), "")};
}

template <std::size_t Width>
auto host_bit_array(auto& session, const HostPlacement& host, const auto& x) {
  return BitArray<value_t<decltype(session), HostBitTensor>, Width>(
      bit_decompose.as<HostBitTensor>(session, host, x));
}

/// Adds two shared numbers with a Kogge-Stone adder, in 1 + log2(Width) rounds.
template <std::size_t Width, class Bits>
Bits add_bitwise(auto& session, const ReplicatedPlacement& placement, const Bits& a,
                 const Bits& b) {
  const auto shifted = [&](const Bits& x, std::size_t amount) {
    return shl_dim(session, placement, amount, Width, x);
  };
  const Bits sum = bit_xor(session, placement, a, b);
  Bits generates = bit_and(session, placement, a, b);
  Bits propagates = sum;
  for (std::size_t distance = 1; distance < Width; distance *= 2) {
    generates = bit_xor(session, placement, generates,
                        bit_and(session, placement, propagates, shifted(generates, distance)));
    if (2 * distance < Width)
      propagates = bit_and(session, placement, propagates, shifted(propagates, distance));
  }
  return bit_xor(session, placement, sum, shifted(generates, 1));
}

/// Each party decomposes its own shares, which makes x0, x1 and x2 three shared bit strings. One
/// layer of full adders turns them into two, and those are added.
template <std::size_t Width, class Ring>
auto replicated_bit_array(auto& session, const ReplicatedPlacement& placement,
                          const Replicated<Ring>& x) {
  using bits = value_t<decltype(session), ReplicatedBitTensor>;
  const auto parts = per_share<BitDecompose, HostBitTensor>(session, placement, x);
  const auto only = [&](std::size_t part) -> bits {
    return Replicated(placement, [&](std::size_t party, std::size_t slot) {
      const HostPlacement host = placement.host(party);
      const auto& held = parts.share(party, slot);
      return (party + slot) % 3 == part
                 ? held
                 : zero_share<HostBitTensor>(session, host, shape_of(session, host, held));
    });
  };
  const bits last = only(2);
  const bits first_differs = bit_xor(session, placement, only(0), last);
  const bits second_differs = bit_xor(session, placement, only(1), last);
  const bits majority =
      bit_xor(session, placement, bit_and(session, placement, first_differs, second_differs), last);
  return BitArray<bits, Width>(add_bitwise<Width, bits>(
      session, placement, parts, shl_dim(session, placement, 1, Width, majority)));
}

HostBitTensor host_low_bits(auto& /*session*/, const HostPlacement& host, std::size_t count,
                            const host_tensor auto& x) {
  return {host, bit_planes(x, count)};
}

template <host_tensor T, class Ring = typename T::value_type>
HostBitTensor host_bit_extract(auto& /*session*/, const HostPlacement& host, std::size_t place,
                               const T& x) {
  if (place >= 8 * sizeof(Ring)) fail({"a ring of ", 8 * sizeof(Ring), " bits has no bit ", place});
  return {host, map_elements<bool>(x, [place](Ring one) { return (one >> place & 1U) != 0; })};
}

/// Shared bits as they are, or as 0 and 1 in the ring of `Output`.
template <class Output, class Session, class Bits>
auto bits_as(Session& session, const Replicated<Bits>& x) {
  if constexpr (std::is_same_v<Output, HostBitTensor>) {
    return x;
  } else {
    return math::from_two_terms(session, bits_as_terms<value_t<Session, Output>>(session, x));
  }
}

template <class Ring>
auto secret_ring_inject(auto& session, const ReplicatedPlacement& placement, std::size_t place,
                        const auto& x) {
  const auto number = bits_as<Ring>(session, shares_in(placement, x));
  return place == 0 ? number : compute(session, Shl{place}, number);
}

template <class Ring, class Session>
auto secret_bit_compose(Session& session, const ReplicatedPlacement& placement, const auto& x) {
  std::vector<ring_scalar> weights;
  for (unsigned place = 0; place != ring_width<Ring>; ++place)
    weights.emplace_back(uint128{1} << place);
  return math::weighted_bits(
      session, bits_as_terms<value_t<Session, Ring>>(session, shares_in(placement, x)), weights);
}

// clang-format off
KERNTAB_FAMILY(Decompositions, BitDecompose, ((T, Rings)),
  (HostPlacement, (T) -> HostBitTensor, runtime, host_decompose),
  (HostPlacement, (T) -> BitArray<HostBitTensor, ring_width<T>>, hybrid, host_bit_array<ring_width<T>>),
  (ReplicatedPlacement, (Replicated<T>) -> BitArray<ReplicatedBitTensor, ring_width<T>>, hybrid, replicated_bit_array<ring_width<T>>));
KERNTAB_FAMILY(HostRingBits, BitDecompose, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_bit_decompose));
KERNTAB_FAMILY(HostLowBits, LowBits, ((R, Rings)), (HostPlacement, (R) -> HostBitTensor, runtime, host_low_bits));
KERNTAB_FAMILY(HostBitExtract, BitExtract, ((R, Rings)), (HostPlacement, (R) -> HostBitTensor, runtime, host_bit_extract));

KERNTAB_FAMILY(HostRingInject, RingInject, ((T, Rings)),
  (HostPlacement, (HostBitTensor) -> T, runtime, host_shift<T, towards::high>));
KERNTAB_FAMILY(Injections, RingInject, ((R, Rings)), (ReplicatedPlacement, (ReplicatedBitTensor) -> Replicated<R>, concrete, secret_ring_inject<R>));
KERNTAB_FAMILY(Compositions, BitCompose, ((R, Rings)), (ReplicatedPlacement, (SharedBitsOf<R>) -> Replicated<R>, concrete, secret_bit_compose<R>));
// clang-format on

using math_bits = lazy_registry<HostRingBits, HostBitExtract, Injections, Compositions>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct BitDecomposeRows : lazy_table_of<BitDecompose, detail::ops::Decompositions> {};
struct LowBitsRows : lazy_table_of<math::LowBits, detail::ops::HostLowBits> {};
struct RingInjectRows : lazy_table_of<RingInject, detail::ops::HostRingInject> {};

}  // namespace kerntab

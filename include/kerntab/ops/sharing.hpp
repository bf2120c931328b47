#pragma once

/// Ops that move values between placements.

#include <cstddef>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/math/protocol/rounding.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/protocol/sharing.hpp>

namespace kerntab::detail::ops {

/// If both holders of x0 know the value already, it serves as x0 and the other shares are zero.
template <class T>
Replicated<T> share_mirrored(auto& session, const ReplicatedPlacement& placement,
                             const Copies<Mirrored3Placement, T>& x) {
  if (!x.placement().party_of(placement.host(0)) || !x.placement().party_of(placement.host(2))) {
    return split_into_shares(session, placement, x.copy(0));
  }
  return {placement, [&](std::size_t party, std::size_t slot) -> T {
            const HostPlacement host = placement.host(party);
            const T& copy = nearest_copy(x, host);
            return (party + slot) % 3 == 0
                       ? copy
                       : zero_share<T>(session, host, shape_of(session, copy.placement(), copy));
          }};
}

/// Whoever shares numbers can see them, and so checks them. A sum of two that fit still passes.
template <class Ring>
auto share_fixed(auto& session, const ReplicatedPlacement& placement, const Fixed<Ring>& x) {
  const precision bits = x.precision();
  const Fixed<Ring> seen = ops::fitted(
      session, x, needs_limbs(bits) ? tested_bits(bits) : own_bits(bits) + 2, "a shared value");
  return ops::with_elements(seen, share(session, placement, seen.child()));
}

/// See "the last rounding".
template <class Ring>
auto reveal_fixed(auto& session, const auto& placement, const Fixed<Ring>& x) {
  return ops::with_elements(
      x, reveal(session, placement, Ring(ops::rounded_exactly(session, structure_of(x.child())))));
}

auto share_unsigned(auto& session, const ReplicatedPlacement& placement, const auto& x) {
  return Unsigned(share(session, placement, cast.as<HostRing64Tensor>(session, x.placement(), x)));
}

/// Gives each of the three parties a copy.
template <class Placement, class T>
Copies<Placement, T> copy_to_parties(auto& session, const Placement& placement, const T& x) {
  return {placement,
          [&](std::size_t party) { return identity(session, placement.host(party), x); }};
}

template <class... Alternatives>
OneOf<Alternatives...> share_logical(auto& session, const ReplicatedPlacement& placement,
                                     const OneOf<Alternatives...>& x) {
  return identity(session, placement, hand_to(session, placement, x));
}

template <class Placement, class T>
T take_copy(auto& session, const HostPlacement& host, const Copies<Placement, T>& x) {
  return identity(session, host, nearest_copy(x, host));
}

template <class T>
Copies<Mirrored3Placement, T> reveal_to_each(auto& session, const Mirrored3Placement& placement,
                                             const Replicated<T>& x) {
  return {placement, [&](std::size_t party) { return reveal(session, placement.host(party), x); }};
}

template <class Ring>
auto reveal_unsigned(auto& session, const HostPlacement& host, const Unsigned<Ring>& x) {
  return cast.as<HostUint64Tensor>(session, host, reveal(session, host, x.child()));
}

template <class... Alternatives>
OneOf<Alternatives...> reveal_logical(auto& session, const HostPlacement& host,
                                      const OneOf<Alternatives...>& x) {
  return x.visit([&]<class Inside>(const Inside& inside) {
    if constexpr (placed_on<Inside, ReplicatedPlacement>) {
      return reveal(session, host, inside);
    } else {
      return identity(session, host, hand_to(session, host, inside));
    }
  });
}

template <class T>
T host_identity(auto& /*session*/, const HostPlacement& host, const T& x) {
  if constexpr (host_tensor<T>) {
    return {host, x};
  } else {
    return {host, x.value()};
  }
}

/// Hands a secret to other roles as fresh shares, so that the old ones are of no use with them.
template <class Share>
Replicated<Share> move_shares(auto& session, const ReplicatedPlacement& placement,
                              const Replicated<Share>& x) {
  for (std::size_t party = 0; party != 3; ++party) {
    if (x.placement().party_of(placement.host(party)).value_or(party) != party) {
      fail({placement.host(party).owner().name(), " has another place in ",
            x.placement().describe(), ", and would come to hold all three shares"});
    }
  }
  if (placement == x.placement()) return x;
  Replicated<Share> moved = x;
  // A reveal could not undo a rounding from behind the move. See "the last rounding".
  if constexpr (!std::is_same_v<row_value_t<Share>, HostBitTensor>)
    moved = ops::rounded_exactly(session, x);
  return reshare<Share>(session, x.placement(), placement,
                        [&](std::size_t party) { return moved.share(party, 0); });
}

// clang-format off
KERNTAB_FAMILY(RingShare, Share, ((T, ShareTypes)),
  (ReplicatedPlacement, (T) -> Replicated<T>, hybrid, split_into_shares),
  (ReplicatedPlacement, (Mirrored<T>) -> Replicated<T>, hybrid, share_mirrored));
KERNTAB_FAMILY(FixedShare, Share, ((T, Rings)),
  (ReplicatedPlacement, (Fixed<T>) -> Fixed<Replicated<T>>, concrete, share_fixed),
  (ReplicatedPlacement, (Fixed<Mirrored<T>>) -> Fixed<Replicated<T>>, concrete, share_fixed));
KERNTAB_KERNELS(OtherShare, Share,
  (ReplicatedPlacement, (HostUint64Tensor) -> ReplicatedUint64Tensor, hybrid, share_unsigned),
  (ReplicatedPlacement, (HostShape) -> ReplicatedShape, hybrid, copy_to_parties),
  (ReplicatedPlacement, (HostBitArray64) -> ReplicatedBitArray64, concrete, on_child<Share>),
  (ReplicatedPlacement, (HostBitArray128) -> ReplicatedBitArray128, concrete, on_child<Share>),
  (ReplicatedPlacement, (HostBitArray224) -> ReplicatedBitArray224, concrete, on_child<Share>));
KERNTAB_KERNELS(KeyShare, Share, (ReplicatedPlacement, (HostAesKey) -> ReplicatedAesKey, concrete, on_child<Share>));
KERNTAB_FAMILY(LogicalShare, Share, ((T, types<BooleanTensor, Fixed64Tensor, Fixed128Tensor, Uint64Tensor>)),
  (ReplicatedPlacement, (T) -> T, concrete, share_logical));
KERNTAB_KERNELS(TensorShare, Share, (ReplicatedPlacement, (Tensor) -> Tensor, concrete, on_dtype<Share>));

KERNTAB_FAMILY(RingReveal, Reveal, ((T, ShareTypes)),
  (HostPlacement, (Replicated<T>) -> T, hybrid, reveal_checked),
  (Mirrored3Placement, (Replicated<T>) -> Mirrored<T>, concrete, reveal_to_each));
KERNTAB_FAMILY(FixedReveal, Reveal, ((T, Rings)),
  (HostPlacement, (Fixed<Replicated<T>>) -> Fixed<T>, concrete, reveal_fixed),
  (Mirrored3Placement, (Fixed<Replicated<T>>) -> Fixed<Mirrored<T>>, concrete, reveal_fixed));
KERNTAB_KERNELS(OtherReveal, Reveal,
  (HostPlacement, (ReplicatedUint64Tensor) -> HostUint64Tensor, hybrid, reveal_unsigned),
  (HostPlacement, (ReplicatedShape) -> HostShape, hybrid, take_copy),
  (HostPlacement, (ReplicatedBitArray64) -> HostBitArray64, concrete, on_child<Reveal>),
  (HostPlacement, (ReplicatedBitArray128) -> HostBitArray128, concrete, on_child<Reveal>),
  (HostPlacement, (ReplicatedBitArray224) -> HostBitArray224, concrete, on_child<Reveal>));
KERNTAB_KERNELS(KeyReveal, Reveal, (HostPlacement, (ReplicatedAesKey) -> HostAesKey, concrete, on_child<Reveal>));
KERNTAB_FAMILY(LogicalReveal, Reveal, ((T, LogicalTensors)),
  (HostPlacement, (T) -> T, concrete, reveal_logical));
KERNTAB_KERNELS(TensorReveal, Reveal, (HostPlacement, (Tensor) -> Tensor, concrete, on_dtype<Reveal>));

KERNTAB_FAMILY(PlainMirror, Mirror, ((T, MirroredTypes)),
  (Mirrored3Placement, (T) -> Mirrored<T>, hybrid, copy_to_parties));
KERNTAB_FAMILY(FixedMirror, Mirror, ((T, Rings)),
  (Mirrored3Placement, (Fixed<T>) -> Fixed<Mirrored<T>>, concrete, on_child<Mirror>));
KERNTAB_FAMILY(PlainDemirror, Demirror, ((T, MirroredTypes)),
  (HostPlacement, (Mirrored<T>) -> T, hybrid, take_copy));
KERNTAB_FAMILY(FixedDemirror, Demirror, ((T, Rings)),
  (HostPlacement, (Fixed<Mirrored<T>>) -> Fixed<T>, hybrid, on_child<Demirror>));

KERNTAB_FAMILY(HostIdentity, Identity, ((T, HostValues)),
  (HostPlacement, (T) -> T, runtime, host_identity));
KERNTAB_FAMILY(IntegerIdentity, Identity, ((T, Integers)), (HostPlacement, (T) -> T, runtime, host_identity));
KERNTAB_FAMILY(SharedIdentity, Identity, ((T, ShareTypes)),
  (ReplicatedPlacement, (Replicated<T>) -> Replicated<T>, concrete, move_shares));
using OtherIdentity = linear_rows<Identity, operand_count::one,
  mp::mp_push_back<mp::mp_set_difference<composite_tensor_types, mp::mp_transform<Replicated, ShareTypes>>, ReplicatedShape, Shape>>;
// clang-format on

using math_sharing = lazy_registry<KeyShare, KeyReveal, IntegerIdentity>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct ShareRows : lazy_table_of<Share, detail::ops::RingShare, detail::ops::FixedShare,
                                 detail::ops::OtherShare> {};
struct RevealRows : lazy_table_of<Reveal, detail::ops::RingReveal, detail::ops::FixedReveal,
                                  detail::ops::OtherReveal> {};
struct LogicalShareRows
    : lazy_table_of<Share, detail::ops::LogicalShare, detail::ops::TensorShare> {};
struct LogicalRevealRows
    : lazy_table_of<Reveal, detail::ops::LogicalReveal, detail::ops::TensorReveal> {};
struct MirrorRows : lazy_table_of<Mirror, detail::ops::PlainMirror, detail::ops::FixedMirror> {};
struct DemirrorRows
    : lazy_table_of<Demirror, detail::ops::PlainDemirror, detail::ops::FixedDemirror> {};
struct IdentityRows : lazy_table_of<Identity, detail::ops::HostIdentity,
                                    detail::ops::SharedIdentity, detail::ops::OtherIdentity> {};

}  // namespace kerntab

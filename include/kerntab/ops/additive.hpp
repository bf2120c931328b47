#pragma once

/// Additive sharing among any number of parties.

#include <cstddef>
#include <kerntab/math/protocol/checks.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/subscripts.hpp>
#include <kerntab/protocol/additive_sharing.hpp>

namespace kerntab {

/// The same secret as fresh shares of the other kind. The two placements may have any roles in
/// common.
KERNTAB_OP(RepToAdt, rep_to_adt);
KERNTAB_OP(AdtToRep, adt_to_rep);

}  // namespace kerntab

namespace kerntab::detail::ops {

/// Party 0 shares x0 + x1, and party 1 shares x2.
template <class T>
auto replicated_to_additive(auto& session, const AdditivePlacement& placement,
                            const Replicated<T>& x) {
  const T held = add_shares<T>(session, x.placement().host(0), x.share(0, 0), x.share(0, 1));
  const auto first = share(session, placement, held);
  return add_shares<T>(session, placement, first, share(session, placement, x.share(1, 1)));
}

/// Each party shares its own share.
template <class T>
auto additive_to_replicated(auto& session, const ReplicatedPlacement& placement,
                            const Additive<T>& x) {
  auto sum = share(session, placement, x.share(0));
  for (std::size_t party = 1; party != x.placement().size(); ++party)
    sum = add_shares<T>(session, placement, sum, share(session, placement, x.share(party)));
  return sum;
}

template <class T>
void require_parties(const AdditivePlacement& placement, const Additive<T>& x) {
  if (x.placement() != placement)
    fail({"an operand is shared on ", x.placement().describe(), ", and its shares stay there"});
}

/// A host's operand of a sum, as shares. It is its owner's share, and the others take zeros of its
/// shape. An owner who is no party shares it.
template <placed_on<HostPlacement> T>
Additive<T> summand(auto& session, const AdditivePlacement& placement, const T& x) {
  if (!placement.party_of(x.placement())) return structure_of(share(session, placement, x));
  const auto shape = shape_of(session, x.placement(), x);
  return {placement, [&](std::size_t party) -> T {
            const HostPlacement host = placement.host(party);
            return host == x.placement() ? x : zero_share<T>(session, host, shape);
          }};
}

template <class T>
const Additive<T>& summand(auto& /*session*/, const AdditivePlacement& /*placement*/,
                           const Additive<T>& x) {
  return x;
}

template <class Op, class X, class Y>
  requires std::same_as<X, Additive<Y>> || std::same_as<Y, Additive<X>>
auto with_own_term(auto& session, const AdditivePlacement& placement, const X& x, const Y& y) {
  const auto left = ops::summand(session, placement, x);
  return per_additive_share<Op>(session, placement, left, ops::summand(session, placement, y));
}

/// Every party needs a factor, so it must be one that each has, or that the program spells out.
template <class T>
const auto& factor_at(auto& session, const HostPlacement& host, const T& x) {
  if constexpr (placed_on<T, Mirrored3Placement>) {
    require_mirror(x.placement(), host);
    return nearest_copy(x, host);
  } else {
    if constexpr (requires { session.is_public(x.as_handle()); }) {
      if (host != x.placement() && !session.is_public(x.as_handle()))
        fail({"this would show ", host.owner().name(), " a factor that is ",
              x.placement().owner().name(), "'s; if that is meant, Mirror it first"});
    }
    return x;
  }
}

template <class T, class Factor>
  requires std::same_as<Factor, T> || std::same_as<Factor, Mirrored<T>>
auto by_factor(auto& session, const AdditivePlacement& placement, const Additive<T>& x,
               const Factor& y) {
  require_parties(placement, x);
  return Additive(placement, [&](std::size_t party) {
    const HostPlacement host = placement.host(party);
    return mul(session, host, x.share(party), ops::factor_at(session, host, y));
  });
}

auto factor_first(auto& session, const AdditivePlacement& placement, const auto& x, const auto& y) {
  return mul(session, placement, y, x);
}

template <class Ring, class Lengths>
auto additive_fill(auto& session, const AdditivePlacement& placement, const ring_scalar& value,
                   const Lengths& shape) {
  return Additive(placement, [&](std::size_t party) {
    const ring_scalar own = party == 0 ? value : ring_scalar(0, ring_width<Ring>);
    if constexpr (placed_on<Lengths, HostPlacement>) {
      return fill.as<Ring>(session, placement.host(party), own, shape);
    } else {
      return fill.as<Ring>(session, placement.host(party), own, shape.share(party));
    }
  });
}

// clang-format off
KERNTAB_FAMILY(AdditiveShare, Share, ((T, ShareTypes)),
  (AdditivePlacement, (T) -> Additive<T>, hybrid, split_into_additive_shares));
KERNTAB_FAMILY(AdditiveReveal, Reveal, ((T, ShareTypes)),
  (HostPlacement, (Additive<T>) -> T, hybrid, reveal_checked));
KERNTAB_FAMILY(AdditiveIndexAxis, IndexAxis, ((T, ShareTypes)),
  (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<IndexAxis>));
KERNTAB_FAMILY(AdditiveSlice, Slice, ((T, ShareTypes)),
  (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<Slice>));
KERNTAB_FAMILY(AdditiveAdd, Add, ((T, Rings)),
  (AdditivePlacement, (Additive<T>, Additive<T>) -> Additive<T>, concrete, per_additive_share<Add>));
KERNTAB_FAMILY(AdditiveSub, Sub, ((T, Rings)),
  (AdditivePlacement, (Additive<T>, Additive<T>) -> Additive<T>, concrete, per_additive_share<Sub>));
KERNTAB_KERNELS(AdditiveXor, Xor,
  (AdditivePlacement, (AdditiveBitTensor, AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Xor>));
KERNTAB_FAMILY(ToAdditive, RepToAdt, ((T, ShareTypes)),
  (AdditivePlacement, (Replicated<T>) -> Additive<T>, concrete, replicated_to_additive));
KERNTAB_FAMILY(FromAdditive, AdtToRep, ((T, ShareTypes)),
  (ReplicatedPlacement, (Additive<T>) -> Replicated<T>, concrete, additive_to_replicated));

KERNTAB_FAMILY(MixedAdditiveAdd, Add, ((T, ShareTypes)),
  (AdditivePlacement, (AdditiveBitTensor, AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Xor>),
  (AdditivePlacement, (Additive<T>, T) -> Additive<T>, hybrid, with_own_term<Add>),
  (AdditivePlacement, (T, Additive<T>) -> Additive<T>, hybrid, with_own_term<Add>));
KERNTAB_FAMILY(MixedAdditiveSub, Sub, ((R, Rings)),
  (AdditivePlacement, (AdditiveBitTensor, AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Xor>),
  (AdditivePlacement, (Additive<R>, R) -> Additive<R>, hybrid, with_own_term<Sub>),
  (AdditivePlacement, (R, Additive<R>) -> Additive<R>, hybrid, with_own_term<Sub>));
KERNTAB_FAMILY(AdditiveMul, Mul, ((T, ShareTypes)),
  (AdditivePlacement, (Additive<T>, T) -> Additive<T>, hybrid, by_factor),
  (AdditivePlacement, (Additive<T>, Mirrored<T>) -> Additive<T>, concrete, by_factor),
  (AdditivePlacement, (T, Additive<T>) -> Additive<T>, hybrid, factor_first));
KERNTAB_FAMILY(AdditiveShl, Shl, ((R, Rings)), (AdditivePlacement, (Additive<R>) -> Additive<R>, concrete, per_additive_share<Shl>));
KERNTAB_FAMILY(AdditiveShapes, ShapeOp, ((R, Rings)), (AdditivePlacement, (Additive<R>) -> AdditiveShape, concrete, per_additive_share<ShapeOp>));
KERNTAB_FAMILY(AdditiveFill, Fill, ((R, Rings)),
  (AdditivePlacement, (HostShape) -> Additive<R>, hybrid, additive_fill<R>),
  (AdditivePlacement, (AdditiveShape) -> Additive<R>, concrete, additive_fill<R>));
KERNTAB_FAMILY(AdditiveSubscript, Subscript, ((T, ShareTypes)), (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<Subscript>));
KERNTAB_FAMILY(AdditiveTake, Take, ((T, ShareTypes)), (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<Take>));
// clang-format on

using additive = deferred<AdditiveShare, AdditiveReveal, AdditiveIndexAxis, AdditiveSlice,
                          AdditiveAdd, AdditiveSub, AdditiveXor, ToAdditive, FromAdditive>;
using math_additive = lazy_registry<MixedAdditiveAdd, MixedAdditiveSub, AdditiveMul, AdditiveShl,
                                    AdditiveShapes, AdditiveFill, AdditiveSubscript, AdditiveTake>;

}  // namespace kerntab::detail::ops

#pragma once

/// Additive sharing among any number of parties. A host operand is public: each party that needs it
/// is sent it.

#include <kerntab/ops/common.hpp>
#include <kerntab/ops/subscripts.hpp>
#include <kerntab/protocol/additive_sharing.hpp>

namespace kerntab {

/// The same secret as fresh shares of the other kind. The two placements may have any roles in
/// common.
KERNTAB_OP(RepToAdt, rep_to_adt);
KERNTAB_OP(AdtToRep, adt_to_rep);

}  // namespace kerntab

#ifndef KERNTAB_DETAIL_NO_KERNELS
#include <cstddef>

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

/// What `party` uses of an operand of a sum. A public one counts at party 0 alone, and the others
/// take zeros of its shape.
template <class T>
T summand(auto& /*session*/, const AdditivePlacement& placement, const Additive<T>& x,
          std::size_t party) {
  require_parties(placement, x);
  return x.share(party);
}
template <placed_on<HostPlacement> T>
T summand(auto& session, const AdditivePlacement& placement, const T& x, std::size_t party) {
  return party == 0
             ? x
             : zero_share<T>(session, placement.host(party), shape_of(session, x.placement(), x));
}

/// `Op` at each party, of one operand that is shared and one that is public.
template <class Op, class X, class Y>
  requires std::same_as<X, Additive<Y>> || std::same_as<Y, Additive<X>>
auto with_public(auto& session, const AdditivePlacement& placement, const X& x, const Y& y) {
  return Additive(placement, [&](std::size_t party) {
    const auto operand = [&]<class T>(const T& z) {
      const bool is_factor = std::is_same_v<Op, Mul> && placed_on<T, HostPlacement>;
      return ops::summand(session, placement, z, is_factor ? 0 : party);
    };
    const auto left = operand(x);
    return op<Op>{}(session, placement.host(party), left, operand(y));
  });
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

}  // namespace kerntab::detail::ops
#endif

namespace kerntab::detail::ops {

// clang-format off
KERNTAB_FAMILY(AdditiveShare, Share, ((T, ShareTypes)),
  (AdditivePlacement, (T) -> Additive<T>, hybrid, split_into_additive_shares));
KERNTAB_FAMILY(AdditiveReveal, Reveal, ((T, ShareTypes)),
  (HostPlacement, (Additive<T>) -> T, hybrid, join_additive_shares));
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
  (AdditivePlacement, (Additive<T>, T) -> Additive<T>, hybrid, with_public<Add>),
  (AdditivePlacement, (T, Additive<T>) -> Additive<T>, hybrid, with_public<Add>));
KERNTAB_FAMILY(MixedAdditiveSub, Sub, ((R, Rings)),
  (AdditivePlacement, (AdditiveBitTensor, AdditiveBitTensor) -> AdditiveBitTensor, concrete, per_additive_share<Xor>),
  (AdditivePlacement, (Additive<R>, R) -> Additive<R>, hybrid, with_public<Sub>),
  (AdditivePlacement, (R, Additive<R>) -> Additive<R>, hybrid, with_public<Sub>));
KERNTAB_FAMILY(AdditiveMul, Mul, ((T, ShareTypes)),
  (AdditivePlacement, (Additive<T>, T) -> Additive<T>, hybrid, with_public<Mul>),
  (AdditivePlacement, (T, Additive<T>) -> Additive<T>, hybrid, with_public<Mul>));
KERNTAB_FAMILY(AdditiveShl, Shl, ((R, Rings)), (AdditivePlacement, (Additive<R>) -> Additive<R>, concrete, per_additive_share<Shl>));
KERNTAB_FAMILY(AdditiveShapes, ShapeOp, ((R, Rings)), (AdditivePlacement, (Additive<R>) -> AdditiveShape, concrete, per_additive_share<ShapeOp>));
KERNTAB_FAMILY(AdditiveFill, Fill, ((R, Rings)),
  (AdditivePlacement, (HostShape) -> Additive<R>, hybrid, additive_fill<R>),
  (AdditivePlacement, (AdditiveShape) -> Additive<R>, concrete, additive_fill<R>));
KERNTAB_FAMILY(AdditiveSubscript, Subscript, ((T, ShareTypes)), (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<Subscript>));
KERNTAB_FAMILY(AdditiveTake, Take, ((T, ShareTypes)), (AdditivePlacement, (Additive<T>) -> Additive<T>, concrete, per_additive_share<Take>));
// clang-format on

/// Deferred, so that a user's row that clashes with one is reported at once.
template <class... Tables>
using deferred = listed<lazy_table_of<typename Tables::op, Tables>...>;

using additive = deferred<AdditiveShare, AdditiveReveal, AdditiveIndexAxis, AdditiveSlice,
                          AdditiveAdd, AdditiveSub, AdditiveXor, ToAdditive, FromAdditive>;
using math_additive = listed<MixedAdditiveAdd, MixedAdditiveSub, AdditiveMul, AdditiveShl,
                             AdditiveShapes, AdditiveFill, AdditiveSubscript, AdditiveTake>;

}  // namespace kerntab::detail::ops

#pragma once

/// Sums, differences and negatives. On bits, the first two are xor and the last is not.

#include <cstddef>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/common.hpp>

namespace kerntab::math {

using kerntab::Add, kerntab::AddN, kerntab::Neg, kerntab::Sub;
using kerntab::add, kerntab::add_n, kerntab::neg, kerntab::sub;

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <host_tensor T>
T host_add_n(auto& session, const HostPlacement& host, vec<T> terms) {
  if (terms.empty()) fail({"there must be at least one input"});
  T sum(host, terms.front());
  for (const T& term : terms.subspan(1)) sum = add(session, host, sum, term);
  return sum;
}

template <host_tensor T>
T host_neg(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, map_elements<typename T::value_type>(x, [](auto value) { return -value; })};
}

HostBitTensor host_not(auto& /*session*/, const HostPlacement& host, const HostBitTensor& x) {
  return {host, combine_elements(x, ndarray<bool>::full({}, true), xor_cells{})};
}

template <class Bits>
Replicated<Bits> secret_not(auto& session, const ReplicatedPlacement& placement,
                            const Replicated<Bits>& x) {
  require_placement(placement, x);
  return {placement, [&](std::size_t party, std::size_t slot) {
            const Bits& held = x.share(party, slot);
            return (party + slot) % 3 == 0 ? compute(session, Neg{}, held) : held;
          }};
}

template <host_tensor T, class Ring = typename T::value_type>
T host_affine(auto& /*session*/, const HostPlacement& host, const ring_scalar& scale,
              const ring_scalar& offset, const T& x) {
  return {host, map_elements<Ring>(
                    x, [a = static_cast<Ring>(scale.value),
                        b = static_cast<Ring>(offset.value)](Ring one) { return one * a + b; })};
}

/// The offset goes into x1 alone.
template <class T>
Replicated<T> secret_affine(auto& session, const ReplicatedPlacement& placement,
                            const ring_scalar& scale, const ring_scalar& offset,
                            const Replicated<T>& x) {
  require_placement(placement, x);
  return {placement, [&](std::size_t party, std::size_t slot) {
            const Affine map{scale, (party + slot) % 3 == 1 ? offset : 0};
            const T& held = x.share(party, slot);
            return map.scale.value == 1 && map.offset.value == 0 ? held
                                                                 : compute(session, map, held);
          }};
}

/// Add or Sub. Operands are tested only where their bounds let the result wrap.
template <class Op, class X, class Y>
auto fixed_sum(auto& session, const auto& placement, const Fixed<X>& x, const Fixed<Y>& y) {
  constexpr unsigned width = width_under<X>();
  const precision bits = common_precision(x.precision(), y.precision());
  const auto sum = [&](const Fixed<X>& a, const Fixed<Y>& b) {
    return Fixed(op<Op>{}(session, placement, a.child(), b.child()), bits,
                 sum_of_bounds(raw_bound(a), raw_bound(b)) * unit_of(bits), x.error() + y.error());
  };
  if (sum_of_bounds(raw_bound(x), raw_bound(y)) <= two_to(width - 1)) return sum(x, y);
  const Fixed<X> left = ops::fitted(session, x, width - 2);
  return sum(left, ops::fitted(session, y, width - 2));
}

/// Neg or Abs, of which the least number is one unit past the bound.
template <class Op, class Ring>
Fixed<Ring> keeping_size(auto& session, const auto& placement, const Fixed<Ring>& x) {
  const Fixed<Ring> held = ops::fitted(session, x, width_under<Ring>() - 2);
  return {op<Op>{}(session, placement, held.child()), x.precision(),
          number_facts{raised(held.bound() + unit_of(x.precision())), x.error(), x.facts().least}};
}

template <class Session, class T>
value_t<Session, T> add_in_turn(Session& session, const auto& placement, const vec<T>& terms) {
  if (terms.empty()) fail({"there must be at least one input"});
  if (terms.size() == 1) return identity(session, placement, terms.front());
  value_t<Session, T> sum = terms.front();
  for (const T& term : terms.subspan(1)) sum = add(session, placement, sum, term);
  return sum;
}

// clang-format off
KERNTAB_KERNELS(BitAdd, Add, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<xor_cells>));
KERNTAB_FAMILY(HostAdd, Add, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_combine<add_cells>));
KERNTAB_FAMILY(SignedAdd, Add, ((T, Signed)), (HostPlacement, (T, T) -> T, runtime, host_wrapping<add_cells>));
KERNTAB_FAMILY(FixedAdd, Add, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_sum<Add>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Add>));
using OtherAdd = linear_rows<Add, operand_count::two, Summands>;
KERNTAB_FAMILY(MixedAdd, Add, ((R, Rings)),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>),
  (ReplicatedPlacement, (ReplicatedBitTensor, Mirrored3BitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>),
  (ReplicatedPlacement, (Mirrored3BitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, all_shared<Add>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, all_shared<Add>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Add>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Add>));

KERNTAB_KERNELS(BitSub, Sub, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<xor_cells>));
KERNTAB_FAMILY(HostSub, Sub, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_combine<sub_cells>));
KERNTAB_FAMILY(SignedSub, Sub, ((T, Signed)), (HostPlacement, (T, T) -> T, runtime, host_wrapping<sub_cells>));
KERNTAB_FAMILY(FixedSub, Sub, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_sum<Sub>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Sub>));
using OtherSub = linear_rows<Sub, operand_count::two, Summands>;
KERNTAB_FAMILY(MixedSub, Sub, ((R, Rings)),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, all_shared<Sub>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, all_shared<Sub>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Sub>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_sum<Sub>));

KERNTAB_FAMILY(HostNeg, Neg, ((T, Numbers)), (HostPlacement, (T) -> T, runtime, host_neg));
KERNTAB_KERNELS(BitNeg, Neg,
  (HostPlacement, (HostBitTensor) -> HostBitTensor, runtime, host_not),
  (ReplicatedPlacement, (ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, secret_not));
KERNTAB_FAMILY(FixedNeg, Neg, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, keeping_size<Neg>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, keeping_size<Neg>));
using OtherNeg = linear_rows<Neg, operand_count::one, Summands>;

KERNTAB_FAMILY(HostAddN, AddN, ((T, Numbers)), (HostPlacement, (vec<T>) -> T, runtime, host_add_n));
KERNTAB_FAMILY(FixedAddN, AddN, ((R, Rings)),
  (HostPlacement, (vec<Fixed<R>>) -> Fixed<R>, concrete, add_in_turn),
  (ReplicatedPlacement, (vec<SharedFixed<R>>) -> SharedFixed<R>, concrete, add_in_turn));
using OtherAddN = linear_rows<AddN, operand_count::many, Summands>;

KERNTAB_FAMILY(HostAffine, Affine, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_affine));
KERNTAB_FAMILY(SharedAffine, Affine, ((R, Rings)), (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_affine));
// clang-format on

using math_sums = lazy_registry<SignedAdd, MixedAdd, SignedSub, MixedSub, FixedNeg, OtherNeg,
                                FixedAddN, OtherAddN>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct AddRows : lazy_table_of<Add, detail::ops::BitAdd, detail::ops::HostAdd,
                               detail::ops::FixedAdd, detail::ops::OtherAdd> {};
struct SubRows : lazy_table_of<Sub, detail::ops::BitSub, detail::ops::HostSub,
                               detail::ops::FixedSub, detail::ops::OtherSub> {};
struct NegRows : lazy_table_of<Neg, detail::ops::HostNeg, detail::ops::BitNeg> {};
struct AffineRows
    : lazy_table_of<math::Affine, detail::ops::HostAffine, detail::ops::SharedAffine> {};
struct AddNRows : lazy_table_of<AddN, detail::ops::HostAddN> {};

}  // namespace kerntab

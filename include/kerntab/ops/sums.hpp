#pragma once

/// Sums, differences and negatives. On bits, the first two are xor and the last is not.

#include <kerntab/ops/common.hpp>

namespace kerntab {

/// The sum of one or more tensors.
KERNTAB_OP(AddN, add_n);

}  // namespace kerntab

namespace kerntab::math {

using kerntab::Add, kerntab::AddN, kerntab::Neg, kerntab::Sub;
using kerntab::add, kerntab::add_n, kerntab::neg, kerntab::sub;

}  // namespace kerntab::math

#ifndef KERNTAB_DETAIL_NO_KERNELS
#include <cstddef>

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

}  // namespace kerntab::detail::ops
#endif

namespace kerntab::detail::ops {

// clang-format off
KERNTAB_KERNELS(BitAdd, Add, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<xor_cells>));
KERNTAB_FAMILY(HostAdd, Add, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_combine<add_cells>));
KERNTAB_FAMILY(SignedAdd, Add, ((T, Signed)), (HostPlacement, (T, T) -> T, runtime, host_wrapping<add_cells>));
using OtherAdd = linear_rows<Add, operand_count::two, Summands>;
KERNTAB_FAMILY(MixedAdd, Add, ((R, Rings)),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>),
  (ReplicatedPlacement, (ReplicatedBitTensor, Mirrored3BitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>),
  (ReplicatedPlacement, (Mirrored3BitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, all_shared<Add>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, all_shared<Add>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, on_rings<Add>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Add>));

KERNTAB_KERNELS(BitSub, Sub, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<xor_cells>));
KERNTAB_FAMILY(HostSub, Sub, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_combine<sub_cells>));
KERNTAB_FAMILY(SignedSub, Sub, ((T, Signed)), (HostPlacement, (T, T) -> T, runtime, host_wrapping<sub_cells>));
using OtherSub = linear_rows<Sub, operand_count::two, Summands>;
KERNTAB_FAMILY(MixedSub, Sub, ((R, Rings)),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, all_shared<Sub>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, all_shared<Sub>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, on_rings<Sub>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Sub>));

KERNTAB_FAMILY(HostNeg, Neg, ((T, Numbers)), (HostPlacement, (T) -> T, runtime, host_neg));
KERNTAB_KERNELS(BitNeg, Neg,
  (HostPlacement, (HostBitTensor) -> HostBitTensor, runtime, host_not),
  (ReplicatedPlacement, (ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, secret_not));
using OtherNeg = linear_rows<Neg, operand_count::one, Summands>;

KERNTAB_FAMILY(HostAddN, AddN, ((T, Numbers)), (HostPlacement, (vec<T>) -> T, runtime, host_add_n));
using OtherAddN = linear_rows<AddN, operand_count::many, Summands>;
// clang-format on

using math_sums = listed<SignedAdd, MixedAdd, SignedSub, MixedSub, BitNeg, OtherNeg, OtherAddN>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct AddRows
    : lazy_table_of<Add, detail::ops::BitAdd, detail::ops::HostAdd, detail::ops::OtherAdd> {};
struct SubRows
    : lazy_table_of<Sub, detail::ops::BitSub, detail::ops::HostSub, detail::ops::OtherSub> {};
struct NegRows : lazy_table_of<Neg, detail::ops::HostNeg> {};
struct AddNRows : lazy_table_of<AddN, detail::ops::HostAddN> {};

}  // namespace kerntab

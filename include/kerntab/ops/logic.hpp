#pragma once

/// Ops that work bit by bit, and shifts.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/protocol/sharing.hpp>
#include <kerntab/tensor/concatenate.hpp>
#include <span>

namespace kerntab {

/// Moves a bit tensor up along axis 0, of length `bit_length`, and fills the first `amount` entries
/// with zeros.
KERNTAB_OP(ShlDim, shl_dim, (std::size_t, amount), (std::size_t, bit_length));

}  // namespace kerntab

namespace kerntab::math {

/// Elementwise on bits, with NumPy's broadcasting.
KERNTAB_OP(Or, bit_or);
KERNTAB_OP(Not, bit_not);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

/// One round. The product is a sum of nine terms, of which each party can work out three.
template <class Session, class Bits>
Replicated<Bits> replicated_and(Session& session, const ReplicatedPlacement& placement,
                                const Replicated<Bits>& x, const Replicated<Bits>& y) {
  require_placement(placement, x, y);
  return reshare<Bits>(session, placement, placement, [&](std::size_t party) {
    const HostPlacement host = placement.host(party);
    const Bits two_terms = bit_and(session, host, x.share(party, 0),
                                   bit_xor(session, host, y.share(party, 0), y.share(party, 1)));
    return bit_xor(session, host, two_terms,
                   bit_and(session, host, x.share(party, 1), y.share(party, 0)));
  });
}

HostBitTensor host_or(auto& /*session*/, const HostPlacement& host, const HostBitTensor& x,
                      const HostBitTensor& y) {
  return {host, combine_elements(x, y, [](bool a, bool b) { return a || b; })};
}

template <class Bits>
Replicated<Bits> secret_or(auto& session, const ReplicatedPlacement& placement,
                           const Replicated<Bits>& x, const Replicated<Bits>& y) {
  require_placement(placement, x, y);
  const Replicated<Bits> both = compute(session, And{}, x, y);
  return compute(session, Xor{}, both, compute(session, Xor{}, x, y));
}

auto flipped(auto& session, const auto& placement, const auto& x) {
  return neg(session, placement, x);
}

enum class towards : unsigned char { high, low };

template <host_tensor Ring, towards End>
Ring host_shift(auto& /*session*/, const HostPlacement& host, std::size_t amount,
                const host_tensor auto& x) {
  using element_type = typename Ring::value_type;
  return {host, map_elements<element_type>(x, [amount](element_type value) -> element_type {
            if (amount >= 8 * sizeof value) return 0;
            return End == towards::high ? value << amount : value >> amount;
          })};
}

HostBitTensor host_shl_dim(auto& /*session*/, const HostPlacement& host, std::size_t amount,
                           std::size_t bit_length, const HostBitTensor& x) {
  if (x.rank() == 0 || x.shape()[0] != bit_length || amount > bit_length) {
    fail({"cannot move by ", amount, " of ", bit_length, " along axis 0 of shape ",
          to_string(x.shape())});
  }
  extents cleared = x.shape();
  cleared[0] = amount;
  const slice_range kept = {0, static_cast<std::int64_t>(bit_length - amount), 1};
  const ndarray<bool> parts[] = {ndarray<bool>::full(cleared, false),
                                 x.slice(SliceInfo::numpy({kept}))};
  return {host, concatenate(std::span<const ndarray<bool>>(parts), 0)};
}

// clang-format off
KERNTAB_KERNELS(BitXor, Xor,
  (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<xor_cells>),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<Xor>));
KERNTAB_KERNELS(MixedXor, Xor,
  (ReplicatedPlacement, (ReplicatedBitTensor, Mirrored3BitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>),
  (ReplicatedPlacement, (Mirrored3BitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, all_shared<Xor>));

KERNTAB_KERNELS(BitAnd, And,
  (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<and_cells>),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, replicated_and));
KERNTAB_FAMILY(RingAnd, And, ((R, Rings)), (HostPlacement, (R, R) -> R, runtime, host_combine<and_cells>));

KERNTAB_KERNELS(HostOr, Or, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_or));
KERNTAB_KERNELS(SharedOr, Or, (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, secret_or));

KERNTAB_KERNELS(BitNot, Not,
  (HostPlacement, (HostBitTensor) -> HostBitTensor, transparent, flipped),
  (ReplicatedPlacement, (ReplicatedBitTensor) -> ReplicatedBitTensor, transparent, flipped));

KERNTAB_FAMILY(HostShl, Shl, ((T, Rings)), (HostPlacement, (T) -> T, runtime, host_shift<T, towards::high>));
KERNTAB_FAMILY(HostShr, Shr, ((T, Rings)), (HostPlacement, (T) -> T, runtime, host_shift<T, towards::low>));
KERNTAB_KERNELS(BitShifts, ShlDim,
  (HostPlacement, (HostBitTensor) -> HostBitTensor, runtime, host_shl_dim),
  (ReplicatedPlacement, (ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<ShlDim>));
// clang-format on

template <class Op, operand_count Count = operand_count::two>
using on_conditions = linear_rows<Op, Count, types<BooleanTensor, Tensor>>;

using math_logic =
    lazy_registry<on_conditions<And>, on_conditions<Xor>, BitNot,
                  on_conditions<Not, operand_count::one>, MixedXor, RingAnd, HostOr, SharedOr,
                  on_conditions<Or>, linear_rows<Shl, operand_count::one, SharedRings>>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct XorRows : lazy_table_of<Xor, detail::ops::BitXor> {};
struct AndRows : lazy_table_of<And, detail::ops::BitAnd> {};
struct ShlRows : lazy_table_of<Shl, detail::ops::HostShl> {};
struct ShrRows : lazy_table_of<Shr, detail::ops::HostShr> {};
struct ShlDimRows : lazy_table_of<ShlDim, detail::ops::BitShifts> {};

}  // namespace kerntab

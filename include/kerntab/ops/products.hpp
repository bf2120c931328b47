#pragma once

/// Products, and the truncation that follows those of fixed-point numbers.

#include <cstdint>
#include <kerntab/ops/common.hpp>

namespace kerntab::math {

using kerntab::Dot, kerntab::Mul, kerntab::dot, kerntab::mul;

/// Drops the lowest `amount` bits of signed numbers. A host rounds down. On secrets it rounds down
/// or up, the nearer being the likelier, and needs -2^(N-2) <= x < 2^(N-2) in a ring of N bits.
KERNTAB_OP(TruncPr, trunc_pr, (std::uint32_t, amount));

/// Mul or Dot of fixed-point numbers, and then TruncPr back to their precision. On secrets that is
/// one protocol, which costs less than the two.
KERNTAB_OP(RoundedMul, rounded_mul);
KERNTAB_OP(RoundedDot, rounded_dot);

}  // namespace kerntab::math

#ifndef KERNTAB_DETAIL_NO_KERNELS
#include <cstddef>
#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>

namespace kerntab::detail::ops {

template <host_tensor T>
T host_dot(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  using element_type = typename T::value_type;
  if (x.rank() < 1 || x.rank() > 2 || y.rank() < 1 || y.rank() > 2 ||
      x.shape()[x.rank() - 1] != y.shape()[0]) {
    fail({"shapes ", to_string(x.shape()), " and ", to_string(y.shape()),
          " have no vector or matrix product"});
  }
  extents shape;
  if (x.rank() == 2) shape.push_back(x.shape()[0]);
  if (y.rank() == 2) shape.push_back(y.shape()[1]);
  const product_size size{x.rank() == 2 ? x.shape()[0] : 1, y.shape()[0],
                          y.rank() == 2 ? y.shape()[1] : 1};
  const dense_elements<element_type> left(x);
  const dense_elements<element_type> right(y);
  return {host, ndarray<element_type>::from_cells(shape, [&](std::span<element_type> out) {
            multiply_matrices(out.data(), left.data(), right.data(), size);
          })};
}

/// What `party` uses of an operand: a share, or its copy of a public one.
template <class T>
const T& part_of(const Replicated<T>& x, const ReplicatedPlacement& placement, std::size_t party,
                 std::size_t slot) {
  require_placement(placement, x);
  return x.share(party, slot);
}
template <class T>
const T& part_of(const Mirrored<T>& x, const ReplicatedPlacement& placement, std::size_t party,
                 std::size_t /*slot*/) {
  return nearest_copy(x, placement.host(party));
}

template <class X, class Y>
concept both_secret = placed_on<X, ReplicatedPlacement> && placed_on<Y, ReplicatedPlacement>;

/// `Op` of one share and a public value.
template <class Op, class X, class Y>
auto by_public(auto& session, const ReplicatedPlacement& placement, const X& x, const Y& y,
               std::size_t party, std::size_t slot) {
  return op<Op>{}(session, placement.host(party), ops::part_of(x, placement, party, slot),
                  ops::part_of(y, placement, party, slot));
}

template <class Op, class X, class Y>
auto terms_of_product(auto& session, const ReplicatedPlacement& placement, const X& x, const Y& y) {
  if constexpr (both_secret<X, Y>) {
    require_placement(placement, x);
    return math::product_terms(session, Op{}, x, y);
  } else {
    return Copies(placement, [&](std::size_t party) {
      return by_public<Op>(session, placement, x, y, party, 0);
    });
  }
}

template <class Op, class X, class Y>
auto secret_product(auto& session, const ReplicatedPlacement& placement, const X& x, const Y& y) {
  if constexpr (both_secret<X, Y>) {
    return math::from_terms(session, terms_of_product<Op>(session, placement, x, y));
  } else {
    return Replicated(placement, [&](std::size_t party, std::size_t slot) {
      return by_public<Op>(session, placement, x, y, party, slot);
    });
  }
}

template <class Op, class Plain, class Public, class Secret,
          class Logical = OneOf<Plain, Public, Secret>>
Logical keeping_public(auto& session, const ReplicatedPlacement& placement,
                       const OneOf<Plain, Public, Secret>& x,
                       const OneOf<Plain, Public, Secret>& y) {
  const auto shared = [&](const Logical& z) -> Secret { return bring_to(session, placement, z); };
  if (const auto* const known = y.template get_if<Public>())
    return op<Op>{}(session, placement, shared(x), *known);
  if (const auto* const known = x.template get_if<Public>())
    return op<Op>{}(session, placement, *known, shared(y));
  const Secret left = shared(x);
  return op<Op>{}(session, placement, left, shared(y));
}

template <class Op, class Ring>
auto host_rounded(auto& session, const HostPlacement& host, const Fixed<Ring>& x,
                  const Fixed<Ring>& y) {
  return trunc_pr(session, host, x.precision().fractional, op<Op>{}(session, host, x, y));
}

/// The terms of the product go straight into the truncation, and are never shared as they are.
template <class Op, class Session, class X, class Y>
auto secret_rounded(Session& session, const ReplicatedPlacement& placement, const Fixed<X>& x,
                    const Fixed<Y>& y) {
  const precision bits = common_precision(x.precision(), y.precision());
  const precision wide = product_precision(bits, width_under<X>());
  const auto terms =
      terms_of_product<Op>(session, placement, structure_of(x.child()), structure_of(y.child()));
  return as_result<Session>(ops::round_terms(session, terms, wide.fractional, bits));
}

/// On a `Tensor`, a product keeps the precision of its operands.
template <class Op, class Rounded, logical_value T>
T tensor_product(auto& session, const auto& placement, const T& x, const T& y) {
  return dtype_of(x).is_fixed() ? on_dtype<Rounded>(session, placement, x, y)
                                : on_dtype<Op>(session, placement, x, y);
}

template <host_tensor T, class Ring = typename T::value_type>
T host_trunc_pr(auto& /*session*/, const HostPlacement& host, std::uint32_t amount, const T& x) {
  if (amount >= 8 * sizeof(Ring)) fail({"cannot drop ", amount, " of ", 8 * sizeof(Ring), " bits"});
  return {host, map_elements<Ring>(
                    x, [amount](Ring one) { return static_cast<Ring>(as_signed(one) >> amount); })};
}

template <class Ring>
Fixed<Ring> trunc_pr_by_parts(auto& session, const HostPlacement& host, std::uint32_t amount,
                              const Fixed<Ring>& x) {
  const precision bits = truncated_precision(x.precision(), amount);
  return {trunc_pr(session, host, amount, x.child()), bits};
}

template <class T>
Replicated<T> secret_trunc_pr(auto& session, const ReplicatedPlacement& placement,
                              std::uint32_t amount, const Replicated<T>& x) {
  require_placement(placement, x);
  return amount == 0 ? x : math::truncate(session, terms_of(x), amount, ring_width<T> - 2);
}

template <class Session, class Ring>
Fixed<Ring> secret_trunc_pr(Session& session, const ReplicatedPlacement& placement,
                            std::uint32_t amount, const Fixed<Ring>& x) {
  const auto number = number_in(x);
  require_placement(placement, number.child());
  bits_needed(x.precision(), 1, width_under<Ring>());
  return as_result<Session>(
      math::rounded(session, number, truncated_precision(x.precision(), amount)));
}

}  // namespace kerntab::detail::ops
#endif

namespace kerntab::detail::ops {

// clang-format off
KERNTAB_KERNELS(BitMul, Mul, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_combine<and_cells>));
KERNTAB_FAMILY(HostMul, Mul, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_combine<mul_cells>));
KERNTAB_FAMILY(SignedMul, Mul, ((T, Signed)), (HostPlacement, (T, T) -> T, runtime, host_wrapping<mul_cells>));
KERNTAB_FAMILY(SharedMul, Mul, ((R, Rings)),
  (ReplicatedPlacement, (ReplicatedBitTensor, ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, secret_product<Mul>),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Mul>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, secret_product<Mul>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Mul>));
KERNTAB_FAMILY(FixedMul, Mul, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, on_rings<Mul>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<Mul>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Mul>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, on_rings<Mul>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Mul>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<Mul>));
KERNTAB_FAMILY(TensorMul, Mul, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, tensor_product<Mul, RoundedMul>));
KERNTAB_FAMILY(RoundedMuls, RoundedMul, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, host_rounded<Mul>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<RoundedMul>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Mul>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Mul>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Mul>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<RoundedMul>));

KERNTAB_FAMILY(HostDot, Dot, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_dot));
KERNTAB_FAMILY(SharedDot, Dot, ((R, Rings)),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Dot>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, secret_product<Dot>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Dot>));
KERNTAB_FAMILY(FixedDot, Dot, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, on_rings<Dot>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<Dot>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Dot>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, on_rings<Dot>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, on_rings<Dot>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<Dot>));
KERNTAB_FAMILY(TensorDot, Dot, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, tensor_product<Dot, RoundedDot>));
KERNTAB_FAMILY(RoundedDots, RoundedDot, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, host_rounded<Dot>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<RoundedDot>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Dot>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Dot>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_rounded<Dot>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<RoundedDot>));

KERNTAB_FAMILY(HostTruncPr, TruncPr, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_trunc_pr));
KERNTAB_FAMILY(Truncations, TruncPr, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, trunc_pr_by_parts),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_trunc_pr),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_trunc_pr));
// clang-format on

using math_products =
    listed<SignedMul, SharedMul, FixedMul, linear_rows<Mul, operand_count::two, FloatTensors>,
           TensorMul, RoundedMuls, SharedDot, FixedDot,
           linear_rows<Dot, operand_count::two, FloatTensors>, TensorDot, RoundedDots, HostTruncPr,
           Truncations,
           linear_rows<TruncPr, operand_count::one, mp::mp_push_back<FixedTensors, Tensor>>>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct MulRows : lazy_table_of<Mul, detail::ops::BitMul, detail::ops::HostMul> {};
struct DotRows : lazy_table_of<Dot, detail::ops::HostDot> {};

}  // namespace kerntab

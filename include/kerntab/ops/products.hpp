#pragma once

/// Products, and the truncation that follows those of fixed-point numbers.

#include <cstddef>
#include <cstdint>
#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>

namespace kerntab::math {

using kerntab::Dot, kerntab::Mul, kerntab::dot, kerntab::mul;

/// TruncPr that always rounds down, which on secrets costs a comparison more.
KERNTAB_OP(Trunc, trunc, (std::uint32_t, amount));

/// Mul or Dot of fixed-point numbers, and then TruncPr back to their precision. On secrets that is
/// one protocol, which costs less than the two.
KERNTAB_OP(RoundedMul, rounded_mul);
KERNTAB_OP(RoundedDot, rounded_dot);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

/// Axes before the last two are batches, and broadcast. A vector is a matrix of one row or column.
struct product_shapes {
  product_shapes(const extents& x, const extents& y) {
    if (x.empty() || y.empty() ||
        x[x.size() - 1] != y[y.size() - std::min<std::size_t>(y.size(), 2)])
      fail({"shapes ", to_string(x), " and ", to_string(y), " have no vector or matrix product"});
    const auto batch_of = [](const extents& shape) {
      extents batch;
      for (std::size_t axis = 0; axis + 2 < shape.size(); ++axis) batch.push_back(shape[axis]);
      return batch;
    };
    const extents batch = broadcast_shape(batch_of(x), batch_of(y));
    left = right = result = batch;
    size = {x.size() > 1 ? x[x.size() - 2] : 1, x[x.size() - 1],
            y.size() > 1 ? y[y.size() - 1] : 1};
    for (const std::size_t length : {size.rows, size.inner}) left.push_back(length);
    for (const std::size_t length : {size.inner, size.columns}) right.push_back(length);
    if (x.size() > 1) result.push_back(size.rows);
    if (y.size() > 1) result.push_back(size.columns);
    count = element_count(batch);
    if (y.size() > 2) return;
    // One matrix on the right serves all the rows at once.
    size.rows *= std::exchange(count, 1);
    left = x;
    right = y;
  }

  extents left;
  extents right;
  extents result;
  product_size size{};
  std::size_t count = 1;
};

template <host_tensor T, class Element = typename T::value_type>
T host_dot(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  const product_shapes shapes(x.shape(), y.shape());
  const dense_elements<Element> left(x.broadcast_to(shapes.left));
  const dense_elements<Element> right(y.broadcast_to(shapes.right));
  return {host, ndarray<Element>::from_cells(shapes.result, [&](std::span<Element> out) {
            for (std::size_t i = 0; i != shapes.count; ++i) {
              multiply_matrices(out.data() + i * shapes.size.rows * shapes.size.columns,
                                left.data() + i * shapes.size.rows * shapes.size.inner,
                                right.data() + i * shapes.size.inner * shapes.size.columns,
                                shapes.size);
            }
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

/// Whether each party has a copy of an operand. One that some party lacks is shared, and not sent.
template <class T>
bool is_known_to_all(const ReplicatedPlacement& placement, const T& x) {
  return placed_on<T, Mirrored3Placement> && x.placement().party_of(placement.host(0)) &&
         x.placement().party_of(placement.host(1)) && x.placement().party_of(placement.host(2));
}

template <class Op, class X, class Y>
auto terms_of_product(auto& session, const ReplicatedPlacement& placement, const X& x, const Y& y) {
  if constexpr (!both_secret<X, Y>) {
    if (ops::is_known_to_all(placement, x) || ops::is_known_to_all(placement, y)) {
      return Copies(placement, [&](std::size_t party) {
        return by_public<Op>(session, placement, x, y, party, 0);
      });
    }
  }
  const auto left = structure_of(bring_to(session, placement, x));
  require_placement(placement, left);
  return math::product_terms(session, Op{}, left, structure_of(bring_to(session, placement, y)));
}

template <class Op, class X, class Y>
auto secret_product(auto& session, const ReplicatedPlacement& placement, const X& x, const Y& y) {
  if constexpr (!both_secret<X, Y>) {
    if (ops::is_known_to_all(placement, x) || ops::is_known_to_all(placement, y)) {
      return Replicated(placement, [&](std::size_t party, std::size_t slot) {
        return by_public<Op>(session, placement, x, y, party, slot);
      });
    }
  }
  return math::from_terms(session, terms_of_product<Op>(session, placement, x, y));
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

/// Mul, Dot, RoundedMul or RoundedDot. The terms of a rounded product of secrets go straight into
/// the truncation, and are never shared as they are.
template <class Op, class Session, class Placement, class X, class Y,
          class Ring = std::conditional_t<placed_on<X, Placement>, X, Y>>
Fixed<Ring> fixed_product(Session& session, const Placement& placement, const Fixed<X>& left,
                          const Fixed<Y>& right) {
  constexpr bool is_dot = std::is_same_v<Op, Dot> || std::is_same_v<Op, RoundedDot>;
  constexpr bool on_host = std::is_same_v<Placement, HostPlacement>;
  using product = std::conditional_t<is_dot, Dot, Mul>;
  const precision bits = common_precision(left.precision(), right.precision());
  const precision wide = product_precision(bits, width_under<X>());
  Fixed<X> x = left;
  Fixed<Y> y = right;
  const product_range range{is_dot ? ops::count_of_terms(session, x, last_axis) : 1, bits,
                            wide.fractional};
  const auto multiply = [&](const auto& a, const auto& b) {
    if constexpr (on_host) {
      return op<product>{}(session, placement, a, b);
    } else {
      return terms_of_product<product>(session, placement, a, b);
    }
  };
  const double bound = ops::room_for_product(session, placement, x, y, range, multiply);
  if constexpr (width_under<X>() == 64) {
    if (bound > two_to(62)) return ops::in_wider_ring(session, Op{}, placement, x, y);
  }
  if constexpr (on_host || std::is_same_v<Op, product>) {
    Fixed<Ring> whole(op<product>{}(session, placement, x.child(), y.child()), wide,
                      bound * unit_of(wide));
    if constexpr (std::is_same_v<Op, product>) return whole;
    return structure_of(trunc_pr(session, placement, bits.fractional, whole));
  } else {
    return as_result<Session>(ops::rounded_within(
        session, multiply(structure_of(x.child()), structure_of(y.child())), bound, range));
  }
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
  return {trunc_pr(session, host, amount, x.child()), bits,
          after_rounding(raw_bound(x), amount) * unit_of(bits)};
}

template <class Op, class T>
Replicated<T> secret_trunc(auto& session, const ReplicatedPlacement& placement,
                           std::uint32_t amount, const Replicated<T>& x) {
  constexpr unsigned bits = ring_width<T> - 2;
  require_placement(placement, x);
  if (amount == 0) return x;
  if (is_checked(session)) {
    const auto lifted = compute(session, Affine{1, uint128{1} << bits}, x);
    math::require_clear(session, math::is_negative(session, lifted, ring_width<T>),
                        "an operand leaves no bit of its ring spare, beside its sign");
  }
  if constexpr (std::is_same_v<Op, Trunc>) return math::truncate_exactly(session, x, amount, bits);
  return math::truncate(session, terms_of(x), amount, bits);
}

template <class Op, class Session, class Ring>
Fixed<Ring> secret_trunc(Session& session, const ReplicatedPlacement& placement,
                         std::uint32_t amount, const Fixed<Ring>& x) {
  const auto ring = shares_in(placement, x);
  bits_needed(x.precision(), 1, width_under<Ring>());
  const precision to = truncated_precision(x.precision(), amount);
  if (amount == 0) return x;
  if constexpr (std::is_same_v<Op, Trunc>) {
    const Fixed<Ring> held = ops::fitted(session, x, width_under<Ring>() - 2);
    return {Ring(math::truncate_exactly(session, ring, amount, bounded_bits(held))), to,
            after_rounding(raw_bound(held), amount) * unit_of(to)};
  } else {
    return as_result<Session>(ops::rounded_within(session, terms_of(ring), raw_bound(x),
                                                  {1, to, x.precision().fractional}));
  }
}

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
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_product<Mul>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<Mul>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Mul>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Mul>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Mul>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<Mul>));
KERNTAB_FAMILY(TensorMul, Mul, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, tensor_product<Mul, RoundedMul>));
KERNTAB_FAMILY(RoundedMuls, RoundedMul, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_product<RoundedMul>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<RoundedMul>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedMul>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedMul>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedMul>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<RoundedMul>));

KERNTAB_FAMILY(HostDot, Dot, ((T, Numbers)), (HostPlacement, (T, T) -> T, runtime, host_dot));
KERNTAB_FAMILY(SharedDot, Dot, ((R, Rings)),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Dot>),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> Replicated<R>, concrete, secret_product<Dot>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> Replicated<R>, concrete, secret_product<Dot>));
KERNTAB_FAMILY(FixedDot, Dot, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_product<Dot>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<Dot>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Dot>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Dot>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<Dot>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<Dot>));
KERNTAB_FAMILY(TensorDot, Dot, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, tensor_product<Dot, RoundedDot>));
KERNTAB_FAMILY(RoundedDots, RoundedDot, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, fixed_product<RoundedDot>),
  (HostPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, on_placed<RoundedDot>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedDot>),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedDot>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_product<RoundedDot>),
  (ReplicatedPlacement, (LogicalFixed<R>, LogicalFixed<R>) -> LogicalFixed<R>, concrete, keeping_public<RoundedDot>));

KERNTAB_FAMILY(HostTruncPr, TruncPr, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_trunc_pr));
KERNTAB_FAMILY(Truncations, TruncPr, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, trunc_pr_by_parts),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_trunc<TruncPr>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_trunc<TruncPr>));
KERNTAB_FAMILY(ExactTruncations, Trunc, ((R, Rings)),
  (HostPlacement, (R) -> R, runtime, host_trunc_pr),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, trunc_pr_by_parts),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_trunc<Trunc>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_trunc<Trunc>));
// clang-format on

using math_products =
    listed<SignedMul, SharedMul, FixedMul, linear_rows<Mul, operand_count::two, FloatTensors>,
           TensorMul, RoundedMuls, SharedDot, FixedDot,
           linear_rows<Dot, operand_count::two, FloatTensors>, TensorDot, RoundedDots, HostTruncPr,
           Truncations,
           linear_rows<TruncPr, operand_count::one, mp::mp_push_back<FixedTensors, Tensor>>,
           ExactTruncations,
           linear_rows<Trunc, operand_count::one, mp::mp_push_back<FixedTensors, Tensor>>>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct MulRows : lazy_table_of<Mul, detail::ops::BitMul, detail::ops::HostMul> {};
struct DotRows : lazy_table_of<Dot, detail::ops::HostDot> {};

}  // namespace kerntab

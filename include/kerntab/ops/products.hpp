#pragma once

/// Products, element by element and of matrices.

#include <cstddef>
#include <cstdint>
#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/public_factors.hpp>
#include <kerntab/ops/truncations.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>

namespace kerntab::math {

using kerntab::Dot, kerntab::Mul, kerntab::dot, kerntab::mul;

/// Mul or Dot of fixed-point numbers, and then TruncPr back to their precision. On secrets that is
/// one protocol, which costs less than the two, and serves precisions whose product the ring
/// cannot hold. One operand may have no fractional bits, and RoundedMul takes public floats.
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

/// The error of a rounded product, in units of the precision `bits`. See "margins".
inline double error_of_product(const number_facts& x, const number_facts& y, precision bits,
                               bool is_elementwise) {
  const double worse = std::max(x.error, y.error);
  if (worse == 0) return 1;
  const bool x_is_constant = x.least != 0;
  if (!is_elementwise || (!x_is_constant && y.least == 0)) return error_after(bits, worse);
  const number_facts& factor = x_is_constant ? x : y;
  return factor.bound * (x_is_constant ? y : x).error + (factor.error == 0 ? 1 : guard_units(bits));
}

/// Integers with the fractional bits of `bits`, and any other numbers as they are.
template <class Session, class Ring>
Fixed<Ring> with_fraction(Session& session, const Fixed<Ring>& x, precision bits) {
  if (x.precision().fractional == bits.fractional) return x;
  const unsigned most = std::min(tested_bits(bits), width_under<Ring>() - 2) - bits.fractional;
  const Fixed<Ring> held =
      ops::fitted(session, Fixed<Ring>(x.child(), {held_integral(bits), 0}, x.facts()), most);
  const auto shifted = [&](const auto& part) {
    return compute(session, Shl{bits.fractional}, part);
  };
  return {Ring(ops::on_each_part(structure_of(held.child()), shifted)), bits, held.facts()};
}

/// A rounded product at a precision that needs limbs.
template <class Session, class X, class Y>
auto product_in_limbs(Session& session, const auto& placement, const Fixed<X>& x, const Fixed<Y>& y,
                      const product_range& range, const auto& multiply) {
  const precision bits = range.bits;
  const limb_multiplier multiplier(session, multiply, bits.fractional, bits_for(range.terms));
  const unsigned most = multiplier.most_operand_bits();
  require_room(bits, own_bits(bits) + 128 - most, 128);
  const auto left = ops::sized_ring_of(ops::fitted(session, x, most));
  const auto right = ops::sized_ring_of(ops::fitted(session, y, most));
  const double known = raised(range.terms * x.bound() * y.bound() + 2 * unit_of(bits));
  if (ops::is_trusted(session, placement)) {
    return Fixed(multiplier.unchecked(left, right, own_bits(bits)), bits,
                 std::min(known, two_to(bits.integral)));
  }
  const auto product = multiplier.checked(left, right, bits);
  return Fixed(product.ring, bits, std::min(known, two_to(product.bits) * unit_of(bits)));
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
  constexpr bool is_rounded = !std::is_same_v<Op, product>;
  constexpr unsigned width = width_under<X>();
  const auto [of_x, of_y] = std::pair(left.precision(), right.precision());
  const bool has_integers = is_rounded && std::min(of_x.fractional, of_y.fractional) == 0;
  const precision bits = has_integers && of_x.fractional != of_y.fractional
                             ? (of_x.fractional == 0 ? of_y : of_x)
                             : common_precision(of_x, of_y);
  const bool in_limbs = is_rounded && width == 128 && needs_limbs(bits);
  const precision wide = in_limbs ? bits : product_precision(bits, width);
  Fixed<X> x = left;
  Fixed<Y> y = right;
  const unsigned longest = in_limbs ? 121 - std::min(own_bits(bits), 121U) : longest_sum;
  const product_range range{is_dot ? ops::count_of_terms(session, x, last_axis, longest).most : 1,
                            bits, 2 * bits.fractional};
  const bool is_exact = has_integers && x.error() + y.error() == 0;
  const double error = is_exact ? 0 : error_of_product(x.facts(), y.facts(), bits, !is_dot);
  if (has_integers) {
    // A product with integers needs no rounding.
    const double bound = ops::bound_of_product(x, y, range.terms);
    if (bound <= two_to(width - 2))
      return {op<product>{}(session, placement, x.child(), y.child()), bits, bound * unit_of(bits),
              error};
    x = ops::with_fraction(session, x, bits);
    y = ops::with_fraction(session, y, bits);
  }
  const auto multiply = [&](const auto& a, const auto& b) {
    if constexpr (on_host) {
      return op<product>{}(session, placement, a, b);
    } else {
      return terms_of_product<product>(session, placement, a, b);
    }
  };
  const auto rounded = [&](const auto& made) {
    return Fixed<Ring>(Ring(made.child()), bits, made.bound(), error);
  };
  if constexpr (is_rounded && width == 128) {
    if (in_limbs) return rounded(ops::product_in_limbs(session, placement, x, y, range, multiply));
  }
  const double bound = ops::room_for_product(session, placement, x, y, range, multiply);
  if constexpr (width == 64) {
    if (bound > two_to(62)) return ops::in_wider_ring(session, Op{}, placement, x, y);
  }
  if constexpr (on_host || !is_rounded) {
    Fixed<Ring> whole(op<product>{}(session, placement, x.child(), y.child()), wide,
                      bound * unit_of(wide), std::max(error - 1, 0.0) / unit_of(bits));
    if constexpr (!is_rounded) return whole;
    return rounded(structure_of(trunc_pr(session, placement, bits.fractional, whole)));
  } else {
    return rounded(ops::rounded_within(
        session, multiply(structure_of(x.child()), structure_of(y.child())), bound, range));
  }
}

/// On a `Tensor`, a product keeps the precision of its operands.
template <class Op, class Rounded, class Session, class Placement, logical_value T>
value_t<Session, T> tensor_product(Session& session, const Placement& placement, const T& x,
                                   const T& y) {
  if constexpr (std::is_same_v<Op, Mul> && std::is_same_v<Placement, ReplicatedPlacement>) {
    if (const auto scaled = by_public_floats<Rounded>(session, placement, x, y)) return *scaled;
    if (const auto scaled = by_public_floats<Rounded>(session, placement, y, x)) return *scaled;
  }
  return dtype_of(x).is_fixed() ? on_dtype<Rounded>(session, placement, x, y)
                                : on_dtype<Op>(session, placement, x, y);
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

KERNTAB_KERNELS(PublicFactor, RoundedMul, (ReplicatedPlacement, (ReplicatedFixed128Tensor, Mirrored3Float64) -> ReplicatedFixed128Tensor, concrete, scaled_by<decimal_use::factor>));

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

// clang-format on

using math_products =
    lazy_registry<SignedMul, SharedMul, FixedMul,
                  linear_rows<Mul, operand_count::two, FloatTensors>, TensorMul, RoundedMuls,
                  PublicFactor, SharedDot, FixedDot,
                  linear_rows<Dot, operand_count::two, FloatTensors>, TensorDot, RoundedDots>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct MulRows : lazy_table_of<Mul, detail::ops::BitMul, detail::ops::HostMul> {};
struct DotRows : lazy_table_of<Dot, detail::ops::HostDot> {};

}  // namespace kerntab

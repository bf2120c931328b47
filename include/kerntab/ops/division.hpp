#pragma once

/// Quotients, and the inverse of a matrix.

#include <cstddef>
#include <kerntab/math/protocol/approximation.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/comparison.hpp>
#include <kerntab/ops/conversion.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>

namespace kerntab::math {

/// Elementwise, with NumPy's broadcasting. Integers are cut toward zero, and rings are unsigned.
KERNTAB_OP(Div, div);

/// The inverse of a square matrix of floats.
KERNTAB_OP(Inverse, inverse);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <class T>
T element_quotient(T a, T b) {
  if constexpr (!std::floating_point<T>) {
    if (b == 0) fail({"a divisor is zero"});
  }
  if constexpr (std::signed_integral<T>) {
    if (b == -1) return negated(a);
  }
  return static_cast<T>(a / b);
}

template <host_tensor T, class Element = typename T::value_type>
T host_div(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  return {host, zip_elements<Element>(element_quotient<Element>, x, y)};
}

/// Rings divide as unsigned numbers, so the signs are taken off first.
template <class Ring>
Fixed<Ring> div_by_parts(auto& session, const HostPlacement& host, const Fixed<Ring>& dividend,
                         const Fixed<Ring>& y) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = common_precision(dividend.precision(), y.precision());
  bits_needed(bits, bits.fractional, width);
  const Fixed<Ring> x = ops::fitted(session, dividend, width - 1 - bits.fractional);
  const Ring scaled = shl(session, host, bits.fractional, abs(session, host, x.child()));
  const Ring size = div(session, host, scaled, abs(session, host, y.child()));
  const Ring by_x = mul(session, host, size, sign(session, host, x.child()));
  return {mul(session, host, by_x, sign(session, host, y.child())), bits, raised(raw_bound(x) + 1)};
}

/// Both operands are scaled by the power of two that takes |y| into [1/2, 1].
template <class T>
shared_number<T> quotient(auto& session, const shared_number<T>& x, const shared_number<T>& y,
                          precision bits, unsigned working) {
  const unsigned count = own_bits(y.precision());
  if (is_checked(session))
    math::require_clear(session, math::is_zero(session, y.child(), count + 1), "a divisor is zero");
  const auto digits = math::bits_of(session, y.child(), count + 1);
  const auto negative = compute(session, IndexAxis{0, count}, digits);
  // For a negative y these are the bits of |y| - 1, which serve as well and cost no adder.
  const auto flipped = compute(session, Xor{}, math::entries(session, digits, 0, count),
                               compute(session, Neg{}, negative));
  const shared_number<T> scale =
      bit_length<T>(session, flipped, count).normaliser(session, y.precision());
  const auto by_sign = [&](const shared_number<T>& z) -> shared_number<T> {
    return {math::negated_where(session, negative, z.child()), z.precision(),
            raised(z.bound() + unit_of(bits))};
  };
  const shared_number<T> inverted = ops::from_below(
      session, ops::reciprocal(session, math::times(session, by_sign(y), scale, {1, working})), 10);
  const shared_number<T> dividend =
      math::times_checked(session, by_sign(x), scale, {bits.integral, bits.fractional + 2});
  return math::times_checked(session, dividend, {inverted.child(), inverted.precision(), 2.01},
                             bits);
}

template <class Session, class Ring>
Fixed<Ring> secret_div(Session& session, const ReplicatedPlacement& placement, const Fixed<Ring>& x,
                       const Fixed<Ring>& y) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = common_precision(x.precision(), y.precision());
  const unsigned working = working_bits(bits, width);
  require_room(bits, bits.integral + y.precision().integral + bits.fractional + 3, width);
  require_placement(placement, number_in(x).child(), number_in(y).child());
  if constexpr (width == 64) {
    if (is_checked(session)) return ops::in_wider_ring(session, Div{}, placement, x, y);
  }
  const auto dividend = ops::as_read(session, x, function_bits(bits, width));
  const auto divisor = ops::as_read(
      session, y, std::min(function_bits(y.precision(), width), width - 3 - bits.integral));
  const auto divide = [&](const auto& a, const auto& b) {
    return ops::quotient(session, a, b, bits, working);
  };
  return as_result<Session>(ops::elementwise<Session>(bits, divide, dividend, divisor));
}

template <host_tensor T>
T host_inverse(auto& /*session*/, const HostPlacement& host, const T& x) {
  if (x.rank() != 2 || x.shape()[0] != x.shape()[1])
    fail({"shape ", to_string(x.shape()), " is no square matrix"});
  const dense_elements<double> cells(cast_elements<double>(x, ""));
  const auto inverted = ndarray<double>::from_cells(x.shape(), [&](std::span<double> out) {
    invert_matrix(out.data(), cells.data(), x.shape()[0]);
  });
  return {host, cast_elements<typename T::value_type>(inverted, "the inverse")};
}

template <class Op, class Ring>
auto through_floats(auto& session, const HostPlacement& host, const Op& function,
                    const Fixed<Ring>& x) {
  const auto result =
      compute(session, function, fixedpoint_decode.as<HostFloat64Tensor>(session, host, x));
  return fixedpoint_encode.as<Fixed<Ring>>(session, host, x.precision().integral,
                                           x.precision().fractional, result);
}

template <class Op, class Ring>
auto as_floats(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  return through_floats(session, host, Op{}, x);
}

template <class Op, class Ring>
auto as_floats(auto& session, const HostPlacement& host, std::size_t axis, std::size_t count,
               const Fixed<Ring>& x) {
  return through_floats(session, host, Op{axis, count}, x);
}

// clang-format off
KERNTAB_FAMILY(HostDiv, Div, ((T, SignedNumbers)), (HostPlacement, (T, T) -> T, runtime, host_div));
KERNTAB_FAMILY(FixedDiv, Div, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, div_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_div));

KERNTAB_FAMILY(HostInverse, Inverse, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_inverse));
KERNTAB_FAMILY(FixedInverse, Inverse, ((R, Rings)), (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Inverse>));
KERNTAB_FAMILY(LogicalInverse, Inverse, ((T, LogicalNumbers)),
  (HostPlacement, (T) -> T, concrete, on_placed<Inverse>),
  (HostPlacement, (Tensor) -> Tensor, concrete, on_dtype<Inverse>));
// clang-format on

using math_division = listed<HostDiv, FixedDiv, logical_rows<Div, operand_count::two>, HostInverse,
                             FixedInverse, LogicalInverse>;

}  // namespace kerntab::detail::ops

#pragma once

/// Quotients, and the inverse of a matrix.

#include <cstddef>
#include <kerntab/math/protocol/refinement.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/comparison.hpp>
#include <kerntab/ops/conversion.hpp>
#include <kerntab/ops/public_factors.hpp>
#include <kerntab/tensor/matrix_product.hpp>
#include <span>

namespace kerntab::math {

/// Elementwise, with NumPy's broadcasting. Integers are cut toward zero, and rings are unsigned. A
/// secret may be divided by public floats.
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

/// A host's `x`, or a refusal where `size` is below `least` and `counted` is not zero.
template <class Ring>
Fixed<Ring> apart_from_zero(auto& session, const HostPlacement& host, const Fixed<Ring>& x,
                            const Ring& size, double least, const std::string& cause,
                            const Ring* counted = nullptr) {
  const Ring side =
      sign(session, host, affine(session, host, 1, -static_cast<int128>(least), size));
  Ring faults = affine(session, host, 1, -1, side);
  if (counted != nullptr) faults = mul(session, host, faults, *counted);
  return ops::with_elements(x, math::within(session, host, 1, cause, faults, x.child()));
}

/// In units, the least size of a divisor.
inline double least_divisor(precision bits, double error) {
  return two_to(bits_for(blur_of(bits, error)));
}

inline std::string small_divisor(precision bits, double error) {
  return error == 0 ? "a divisor is zero"
                    : too_near_zero("a divisor is zero, or", bits, least_divisor(bits, error));
}

/// The float64s of a host's function, at the precision `bits` and with this error.
template <class Ring>
Fixed<Ring> from_floats(auto& session, const HostPlacement& host, const auto& result,
                        precision bits, double error) {
  const unsigned integral = width_under<Ring>() == 128 ? held_integral(bits) : bits.integral;
  const auto made =
      encode_into<row_value_t<Ring>>(session, host, integral, bits.fractional, result);
  return {made.child(), bits, made.bound(), error};
}

/// Rings divide as unsigned numbers, so the signs are taken off first.
template <class Ring>
Fixed<Ring> div_by_parts(auto& session, const HostPlacement& host, const Fixed<Ring>& dividend,
                         const Fixed<Ring>& divisor) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = common_precision(dividend.precision(), divisor.precision());
  const double error = error_after(bits, std::max(dividend.error(), divisor.error()));
  const Fixed<Ring> y = ops::apart_from_zero(
      session, host, divisor, abs(session, host, divisor.child()),
      least_divisor(bits, divisor.error()), small_divisor(bits, divisor.error()));
  if (width == 128 && needs_limbs(bits)) {
    const auto top = decode_into<HostFloat64Tensor>(session, host, dividend);
    return from_floats<Ring>(
        session, host, div(session, host, top, decode_into<HostFloat64Tensor>(session, host, y)),
        bits, error);
  }
  bits_needed(bits, bits.fractional, width);
  const Fixed<Ring> x = ops::fitted(session, dividend, width - 1 - bits.fractional);
  const Ring scaled = shl(session, host, bits.fractional, abs(session, host, x.child()));
  const Ring size = div(session, host, scaled, abs(session, host, y.child()));
  const Ring by_x = mul(session, host, size, sign(session, host, x.child()));
  return {mul(session, host, by_x, sign(session, host, y.child())), bits, raised(raw_bound(x) + 1),
          error};
}

/// The power of two, with the sign of `y`, that takes `y` into [1/2, 1]. It refuses a small `y`.
template <class Session, class T>
shared_number<T> divisor_scale(Session& session, const shared_number<T>& y, precision bits) {
  const unsigned count = own_bits(y.precision());
  const auto digits = math::bits_of(session, y.child(), count + 1);
  const auto negative = compute(session, IndexAxis{0, count}, digits);
  // For a negative y these are the bits of |y| - 1, which serve as well and cost no adder.
  const auto flipped = compute(session, Xor{}, math::entries(session, digits, 0, count),
                               compute(session, Neg{}, negative));
  const bit_length<Session, T> length(session, flipped, count);
  if (is_checked(session)) {
    const unsigned least = bits_for(least_divisor(bits, y.error()));
    math::require_clear(
        session, least == 0 ? math::is_zero(session, y.child(), count + 1) : length.at_most(least),
        small_divisor(bits, y.error()));
  }
  const shared_number<T> scale = length.normaliser(y.precision());
  return {math::negated_where(session, negative, scale.child()), scale.precision(), scale.bound()};
}

/// Whether the ring holds the product of a dividend and its scale.
inline bool divides_without_limbs(precision bits) {
  return !needs_limbs(bits) && 2 * std::uint64_t{bits.integral} + bits.fractional + 3 <= 128;
}

/// Both operands are scaled by the power of two that takes `y` into [1/2, 1].
template <class Session, class T>
shared_number<T> quotient(Session& session, const shared_number<T>& x, const shared_number<T>& y,
                          precision bits) {
  const unsigned count = own_bits(y.precision());
  const bool in_limbs = !divides_without_limbs(bits);
  // With a few more fractional bits, a quotient that is exact comes out so.
  const unsigned extra = in_limbs ? std::min(4U, most_limb_bits - bits.fractional) : 4;
  const precision fine{bits.integral, bits.fractional + extra};
  const shared_number<T> scale = ops::divisor_scale(session, y, bits);
  const bool trusted = !is_checked(session);
  const sized_ring<Replicated<T>> dividend = [&]() -> sized_ring<Replicated<T>> {
    if (!in_limbs) {
      const auto made = ops::fitted(session, math::times_checked(session, x, scale, fine), 120);
      const unsigned more = fine.fractional - made.precision().fractional;
      return {compute(session, Shl{more}, made.child()), bounded_bits(made) + more};
    }
    // The scale is lengthened so that the product drops one whole limb.
    const unsigned length = fine.fractional + 63;
    const sized_ring<Replicated<T>> longer{compute(session, Shl{length - count}, scale.child()),
                                           length - 1};
    const auto multiplier = ops::secret_multiplier(session, 63);
    if (trusted)
      return {multiplier.unchecked(sized_ring_of(x), longer, own_bits(fine)), own_bits(fine)};
    const auto made = multiplier.checked(sized_ring_of(x), longer, fine);
    return sized_ring_of(ops::fitted(
        session, shared_number<T>(made.ring, fine, two_to(made.bits) * unit_of(fine)), 124));
  }();
  const shared_number<T> normalised(compute(session, Mul{}, y.child(), scale.child()), {1, count});
  const Replicated<T> whole = ops::over_normalised(session, dividend, normalised);
  const double bound = raised(2.01 * two_to(dividend.bits) * unit_of(fine) + 2 * unit_of(bits));
  return {extra == 0 ? whole : ops::round_off(session, terms_of(whole), extra, dividend.bits + 2),
          bits, trusted ? std::min(bound, two_to(bits.integral)) : bound,
          error_after(bits, std::max(x.error(), y.error()))};
}

template <class Session, class Ring>
Fixed<Ring> secret_div(Session& session, const ReplicatedPlacement& placement, const Fixed<Ring>& x,
                       const Fixed<Ring>& y) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = common_precision(x.precision(), y.precision());
  working_bits(bits, width);
  const bool in_limbs = width == 128 && !divides_without_limbs(bits) &&
                        bits.fractional <= most_limb_bits && bits.integral < 64;
  if (!in_limbs) require_room(bits, 2 * std::uint64_t{bits.integral} + bits.fractional + 3, width);
  require_placement(placement, number_in(x).child(), number_in(y).child());
  if constexpr (width == 64) {
    return ops::in_wider_ring(session, Div{}, placement, x, y);
  } else {
    const auto dividend = ops::as_read(session, x, function_bits(bits, width));
    const unsigned most = in_limbs ? bits.fractional + 63 : width - 3 - bits.integral;
    const auto divisor =
        ops::as_read(session, y, std::min(function_bits(y.precision(), width), most));
    const auto divide = [&](const auto& a, const auto& b) {
      return ops::quotient(session, a, b, bits);
    };
    return as_result<Session>(ops::elementwise<Session>(bits, divide, dividend, divisor));
  }
}

template <class Session, class Placement, logical_value T>
value_t<Session, T> tensor_div(Session& session, const Placement& placement, const T& x,
                               const T& y) {
  if constexpr (std::is_same_v<Placement, ReplicatedPlacement>) {
    if (const auto scaled = by_public_floats<Div>(session, placement, x, y)) return *scaled;
  }
  return on_dtype<Div>(session, placement, x, y);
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
Fixed<Ring> through_floats(auto& session, const HostPlacement& host, const Op& function,
                           const Fixed<Ring>& x, double error) {
  const auto result = compute(session, function, decode_into<HostFloat64Tensor>(session, host, x));
  return from_floats<Ring>(session, host, result, x.precision(), error);
}

template <class Ring>
auto fixed_inverse(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  return through_floats(session, host, Inverse{}, x, function_error(x.precision()));
}

// clang-format off
KERNTAB_FAMILY(HostDiv, Div, ((T, SignedNumbers)), (HostPlacement, (T, T) -> T, runtime, host_div));
KERNTAB_FAMILY(FixedDiv, Div, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> Fixed<R>, concrete, div_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, secret_div));

KERNTAB_KERNELS(PublicDivisor, Div, (ReplicatedPlacement, (ReplicatedFixed128Tensor, Mirrored3Float64) -> ReplicatedFixed128Tensor, concrete, scaled_by<decimal_use::divisor>));
KERNTAB_FAMILY(TensorDiv, Div, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, tensor_div));

KERNTAB_FAMILY(HostInverse, Inverse, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_inverse));
KERNTAB_FAMILY(FixedInverse, Inverse, ((R, Rings)), (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, fixed_inverse));
KERNTAB_FAMILY(LogicalInverse, Inverse, ((T, LogicalNumbers)),
  (HostPlacement, (T) -> T, concrete, on_placed<Inverse>),
  (HostPlacement, (Tensor) -> Tensor, concrete, on_dtype<Inverse>));
// clang-format on

using math_division = lazy_registry<HostDiv, FixedDiv, PublicDivisor,
                                    linear_rows<Div, operand_count::two, LogicalNumbers>, TensorDiv,
                                    HostInverse, FixedInverse, LogicalInverse>;

}  // namespace kerntab::detail::ops

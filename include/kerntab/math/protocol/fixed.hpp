#pragma once

/// Arithmetic on shared fixed-point numbers that keeps track of their precision.

#include <bit>
#include <cmath>
#include <kerntab/math/protocol/limbs.hpp>
#include <span>
#include <vector>

namespace kerntab::math {

/// Shared fixed-point numbers whose shares are `T`s, as a protocol holds them.
template <class T>
using shared_number = Fixed<Replicated<T>>;

/// From the operand of a kernel, and back to its result.
template <class Ring>
auto number_in(const Fixed<Ring>& x) {
  return detail::ops::with_elements(x, structure_of(x.child()));
}
template <class Session, class T>
auto as_result(const shared_number<T>& x) {
  return detail::ops::with_elements(x, value_t<Session, Replicated<T>>(x.child()));
}

/// The ring element nearest to `number` times 2^fractional.
inline ring_scalar scaled_constant(double number, unsigned fractional) {
  return static_cast<int128>(std::round(std::ldexp(number, static_cast<int>(fractional))));
}

}  // namespace kerntab::math

namespace kerntab::detail::ops {

/// The sum of the terms, which has `fractional` bits, at the precision `to`.
template <class Session, class T>
shared_number<T> round_terms(Session& session, const per_party<T>& terms, unsigned fractional,
                             precision to) {
  const unsigned dropped = fractional - std::min(fractional, to.fractional);
  // Only a trace needs to know of the roundings inside a function.
  const Replicated<T> ring =
      has_all_data<Session> ? math::truncate(session, terms, dropped, to.integral + fractional)
                            : ops::round_off(session, terms, dropped, to.integral + fractional);
  if (fractional >= to.fractional) return {ring, to};
  return {compute(session, Shl{to.fractional - fractional}, ring), to};
}

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// `x` at the precision `to`, which must hold it.
template <class Session, class T>
shared_number<T> rounded(Session& session, const shared_number<T>& x, precision to) {
  const unsigned fractional = x.precision().fractional;
  if (fractional > to.fractional)
    return detail::ops::round_terms(session, terms_of(x.child()), fractional, to);
  if (fractional == to.fractional) return {x.child(), to};
  return {compute(session, Shl{to.fractional - fractional}, x.child()), to};
}

/// The product at the precision `to`, which must hold it.
template <class Session, class T>
shared_number<T> times(Session& session, const shared_number<T>& x, const shared_number<T>& y,
                       precision to) {
  namespace ops = detail::ops;
  const unsigned fractional = x.precision().fractional + y.precision().fractional;
  if constexpr (ring_width<T> == 128) {
    if (to.integral + fractional > 126 && fractional > to.fractional) {
      using operand = ops::sized_ring<Replicated<T>>;
      return {ops::secret_multiplier(session, fractional - to.fractional)
                  .unchecked(operand{x.child(), ops::own_bits(x.precision())},
                             operand{y.child(), ops::own_bits(y.precision())}, ops::own_bits(to)),
              to};
    }
  }
  return ops::round_terms(session, math::product_terms(session, Mul{}, x.child(), y.child()),
                          fractional, to);
}

/// `times` in the 128-bit ring for operands with bounds, whose product may be too large.
template <class Session, class T>
shared_number<T> times_checked(Session& session, shared_number<T> x, shared_number<T> y,
                               precision to) {
  namespace ops = detail::ops;
  const unsigned fractional = x.precision().fractional + y.precision().fractional;
  const ops::product_range range{1, {to.integral, std::min(to.fractional, fractional)}, fractional};
  const auto multiply = [&](const Replicated<T>& a, const Replicated<T>& b) {
    return math::product_terms(session, Mul{}, a, b);
  };
  const double bound = ops::room_for_product(session, x.placement(), x, y, range, multiply);
  return ops::rounded_within(session, multiply(x.child(), y.child()), bound, range);
}

/// `x * factor + term`, with nothing sent.
template <class Session, class T>
shared_number<T> rescaled(Session& session, const shared_number<T>& x, int factor, double term) {
  return x.with_child(
      compute(session, Affine{factor, scaled_constant(term, x.precision().fractional)}, x.child()));
}

/// The polynomial of these coefficients, from the constant term up, for -1 <= x <= 1. The result
/// has the fractional bits of `x`, and must lie within (-4, 4). Each round doubles the powers.
template <class Session, class T>
shared_number<T> polynomial(Session& session, const shared_number<T>& x,
                            std::span<const double> coefficients) {
  const unsigned fractional = x.precision().fractional;
  std::vector<shared_number<T>> powers = {x};
  Replicated<T> total = compute(session,
                                Affine{scaled_constant(coefficients[1], fractional),
                                       scaled_constant(coefficients[0], 2 * fractional)},
                                x.child());
  for (std::size_t degree = 2; degree < coefficients.size(); ++degree) {
    const std::size_t larger = std::bit_floor(degree - 1);
    powers.push_back(
        math::times(session, powers[larger - 1], powers[degree - larger - 1], {1, fractional}));
    total =
        math::plus(session, total,
                   compute(session, Affine{scaled_constant(coefficients[degree], fractional), 0},
                           powers.back().child()));
  }
  return math::rounded(session, shared_number<T>(total, {2, 2 * fractional}), {2, fractional});
}

}  // namespace kerntab::math

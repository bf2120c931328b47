#pragma once

/// Quotients and roots to all their bits, from approximations that are right to about 33.

#include <kerntab/math/protocol/approximation.hpp>

namespace kerntab::detail::ops {

/// `x` over 1/2 <= c <= 1. A short reciprocal r gives q = x r. It misses by e = 1 - c r, and
/// q + q (e + e^2) mends that.
template <class Session, class T>
Replicated<T> over_normalised(Session& session, const sized_ring<Replicated<T>>& x,
                              const shared_number<T>& c) {
  using operand = sized_ring<Replicated<T>>;
  const unsigned working = x.bits <= 66 ? 28 : 38;
  const unsigned right = working - 5;  // e is below 2^-right.
  const Replicated<T> inverse =
      ops::reciprocal(session, math::rounded(session, c, {1, working})).child();
  const unsigned kept = std::clamp(x.bits + 2, 2 * working, working + 58);
  const Replicated<T> fine = math::rounded(session, c, {1, kept + 2}).child();
  const unsigned point = kept + 2 + working;  // Their product wraps, but e is small.
  const Affine from_one{-1, point < 128 ? uint128{1} << point : 0};
  Replicated<T> missed =
      math::truncate(session, compute(session, from_one, compute(session, Mul{}, fine, inverse)),
                     point - kept, point - right);
  missed = math::plus(session, missed,
                      math::truncate(session, math::product_terms(session, Mul{}, missed, missed),
                                     kept, 2 * (kept - right)));
  const auto times = [&](const operand& a, const operand& b, unsigned drop, unsigned bits) {
    if (bits + drop > 126) return ops::secret_multiplier(session, drop).unchecked(a, b, bits);
    return math::truncate(session, math::product_terms(session, Mul{}, a.ring, b.ring), drop,
                          bits + drop);
  };
  const operand rough{times(x, {inverse, working + 2}, working, x.bits + 2), x.bits + 2};
  return math::plus(
      session, rough.ring,
      times(rough, {missed, kept - right}, kept, std::max(rough.bits, right) - right));
}

/// The integer nearest to the square root of 2^exponent, for exponents below 252.
inline uint128 root_of_power(unsigned exponent) {
  // The square root of 2, times 2^126.
  constexpr uint128 root_of_two = uint128{0x5A827999FCEF3242} << 64U | 0x2CBEC4D9BAA55F4F;
  if (exponent % 2 == 0) return uint128{1} << exponent / 2;
  return ((root_of_two >> (125 - exponent / 2)) + 1) / 2;
}

/// The root of 1/2 <= c <= 1 to twice the working bits: a polynomial for its inverse, and one step
/// of Newton's.
template <class T>
shared_number<T> root_of_normalised(auto& session, const shared_number<T>& whole,
                                    unsigned working) {
  const shared_number<T> c = math::rounded(session, whole, {1, working});
  const shared_number<T> inverse =
      math::polynomial(session, math::rescaled(session, c, 4, -3), inverse_root_coefficients);
  const Replicated<T> rough = math::times(session, c, inverse, {1, working}).child();
  const Replicated<T> rest =
      math::minus(session, math::rounded(session, whole, {1, 2 * working}).child(),
                  compute(session, Mul{}, rough, rough));
  const Replicated<T> step =
      math::truncate(session, math::product_terms(session, Mul{}, rest, inverse.child()),
                     working + 1, 2 * working + 8);
  return {ops::shifted_sum(session, rough, working, step), {1, 2 * working}};
}

}  // namespace kerntab::detail::ops

#pragma once

/// The steps that the functions on secrets share: scaling into [1/2, 1], the reciprocal there, and
/// powers of two.

#include <algorithm>
#include <bit>
#include <kerntab/math/protocol/coefficients.hpp>
#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/math/protocol/precision.hpp>
#include <kerntab/math/protocol/selection.hpp>
#include <numbers>
#include <vector>

namespace kerntab::detail::ops {

/// The fractional bits of the numbers near 1 that a function works on. Up to 38, their products
/// leave a 128-bit ring room for the cheaper truncation, and up to 28 a reciprocal takes three
/// steps.
inline unsigned working_bits(precision bits, unsigned width) {
  constexpr unsigned fewest = 12;
  if (bits.integral == 0) fail({"this needs at least one integral bit"});
  const unsigned spare = width - bits_needed(bits, fewest + 5, width) + fewest;
  return std::min({std::clamp(bits.fractional + 5, 28U, 38U), (width - 8) / 2, spare});
}

/// The length of secret numbers in bits, of which any function can then be looked up in one round.
template <class T>
class bit_length {
 public:
  /// From the `count` bits of the numbers, each flipped.
  template <class Session, class Bits>
  bit_length(Session& session, const Replicated<Bits>& flipped, unsigned count)
      : at_most_(bits_as_terms<T>(session, clear_from_here_up(session, flipped, count))),
        count_(count) {}

  /// `table(length)`, which is a ring_scalar, for lengths from 0 to `count`.
  template <class Session, std::invocable<unsigned> Table>
  Replicated<T> look_up(Session& session, Table table) const {
    std::vector<ring_scalar> steps;
    for (unsigned length = 0; length != count_; ++length)
      steps.emplace_back(table(length).value - table(length + 1).value);
    return compute(session, Affine{1, table(count_)},
                   math::weighted_bits(session, at_most_, steps));
  }

  /// The power of two that takes numbers of this precision into [1/2, 1].
  template <class Session>
  shared_number<T> normaliser(Session& session, precision bits) const {
    const auto power = [&](unsigned length) {
      return ring_scalar(uint128{1} << (count_ - std::max(length, 1U)));
    };
    return {look_up(session, power), {bits.fractional, bits.integral}};
  }

 private:
  template <class Session, class Bits>
  static Replicated<Bits> clear_from_here_up(Session& session, Replicated<Bits> clear,
                                             unsigned count) {
    for (unsigned distance = 1; distance < count; distance *= 2) {
      const Replicated<Bits> above = math::entries(session, clear, distance, count);
      const Replicated<Bits> both =
          compute(session, And{}, above, math::entries(session, clear, 0, count - distance));
      clear =
          math::joined_along(session, both, math::entries(session, clear, count - distance, count));
    }
    return clear;
  }

  per_party<T> at_most_;  ///< Entry j is 1 where the length is at most j.
  unsigned count_;
};

/// For numbers that are not negative.
template <class Session, class T>
bit_length<T> length_of(Session& session, const shared_number<T>& x) {
  const unsigned count = x.precision().integral + x.precision().fractional;
  return {session, compute(session, Neg{}, math::bits_of(session, x.child(), count)), count};
}

/// 1 / c for 1/2 <= c <= 1, by Goldschmidt's iteration. The first guess is good to 3.5 bits, and
/// each step doubles them.
template <class Session, class T>
shared_number<T> reciprocal(Session& session, const shared_number<T>& c) {
  const precision bits{2, c.precision().fractional};
  shared_number<T> guess = math::rescaled(session, c, -2, 2.9142);
  shared_number<T> shortfall = math::rescaled(session, math::times(session, c, guess, bits), -1, 1);
  for (unsigned good = 7;; good *= 2) {
    guess = math::times(session, guess, math::rescaled(session, shortfall, 1, 1), bits);
    if (good + 1 >= bits.fractional) return guess;
    shortfall = math::times(session, shortfall, shortfall, bits);
  }
}

/// 2^t at the precision `to`, which must hold it. With t = n + r, where n is t rounded either way,
/// 2^r is a polynomial, and 2^n a product over the bits of n. A power too small for `to` is 0.
template <class Session, class T>
shared_number<T> power_of_two(Session& session, const shared_number<T>& exponent, precision to,
                              unsigned working) {
  const unsigned integral = exponent.precision().integral;
  const shared_number<T> t = math::rounded(session, exponent, {integral, working});
  const Replicated<T> n = math::rounded(session, t, {integral + 1, 0}).child();
  const shared_number<T> rest =
      t.with_child(math::minus(session, t.child(), compute(session, Shl{working}, n)));

  // 2^n is made with one more fractional bit than the result has, as the integer 2^shifted.
  const Replicated<T> shifted = compute(session, Affine{1, to.fractional + 1}, n);
  const auto places = static_cast<unsigned>(std::bit_width(to.integral + to.fractional + 1));
  const unsigned width = std::max(integral, places) + 2;
  const auto bits = math::bits_of(session, shifted, width);
  const auto in_range = compute(session, Neg{}, math::entries(session, bits, width - 1, width));
  const auto needed =
      math::joined_along(session, math::entries(session, bits, 0, places), in_range);
  const Replicated<T> set = math::from_two_terms(session, bits_as_terms<T>(session, needed));
  Replicated<T> factors = math::entries(session, set, places, places + 1);
  for (unsigned place = 0; place != places; ++place) {
    const Affine one_or_power{(uint128{1} << (1U << place)) - 1, 1};
    factors = math::joined_along(
        session, factors,
        compute(session, one_or_power, math::entries(session, set, place, place + 1)));
  }
  const shared_number<T> whole(
      compute(session, IndexAxis{0, 0}, math::fold_entries(session, Mul{}, factors, places + 1)),
      {to.integral + 1, to.fractional + 1});
  const shared_number<T> fraction = math::polynomial(session, rest, pow2_coefficients);
  return {math::times(session, whole, fraction, {to.integral + 1, to.fractional}).child(), to};
}

template <class Session, class T>
shared_number<T> power_of_e(Session& session, const shared_number<T>& x, precision to,
                            unsigned working) {
  const auto [integral, fractional] = x.precision();
  const unsigned digits = std::min(40U, ring_width<T> - 3 - integral - fractional);
  const Affine to_base_two{scaled_constant(std::numbers::log2e, digits), 0};
  const shared_number<T> exponent(compute(session, to_base_two, x.child()),
                                  {integral + 1, fractional + digits});
  return ops::power_of_two(session, exponent, to, working);
}

}  // namespace kerntab::detail::ops

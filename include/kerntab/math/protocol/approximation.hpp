#pragma once

/// The steps that the functions on secrets share: scaling into [1/2, 1], the reciprocal there, and
/// powers of two.

#include <bit>
#include <kerntab/math/protocol/coefficients.hpp>
#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/math/protocol/pieces.hpp>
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
  const unsigned wanted = std::clamp(bits.fractional + 5, 28U, 38U);
  return width == 128 && needs_limbs(bits) ? wanted : std::min({wanted, (width - 8) / 2, spare});
}

/// The most bits that a function reads of an operand, and still keeps its stated error.
inline unsigned function_bits(precision bits, unsigned width) {
  return std::clamp(needs_limbs(bits) ? std::min(width - 7, bits.fractional + 84) : width - 44,
                    own_bits(bits), tested_bits(bits));
}

/// An operand of at most `most` bits, at the precision that its bound needs.
template <class Session, class Ring>
auto as_read(Session& session, const Fixed<Ring>& x, unsigned most) {
  const bool trusted = ops::is_trusted(session, x.placement());
  const Fixed<Ring> held = ops::fitted(session, x, trusted ? own_bits(x.precision()) : most);
  const precision bits = ops::bounded_precision(held);
  return Fixed(structure_of(held.child()), {std::max(bits.integral, 1U), bits.fractional},
               held.facts());
}

/// Tests that `x * sign + offset` is not negative, where the offset is within the bound of `x`.
template <class Session, class T>
void require_sign(Session& session, const shared_number<T>& x, int sign, int128 offset,
                  std::string_view cause) {
  if (!is_checked(session)) return;
  const Replicated<T> room = compute(session, Affine{sign, offset}, x.child());
  math::require_clear(session, math::is_negative(session, room, own_bits(x.precision()) + 2),
                      cause);
}

/// `act(operands...)`, for a protocol that works element by element, and whose result has the
/// precision `bits`. See pieces.hpp.
template <class Session, class Act, class T, std::same_as<T>... More>
shared_number<T> elementwise(precision bits, Act act, const shared_number<T>& x,
                             const shared_number<More>&... more) {
  number_facts facts;
  const auto on_rings = [&](const Replicated<T>& first, const Replicated<More>&... rest) {
    const shared_number<T> result = act(shared_number<T>(first, x.precision(), x.facts()),
                                        shared_number<T>(rest, more.precision(), more.facts())...);
    facts = result.facts();
    return result.child();
  };
  const Replicated<T> ring = [&] {
    if constexpr (has_all_data<Session>) {
      extents shape = x.shape();
      (..., (shape = broadcast_shape(shape, more.shape())));
      const auto spread = [&](const Replicated<T>& z) {
        return ops::with_each_share(z, [&](const T& one) { return one.broadcast_to(shape); });
      };
      // An operand that is broadcast costs less as it is, unless it is large itself.
      if (std::min({element_count(x.shape()), element_count(more.shape())...}) > 2 * piece_size ||
          std::max({std::size_t{0}, element_count(more.shape())...}) > 2 * piece_size)
        return ops::in_pieces(piece_size, 0, shape, on_rings, spread(x.child()),
                              spread(more.child())...);
    }
    return on_rings(x.child(), more.child()...);
  }();
  return {ring, bits, facts};
}

/// The length of secret numbers in bits, of which any function can then be looked up in one round.
template <class Session, class T>
class bit_length {
 public:
  /// From the `count` bits of the numbers, each flipped.
  bit_length(Session& session, const shared_bits<Session>& flipped, unsigned count)
      : session_(&session),
        bits_(clear_from_here_up(session, flipped, count)),
        terms_(bits_as_terms<T>(session, bits_)),
        count_(count) {}

  /// 1 where the length is at most this, which is below `count`.
  [[nodiscard]] shared_bits<Session> at_most(unsigned length) const {
    return compute(*session_, IndexAxis{0, length}, bits_);
  }

  /// `table(length)`, which is a ring_scalar, for lengths from 0 to `count`.
  template <std::invocable<unsigned> Table>
  [[nodiscard]] Replicated<T> look_up(Table table) const {
    std::vector<ring_scalar> steps;
    for (unsigned length = 0; length != count_; ++length)
      steps.emplace_back(table(length).value - table(length + 1).value);
    return compute(*session_, Affine{1, table(count_)},
                   math::weighted_bits(*session_, terms_, steps));
  }

  /// The power of two that takes numbers of this precision into [1/2, 1].
  [[nodiscard]] shared_number<T> normaliser(precision bits) const {
    const auto power = [&](unsigned length) {
      return ring_scalar(uint128{1} << (count_ - std::max(length, 1U)));
    };
    return {look_up(power), {bits.fractional, bits.integral}, two_to(bits.fractional)};
  }

 private:
  template <class Bits>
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

  Session* session_;
  shared_bits<Session> bits_;  ///< Entry j is 1 where the length is at most j.
  per_party<T> terms_;         ///< The same in the ring.
  unsigned count_;
};

/// For numbers that are not negative.
template <class Session, class T>
bit_length<Session, T> length_of(Session& session, const shared_number<T>& x) {
  const unsigned count = x.precision().integral + x.precision().fractional;
  return {session, compute(session, Neg{}, math::bits_of(session, x.child(), count)), count};
}

/// 1 / c for 1/2 <= c <= 1, by Goldschmidt's iteration. The
/// first guess is good to 3.5 bits, and each step doubles them. No step changes a sign.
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

/// Less the most that its roundings are likely to have added, so that a result at the edge of its
/// range stays inside. With few bits to work with, half of that.
template <class Session, class T>
shared_number<T> from_below(Session& session, const shared_number<T>& x, int units) {
  const Affine lower{1, x.precision().fractional >= 28 ? -units : -units / 2};
  return x.with_child(compute(session, lower, x.child()));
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
  const auto places = static_cast<unsigned>(std::bit_width(to.integral + to.fractional + 2));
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
  // The polynomial is exactly 1 at 0, so a whole power is exact.
  const shared_number<T> fraction = math::polynomial(session, rest, pow2_coefficients);
  return {math::times(session, whole, fraction, {to.integral + 1, to.fractional}).child(), to};
}

template <class Session, class T>
shared_number<T> power_of_e(Session& session, const shared_number<T>& x, precision to,
                            unsigned working) {
  const auto [integral, fractional] = x.precision();
  if constexpr (ring_width<T> == 128) {
    if (integral + fractional > 85 && integral + working < 125) {
      const auto by_log2e = [&](const Replicated<T>& ring) {
        return compute(session, Affine{scaled_constant(std::numbers::log2e, 40), 0}, ring);
      };
      const unsigned drop = std::min(fractional + 40 - working, 85U);
      const auto [high, low] =
          ops::split(session, sized_ring<Replicated<T>>{x.child(), integral + fractional}, drop);
      const auto exponent = math::plus(session, by_log2e(high),
                                       math::truncate(session, by_log2e(low), drop, drop + 41));
      return ops::power_of_two(
          session, shared_number<T>(exponent, {integral + 1, fractional + 40 - drop}), to, working);
    }
  }
  const unsigned digits = std::min(40U, ring_width<T> - 3 - integral - fractional);
  const Affine to_base_two{scaled_constant(std::numbers::log2e, digits), 0};
  const shared_number<T> exponent(compute(session, to_base_two, x.child()),
                                  {integral + 1, fractional + digits});
  return ops::power_of_two(session, exponent, to, working);
}

}  // namespace kerntab::detail::ops

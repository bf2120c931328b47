#pragma once

/// Note: limbs.
///
/// A product of two numbers with 60 fractional bits has 120, and the ring then holds little of its
/// whole part. So each operand is split in two limbs, x = xh 2^k + xl, by one truncation. Then
///
///     x y = (xh y + xl yh) 2^k + xl yl,
///
/// and the two parts are rounded apart. Only the result has to fit the ring. The product xh yh is
/// near the result and is short, so a test of it shows that the result does.

#include <kerntab/math/protocol/room.hpp>

namespace kerntab::detail::ops {

/// Ring elements on any placement, and the bits that they need besides a sign.
template <class T>
struct sized_ring {
  T ring;
  unsigned bits;
};

template <class Ring>
auto sized_ring_of(const Fixed<Ring>& x) {
  auto ring = structure_of(x.child());
  return sized_ring<decltype(ring)>{std::move(ring), ops::bounded_bits(x)};
}

/// `x * 2^amount + y`, for ring values or their terms. With `Sub`, it is `y - x * 2^amount`.
template <class Op = Add, class T>
T shifted_sum(auto& session, const T& x, unsigned amount, const T& y) {
  const auto sum = [&](const auto& a, const auto& b) {
    return compute(session, Op{}, b, amount == 0 ? a : compute(session, Shl{amount}, a));
  };
  return ops::on_each_part(x, sum, y);
}

/// A host's ring elements, or a secret's terms, over 2^amount. A host rounds to the nearest.
template <class T>
auto divided(auto& session, const T& x, unsigned amount, unsigned bits) {
  if constexpr (placed_on<T, ReplicatedPlacement>) {
    return math::truncate(session, x, amount, bits);
  } else {
    const auto nearest = [&](const auto& part) {
      return compute(session, TruncPr{amount},
                     compute(session, Affine{1, uint128{1} << amount >> 1U}, part));
    };
    return ops::on_each_part(x, nearest);
  }
}

/// high 2^k + low, where low is smaller than 2^k in size.
template <class T>
struct limbs {
  T high;
  T low;
};

template <class T>
limbs<T> split(auto& session, const sized_ring<T>& x, unsigned k) {
  const T high = ops::divided(session, x.ring, k, x.bits);
  return {high, ops::shifted_sum<Sub>(session, high, k, x.ring)};
}

/// A product as high 2^k + low. Each part is a host's tensor, or a secret's terms.
template <class Terms>
struct long_product {
  Terms high;
  Terms low;
  unsigned k;
  unsigned low_bits;
};

/// The product over 2^drop, which has at most `bits` bits. `drop` is at least `k`.
template <class Session, class Terms>
[[gnu::noinline]] auto rounded_product(Session& session, const long_product<Terms>& product,
                                       unsigned drop, unsigned bits) {
  const auto high = ops::divided(session, product.high, drop - product.k,
                                 std::min(126U, bits + drop - product.k));
  const auto sum =
      math::plus(session, high, ops::divided(session, product.low, drop, product.low_bits));
  if constexpr (placed_on<Terms, ReplicatedPlacement>) {
    return ops::noted_as_rounded(
        session, sum, ops::shifted_sum(session, product.high, product.k, product.low), drop);
  } else {
    return sum;
  }
}

/// Makes long products by `multiply`, which sums at most 2^term_bits products in each element.
template <class Session, class Multiply>
class limb_multiplier {
 public:
  limb_multiplier(Session& session, Multiply multiply, unsigned drop, unsigned term_bits = 0)
      : session_(&session), multiply_(multiply), drop_(drop), term_bits_(term_bits) {}

  /// The length of a low limb when both operands are split.
  [[nodiscard]] unsigned limb_bits() const { return std::min(drop_, (126 - term_bits_) / 2); }

  /// The most bits of operands that `checked` takes. Then xh yh does not wrap, and the rest of the
  /// high part is small.
  [[nodiscard]] unsigned most_operand_bits() const {
    return std::min(121 - term_bits_, limb_bits() + (122 - term_bits_) / 2);
  }

  /// For a result that is known to fit `bits` bits.
  template <class X, class Y>
  auto unchecked(const sized_ring<X>& x, const sized_ring<Y>& y, unsigned bits) const {
    const unsigned smaller = std::min(x.bits, y.bits) + term_bits_;
    const unsigned k = std::min(drop_, 126 - std::min(smaller, 126U));
    if (k == 0 || bits + drop_ - k > 126) return both_split(x, y, bits, [](auto&&...) {});
    // A short operand need not be split.
    if (x.bits >= y.bits) {
      const limbs<X> left = ops::split(*session_, x, k);
      return finished(multiply_(left.high, y.ring), multiply_(left.low, y.ring), k, k + smaller,
                      bits);
    }
    const limbs<Y> right = ops::split(*session_, y, k);
    return finished(multiply_(x.ring, right.high), multiply_(x.ring, right.low), k, k + smaller,
                    bits);
  }

  /// For a result at the precision `to`, which is tested where the operands' sizes could make it
  /// too large.
  template <class X, class Y>
  auto checked(const sized_ring<X>& x, const sized_ring<Y>& y, precision to) const {
    using result = decltype(unchecked(x, y, 0));
    const unsigned whole = x.bits + y.bits + term_bits_;
    const unsigned k = limb_bits();
    if (whole < 125 + k) {
      const unsigned bits = std::max(whole, drop_ + 1) - drop_ + 1;
      return sized_ring<result>{unchecked(x, y, bits), bits};
    }
    const unsigned bits = 124 - (drop_ - k);
    const auto test = [&](const X& left, const Y& right, auto& guarded) {
      const double most = two_to(122 - k);
      ops::test_size(*session_, multiply_(left, right), guarded,
                     {two_to(whole + 1 - 2 * k), most / two_to(test_gap), most, "the result", to,
                      two_to(2 * k) / two_to(drop_) * unit_of(to)});
    };
    return sized_ring<result>{both_split(x, y, bits, test), bits};
  }

 private:
  template <class Terms>
  auto finished(const Terms& high, const Terms& low, unsigned k, unsigned low_bits,
                unsigned bits) const {
    return ops::rounded_product(*session_, long_product<Terms>{high, low, k, low_bits}, drop_,
                                bits);
  }

  /// A square needs only one split.
  template <class X, class Y>
  limbs<Y> split_beside(const sized_ring<Y>& y, const X& x, const limbs<X>& of_x) const {
    if constexpr (std::is_same_v<X, Y> && placed_on<X, ReplicatedPlacement> &&
                  notes_tests<Session>) {
      if (ops::handles_of(terms_of(x)) == ops::handles_of(terms_of(y.ring))) return of_x;
    }
    return ops::split(*session_, y, limb_bits());
  }

  template <class X, class Y>
  auto both_split(const sized_ring<X>& x, const sized_ring<Y>& y, unsigned bits,
                  const auto& test) const {
    const unsigned k = limb_bits();
    const limbs<X> left = ops::split(*session_, x, k);
    const limbs<Y> right = split_beside(y, x.ring, left);
    const auto first = multiply_(left.high, y.ring);
    auto high = ops::shifted_sum(*session_, first, 0, multiply_(left.low, right.high));
    test(left.high, right.high, high);
    return finished(high, multiply_(left.low, right.low), k, 2 * k + term_bits_, bits);
  }

  Session* session_;
  Multiply multiply_;
  unsigned drop_;
  unsigned term_bits_;
};

/// A multiplier of secrets, element by element.
template <class Session>
auto secret_multiplier(Session& session, unsigned drop) {
  const auto multiply = [&session](const auto& x, const auto& y) {
    return math::product_terms(session, Mul{}, x, y);
  };
  return limb_multiplier(session, multiply, drop);
}

/// The most bits of a number that `times_public` takes.
inline constexpr unsigned most_scaled_bits = 124;

/// `x` times a public factor, to within two units. `digits(n)` gives the ring elements nearest to
/// the factor times 2^n, which may wrap. The factor is used to as many bits as `x` has.
template <class Session, class T, std::invocable<unsigned> Digits>
T times_public(Session& session, const sized_ring<T>& x, Digits digits) {
  const auto times = [&](const T& ring, const auto& factor) -> T {
    return structure_of(mul(session, ring.placement(), ring, factor));
  };
  const auto rounded = [&](const T& high, const T& low, const auto& to_divide, unsigned drop,
                           unsigned bits) -> T {
    const T sum = math::plus(session, high, ops::divided(session, to_divide, drop, bits));
    if constexpr (placed_on<T, ReplicatedPlacement>) {
      return ops::noted_as_rounded(session, sum,
                                   terms_of(ops::shifted_sum(session, high, drop, low)), drop);
    } else {
      return sum;
    }
  };
  const auto whole = digits(0);
  if (x.bits < 62) {
    const unsigned drop = x.bits + 2;
    const T low = times(x.ring, ops::shifted_sum<Sub>(session, whole, drop, digits(drop)));
    // As terms, since only uniform halves round without bias.
    return rounded(times(x.ring, whole), low, ops::testable(low), drop, x.bits + drop);
  }
  const unsigned k = (x.bits + 1) / 2;
  const unsigned drop = std::min(125 - k, k + 20);
  const limbs<T> parts = ops::split(session, x, k);
  const auto shifted = digits(k);
  const T high = math::plus(session, times(parts.high, shifted), times(parts.low, whole));
  const T low = math::plus(
      session, times(parts.high, ops::shifted_sum<Sub>(session, shifted, drop, digits(k + drop))),
      times(parts.low, ops::shifted_sum<Sub>(session, whole, drop, digits(drop))));
  return rounded(high, low, low, drop, k + drop + 1);
}

}  // namespace kerntab::detail::ops

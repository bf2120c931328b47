#pragma once

/// From shared bits to shared ring elements. With the halves a and b of a bit, its value is
/// a + (1 - 2a) b. See "halves".

#include <cstddef>
#include <kerntab/math/protocol/adder.hpp>
#include <vector>

namespace kerntab::detail::ops {

template <class T>
struct injected_bit {
  per_party<T> halves;  ///< As 0 or 1 in the ring.
  Replicated<T> dealt;  ///< Party 2's half.

  template <class Session, class Bits>
  static injected_bit of(Session& session, const Replicated<Bits>& x) {
    const per_party<Bits> bits = math::halves_of(session, x);
    const per_party<T> numbers(x.placement(), [&](std::size_t party) {
      return compute<T>(session, RingInject{0}, bits.copy(party));
    });
    return {numbers, math::deal(session, x.placement(), numbers.copy(2))};
  }

  /// (1 - 2a) times `x`, at party 0 or 1.
  template <class Session>
  T flipped(Session& session, std::size_t party, const T& x) const {
    return compute(session, Mul{}, x, compute(session, Affine{-2, 1}, halves.copy(party)));
  }
};

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// Bits as 0 or 1 in the ring of `T`, for `from_two_terms` or `weighted_bits`.
template <class T, class Session, class Bits>
per_party<T> bits_as_terms(Session& session, const Replicated<Bits>& x) {
  const auto bit = detail::ops::injected_bit<T>::of(session, x);
  const T first =
      math::plus(session, bit.halves.copy(0), bit.flipped(session, 0, bit.dealt.share(0, 0)));
  return at_parties(x.placement(), first, bit.flipped(session, 1, bit.dealt.share(1, 1)),
                    bit.halves.copy(2));
}

/// The sum of the bits along axis 0, each times its weight.
template <class Session, class T>
Replicated<T> weighted_bits(Session& session, const per_party<T>& terms,
                            const std::vector<ring_scalar>& weights) {
  return math::from_two_terms(session, per_party<T>(terms.placement(), [&](std::size_t party) {
                                return party == 2 ? compute(session, IndexAxis{0, 0}, terms.copy(2))
                                                  : compute(session, WeightedSum{weights},
                                                            terms.copy(party));
                              }));
}

/// `x` where a bit is 1, and otherwise 0. Party 2 also deals its half of the bit times its half
/// of `x`, which spares a multiplication of secrets.
template <class Session, class Bits, class T>
Replicated<T> where_set(Session& session, const Replicated<Bits>& chosen, const Replicated<T>& x) {
  const ReplicatedPlacement& placement = x.placement();
  require_placement(placement, chosen);
  const auto bit = detail::ops::injected_bit<T>::of(session, chosen);
  const per_party<T> halves = math::halves_of(session, x);
  T both = compute(session, Mul{}, bit.halves.copy(2), halves.copy(2));
  const Replicated<T> dealt = math::deal(session, placement, both);
  const per_party<T> terms(placement, [&](std::size_t party) {
    if (party == 2) return both;
    const T own = party == 0 ? math::plus(session, x.share(0, 0), x.share(0, 1)) : x.share(1, 1);
    const T crossed = compute(session, Mul{}, bit.dealt.share(party, party), halves.copy(party));
    const T by_b =
        bit.flipped(session, party, math::plus(session, crossed, dealt.share(party, party)));
    return math::plus(session, by_b, compute(session, Mul{}, bit.halves.copy(party), own));
  });
  return math::from_two_terms(session, terms);
}

/// `x` where a bit is 1, and otherwise `y`.
template <class Session, class Bits, class T>
Replicated<T> either(Session& session, const Replicated<Bits>& chosen, const Replicated<T>& x,
                     const Replicated<T>& y) {
  return math::plus(session, math::where_set(session, chosen, math::minus(session, x, y)), y);
}

/// -x where a bit is 1, and otherwise x.
template <class Session, class Bits, class T>
Replicated<T> negated_where(Session& session, const Replicated<Bits>& chosen,
                            const Replicated<T>& x) {
  return math::plus(session, x,
                    compute(session, Affine{-2, 0}, math::where_set(session, chosen, x)));
}

}  // namespace kerntab::math

#pragma once

#include <kerntab/math/costs.hpp>
#include <kerntab/math/protocol/selection.hpp>

namespace kerntab::detail::ops {

/// Shares of `convert(a) - convert(b)`, as if a = z + b had not wrapped, where parties 0 and 1 have
/// a and party 2 has b. `convert` takes 2^N to `wrap`, and 2^(N-2) to a quarter of that.
///
/// z is first made positive, with its top bit clear. The sum then wrapped exactly when b has its
/// top bit and a does not.
template <class Out, class Session, class T, class Convert>
Replicated<Out> without_wrap(Session& session, const per_party<T>& halves, const T& b, uint128 wrap,
                             Convert convert) {
  constexpr unsigned width = ring_width<T>;
  const ReplicatedPlacement& placement = halves.placement();
  const auto top_of = [&](const T& x) -> Out {
    T top = compute(session, Shr{width - 1}, x);
    if constexpr (std::is_same_v<Out, T>) {
      return top;
    } else {
      return convert(top);
    }
  };
  const Out less_b = compute(session, Neg{}, convert(b));
  const Replicated<Out> dealt = math::deal(session, placement, less_b);
  const Replicated<Out> top = math::deal(session, placement, top_of(b));
  const auto term = [&](std::size_t party) {
    const T a = compute(session, Affine{1, uint128{1} << (width - 2)}, halves.copy(party));
    const Out if_clear = compute(session, Affine{0 - wrap, wrap}, top_of(a));
    Out own = math::plus(session, dealt.share(party, party),
                         compute(session, Mul{}, if_clear, top.share(party, party)));
    if (party == 1) return own;
    return math::plus(session, own, compute(session, Affine{1, 0 - wrap / 4}, convert(a)));
  };
  const Out first = term(0);
  return math::from_two_terms(session, at_parties(placement, first, term(1), less_b));
}

/// `b`, or a refusal if a number of `bits` bits could wrap when it is added. `b` is a mask that
/// depends on no secret, so the refusal tells nothing, and it needs no message.
template <class Session, class T>
T far_from_zero(Session& session, const T& b, unsigned bits) {
  if (options_of(session).unchecked) return b;
  constexpr uint128 half = uint128{1} << (ring_width<T> - 1);
  // The limit is compared as a double, which must hold it.
  const Within within{half - (uint128{1} << std::max(bits, ring_width<T> - 52)),
                      "the run is refused, since a random mask fell too near zero; that is very "
                      "rare, so run it again"};
  return compute(session, within, compute(session, Affine{1, half}, b), b);
}

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// Shares of z / 2^amount, rounded down or up, where z is the sum of the terms and
/// -2^bits <= z < 2^bits. A multiple of 2^amount is divided exactly.
///
/// Party 2 gets a uniform b, and the others a = z + b, so nothing rests on the terms being uniform.
/// Then (a >> amount) - (b >> amount) is the result, unless z + b wrapped. Where the ring has room,
/// that needs a b so near to zero that party 2 simply refuses it.
template <class Session, class T>
[[gnu::noinline]] Replicated<T> truncate(Session& session, const per_party<T>& terms,
                                         unsigned amount, unsigned bits) {
  constexpr unsigned width = ring_width<T>;
  if (bits > width - 2 || amount > width - 2) {
    detail::fail({"truncating ", amount, " bits of a number of ", bits, " needs a ring of ",
                  std::max(bits, amount) + 2, " bits, and this one has ", width});
  }
  if (amount == 0) return math::from_terms(session, terms);
  const per_party<T> halves = math::halves_of(session, math::from_two_terms(session, terms));
  const T b = compute(session, Neg{}, math::plus(session, halves.copy(2), terms.copy(2)));
  const auto shifted = [&](const T& x) { return compute(session, Shr{amount}, x); };
  if (!has_room_to_truncate(width, bits))
    return detail::ops::without_wrap<T>(session, halves, b, uint128{1} << (width - amount),
                                        shifted);
  const T less_b = compute(session, Neg{}, shifted(detail::ops::far_from_zero(session, b, bits)));
  const T first = shifted(halves.copy(0));
  return math::from_halves(session,
                           at_parties(terms.placement(), first, shifted(halves.copy(1)), less_b));
}

/// The same for a secret. Where the ring has no room, its halves spare the first two messages.
/// It then rounds without bias only if they are uniform, as those of a product are.
template <class Session, class T>
Replicated<T> truncate(Session& session, const Replicated<T>& z, unsigned amount, unsigned bits) {
  if (amount == 0) return z;
  if (has_room_to_truncate(ring_width<T>, bits) || std::max(bits, amount) > ring_width<T> - 2)
    return math::truncate(session, terms_of(z), amount, bits);
  const per_party<T> halves = math::halves_of(session, z);
  return detail::ops::without_wrap<T>(session, halves, compute(session, Neg{}, halves.copy(2)),
                                      uint128{1} << (ring_width<T> - amount),
                                      [&](const T& x) { return compute(session, Shr{amount}, x); });
}

/// The same, always rounded down. `truncate` was one too high exactly where its lowest
/// bit is not that bit of `z`.
template <class Session, class T>
Replicated<T> truncate_exactly(Session& session, const Replicated<T>& z, unsigned amount,
                               unsigned bits) {
  if (amount == 0) return z;
  const Replicated<T> rough = math::truncate(session, terms_of(z), amount, bits);
  const auto wanted = math::is_negative(session, z, amount + 1);
  const auto too_high = compute(session, Xor{}, wanted, math::lowest_bit(session, rough));
  return math::minus(session, rough,
                     math::from_two_terms(session, bits_as_terms<T>(session, too_high)));
}

/// The same signed numbers in the wider ring of `Wide`, where -2^62 <= x < 2^62.
template <class Wide, class Session, class T>
Replicated<Wide> widen(Session& session, const Replicated<T>& x) {
  const per_party<T> halves = math::halves_of(session, x);
  return detail::ops::without_wrap<Wide>(
      session, halves, compute(session, Neg{}, halves.copy(2)), uint128{1} << ring_width<T>,
      [&](const T& one) { return compute<Wide>(session, Cast{}, one); });
}

}  // namespace kerntab::math

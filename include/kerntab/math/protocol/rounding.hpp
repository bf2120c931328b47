#pragma once

/// Note: the last rounding.
///
/// A truncation rounds up with the chance of the bits that it drops, so a revealed result would
/// tell of those. A trace therefore keeps what each rounding started from. Before a reveal, the
/// sums and views since then are done again on that, and what the roundings added is taken off by
/// one exact truncation. A session that has all the data rounds to the nearest in the first place.

#include <kerntab/math/protocol/checks.hpp>
#include <kerntab/math/protocol/truncation.hpp>

namespace kerntab::detail::ops {

/// `rough`, which is within a few units of the sum of the terms over 2^amount. That sum may have
/// wrapped, since only its difference from `rough` is used.
template <class Session, class T>
Replicated<T> noted_as_rounded(Session& session, const Replicated<T>& rough,
                               const per_party<T>& terms, unsigned amount) {
  if (amount == 0) return rough;
  if constexpr (has_all_data<Session>) {
    using ring = typename T::value_type;
    const auto step = [amount](ring a, ring b, ring c, ring x, ring y, ring z) {
      const ring rest = a + b + c - ((x + y + z) << amount) + (ring{1} << (amount - 1));
      return static_cast<ring>(
          static_cast<std::conditional_t<sizeof(ring) == 8, std::int64_t, int128>>(rest) >> amount);
    };
    const auto steps = zip_elements<ring>(step, terms.copy(0), terms.copy(1), terms.copy(2),
                                          rough.share(0, 0), rough.share(1, 0), rough.share(2, 0));
    const auto mended =
        combine_elements<ring>(rough.share(1, 0), steps, [](ring a, ring b) { return a + b; });
    return {rough.placement(), [&](std::size_t party, std::size_t slot) {
              return (party + slot) % 3 == 1 ? T(rough.placement().host(party), mended)
                                             : rough.share(party, slot);
            }};
  } else {
    if constexpr (notes_tests<Session>)
      session.note_rounding(ops::handles_of(terms_of(rough)), ops::handles_of(terms), amount);
    return rough;
  }
}

/// `truncate`, for fixed-point numbers.
template <class Session, class T>
Replicated<T> round_off(Session& session, const per_party<T>& terms, unsigned amount,
                        unsigned bits) {
  return ops::noted_as_rounded(session, math::truncate(session, terms, amount, bits), terms,
                               amount);
}

/// `x`, as if its last roundings had been one, to the nearest.
template <class Session, class T>
Replicated<T> rounded_exactly(Session& session, const Replicated<T>& x) {
  if constexpr (notes_tests<Session>) {
    auto& done = session.rounded_exactly(ops::handles_of(terms_of(x)));
    if (done.template get_if<Replicated<T>>() == nullptr) {
      const auto left = session.left_by_rounding(ops::handles_of(terms_of(x)));
      if (!left) return x;
      const auto exact =
          compute(session, Affine{1, uint128{1} << (left->dropped - 1)},
                  math::from_terms(session, ops::terms_at<T>(x.placement(), left->terms)));
      done =
          math::plus(session, x, math::truncate_exactly(session, exact, left->dropped, left->bits));
    }
    return done.template get<Replicated<T>>();
  } else {
    return x;
  }
}

}  // namespace kerntab::detail::ops

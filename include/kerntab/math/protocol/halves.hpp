#pragma once

/// Note: halves.
///
/// A secret x0 + x1 + x2 is also the sum of two halves: x1, which parties 0 and 1 both know, and
/// x0 + x2, which party 2 knows. Each side can work on its half in the clear. To multiply something
/// of one side by something of the other, party 2 shares its factor, and parties 0 and 1 each
/// multiply their part of it. Truncation, comparison and selection are all made this way.

#include <cstddef>
#include <kerntab/kernels/compute.hpp>
#include <kerntab/math/basic_ops.hpp>
#include <kerntab/protocol/sharing.hpp>

namespace kerntab::math {

/// Three host tensors, one at each party of a placement.
template <class T>
using per_party = Copies<ReplicatedPlacement, T>;

/// Gathers the tensors of parties 0, 1 and 2.
template <class T>
per_party<T> at_parties(const ReplicatedPlacement& placement, const T& first, const T& second,
                        const T& third) {
  const T* const parts[] = {&first, &second, &third};
  return {placement, [&](std::size_t party) { return *parts[party]; }};
}

/// The sum of two ring tensors, or the xor of two bit tensors, where the first is.
template <class Session, class T>
T plus(Session& session, const T& x, const T& y) {
  if constexpr (std::is_same_v<row_value_t<T>, HostBitTensor>) {
    return compute(session, Xor{}, x, y);
  } else {
    return compute(session, Add{}, x, y);
  }
}

/// The difference of two ring tensors, or the xor of two bit tensors, where the first is.
template <class Session, class T>
T minus(Session& session, const T& x, const T& y) {
  if constexpr (std::is_same_v<row_value_t<T>, HostBitTensor>) {
    return compute(session, Xor{}, x, y);
  } else {
    return compute(session, Sub{}, x, y);
  }
}

/// Parties 0 and 1 get the same half, and party 2 the other. Nothing is sent.
template <class Session, class T>
per_party<T> halves_of(Session& session, const Replicated<T>& x) {
  return at_parties(x.placement(), x.share(0, 1), x.share(1, 0),
                    math::plus(session, x.share(2, 0), x.share(2, 1)));
}

/// What party 2 has, as two terms: `share(0, 0)` of the result and `share(1, 1)`. It sends one
/// tensor, to party 0.
template <class Session, class T>
[[gnu::noinline]] Replicated<T> deal(Session& session, const ReplicatedPlacement& placement,
                                     const T& x) {
  return structure_of(share(session, placement, x));
}

/// The secret that has these halves. Party 2 deals its own.
template <class Session, class T>
Replicated<T> from_halves(Session& session, const per_party<T>& halves) {
  const Replicated<T> dealt = math::deal(session, halves.placement(), halves.copy(2));
  return {halves.placement(), [&](std::size_t party, std::size_t slot) {
            return (party + slot) % 3 == 1 ? halves.copy(party) : dealt.share(party, slot);
          }};
}

/// Fresh shares of the sum of what parties 0 and 1 have. Of party 2's tensor only the shape is
/// used. Each of the two hides its term under a mask that party 2 can draw, and sends it to the
/// other.
template <class Session, class T>
Replicated<T> from_two_terms(Session& session, const per_party<T>& terms) {
  const ReplicatedPlacement& placement = terms.placement();
  mask_source<Session, T> first(session, placement, 0);
  mask_source<Session, T> last(session, placement, 2);
  const T x0 = first.draw_like(terms.copy(0));
  const T x2 = last.draw_like(terms.copy(1));
  const T sent0 = math::minus(session, terms.copy(0), x0);
  const T sent1 = math::minus(session, terms.copy(1), x2);
  const T shares[] = {x0, math::plus(session, sent0, sent1), math::plus(session, sent1, sent0),
                      x2, last.draw_like(terms.copy(2)),     first.draw_like(terms.copy(2))};
  return {placement, [&](std::size_t party, std::size_t slot) { return shares[2 * party + slot]; }};
}

/// Fresh shares of the sum of what the three parties have.
template <class Session, class T>
Replicated<T> from_terms(Session& session, const per_party<T>& terms) {
  return reshare<T>(session, terms.placement(), terms.placement(),
                    [&](std::size_t party) { return terms.copy(party); });
}

/// Three terms whose sum is `product(x, y)`, for an op that is linear in each operand. The product
/// is a sum of nine, of which each party can work out three.
template <class Session, class Op, class T>
per_party<T> product_terms(Session& session, const Op& product, const Replicated<T>& x,
                           const Replicated<T>& y) {
  require_placement(x.placement(), y);
  return {x.placement(), [&](std::size_t party) {
            const T both = math::plus(session, y.share(party, 0), y.share(party, 1));
            const T two = compute(session, product, x.share(party, 0), both);
            return math::plus(session, two,
                              compute(session, product, x.share(party, 1), y.share(party, 0)));
          }};
}

/// The secret as three terms.
template <class T>
per_party<T> terms_of(const Replicated<T>& x) {
  return {x.placement(), [&](std::size_t party) { return x.share(party, 0); }};
}

}  // namespace kerntab::math

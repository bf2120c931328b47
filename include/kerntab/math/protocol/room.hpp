#pragma once

/// How long sums and products are kept from wrapping, where bounds alone leave no room for them.

#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/math/protocol/rounding.hpp>
#include <optional>
#include <tuple>

namespace kerntab::detail::ops {

/// `act(parts...)` for each host tensor of ring values on any one placement, or of their terms.
template <class T, class Act, std::same_as<T>... More>
auto on_each_part(const T& ring, Act act, const More&... more) {
  if constexpr (placed_on<T, HostPlacement>) {
    return act(ring, more...);
  } else if constexpr (requires { ring.copy(0); }) {
    return Copies(ring.placement(),
                  [&](std::size_t party) { return act(ring.copy(party), more.copy(party)...); });
  } else {
    return Replicated(ring.placement(), [&](std::size_t party, std::size_t slot) {
      return act(ring.share(party, slot), more.share(party, slot)...);
    });
  }
}

/// How many terms a sum has at most.
struct term_count {
  double most;
  bool is_known;
};

/// The terms of a sum along an axis, or with no axis of a sum of all. Where no shape is known, they
/// are 2^`limit`, and `x` comes to depend on a look at its shape.
template <class Session, class Ring>
term_count count_of_terms(Session& session, Fixed<Ring>& x, std::optional<std::size_t> axis,
                          unsigned limit = longest_sum) {
  const auto ring = structure_of(x.child());
  std::optional<extents> shape;
  if constexpr (has_all_data<Session>) {
    if (!hides_shapes(session)) shape = ring.shape();
  } else if constexpr (notes_tests<Session>) {
    shape = session.known_shape(ops::some_part(ring).as_handle());
  }
  const std::size_t place = shape && axis == last_axis ? shape->size() - 1 : axis.value_or(0);
  if (shape && axis && place >= shape->size()) return {1, true};  // The op itself reports that.
  const std::size_t count = !shape ? std::size_t{1} << std::min(limit, longest_sum)
                            : axis ? (*shape)[place]
                                   : element_count(*shape);
  if ((!has_all_data<Session> || !shape) && !ops::is_trusted(session, ring.placement())) {
    const auto looked = [&](const auto& part) {
      return compute(session, AtMost{axis, count}, part);
    };
    x = ops::with_elements(x, Ring(ops::on_each_part(ring, looked)));
  }
  return {static_cast<double>(std::max<std::size_t>(count, 1)), shape.has_value()};
}

/// Ring elements of at most `bits` bits, without their lowest `amount`, to within one.
template <class T>
T coarse(auto& session, const T& ring, unsigned amount, unsigned bits) {
  if (amount == 0) return ring;
  if constexpr (placed_on<T, ReplicatedPlacement>) {
    return ops::round_off(session, math::terms_of(ring), amount, bits);
  } else {
    return ops::on_each_part(
        ring, [&](const auto& part) { return compute(session, TruncPr{amount}, part); });
  }
}

/// The same numbers in the 128-bit ring.
template <class Session, class Ring>
[[gnu::noinline]] auto widened(Session& session, const Fixed<Ring>& x) {
  const Fixed<Ring> held = placed_on<Ring, ReplicatedPlacement> ? ops::fitted(session, x, 62) : x;
  const auto wide = [&, ring = structure_of(held.child())] {
    if constexpr (placed_on<Ring, ReplicatedPlacement>) {
      return math::widen<value_t<Session, HostRing128Tensor>>(session, ring);
    } else {
      return ops::on_each_part(ring, [&](const auto& part) {
        const uint128 sign = uint128{1} << 63U;
        const auto positive = compute(session, Affine{1, sign}, part);
        return compute(session, Affine{1, 0 - sign},
                       compute<HostRing128Tensor>(session, Cast{}, positive));
      });
    }
  }();
  return Fixed(
      value_t<Session, decltype(wide)>(wide), x.precision(),
      number_facts{ops::raw_bound(held) * unit_of(x.precision()), x.error(), x.facts().least});
}

/// An op on numbers of the 64-bit ring, by way of the 128-bit one.
template <class Session, class Op, class Placement, class... Ring>
auto in_wider_ring(Session& session, const Op& attributes, const Placement& placement,
                   const Fixed<Ring>&... operands) {
  // Braces, so that every compiler records the operands in one order.
  const std::tuple wide{ops::widened(session, operands)...};
  const auto call = [&](const auto&... each) {
    return structure_of(op<Op>::with(attributes)(session, placement, each...));
  };
  const auto result = ops::fitted(session, std::apply(call, wide), 62, "the result");
  const auto ring =
      compute<std::conditional_t<std::is_same_v<Placement, HostPlacement>, HostRing64Tensor,
                                 ReplicatedRing64Tensor>>(session, Cast{}, result.child());
  return ops::with_elements(result, value_t<Session, decltype(ring)>(ring));
}

/// What is known of a product before it is made.
struct product_range {
  double terms;
  precision bits;       ///< Those of the result, for an error.
  unsigned fractional;  ///< Of the product, before any rounding.

  [[nodiscard]] double accepted(unsigned width) const {
    return two_to(std::min(bits.integral + fractional + 1, width - 2));
  }
  [[nodiscard]] size_test test(double known, double accepted, double most, unsigned dropped) const {
    const double scale = 1 / two_to(dropped);
    return {known * scale, accepted * scale,
            most * scale,  "the result",
            bits,          two_to(dropped) / two_to(fractional)};
  }
};

template <class X, class Y>
double bound_of_product(const Fixed<X>& x, const Fixed<Y>& y, double terms) {
  return raised(terms * ops::raw_bound(x) * ops::raw_bound(y));
}

/// Tests that the 128-bit ring holds a product, and gives its raw bound. `multiply(x, y)` gives it
/// as something to test.
///
/// The product with a coarse copy of one operand is near the true one, and short enough not to
/// wrap. Once it is found small, a finer copy will do, and so on down.
template <class Session, class X, class Y, class Multiply>
double tested_not_to_wrap(Session& session, Fixed<X>& x, const Fixed<Y>& y,
                          const product_range& range, Multiply multiply) {
  auto left = structure_of(x.child());
  const auto right = structure_of(y.child());
  // A public operand is made coarse for nothing. Otherwise the larger one gains the most.
  const bool coarse_left = placed_on<X, Mirrored3Placement> ||
                           (!placed_on<Y, Mirrored3Placement> && raw_bound(x) > 16 * raw_bound(y));
  const double accepted = range.accepted(128);
  const double goal = two_to(accepted > two_to(123) ? 127 : 126);
  double bound = ops::bound_of_product(x, y, range.terms);
  while (bound > goal) {
    const unsigned dropped = bits_for(bound) - 123;
    const double slack =
        range.terms * (coarse_left ? raw_bound(y) : raw_bound(x)) * two_to(dropped);
    const double passing = raised(accepted + slack);
    double most = passing * two_to(test_gap);
    if (most > bound / 16 || (most + slack > goal && slack < accepted))
      most = std::max(passing, (goal - slack) * (1 - 0x1p-40));
    if (raised(most + slack) > std::max(goal, bound / 2) || dropped > 126)
      fail({"a product at the precision ", to_string(range.bits),
            " leaves the ring no room to check it; use fewer bits"});
    const auto rough = coarse_left
                           ? multiply(ops::coarse(session, left, dropped, bounded_bits(x)), right)
                           : multiply(left, ops::coarse(session, right, dropped, bounded_bits(y)));
    const size_test test = range.test(two_to(124 + dropped), passing, most, dropped);
    bound = raised(ops::test_size(session, rough, left, test) * two_to(dropped) + slack);
  }
  x = ops::with_elements(x, X(left));
  return bound;
}

/// Gives a raw bound on a product that its truncation can take, from one that the ring holds.
template <class Session, class Product, class Guarded>
double fit_to_truncate(Session& session, const Product& product, Guarded& guarded, double bound,
                       const product_range& range) {
  constexpr unsigned width = width_under<Product>();
  const double accepted = range.accepted(width);
  double most = two_to(width - 2);
  // A test costs less than the longer truncation, and than the bits that later ops would read.
  if (placed_on<Product, ReplicatedPlacement> &&
      has_room_to_truncate(width, bits_for(accepted) + test_gap))
    most = two_to(width - truncation_margin);
  return bound <= most
             ? bound
             : ops::test_size(session, product, guarded, range.test(bound, accepted, most, 0));
}

/// A raw bound on the product of `x` and `y`. In the 128-bit ring it is one that the ring holds,
/// and in the other the caller must see to that.
template <class Session, class Placement, class X, class Y, class Multiply>
double room_for_product(Session& session, const Placement& placement, Fixed<X>& x, Fixed<Y>& y,
                        const product_range& range, Multiply multiply) {
  constexpr unsigned width = width_under<X>();
  const unsigned own = range.bits.integral + range.fractional;
  const double bound = ops::bound_of_product(x, y, range.terms);
  if (ops::is_trusted(session, placement)) return std::min(bound, two_to(own));
  if constexpr (width == 128) {
    if (bound <= two_to(width - 2)) return bound;
    x = ops::tightened(session, x);
    y = ops::tightened(session, y);
    return ops::tested_not_to_wrap(session, x, y, range, multiply);
  }
  return bound;
}

/// The sum of terms within `bound`, rounded from `range.fractional` bits to those of `range.bits`.
template <class Session, class T>
Fixed<Replicated<T>> rounded_within(Session& session, per_party<T> terms, double bound,
                                    const product_range& range) {
  const unsigned dropped = range.fractional - range.bits.fractional;
  const bool trusted = ops::is_trusted(session, terms.placement());
  bound = trusted ? std::min(bound, two_to(range.bits.integral + range.fractional))
                  : ops::fit_to_truncate(session, terms, terms, bound, range);
  const double after = after_rounding(bound, dropped) * unit_of(range.bits);
  return {ops::round_off(session, terms, dropped, bits_for(bound)), range.bits,
          trusted ? std::min(after, two_to(range.bits.integral)) : after};
}

}  // namespace kerntab::detail::ops

#pragma once

/// Note: bounds.
///
/// Each fixed-point value has a public bound B, and then either -B <= x < B or a test that x
/// depends on fails. An op works out the bound of its result, and reads as many bits of an operand
/// as that one's bound needs. Only where the ring has no room for that is something tested, and no
/// test refuses a number that fits its type. A raw bound is one on the ring elements.

#include <kerntab/math/protocol/checks.hpp>
#include <kerntab/math/protocol/margins.hpp>
#include <kerntab/math/protocol/precision.hpp>
#include <kerntab/math/protocol/truncation.hpp>

namespace kerntab::detail::ops {

inline unsigned own_bits(precision bits) { return bits.integral + bits.fractional; }
inline double sum_of_bounds(double a, double b) { return a == b ? 2 * a : raised(a + b); }

/// A raw bound on numbers within `bound`, once their lowest bits are rounded off either way.
inline double after_rounding(double bound, unsigned amount) {
  return amount == 0 ? bound : raised(bound / two_to(amount) + 1);
}

template <class Ring>
double raw_bound(const Fixed<Ring>& x) {
  return std::min(x.bound() / unit_of(x.precision()), two_to(width_under<Ring>() - 1));
}

/// The bits that the bound needs, besides a sign.
template <class Ring>
unsigned bounded_bits(const Fixed<Ring>& x) {
  return bits_for(ops::raw_bound(x));
}

/// Fixed-point numbers with other elements of the same sizes.
template <class Ring, class Other>
Fixed<Other> with_elements(const Fixed<Ring>& x, Other ring) {
  return {std::move(ring), x.precision(), x.facts()};
}

template <class T, class Other>
auto with_elements(const T& x, Other child) {
  return x.with_child(std::move(child));
}

/// The precision that holds all that the bound allows.
template <class Ring>
precision bounded_precision(const Fixed<Ring>& x) {
  const unsigned fractional = x.precision().fractional;
  return {std::max(ops::bounded_bits(x), fractional) - fractional, fractional};
}

/// One of the host tensors inside a value on any placement.
template <class T>
const auto& some_part(const T& ring) {
  if constexpr (placed_on<T, HostPlacement>) {
    return ring;
  } else if constexpr (placed_on<T, Mirrored3Placement>) {
    return ring.copy(0);
  } else {
    return ring.share(0, 0);
  }
}

/// What a test takes: a host's tensor, mirrors' copies, or a secret's terms.
template <class T>
auto testable(const T& ring) {
  if constexpr (requires { ring.share(0, 0); }) {
    return math::terms_of(ring);
  } else {
    return ring;
  }
}

template <class T>
double measured(const T& x) {
  if constexpr (placed_on<T, HostPlacement>) {
    return bound_of_sum(x);
  } else if constexpr (placed_on<T, Mirrored3Placement>) {
    return bound_of_sum(x.copy(0));
  } else {
    return bound_of_sum(x.copy(0), x.copy(1), x.copy(2));
  }
}

/// Raw bounds on some ring elements, and what to say if they are too large.
struct size_test {
  double known;
  double accepted;  ///< Up to here the test must pass.
  double most;      ///< From here on it must fail.
  const char* subject;
  precision bits;
  double unit;  ///< The number that a ring element of 1 stands for.
};

/// Tests the size of `tested`, and gives the raw bound that holds from then on. A host's test is an
/// op whose result replaces `guarded`, so that pruning keeps it.
template <class Session, class Tested, class Guarded>
double test_size(Session& session, const Tested& tested, Guarded& guarded, const size_test& test) {
  const dtype type{width_under<Tested>() == 64 ? dtype_kind::fixed64 : dtype_kind::fixed128,
                   test.bits};
  if constexpr (has_all_data<Session>) {
    bool fails = false;
    if constexpr (placed_on<Tested, ReplicatedPlacement>) {
      fails = size_test_plan(width_under<Tested>(), test.known, test.accepted, test.most)
                  .may_fail(tested);
    } else {
      fails = ops::measured(tested) > test.most;
    }
    if (!fails) return test.most;
    throw refusal(
        join({test.subject, " ", describe_excess(ops::measured(tested) * test.unit, type)}));
  } else if constexpr (!has_kernel<Session, Unlock, HostPlacement, HostBitTensor>) {
    cannot_test();
  } else if constexpr (placed_on<Tested, ReplicatedPlacement>) {
    math::test_in_secret(session, tested, test.known, test.accepted, test.most);
    return test.most;
  } else {
    const Within within{static_cast<uint128>(test.most),
                        join({test.subject, " is too large for ", to_string(type)})};
    if constexpr (placed_on<Tested, HostPlacement>) {
      guarded = compute(session, within, tested, guarded);
    } else {
      guarded = Guarded(tested.placement(), [&](std::size_t party) {
        return compute(session, within, tested.copy(party), guarded.copy(party));
      });
    }
    return test.most;
  }
}

/// The bits of a type, with one more for errors of rounding and the gap that makes a test cheap.
inline unsigned tested_bits(precision bits) {
  return held_integral(bits) + bits.fractional + 1 + test_gap;
}

/// `x` with a bound of at most `most` bits, tested if it needs to be.
template <class Session, class Ring>
[[gnu::noinline]] Fixed<Ring> fitted(Session& session, const Fixed<Ring>& x, unsigned most,
                                     const char* subject = "an operand") {
  if (ops::bounded_bits(x) <= most) return x;
  const precision bits = x.precision();
  if constexpr (placed_on<Ring, ReplicatedPlacement>) {
    if (!is_checked(session))
      return {x.child(), bits, two_to(std::min(most, own_bits(bits))) * unit_of(bits), x.error()};
    most = std::min(most, tested_bits(bits));
  }
  auto ring = structure_of(x.child());
  const double bound = ops::test_size(
      session, ops::testable(ring), ring,
      {ops::raw_bound(x), two_to(own_bits(bits) + 1), two_to(most), subject, bits, unit_of(bits)});
  return {Ring(ring), bits, bound * unit_of(bits), x.error()};
}

/// `x` with as low a bound as a cheap test gives.
template <class Session, class Ring>
Fixed<Ring> tightened(Session& session, const Fixed<Ring>& x) {
  return ops::fitted(session, x, std::min(tested_bits(x.precision()), width_under<Ring>() - 2));
}

/// `x` plus a margin, which is a number of units.
template <class Session, class Ring>
Fixed<Ring> plus_margin(Session& session, const Fixed<Ring>& x, double margin) {
  if (margin == 0) return x;
  const Fixed<Ring> held = ops::fitted(session, x, width_under<Ring>() - 3);
  return {
      Ring(compute(session, Affine{1, static_cast<int128>(margin)}, structure_of(held.child()))),
      x.precision(), raised(held.bound() + std::abs(margin) * unit_of(x.precision())), x.error()};
}

/// Shares of numbers that nobody has checked. An unchecked session takes them to fit their type.
template <class Ring>
Fixed<Ring> from_outside(const auto& session, Ring ring, precision bits) {
  const double bound = is_checked(session) ? number_facts{}.bound : two_to(bits.integral);
  return {std::move(ring), bits, bound, encoding_error};
}

/// Whether an op takes its operands and its result to fit their types.
template <class Placement>
bool is_trusted(const auto& session, const Placement& /*placement*/) {
  return std::is_same_v<Placement, ReplicatedPlacement> && !is_checked(session);
}

}  // namespace kerntab::detail::ops

#pragma once

/// Note: bounds.
///
/// Each fixed-point value has a public bound B, and then either -B <= x < B or a test that x
/// depends on fails. An op works out the bound of its result, and reads as many bits of an operand
/// as that one's bound needs. Only where the ring has no room for that is something tested, and no
/// test refuses a number that fits its type. A raw bound is one on the ring elements.

#include <kerntab/math/protocol/checks.hpp>
#include <kerntab/math/protocol/precision.hpp>
#include <kerntab/math/protocol/truncation.hpp>

namespace kerntab::detail::ops {

inline double two_to(unsigned bits) { return std::ldexp(1.0, static_cast<int>(bits)); }
inline double unit_of(precision bits) { return 1 / two_to(bits.fractional); }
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

/// Gives the raw bound that holds from then on. Who can see `tested` looks, and then `guarded`
/// comes to depend on that, so that the look is not pruned.
template <class Session, class Tested, class Guarded>
double test_size(Session& session, const Tested& tested, Guarded& guarded, const size_test& test) {
  const dtype type{width_under<Tested>() == 64 ? dtype_kind::fixed64 : dtype_kind::fixed128,
                   test.bits};
  if constexpr (has_all_data<Session>) {
    const double found = ops::measured(tested);
    if (found > test.most)
      throw refusal(join({test.subject, " ", describe_excess(found * test.unit, type)}));
    return found;
  } else if constexpr (!has_kernel<Session, Unlock, HostPlacement, HostBitTensor>) {
    cannot_test();
  } else if constexpr (placed_on<Tested, ReplicatedPlacement>) {
    math::test_in_secret(session, tested, test.known, test.accepted, test.most);
    return test.most;
  } else {
    const Within within{static_cast<uint128>(test.most),
                        join({test.subject, " is outside ", to_string(type)})};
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
inline unsigned tested_bits(precision bits) { return own_bits(bits) + 1 + test_gap; }

/// `x` with a bound of at most `most` bits, tested if it needs to be.
template <class Session, class Ring>
[[gnu::noinline]] Fixed<Ring> fitted(Session& session, const Fixed<Ring>& x, unsigned most,
                                     const char* subject = "an operand") {
  if (ops::bounded_bits(x) <= most) return x;
  const precision bits = x.precision();
  if constexpr (placed_on<Ring, ReplicatedPlacement>) {
    if (!is_checked(session))
      return {x.child(), bits, two_to(std::min(most, own_bits(bits))) * unit_of(bits)};
    if (!has_all_data<Session>) most = std::min(most, tested_bits(bits));
  }
  auto ring = structure_of(x.child());
  const double bound = ops::test_size(
      session, ops::testable(ring), ring,
      {ops::raw_bound(x), two_to(own_bits(bits) + 1), two_to(most), subject, bits, unit_of(bits)});
  return {Ring(ring), bits, bound * unit_of(bits)};
}

/// `x` with as low a bound as is cheap to have: the true one, or that of a coarse test.
template <class Session, class Ring>
Fixed<Ring> tightened(Session& session, const Fixed<Ring>& x) {
  if constexpr (has_all_data<Session>) {
    return {x.child(), x.precision(),
            ops::measured(ops::testable(x.child())) * unit_of(x.precision())};
  } else {
    return ops::fitted(session, x, std::min(tested_bits(x.precision()), width_under<Ring>() - 2));
  }
}

/// Shares of numbers that nobody has checked. An unchecked session takes them to fit their type.
template <class Ring>
Fixed<Ring> from_outside(const auto& session, Ring ring, precision bits) {
  if (is_checked(session)) return {std::move(ring), bits};
  return {std::move(ring), bits, two_to(bits.integral)};
}

/// Whether an op takes its operands and its result to fit their types.
template <class Placement>
bool is_trusted(const auto& session, const Placement& /*placement*/) {
  return std::is_same_v<Placement, ReplicatedPlacement> && !is_checked(session);
}

}  // namespace kerntab::detail::ops

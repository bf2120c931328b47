#pragma once

/// Secrets times public floats, or over them. Encoding such a factor first would lose its digits:
/// 1e-12 has only six of them in 60 fractional bits.

#include <kerntab/math/protocol/limbs.hpp>
#include <kerntab/ops/conversion.hpp>

namespace kerntab::detail::ops {

/// The kernel of RoundedMul and of Div for mirrored floats. A factor that a trace does not know
/// must fit the type of `x`.
template <decimal_use Use, class Session, class Ring, class Float>
Fixed<Ring> scaled_by(Session& session, const ReplicatedPlacement& placement, const Fixed<Ring>& x,
                      const Mirrored<Float>& factor) {
  const precision bits = x.precision();
  const std::optional<public_numbers> known = ops::numbers_in(session, factor);
  const double most = !known                       ? two_to(bits.integral)
                      : Use == decimal_use::factor ? known->most
                                                   : 1 / known->least;
  const unsigned integral = known ? bits_for(raised(std::min(most, 0x1p64))) : bits.integral;
  if (integral > 63)
    fail({"a public factor must be below 2^63 in size, and a public divisor above 2^-63"});
  const Fixed<Ring> held = ops::fitted(session, x, std::min(most_scaled_bits, 126 - integral));
  const auto digits = [&](unsigned count) {
    return nearest_ring<HostRing128Tensor>(session, factor, count, integral, Use);
  };
  const double bound = raised(held.bound() * most + 2 * unit_of(bits));
  const double error = known ? most * x.error() : error_after(bits, x.error());
  const sized_ring<decltype(shares_in(placement, x))> ring{shares_in(placement, held),
                                                           bounded_bits(held)};
  if (Use == decimal_use::factor && known && known->is_whole)
    return {mul(session, placement, ring.ring, digits(0)), bits, bound, error};
  return {Ring(ops::times_public(session, ring, digits)), bits, bound, error + 2};
}

/// `Op` of two `Tensor`s, if the first holds Fixed128 numbers and the second mirrored float64s.
template <class Op, class Session, logical_value T>
std::optional<value_t<Session, Tensor>> by_public_floats(Session& session,
                                                         const ReplicatedPlacement& placement,
                                                         const T& x, const T& y) {
  if (dtype_of(x).kind != dtype_kind::fixed128 || dtype_of(y).kind != dtype_kind::float64)
    return std::nullopt;
  const auto floats = held_as<Session, Float64Tensor>(y);
  const auto* const factor = floats.template get_if<value_t<Session, Mirrored3Float64>>();
  if (factor == nullptr) return std::nullopt;
  return inside<Session, Tensor>(
      op<Op>{}(session, placement,
               bring_to(session, placement, held_as<Session, Fixed128Tensor>(x)), *factor));
}

}  // namespace kerntab::detail::ops

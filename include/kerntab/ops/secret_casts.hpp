#pragma once

/// Cast between the element types of a secret.

#include <kerntab/math/protocol/fixed.hpp>
#include <kerntab/ops/bits.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/conversion.hpp>

namespace kerntab::detail::ops {

/// Every cast goes by way of these.
template <class Session>
using wide_number = Fixed<Replicated<value_t<Session, HostRing128Tensor>>>;

/// A reveal could not undo a rounding from behind a cast. See "the last rounding".
template <class Session, class T>
T settled(Session& /*session*/, const T& x) {
  return x;
}
template <class Session, class Ring>
Fixed<Ring> settled(Session& session, const Fixed<Ring>& x) {
  return ops::with_elements(x, Ring(ops::rounded_exactly(session, structure_of(x.child()))));
}

template <class Session, class T>
wide_number<Session> as_wide_number(Session& session, const ReplicatedPlacement& placement,
                                    const T& x, bool is_tested) {
  using plain = row_value_t<T>;
  const auto ring = shares_in(placement, x);
  if constexpr (std::is_same_v<plain, ReplicatedBitTensor>) {
    return {bits_as<HostRing128Tensor>(session, ring), {1, 0}, raised(1)};
  } else if constexpr (std::is_same_v<plain, ReplicatedUint64Tensor>) {
    if (is_tested)
      math::require_between(session, ring, 0, int128{1} << 62U, 64, "an integer is 2^62 or more");
    return {math::widen<value_t<Session, HostRing128Tensor>>(session, ring), {62, 0}, 0x1p62};
  } else if constexpr (width_under<T>() == 64) {
    const auto wide = ops::widened(session, x);
    return ops::with_elements(wide, structure_of(wide.child()));
  } else {
    return ops::with_elements(x, ring);
  }
}

/// It is tested where the ring of `width` bits, or the ops that follow, might not hold it.
template <class Session, class Ring>
Fixed<Ring> at_precision(Session& session, const Fixed<Ring>& x, precision to, unsigned width) {
  bits_needed(to, 1, width);
  const unsigned from = x.precision().fractional;
  const unsigned most = std::min(width - 2, tested_bits(to));
  const Fixed<Ring> declared(x.child(), {held_integral(to), from}, x.facts());
  const double error = x.error() * unit_of(x.precision()) / unit_of(to);
  if (to.fractional >= from) {
    const Fixed<Ring> held = ops::fitted(session, declared, most - (to.fractional - from));
    return {compute(session, Shl{to.fractional - from}, held.child()), to, held.bound(), error};
  }
  // Exactly, since a cast may be meant to hide the bits that it drops.
  const unsigned dropped = from - to.fractional;
  const Fixed<Ring> held = ops::fitted(session, declared, 125);
  const Ring rounded = math::truncate_exactly(
      session, compute(session, Affine{1, uint128{1} << (dropped - 1)}, held.child()), dropped,
      std::max(bounded_bits(held), dropped) + 1);
  return ops::fitted(session,
                     Fixed(rounded, to, after_rounding(raw_bound(held), dropped) * unit_of(to),
                           error + encoding_error),
                     most);
}

/// Fixed-point numbers are rounded to their new precision, and cut to integers, which must not be
/// negative. To bits, anything but zero is 1. Both go by the margin.
template <class Session, class... Alternatives>
value_t<Session, Tensor> secret_cast(Session& session, const ReplicatedPlacement& placement,
                                     const dtype& to, const OneOf<Alternatives...>& tensor) {
  if (dtype_of(tensor) == to) return identity(session, placement, tensor);
  const bool is_tested = is_checked(session) && to.kind != dtype_kind::boolean;
  const wide_number<Session> x =
      tensor.visit([&]<class Logical>(const Logical& held) -> wide_number<Session> {
        if constexpr (can_live_on<Logical, ReplicatedPlacement>) {
          const auto shared = structure_of(bring_to(session, placement, structure_of(held)));
          return ops::as_wide_number(session, placement, ops::settled(session, shared), is_tested);
        } else {
          fail({"floats cannot be secret-shared; cast them on their host"});
        }
      });
  const auto narrowed = [&](const auto& ring) {
    return cast.as<ReplicatedRing64Tensor>(session, placement, ring);
  };
  if (to.kind == dtype_kind::boolean) {
    if (const double margin = margin_of(x); margin != 0) {
      const auto below = [&](const auto& number) {
        const auto lifted = ops::plus_margin(session, number, margin);
        return math::is_negative(session, lifted.child(), bounded_bits(lifted) + 1);
      };
      const auto negated =
          math::number_in(structure_of(neg(session, placement, as_result<Session>(x))));
      const auto negative = below(x);
      return inside<Session, Tensor>(compute(session, Xor{}, negative, below(negated)));
    }
    // A large integer is widened wrongly, but its lowest 64 bits are right.
    const unsigned bits = dtype_of(tensor).kind == dtype_kind::uint64 ? 64 : bounded_bits(x) + 1;
    const auto is_zero = math::is_zero(session, x.child(), bits);
    return inside<Session, Tensor>(compute(session, Neg{}, is_zero));
  }
  if (to.kind == dtype_kind::uint64) {
    const unsigned fractional = x.precision().fractional;
    const auto held = ops::fitted(session, ops::plus_margin(session, x, margin_of(x)), 125);
    if (is_checked(session))
      math::require_between(session, held.child(), 0, int128{1} << std::min(64 + fractional, 125U),
                            128, "a number is outside Uint64");
    return inside<Session, Tensor>(Unsigned(
        narrowed(math::truncate_exactly(session, held.child(), fractional, bounded_bits(held)))));
  }
  if (!to.is_fixed()) fail({"floats cannot be secret-shared; cast to them on a host"});
  const auto made =
      ops::at_precision(session, x, to.bits, to.kind == dtype_kind::fixed64 ? 64 : 128);
  if (to.kind == dtype_kind::fixed64)
    return inside<Session, Tensor>(ops::with_elements(made, narrowed(made.child())));
  return inside<Session, Tensor>(
      ops::with_elements(made, value_t<Session, ReplicatedRing128Tensor>(made.child())));
}

// clang-format off
KERNTAB_KERNELS(SecretCast, CastTo, (ReplicatedPlacement, (Tensor) -> Tensor, concrete, secret_cast));
// clang-format on

}  // namespace kerntab::detail::ops

#pragma once

/// Ops that drop the lowest bits of numbers.

#include <kerntab/math/protocol/room.hpp>
#include <kerntab/ops/common.hpp>

namespace kerntab::math {

/// TruncPr that always rounds down, which on secrets costs a comparison more. A computed number
/// that is within its margin below a step counts as on it.
KERNTAB_OP(Trunc, trunc, (std::uint32_t, amount));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <host_tensor T, class Ring = typename T::value_type>
T host_trunc_pr(auto& /*session*/, const HostPlacement& host, std::uint32_t amount, const T& x) {
  if (amount >= 8 * sizeof(Ring)) fail({"cannot drop ", amount, " of ", 8 * sizeof(Ring), " bits"});
  return {host, map_elements<Ring>(
                    x, [amount](Ring one) { return static_cast<Ring>(as_signed(one) >> amount); })};
}

/// What Trunc or TruncPr works on, and the error of its result. Where its steps are wider than the
/// margin, Trunc takes a number that is just below a step to be on it, and its result is exact.
template <class Op, class Ring>
std::pair<Fixed<Ring>, double> before_truncation(auto& session, const Fixed<Ring>& x,
                                                 std::uint32_t amount) {
  const double margin = margin_of(x);
  if (std::is_same_v<Op, Trunc> && 2 * margin <= two_to(amount) && x.error() < two_to(amount))
    return {ops::plus_margin(session, x, margin), 0};
  return {x, x.error() / two_to(amount) + 1};
}

template <class Op, class Ring>
Fixed<Ring> trunc_by_parts(auto& session, const HostPlacement& host, std::uint32_t amount,
                           const Fixed<Ring>& operand) {
  const precision bits = truncated_precision(operand.precision(), amount);
  if (amount == 0) return ops::with_elements(operand, identity(session, host, operand.child()));
  const auto [x, error] = before_truncation<Op>(session, operand, amount);
  return {trunc_pr(session, host, amount, x.child()), bits,
          after_rounding(raw_bound(x), amount) * unit_of(bits), error};
}

template <class Op, class T>
Replicated<T> secret_trunc(auto& session, const ReplicatedPlacement& placement,
                           std::uint32_t amount, const Replicated<T>& x) {
  constexpr unsigned bits = ring_width<T> - 2;
  require_placement(placement, x);
  if (amount == 0) return x;
  if (is_checked(session)) {
    const auto lifted = compute(session, Affine{1, uint128{1} << bits}, x);
    math::require_clear(session, math::is_negative(session, lifted, ring_width<T>),
                        "an operand leaves no bit of its ring spare, beside its sign");
  }
  if constexpr (std::is_same_v<Op, Trunc>) return math::truncate_exactly(session, x, amount, bits);
  return math::truncate(session, terms_of(x), amount, bits);
}

template <class Op, class Session, class Ring>
Fixed<Ring> secret_trunc(Session& session, const ReplicatedPlacement& placement,
                         std::uint32_t amount, const Fixed<Ring>& operand) {
  shares_in(placement, operand);
  bits_needed(operand.precision(), 1, width_under<Ring>());
  const precision to = truncated_precision(operand.precision(), amount);
  if (amount == 0) return operand;
  const auto [x, error] = before_truncation<Op>(session, operand, amount);
  const auto ring = shares_in(placement, x);
  if constexpr (std::is_same_v<Op, Trunc>) {
    const Fixed<Ring> held = ops::fitted(session, x, width_under<Ring>() - 2);
    return {Ring(math::truncate_exactly(session, ring, amount, bounded_bits(held))), to,
            after_rounding(raw_bound(held), amount) * unit_of(to), error};
  } else {
    const auto rounded = ops::rounded_within(session, terms_of(ring), raw_bound(x),
                                             {1, to, x.precision().fractional});
    return {Ring(rounded.child()), to, rounded.bound(), error};
  }
}

// clang-format off
KERNTAB_FAMILY(HostTruncPr, TruncPr, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_trunc_pr));
KERNTAB_FAMILY(Truncations, TruncPr, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, trunc_by_parts<TruncPr>),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_trunc<TruncPr>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_trunc<TruncPr>));
KERNTAB_FAMILY(ExactTruncations, Trunc, ((R, Rings)),
  (HostPlacement, (R) -> R, runtime, host_trunc_pr),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, trunc_by_parts<Trunc>),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_trunc<Trunc>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_trunc<Trunc>));
// clang-format on

using math_truncations =
    lazy_registry<HostTruncPr, Truncations,
                  linear_rows<TruncPr, operand_count::one, mp::mp_push_back<FixedTensors, Tensor>>,
                  ExactTruncations,
                  linear_rows<Trunc, operand_count::one, mp::mp_push_back<FixedTensors, Tensor>>>;

}  // namespace kerntab::detail::ops

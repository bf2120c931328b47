#pragma once

/// The elementary functions. docs/secure/math.md gives their domains and errors on secrets.

#include <bit>
#include <cmath>
#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/division.hpp>
#include <kerntab/ops/reductions.hpp>
#include <numbers>
#include <span>
#include <vector>

namespace kerntab::math {

/// Elementwise functions of floats and of fixed-point numbers. Log is the natural logarithm.
KERNTAB_OP(Pow2, pow2);
KERNTAB_OP(Exp, exp);
KERNTAB_OP(Log, log);
KERNTAB_OP(Log2, log2);
KERNTAB_OP(Sqrt, sqrt);
KERNTAB_OP(Sigmoid, sigmoid);

/// On secrets, `upmost_index` is the length of the axis; a host ignores it.
KERNTAB_OP(Softmax, softmax, (std::size_t, axis), (std::size_t, upmost_index));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

auto of_float(Pow2 /*op*/, std::floating_point auto x) { return std::exp2(x); }
auto of_float(Exp /*op*/, std::floating_point auto x) { return std::exp(x); }
auto of_float(Log /*op*/, std::floating_point auto x) { return std::log(x); }
auto of_float(Log2 /*op*/, std::floating_point auto x) { return std::log2(x); }
auto of_float(Sqrt /*op*/, std::floating_point auto x) { return std::sqrt(x); }
auto of_float(Sigmoid /*op*/, std::floating_point auto x) { return 1 / (1 + std::exp(-x)); }

template <class Op, host_tensor T, class Float = typename T::value_type>
T host_function(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, map_elements<Float>(x, [](Float one) -> Float { return of_float(Op{}, one); })};
}

// Each `of_secret` gets its operand as it is read, its declared precision, and the bits to work
// with. Its result has a bound.

template <class Op, class T>
  requires std::same_as<Op, Pow2> || std::same_as<Op, Exp>
shared_number<T> of_secret(Op /*op*/, auto& session, const shared_number<T>& x, precision bits,
                           unsigned working) {
  constexpr double unit = std::same_as<Op, Exp> ? std::numbers::ln2 : 1;
  const double limit = bits.integral * unit;
  if (x.bound() > limit) {
    const auto last = static_cast<int128>(std::ceil(limit / unit_of(bits))) - 1;
    ops::require_sign(session, x, -1, last, "a power is too large for its type");
  }
  const auto power = std::same_as<Op, Exp> ? ops::power_of_e(session, x, bits, working)
                                           : ops::power_of_two(session, x, bits, working);
  const double bound = std::exp2(std::min(x.bound(), limit) / unit) * 1.01 + 2 * unit_of(bits);
  return {power.child(), bits,
          is_checked(session) ? bound : std::min(bound, two_to(bits.integral))};
}

/// For x = c * 2^(length - f): the u in [-1, 1] with c = (u + 3) / 4.
template <class T>
shared_number<T> centred_mantissa(auto& session, const shared_number<T>& x,
                                  const bit_length<T>& length, unsigned working) {
  return math::rescaled(
      session, math::times(session, x, length.normaliser(session, x.precision()), {1, working}), 4,
      -3);
}

template <class Op, class T>
  requires std::same_as<Op, Log> || std::same_as<Op, Log2>
shared_number<T> of_secret(Op /*op*/, auto& session, const shared_number<T>& x, precision /*bits*/,
                           unsigned working) {
  ops::require_sign(session, x, 1, -1, "a logarithm needs a number above zero");
  constexpr double unit = std::same_as<Op, Log> ? std::numbers::ln2 : 1;
  const unsigned fractional = x.precision().fractional;
  const bit_length<T> length = ops::length_of(session, x);
  std::vector<double> coefficients;
  for (const double one : log2_coefficients) coefficients.push_back(one * unit);
  const shared_number<T> part =
      math::polynomial(session, ops::centred_mantissa(session, x, length, working), coefficients);
  const Replicated<T> whole = length.look_up(session, [&](unsigned bits) {
    return scaled_constant((static_cast<double>(bits) - fractional) * unit, working);
  });
  const auto sum = part.with_child(math::plus(session, part.child(), whole));
  return {math::rounded(session, sum, {8, fractional}).child(), x.precision(),
          std::max(x.precision().integral, fractional) + 2.0};
}

/// How far below zero rounding could have taken a square, as a ring element.
inline int128 rounding_below_zero(precision bits) {
  return static_cast<int128>(std::sqrt(two_to(bits.fractional)));
}

constexpr const char* negative_root = "a square root needs a number that is not negative";

/// With its sign, a negative number has the greatest length. For that and for 0 the polynomial
/// gives nonsense, but the factor beside it is exactly 0.
template <class T>
shared_number<T> of_secret(Sqrt /*op*/, auto& session, const shared_number<T>& operand,
                           precision /*bits*/, unsigned working) {
  ops::require_sign(session, operand, 1, rounding_below_zero(operand.precision()), negative_root);
  const precision bits{operand.precision().integral + 1, operand.precision().fractional};
  const shared_number<T> x(operand.child(), bits);
  const bit_length<T> length = ops::length_of(session, x);
  const shared_number<T> part = math::polynomial(
      session, ops::centred_mantissa(session, x, length, working), sqrt_coefficients);
  const Replicated<T> whole = length.look_up(session, [&](unsigned count) {
    const bool is_zero = count == 0 || count == own_bits(bits);
    return scaled_constant(is_zero ? 0 : std::sqrt(two_to(count) * unit_of(bits)),
                           bits.fractional + 2);
  });
  const precision root{bits.integral / 2 + 1, bits.fractional};
  return {math::times(session, part, shared_number<T>(whole, {root.integral, bits.fractional + 2}),
                      root)
              .child(),
          bits, std::sqrt(operand.bound()) * 1.01 + 2 * unit_of(bits)};
}

template <class Ring>
auto host_root(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  const Ring positive = relu(session, host, x.child());
  const Ring below = sub(session, host, positive, x.child());
  const Ring seen = math::within(session, host, rounding_below_zero(x.precision()) + 1,
                                 negative_root, below, positive);
  return through_floats(session, host, Sqrt{}, x.with_child(seen));
}

/// The sigmoid of -|x| is e / (1 + e) for e = e^-|x|. That is never below 0, and its divisor lies
/// in [1, 2] and so needs no scaling.
template <class T>
shared_number<T> of_secret(Sigmoid /*op*/, auto& session, const shared_number<T>& x, precision bits,
                           unsigned working) {
  const auto negative = math::is_negative(session, x.child(), own_bits(x.precision()) + 1);
  const shared_number<T> below =
      x.with_child(math::negated_where(session, compute(session, Neg{}, negative), x.child()));
  // One more fractional bit halves a number.
  const shared_number<T> half(ops::power_of_e(session, below, {1, working}, working).child(),
                              {1, working + 1});
  const shared_number<T> lower =
      ops::reciprocal(session, math::rescaled(session, half, 1, 0.5), &half);
  const Replicated<T> upper = math::rescaled(session, lower, -1, 1).child();
  const auto chosen = lower.with_child(math::either(session, negative, lower.child(), upper));
  return {math::rounded(session, chosen, {1, bits.fractional}).child(), bits, 1 + unit_of(bits)};
}

template <class Op, class Session, class Ring>
Fixed<Ring> secret_function(Session& session, const ReplicatedPlacement& placement,
                            const Fixed<Ring>& operand) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = operand.precision();
  const unsigned working = working_bits(bits, width);
  require_placement(placement, number_in(operand).child());
  Fixed<Ring> x = operand;  // NOLINT(performance-unnecessary-copy-initialization): see below.
  if constexpr (width == 64) {
    if (has_all_data<Session> && bounded_bits(x) > own_bits(bits)) x = ops::tightened(session, x);
    if (is_checked(session) && bounded_bits(x) > own_bits(bits))
      return ops::in_wider_ring(session, Op{}, placement, x);
  }
  const auto apply = [&](const auto& one) {
    return ops::of_secret(Op{}, session, one, bits, working);
  };
  return as_result<Session>(
      ops::elementwise<Session>(bits, apply, ops::as_read(session, x, function_bits(bits, width))));
}

template <host_tensor T, class Float = typename T::value_type>
T host_softmax(auto& /*session*/, const HostPlacement& host, std::size_t axis,
               std::size_t /*count*/, const T& x) {
  const along_axis walk(x.shape(), axis);
  const dense_elements<Float> cells(x);
  return {host, ndarray<Float>::from_cells(x.shape(), [&](std::span<Float> out) {
            for (std::size_t line = 0; !out.empty() && line != walk.outer * walk.inner; ++line) {
              const std::size_t first = walk.start_of(line);
              const std::size_t end = first + walk.length * walk.inner;
              Float most = cells[first];
              for (std::size_t i = first; i != end; i += walk.inner)
                most = std::max(most, cells[i]);
              double total = 0;
              for (std::size_t i = first; i != end; i += walk.inner)
                total += out[i] = std::exp(cells[i] - most);
              for (std::size_t i = first; i != end; i += walk.inner)
                out[i] = static_cast<Float>(out[i] / total);
            }
          })};
}

/// The maximum is taken off first, so each power is at most 1, and their sum at least about 1.
template <class T>
Replicated<T> shared_softmax(auto& session, const shared_number<T>& x, std::size_t axis,
                             std::size_t count, unsigned working) {
  const precision bits = x.precision();
  const auto total_bits = static_cast<unsigned>(std::bit_width(count) + 1);
  // The errors of the powers add up, so a longer axis gives them more bits.
  const unsigned fine = std::max(working, std::min(bits.fractional, 30U) + total_bits);
  const Replicated<T> most =
      ops::tournament(session, winners<T>{x.child(), {}}, axis, count, own_bits(bits) + 2).values;
  const shared_number<T> spread(math::minus(session, x.child(), most),
                                {bits.integral + 1, bits.fractional});
  const shared_number<T> powers = ops::elementwise<std::remove_cvref_t<decltype(session)>>(
      {1, fine}, [&](const auto& one) { return ops::power_of_e(session, one, {1, fine}, working); },
      spread);
  const shared_number<T> total(
      compute(session, ExpandDims{{axis}}, compute(session, Sum{axis}, powers.child())),
      {total_bits, fine});
  const auto invert = [&](const shared_number<T>& sum) {
    const shared_number<T> scale =
        ops::length_of(session, sum).normaliser(session, sum.precision());
    const shared_number<T> inverted = ops::from_below(
        session, ops::reciprocal(session, math::times(session, sum, scale, {1, working})), 10);
    return math::times(session, inverted, scale, {1, working});
  };
  const auto inverted =
      ops::elementwise<std::remove_cvref_t<decltype(session)>>({1, working}, invert, total);
  return math::times(session, powers, inverted, {1, bits.fractional}).child();
}

template <class Session, class Ring>
Fixed<Ring> secret_softmax(Session& session, const ReplicatedPlacement& placement, std::size_t axis,
                           std::size_t count, const Fixed<Ring>& x) {
  const precision bits = x.precision();
  const unsigned working = working_bits({bits.integral + 1, bits.fractional}, 128);
  require_placement(placement, number_in(x).child());
  if constexpr (width_under<Ring>() == 64) {
    return ops::in_wider_ring(session, Softmax{axis, count}, placement, x);
  } else {
    const auto read = ops::as_read(session, x, function_bits(bits, 127));
    const auto whole = read.with_child(compute(session, Prefix{axis, count, true}, read.child()));
    return {Ring(ops::shared_softmax(session, whole, axis, count, working)), bits,
            1 + unit_of(bits)};
  }
}

// clang-format off
KERNTAB_FAMILY(HostPow2, Pow2, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Pow2>));
KERNTAB_FAMILY(FixedPow2, Pow2, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Pow2>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Pow2>));
KERNTAB_FAMILY(HostExp, Exp, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Exp>));
KERNTAB_FAMILY(FixedExp, Exp, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Exp>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Exp>));
KERNTAB_FAMILY(HostLog, Log, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Log>));
KERNTAB_FAMILY(FixedLog, Log, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Log>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Log>));
KERNTAB_FAMILY(HostLog2, Log2, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Log2>));
KERNTAB_FAMILY(FixedLog2, Log2, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Log2>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Log2>));
KERNTAB_FAMILY(HostSqrt, Sqrt, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Sqrt>));
KERNTAB_FAMILY(FixedSqrt, Sqrt, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, host_root),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Sqrt>));
KERNTAB_FAMILY(HostSigmoid, Sigmoid, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_function<Sigmoid>));
KERNTAB_FAMILY(FixedSigmoid, Sigmoid, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Sigmoid>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_function<Sigmoid>));
KERNTAB_FAMILY(HostSoftmax, Softmax, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_softmax));
KERNTAB_FAMILY(FixedSoftmax, Softmax, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Softmax>),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_softmax));
// clang-format on

using math_functions =
    listed<HostPow2, FixedPow2, logical_rows<Pow2>, HostExp, FixedExp, logical_rows<Exp>, HostLog,
           FixedLog, logical_rows<Log>, HostLog2, FixedLog2, logical_rows<Log2>, HostSqrt,
           FixedSqrt, logical_rows<Sqrt>, HostSigmoid, FixedSigmoid, logical_rows<Sigmoid>,
           HostSoftmax, FixedSoftmax, logical_rows<Softmax>>;

}  // namespace kerntab::detail::ops

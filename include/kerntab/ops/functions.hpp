#pragma once

/// The elementary functions. docs/secure/math.md gives their domains and errors on secrets.

#include <bit>
#include <cmath>
#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/division.hpp>
#include <kerntab/ops/maxima.hpp>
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

/// The error of a function's result, from that of its operand. See "margins".
template <class Op>
double error_of(precision bits, double operand, unsigned working = 38) {
  if constexpr (std::same_as<Op, Pow2> || std::same_as<Op, Exp>) {
    // A power is right to nine digits however small it is.
    return guard_units(bits) + 16 * std::min(operand, function_error(bits));
  } else if constexpr (std::same_as<Op, Sqrt>) {
    // The root of what was rounded to zero is off by half the bits. With 60, that is too little to
    // count.
    const bool may_be_lost = operand != 0 && bits.fractional < most_limb_bits;
    return std::max(error_after(bits, operand), may_be_lost ? two_to(bits.fractional / 2) / 16 : 0);
  } else {
    return function_error(bits, std::min(30U, working - 5));
  }
}

/// In units, the least operand of a logarithm.
inline double least_for_log(precision bits, double error) {
  return std::max(1.0, std::floor(blur_of(bits, error) / 32));
}

inline std::string small_for_log(precision bits, double error) {
  return too_near_zero("a logarithm needs a number above zero, and one is below it or", bits,
                       least_for_log(bits, error));
}

inline std::string small_for_root(precision bits, double error) {
  return too_near_zero("the operand of a square root is not zero, but", bits,
                       least_divisor(bits, error));
}

template <class Op, class Ring>
Fixed<Ring> as_floats(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  const precision bits = x.precision();
  const double error = error_of<Op>(bits, x.error());
  if constexpr (std::same_as<Op, Log> || std::same_as<Op, Log2>) {
    return through_floats(
        session, host, Op{},
        ops::apart_from_zero(session, host, x, x.child(), least_for_log(bits, x.error()),
                             small_for_log(bits, x.error())),
        error);
  } else {
    return through_floats(session, host, Op{}, x, error);
  }
}

template <class Op, class Ring>
Fixed<Ring> as_floats(auto& session, const HostPlacement& host, std::size_t axis, std::size_t count,
                      const Fixed<Ring>& x) {
  return through_floats(session, host, Op{axis, count}, x, error_of<Op>(x.precision(), x.error()));
}

// Each `of_secret` gets its operand as it is read, its declared precision, and the bits to work
// with. Its result has a bound.

template <class Op, class T>
  requires std::same_as<Op, Pow2> || std::same_as<Op, Exp>
shared_number<T> of_secret(Op /*op*/, auto& session, const shared_number<T>& x, precision bits,
                           unsigned working) {
  constexpr double unit = std::same_as<Op, Exp> ? std::numbers::ln2 : 1;
  const precision held{
      is_checked(session) && ring_width<T> == 128 ? held_integral(bits) : bits.integral,
      bits.fractional};
  const double limit = held.integral * unit;
  if (x.bound() > limit) {
    const auto last = static_cast<int128>(std::ceil(limit / unit_of(bits))) - 1;
    ops::require_sign(session, x, -1, last,
                      join({"a power is too large for the precision ", to_string(bits),
                            ", which takes exponents below ", short_number(limit),
                            "; take the largest off them first"}));
  }
  const auto power = std::same_as<Op, Exp> ? ops::power_of_e(session, x, held, working)
                                           : ops::power_of_two(session, x, held, working);
  return {power.child(), bits,
          std::exp2(std::min(x.bound(), limit) / unit) * 1.01 + 2 * unit_of(bits)};
}

template <class Op, class T>
  requires std::same_as<Op, Log> || std::same_as<Op, Log2>
shared_number<T> of_secret(Op /*op*/, auto& session, const shared_number<T>& x, precision declared,
                           unsigned working) {
  ops::require_sign(session, x, 1, -static_cast<int128>(least_for_log(declared, x.error())),
                    small_for_log(declared, x.error()));
  constexpr double unit = std::same_as<Op, Log> ? std::numbers::ln2 : 1;
  const unsigned fractional = x.precision().fractional;
  const auto length = ops::length_of(session, x);
  std::vector<double> coefficients;
  for (const double one : log2_coefficients) coefficients.push_back(one * unit);
  const auto mantissa = math::times(session, x, length.normaliser(x.precision()), {1, working});
  const shared_number<T> part =
      math::polynomial(session, math::rescaled(session, mantissa, 4, -3), coefficients);
  const Replicated<T> whole = length.look_up([&](unsigned bits) {
    return scaled_constant((static_cast<double>(bits) - fractional) * unit, working);
  });
  const auto sum = part.with_child(math::plus(session, part.child(), whole));
  return {math::rounded(session, sum, {8, fractional}).child(), x.precision(),
          std::max(x.precision().integral, fractional) + 2.0};
}

/// How far below zero rounding could have taken a square, as a ring element.
inline int128 rounding_below_zero(precision bits, double error) {
  return error == 0
             ? 0
             : static_cast<int128>(blur_of(bits, std::max(error, two_to(bits.fractional / 2))));
}

constexpr const char* negative_root = "a square root needs a number that is not negative";

/// With its sign, a negative number has the greatest length. For that and for 0 the root of the
/// mantissa is nonsense, but the factor beside it is exactly 0.
template <class T>
shared_number<T> of_secret(Sqrt /*op*/, auto& session, const shared_number<T>& operand,
                           precision declared, unsigned /*working*/) {
  ops::require_sign(session, operand, 1, rounding_below_zero(declared, operand.error()),
                    negative_root);
  const precision bits{operand.precision().integral + 1, declared.fractional};
  const shared_number<T> x(operand.child(), bits);
  const auto length = ops::length_of(session, x);
  if (const unsigned least = bits_for(least_divisor(declared, operand.error()));
      least != 0 && is_checked(session)) {
    math::require_clear(session, compute(session, Xor{}, length.at_most(least), length.at_most(0)),
                        small_for_root(declared, operand.error()));
  }
  const shared_number<T> mantissa(
      compute(session, Mul{}, x.child(), length.normaliser(bits).child()), {1, own_bits(bits)});
  const precision root{bits.integral / 2 + 1, bits.fractional};
  constexpr unsigned extra = 4;
  const Replicated<T> factor = length.look_up([&](unsigned count) {
    const bool is_zero = count == 0 || count == own_bits(bits);
    return ring_scalar(is_zero ? 0 : root_of_power(count + bits.fractional + 2 * extra));
  });
  return {math::times(session, ops::root_of_normalised(session, mantissa, 38),
                      shared_number<T>(factor, {root.integral, bits.fractional + extra}), root)
              .child(),
          bits, std::sqrt(operand.bound()) * 1.01 + 2 * unit_of(bits)};
}

template <class Ring>
auto host_root(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  const Ring positive = relu(session, host, x.child());
  const Ring below = affine(session, host, -1, -1, sub(session, host, positive, x.child()));
  const Ring seen = math::within(session, host, rounding_below_zero(x.precision(), x.error()) + 1,
                                 negative_root, below, positive);
  const precision bits = x.precision();
  return through_floats(
      session, host, Sqrt{},
      ops::apart_from_zero(session, host, x.with_child(seen), seen, least_divisor(bits, x.error()),
                           small_for_root(bits, x.error()), &seen),
      error_of<Sqrt>(bits, x.error()));
}

/// The sigmoid of -|x| is e / (1 + e) for e = e^-|x|. That is never below 0, and its divisor lies
/// in [1, 2] and so needs no scaling.
template <class T>
shared_number<T> of_secret(Sigmoid /*op*/, auto& session, const shared_number<T>& x, precision bits,
                           unsigned working) {
  const auto negative = math::is_negative(session, x.child(), own_bits(x.precision()) + 1);
  const shared_number<T> below =
      x.with_child(math::negated_where(session, compute(session, Neg{}, negative), x.child()));
  // The power keeps all the fractional bits, so that a small result has its digits. One more of
  // them halves a number.
  const unsigned fine = bits.fractional > working + 2 ? bits.fractional : working;
  const shared_number<T> half(ops::power_of_e(session, below, {1, fine}, working).child(),
                              {1, fine + 1});
  const shared_number<T> divisor =
      math::rescaled(session, math::rounded(session, half, {1, working + 1}), 1, 0.5);
  const shared_number<T> lower =
      math::times(session, half, ops::reciprocal(session, divisor), {1, fine});
  const Replicated<T> upper = math::rescaled(session, lower, -1, 1).child();
  const auto chosen = lower.with_child(math::either(session, negative, lower.child(), upper));
  return {math::rounded(session, chosen, {1, bits.fractional}).child(), bits,
          raised(1 + unit_of(bits))};
}

template <class Op, class Session, class Ring>
Fixed<Ring> secret_function(Session& session, const ReplicatedPlacement& placement,
                            const Fixed<Ring>& operand) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = operand.precision();
  const unsigned working = working_bits(bits, width);
  require_placement(placement, number_in(operand).child());
  if constexpr (width == 64 && std::same_as<Op, Sqrt>) {
    return ops::in_wider_ring(session, Op{}, placement, operand);
  } else {
    if constexpr (width == 64) {
      if (is_checked(session) && bounded_bits(operand) > own_bits(bits))
        return ops::in_wider_ring(session, Op{}, placement, operand);
    }
    const auto apply = [&](const auto& one) {
      return ops::of_secret(Op{}, session, one, bits, working);
    };
    const auto result = ops::elementwise<Session>(
        bits, apply, ops::as_read(session, operand, function_bits(bits, width)));
    return {Ring(result.child()), bits, result.bound(),
            error_of<Op>(bits, operand.error(), working)};
  }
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
  const unsigned fine =
      std::max({working, bits.fractional, std::min(bits.fractional, 30U) + total_bits});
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
    const shared_number<T> scale = ops::length_of(session, sum).normaliser(sum.precision());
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
    const auto read = ops::as_read(session, x, function_bits(bits, needs_limbs(bits) ? 128 : 127));
    const auto whole = read.with_child(compute(session, Prefix{axis, count, true}, read.child()));
    return {Ring(ops::shared_softmax(session, whole, axis, count, working)), bits,
            raised(1 + unit_of(bits)), error_of<Softmax>(bits, x.error(), working)};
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
    lazy_registry<HostPow2, FixedPow2, logical_rows<Pow2>, HostExp, FixedExp, logical_rows<Exp>,
                  HostLog, FixedLog, logical_rows<Log>, HostLog2, FixedLog2, logical_rows<Log2>,
                  HostSqrt, FixedSqrt, logical_rows<Sqrt>, HostSigmoid, FixedSigmoid,
                  logical_rows<Sigmoid>, HostSoftmax, FixedSoftmax, logical_rows<Softmax>>;

}  // namespace kerntab::detail::ops

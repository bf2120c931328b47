#pragma once

/// The elementary functions. docs/math.md gives their domains and errors on secrets.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/division.hpp>
#include <kerntab/ops/reductions.hpp>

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

#ifndef KERNTAB_DETAIL_NO_KERNELS
#include <bit>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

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

// Each `of_secret` gets its operand as a number, and the bits to work with.

auto of_secret(Pow2 /*op*/, auto& session, const auto& x, unsigned working) {
  return ops::power_of_two(session, x, x.precision(), working);
}

auto of_secret(Exp /*op*/, auto& session, const auto& x, unsigned working) {
  return ops::power_of_e(session, x, x.precision(), working);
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
shared_number<T> of_secret(Op /*op*/, auto& session, const shared_number<T>& x, unsigned working) {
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
  return math::rounded(session, part.with_child(math::plus(session, part.child(), whole)),
                       {8, fractional});
}

/// For 0 the polynomial gives nonsense, but the factor beside it is exactly 0.
template <class T>
shared_number<T> of_secret(Sqrt /*op*/, auto& session, const shared_number<T>& x,
                           unsigned working) {
  const precision bits = x.precision();
  const bit_length<T> length = ops::length_of(session, x);
  const shared_number<T> part = math::polynomial(
      session, ops::centred_mantissa(session, x, length, working), sqrt_coefficients);
  const Replicated<T> whole = length.look_up(session, [&](unsigned count) {
    const double power =
        std::ldexp(1.0, static_cast<int>(count) - static_cast<int>(bits.fractional));
    return scaled_constant(count == 0 ? 0 : std::sqrt(power), bits.fractional + 2);
  });
  return math::times(session, part, shared_number<T>(whole, {bits.integral, bits.fractional + 2}),
                     {bits.integral + 1, bits.fractional});
}

/// The sigmoid of |x| is 1 / (1 + e^-|x|), whose divisor lies in [1, 2] and so needs no scaling.
template <class T>
shared_number<T> of_secret(Sigmoid /*op*/, auto& session, const shared_number<T>& x,
                           unsigned working) {
  const auto negative =
      math::is_negative(session, x.child(), bits_needed(x.precision(), 0, ring_width<T>));
  const shared_number<T> below =
      x.with_child(math::negated_where(session, compute(session, Neg{}, negative), x.child()));
  const shared_number<T> divisor =
      math::rescaled(session, ops::power_of_e(session, below, {1, working}, working), 1, 1);
  // One more fractional bit halves a number.
  const shared_number<T> twice =
      ops::reciprocal(session, shared_number<T>(divisor.child(), {1, working + 1}));
  const shared_number<T> upper(twice.child(), {1, working + 2});
  const Replicated<T> lower = math::rescaled(session, upper, -1, 1).child();
  return math::rounded(session,
                       upper.with_child(math::either(session, negative, lower, upper.child())),
                       {1, x.precision().fractional});
}

template <class Op, class Session, class Ring>
Fixed<Ring> secret_function(Session& session, const ReplicatedPlacement& placement,
                            const Fixed<Ring>& x) {
  const auto number = number_in(x);
  require_placement(placement, number.child());
  const auto result =
      ops::of_secret(Op{}, session, number, working_bits(x.precision(), width_under<Ring>()));
  return as_result<Session>(Fixed(result.child(), x.precision()));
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

template <class T>
shared_number<T> shared_softmax(auto& session, const shared_number<T>& x, std::size_t axis,
                                std::size_t count) {
  const precision bits = x.precision();
  const precision spread{bits.integral + 1, bits.fractional};
  const auto total_bits = static_cast<unsigned>(std::bit_width(count) + 1);
  const unsigned width = bits_needed(bits, 1, ring_width<T>);
  const unsigned working = working_bits(spread, ring_width<T>);
  const Replicated<T> most =
      ops::tournament(session, winners<T>{x.child(), {}}, axis, count, width).values;
  const shared_number<T> powers =
      ops::power_of_e(session, shared_number<T>(math::minus(session, x.child(), most), spread),
                      {1, working}, working);
  const shared_number<T> total(
      compute(session, ExpandDims{{axis}}, compute(session, Sum{axis}, powers.child())),
      {total_bits, working});
  const shared_number<T> scale =
      ops::length_of(session, total).normaliser(session, total.precision());
  const shared_number<T> inverted =
      ops::reciprocal(session, math::times(session, total, scale, {1, working}));
  return {math::times(session, powers, math::times(session, inverted, scale, {1, working}),
                      {1, bits.fractional})
              .child(),
          bits};
}

/// The maximum is taken off first, so each power is at most 1, and their sum at least 1.
template <class Session, class Ring>
Fixed<Ring> secret_softmax(Session& session, const ReplicatedPlacement& placement, std::size_t axis,
                           std::size_t count, const Fixed<Ring>& x) {
  require_placement(placement, number_in(x).child());
  const auto checked =
      x.with_child(compute(session, Prefix{axis, count, true}, number_in(x).child()));
  return as_result<Session>(ops::shared_softmax(session, checked, axis, count));
}

}  // namespace kerntab::detail::ops
#endif

namespace kerntab::detail::ops {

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
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, as_floats<Sqrt>),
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

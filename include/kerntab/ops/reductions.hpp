#pragma once

/// Sums, means and maxima of many elements.

#include <cstddef>
#include <cstdint>
#include <kerntab/math/protocol/tournament.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/comparison.hpp>
#include <kerntab/ops/products.hpp>
#include <kerntab/ops/shapes.hpp>
#include <kerntab/tensor/along_axis.hpp>
#include <optional>
#include <vector>

namespace kerntab::math {

/// The sum or the mean along an axis, which is removed, or else of all elements.
KERNTAB_OP(Sum, sum, (std::optional<std::size_t>, axis));
KERNTAB_OP(Mean, mean, (std::optional<std::size_t>, axis));

/// The sum times base^exp / n, cut to an integer, where n is the count summed.
KERNTAB_OP(RingFixedpointMean, ring_fixedpoint_mean, (std::optional<std::size_t>, axis),
           (std::uint64_t, scaling_base), (std::uint32_t, scaling_exp));

/// The elementwise maximum of one or more tensors.
KERNTAB_OP(Maximum, maximum);

/// The position of the first maximum along an axis, which is removed. On secrets, `upmost_index`
/// must be the length of the axis; a host ignores it.
KERNTAB_OP(Argmax, argmax, (std::size_t, axis), (std::size_t, upmost_index));
KERNTAB_OP(RingFixedpointArgmax, ring_fixedpoint_argmax, (std::size_t, axis),
           (std::size_t, upmost_index));

}  // namespace kerntab::math

template <>
inline constexpr bool kerntab::sums_elements<kerntab::math::Sum> = true;

namespace kerntab::detail::ops {

/// `finish(total, count)` for the sums along an axis, or for the one of all elements.
template <class T, class Finish>
ndarray<T> finished_sums(const ndarray<T>& x, std::optional<std::size_t> axis, Finish finish) {
  using total_type = std::conditional_t<std::floating_point<T>, double, T>;
  const along_axis walk = axis ? along_axis(x.shape(), *axis) : along_axis({x.size()}, 0);
  const dense_elements<T> cells(x);
  return ndarray<T>::generate(walk.shape_with({}), [&](std::size_t i) {
    total_type total = 0;
    const T* const first = cells.data() + (walk.length == 0 ? 0 : walk.start_of(i));
    for (std::size_t j = 0; j != walk.length; ++j) total += first[j * walk.inner];
    return static_cast<T>(finish(total, walk.length));
  });
}

inline std::size_t count_for_mean(const extents& shape, std::optional<std::size_t> axis) {
  const std::size_t count = axis ? along_axis(shape, *axis).length : element_count(shape);
  if (count == 0) fail({"shape ", to_string(shape), " has no elements to take a mean of"});
  return count;
}

template <host_tensor T>
T host_sum(auto& /*session*/, const HostPlacement& host, std::optional<std::size_t> axis,
           const T& x) {
  return {host, finished_sums(x, axis, [](auto total, std::size_t) { return total; })};
}

template <host_tensor T>
T host_mean(auto& /*session*/, const HostPlacement& host, std::optional<std::size_t> axis,
            const T& x) {
  count_for_mean(x.shape(), axis);
  return {host, finished_sums(x, axis, [](double total, std::size_t count) {
            return total / static_cast<double>(count);
          })};
}

template <host_tensor T, class Ring = typename T::value_type>
T host_ring_fixedpoint_mean(auto& /*session*/, const HostPlacement& host,
                            std::optional<std::size_t> axis, std::uint64_t base,
                            std::uint32_t exponent, const T& x) {
  Ring scale = 1;
  for (std::uint32_t i = 0; i != exponent; ++i) {
    if (base < 2 || __builtin_mul_overflow(scale, base, &scale))
      fail(
          {"the scale ", base, "^", exponent, " needs a base of 2 or more, and must fit the ring"});
  }
  const std::size_t count = count_for_mean(x.shape(), axis);
  if (scale % count > scale / 100)  // The result would be over 1% too small.
    fail({"the scale ", base, "^", exponent, " is too coarse for a mean of ", count, " elements"});
  return {host, finished_sums(x, axis, [factor = scale / count](Ring total, std::size_t) {
            return total * factor;
          })};
}

template <class Session, class Ring>
Fixed<Ring> fixed_total(Session& session, const auto& placement, std::optional<std::size_t> axis,
                        const Fixed<Ring>& operand) {
  constexpr unsigned most = width_under<Ring>() - 1;
  Fixed<Ring> x = operand;
  // In the narrow ring, a lower limit on an unknown length spares the way through the wide one.
  // In the wide one, it leaves room for every number of the type.
  const unsigned spare = most - std::min({bounded_bits(x), own_bits(x.precision()) + 1, most});
  const unsigned limit =
      most == 63 ? std::max(most - bounded_bits(x), 24U) : std::clamp(spare, 16U, longest_sum);
  const double terms = ops::count_of_terms(session, x, axis, limit);
  const auto bound = [&] { return terms * raw_bound(x); };
  const bool trusted = ops::is_trusted(session, placement);
  if (!trusted && bound() > two_to(most)) {
    if (has_all_data<Session>) x = ops::tightened(session, x);
    if constexpr (most == 63) {
      if (bound() > two_to(most)) return ops::in_wider_ring(session, Sum{axis}, placement, x);
    }
    x = ops::fitted(session, x, most - bits_for(terms));
  }
  const bool is_assumed = trusted && (terms >= two_to(24) || bound() > two_to(most));
  return {sum(session, placement, axis, x.child()), x.precision(),
          is_assumed ? two_to(x.precision().integral) : raised(bound()) * unit_of(x.precision())};
}

template <class Session, class Ring>
Fixed<Ring> mean_by_parts(Session& session, const auto& placement, std::optional<std::size_t> axis,
                          const Fixed<Ring>& operand) {
  constexpr unsigned width = width_under<Ring>();
  const precision bits = product_precision(operand.precision(), width);
  const unsigned fractional = operand.precision().fractional;
  const unsigned own = own_bits(operand.precision());
  const bool trusted = ops::is_trusted(session, placement);
  if constexpr (width == 64) {
    if (!trusted) return ops::in_wider_ring(session, Mean{axis}, placement, operand);
  }
  const unsigned most = std::min(width - 3 - fractional, tested_bits(operand.precision()));
  const Fixed<Ring> x = ops::fitted(session, operand, trusted ? own : std::max(most, own));
  // 1/n gets all the bits that the ring has left. It is then off by a part in 2^digits / n.
  const unsigned spare = width - 2 - bounded_bits(x);
  const bool is_enough = spare >= 60;
  const unsigned digits = std::max(fractional, is_enough || trusted ? spare : spare - 1);
  const auto mean_of = [&](const Ring& ring, unsigned more_bits) {
    const Ring scaled = ring_fixedpoint_mean(session, placement, axis, 2, digits, ring);
    return Ring(ops::coarse(session, structure_of(scaled), digits - more_bits, width - 2));
  };
  const double bound = trusted ? x.bound() : raised(x.bound() + 2 * unit_of(x.precision()));
  if (is_enough) return {mean_of(x.child(), fractional), bits, bound};
  // Adding the mean of what a first guess leaves over squares that error.
  const Ring guess = mean_of(x.child(), 0);
  const Ring spread = axis ? expand_dims(session, placement, std::vector{*axis}, guess) : guess;
  const Ring rest = mean_of(sub(session, placement, x.child(), spread), fractional);
  return {add(session, placement, shl(session, placement, fractional, guess), rest), bits, bound};
}

template <logical_value T>
T mean_by_parts(auto& session, const auto& placement, std::optional<std::size_t> axis, const T& x) {
  const T wide = on_dtype<Mean>(session, placement, axis, x);
  const dtype type = dtype_of(x);
  return type.is_fixed() ? on_dtype<TruncPr>(session, placement, type.bits.fractional, wide) : wide;
}

/// Whether `x` takes the place of `best`. As in NumPy, the first NaN stays.
template <class T>
bool beats(T x, T best) {
  if constexpr (std::floating_point<T>) {
    return !is_nan(best) && (is_nan(x) || x > best);
  } else {
    return as_signed(x) > as_signed(best);
  }
}

template <host_tensor T, class Element = typename T::value_type>
T host_maximum(auto& /*session*/, const HostPlacement& host, const vec<T>& items) {
  if (items.empty()) fail({"there must be at least one input"});
  ndarray<Element> most = items.front();
  for (const T& item : items.subspan(1))
    most = combine_elements(most, item, [](Element a, Element b) { return beats(b, a) ? b : a; });
  return {host, most};
}

/// As a balanced tree, which on secrets takes the fewest rounds.
template <class Session, class Placement, class T>
value_t<Session, T> maximum_by_parts(Session& session, const Placement& placement,
                                     const vec<T>& items) {
  if (items.empty()) fail({"there must be at least one input"});
  if (items.size() == 1) return identity(session, placement, items.front());
  const std::size_t half = items.size() / 2;
  const auto first = maximum_by_parts(session, placement, vec<T>(items.data(), half));
  const auto second =
      maximum_by_parts(session, placement, vec<T>(items.data() + half, items.size() - half));
  return mux(session, placement, less(session, placement, first, second), second, first);
}

template <class Result, host_tensor T>
Result first_maximum(auto& /*session*/, const HostPlacement& host, std::size_t axis,
                     std::size_t /*count*/, const T& x) {
  const along_axis walk(x.shape(), axis);
  if (walk.length == 0)
    fail({"axis ", axis, " of shape ", to_string(x.shape()), " is empty, and so has no maximum"});
  const dense_elements<typename T::value_type> cells(x);
  return {host, ndarray<std::uint64_t>::generate(walk.shape_with({}), [&](std::size_t i) {
            const auto* const line = cells.data() + walk.start_of(i);
            std::size_t best = 0;
            for (std::size_t j = 1; j != walk.length; ++j)
              best = beats(line[j * walk.inner], line[best * walk.inner]) ? j : best;
            return best;
          })};
}

template <class Ring>
auto argmax_by_parts(auto& session, const HostPlacement& host, std::size_t axis, std::size_t count,
                     const Fixed<Ring>& x) {
  return cast.as<HostUint64Tensor>(session, host,
                                   ring_fixedpoint_argmax(session, host, axis, count, x.child()));
}

auto secret_ring_fixedpoint_argmax(auto& session, const ReplicatedPlacement& placement,
                                   std::size_t axis, std::size_t count, const auto& x) {
  const auto values = compute(session, Prefix{axis, count, true}, shares_in(placement, x));
  const auto won = ops::tournament(
      session, winners{values, std::optional(compute(session, Affine{0, 0}, values))}, axis, count,
      compared_bits(x, x));
  return compute<ReplicatedRing64Tensor>(
      session, Cast{}, compute(session, IndexAxis{axis, 0}, won.places.value_or(values)));
}

template <class Session>
auto secret_argmax(Session& session, const ReplicatedPlacement& placement, std::size_t axis,
                   std::size_t count, const auto& x) {
  return Unsigned<value_t<Session, ReplicatedRing64Tensor>>(
      ops::secret_ring_fixedpoint_argmax(session, placement, axis, count, x));
}

// clang-format off
KERNTAB_FAMILY(HostSum, Sum, ((T, Numbers)), (HostPlacement, (T) -> T, runtime, host_sum));
KERNTAB_FAMILY(FixedSum, Sum, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, fixed_total),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, fixed_total));
using OtherSum = linear_rows<Sum, operand_count::one, Summands>;

KERNTAB_FAMILY(HostMean, Mean, ((F, Floats)), (HostPlacement, (F) -> F, runtime, host_mean));
KERNTAB_FAMILY(FixedMean, Mean, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, mean_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, mean_by_parts));
KERNTAB_FAMILY(TensorMean, Mean, ((P, Places)), (P, (Tensor) -> Tensor, concrete, mean_by_parts));
KERNTAB_FAMILY(HostRingMean, RingFixedpointMean, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_ring_fixedpoint_mean));

KERNTAB_FAMILY(HostMaximum, Maximum, ((T, Numbers)), (HostPlacement, (vec<T>) -> T, runtime, host_maximum));
KERNTAB_FAMILY(Maxima, Maximum, ((R, Rings)),
  (HostPlacement, (vec<Fixed<R>>) -> Fixed<R>, concrete, maximum_by_parts),
  (ReplicatedPlacement, (vec<Replicated<R>>) -> Replicated<R>, concrete, maximum_by_parts),
  (ReplicatedPlacement, (vec<SharedFixed<R>>) -> SharedFixed<R>, concrete, maximum_by_parts));

KERNTAB_FAMILY(HostArgmax, Argmax, ((F, Floats)), (HostPlacement, (F) -> HostUint64Tensor, runtime, first_maximum<HostUint64Tensor>));
KERNTAB_FAMILY(FixedArgmax, Argmax, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> HostUint64Tensor, concrete, argmax_by_parts),
  (ReplicatedPlacement, (SharedFixed<R>) -> ReplicatedUint64Tensor, concrete, secret_argmax));
KERNTAB_FAMILY(LogicalArgmax, Argmax, ((P, Places), (T, LogicalNumbers)) requires (can_live_on<T, P>),
  (P, (T) -> Uint64Tensor, concrete, on_placed<Argmax, Uint64Tensor>));
KERNTAB_FAMILY(TensorArgmax, Argmax, ((P, Places)), (P, (Tensor) -> Tensor, concrete, on_dtype<Argmax>));
KERNTAB_FAMILY(HostRingArgmax, RingFixedpointArgmax, ((R, Rings)), (HostPlacement, (R) -> HostRing64Tensor, runtime, first_maximum<HostRing64Tensor>));
KERNTAB_FAMILY(RingArgmax, RingFixedpointArgmax, ((R, Rings)),
  (ReplicatedPlacement, (Replicated<R>) -> ReplicatedRing64Tensor, concrete, secret_ring_fixedpoint_argmax));
// clang-format on

using math_reductions =
    listed<HostSum, FixedSum, OtherSum, HostMean, FixedMean,
           linear_rows<Mean, operand_count::one, LogicalNumbers>, TensorMean, HostRingMean,
           linear_rows<RingFixedpointMean, operand_count::one, SharedRings>, HostMaximum, Maxima,
           logical_rows<Maximum, operand_count::many>, HostArgmax, FixedArgmax, LogicalArgmax,
           TensorArgmax, HostRingArgmax, RingArgmax>;

}  // namespace kerntab::detail::ops

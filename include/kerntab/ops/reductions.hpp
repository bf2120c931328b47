#pragma once

/// Sums and means of many elements.

#include <cstddef>
#include <cstdint>
#include <kerntab/ops/common.hpp>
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
  const term_count count = ops::count_of_terms(session, x, axis, limit);
  const double terms = count.most;
  const auto bound = [&] { return terms * raw_bound(x); };
  const bool trusted = ops::is_trusted(session, placement);
  if (!trusted && bound() > two_to(most)) {
    if constexpr (most == 63) {
      return ops::in_wider_ring(session, Sum{axis}, placement, x);
    }
    x = ops::fitted(session, x, most - bits_for(terms));
  }
  const bool is_assumed = trusted && (terms >= two_to(24) || bound() > two_to(most));
  // Errors mostly cancel, so the guard bits serve a sum of unknown length.
  const double error =
      count.is_known || x.error() == 0 ? terms * x.error() : x.error() + guard_units(x.precision());
  return {sum(session, placement, axis, x.child()), x.precision(),
          is_assumed ? two_to(x.precision().integral) : raised(bound()) * unit_of(x.precision()),
          error};
}

HostFloat64Tensor host_mean_count(auto& /*session*/, const HostPlacement& host,
                                  std::optional<std::size_t> axis, const HostRing128Tensor& x) {
  return {host, static_cast<double>(count_for_mean(x.shape(), axis))};
}

/// The mean in the 128-bit ring, with `extra` more fractional bits. It is the sum over a public
/// divisor, which each party finds from the shape of its shares.
template <class Session, class Placement, class Ring>
Fixed<Ring> fixed_mean(Session& session, const Placement& placement,
                       std::optional<std::size_t> axis, const Fixed<Ring>& operand,
                       unsigned extra) {
  const precision bits{operand.precision().integral, operand.precision().fractional + extra};
  Fixed<Ring> x = ops::fitted(session, operand, 126 - extra);
  const unsigned spare =
      most_scaled_bits - std::min({bounded_bits(x), own_bits(x.precision()) + 1, most_scaled_bits});
  const unsigned term_bits =
      bits_for(ops::count_of_terms(session, x, axis, std::clamp(spare, 16U, longest_sum)).most);
  x = ops::fitted(session, x, most_scaled_bits - term_bits);
  const auto total = structure_of(sum(session, placement, axis, x.child()));
  const auto count = [&, ring = structure_of(x.child())] {
    if constexpr (std::is_same_v<Placement, HostPlacement>) {
      return mean_count(session, placement, axis, ring);
    } else {
      return Copies(Mirrored3Placement(placement.host(0), placement.host(1), placement.host(2)),
                    [&](std::size_t party) {
                      return compute(session, MeanCount{axis}, ring.share(party, 0));
                    });
    }
  }();
  const auto digits = [&](unsigned more) {
    return nearest_ring<HostRing128Tensor>(session, count, extra + more, 1, decimal_use::divisor);
  };
  const sized_ring<std::remove_const_t<decltype(total)>> summed{total, bounded_bits(x) + term_bits};
  return {Ring(ops::times_public(session, summed, digits)), bits,
          raised(x.bound() + 2 * unit_of(bits)), x.error() * two_to(extra) + 2};
}

template <class Session, class Ring>
Fixed<Ring> mean_by_parts(Session& session, const auto& placement, std::optional<std::size_t> axis,
                          const Fixed<Ring>& x) {
  product_precision(x.precision(), width_under<Ring>());
  if constexpr (width_under<Ring>() == 64) {
    return ops::in_wider_ring(session, Mean{axis}, placement, x);
  } else {
    return ops::fixed_mean(session, placement, axis, x, x.precision().fractional);
  }
}

template <class Session, logical_value T>
value_t<Session, T> mean_by_parts(Session& session, const auto& placement,
                                  std::optional<std::size_t> axis, const T& x) {
  const dtype type = dtype_of(x);
  if (type.kind == dtype_kind::fixed128) {
    const auto here =
        structure_of(bring_to(session, placement, held_as<Session, Fixed128Tensor>(x)));
    return inside<Session, Tensor>(ops::fixed_mean(session, placement, axis, here, 0));
  }
  const T wide = on_dtype<Mean>(session, placement, axis, x);
  return type.is_fixed() ? on_dtype<TruncPr>(session, placement, type.bits.fractional, wide) : wide;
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
KERNTAB_KERNELS(HostMeanCount, MeanCount, (HostPlacement, (HostRing128Tensor) -> HostFloat64Tensor, runtime, host_mean_count));
KERNTAB_FAMILY(HostRingMean, RingFixedpointMean, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_ring_fixedpoint_mean));

// clang-format on

using math_reductions =
    lazy_registry<HostSum, FixedSum, OtherSum, HostMean, FixedMean,
                  linear_rows<Mean, operand_count::one, LogicalNumbers>, TensorMean, HostMeanCount,
                  HostRingMean, linear_rows<RingFixedpointMean, operand_count::one, SharedRings>>;

}  // namespace kerntab::detail::ops

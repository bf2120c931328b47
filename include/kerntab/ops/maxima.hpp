#pragma once

/// The largest of many elements, and its place.

#include <kerntab/math/protocol/tournament.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/comparison.hpp>
#include <kerntab/tensor/along_axis.hpp>

namespace kerntab::math {

/// The elementwise maximum of one or more tensors.
KERNTAB_OP(Maximum, maximum);

/// The position of the first maximum along an axis, which is removed. On secrets, `upmost_index`
/// must be the length of the axis; a host ignores it. Numbers within their margin are a tie.
KERNTAB_OP(Argmax, argmax, (std::size_t, axis), (std::size_t, upmost_index));
KERNTAB_OP(RingFixedpointArgmax, ring_fixedpoint_argmax, (std::size_t, axis),
           (std::size_t, upmost_index));

/// Ascending along an axis. On secrets, `upmost_index` must be its length; a host ignores it.
KERNTAB_OP(Sort, sort, (std::size_t, axis), (std::size_t, upmost_index));

}  // namespace kerntab::math

namespace kerntab::detail::ops {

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

/// An operand that is compared with no margin. A maximum needs none, since it is near either.
template <class T>
auto as_exact(const T& operand) {
  const auto x = structure_of(operand);
  if constexpr (requires { x.error(); }) {
    return Fixed(x.child(), x.precision(), x.bound());
  } else {
    return x;
  }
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
  return mux(session, placement,
             less(session, placement, ops::as_exact(first), ops::as_exact(second)), second, first);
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
  Ring ring = x.child();
  if (const double margin = margin_of(x.precision(), 2 * x.error()); margin != 0) {
    // All that are within the margin of the largest are made equal.
    const auto held = ops::plus_margin(session, x, margin);
    const Ring sorted = math::sort(session, host, axis, count, ring);
    const Ring largest = math::entries(session, sorted, SIZE_MAX, INT64_MAX, 1, axis);
    ring = sub(session, host, ring, relu(session, host, sub(session, host, held.child(), largest)));
  }
  return cast.as<HostUint64Tensor>(session, host,
                                   ring_fixedpoint_argmax(session, host, axis, count, ring));
}

/// Refuses a maximum that is only a few margins in size, and yet is more than noise. All its rivals
/// could then count as ties. With fewer bits, ordinary numbers would fall there by chance.
template <class T>
void require_clear_winner(auto& session, const Replicated<T>& winner, precision bits, double margin,
                          unsigned width) {
  if (margin == 0 || !needs_limbs(bits) || !is_checked(session)) return;
  const auto below = [&](double step) {
    return math::is_negative(session,
                             compute(session, Affine{1, -static_cast<int128>(step)}, winner),
                             std::min(std::max(width, bits_for(margin) + 9), ring_width<T>));
  };
  auto inside = below(128 * margin);
  for (const double step : {margin / 128, -margin / 128, -128 * margin})
    inside = compute(session, Xor{}, inside, below(step));
  math::require_clear(session, inside,
                      too_near_zero("a maximum is not zero, but", bits, 128 * margin));
}

auto secret_ring_fixedpoint_argmax(auto& session, const ReplicatedPlacement& placement,
                                   std::size_t axis, std::size_t count, const auto& x) {
  const auto values = compute(session, Prefix{axis, count, true}, shares_in(placement, x));
  double margin = 0;
  unsigned width = compared_bits(x, x);
  if constexpr (requires { x.error(); }) {
    margin = margin_of(x.precision(), 2 * x.error());
    width = compared_bits(ops::plus_margin(session, x, margin), x);
  }
  const auto won = ops::tournament(
      session, winners{values, std::optional(compute(session, Affine{0, 0}, values))}, axis, count,
      width, margin);
  if constexpr (requires { x.error(); })
    ops::require_clear_winner(session, won.values, x.precision(), margin, width);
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

using math_maxima =
    lazy_registry<HostMaximum, Maxima, logical_rows<Maximum, operand_count::many>, HostArgmax,
                  FixedArgmax, LogicalArgmax, TensorArgmax, HostRingArgmax, RingArgmax>;

}  // namespace kerntab::detail::ops

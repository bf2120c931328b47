#pragma once

/// Comparisons, and the ops that choose by them. Rings are read as signed numbers.

#include <cstddef>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/bits.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/sums.hpp>

namespace kerntab::math {

/// 1 where a secret is negative, as a bit or in the ring. Always called with `.as<>`.
KERNTAB_OP(Msb, msb);

/// Elementwise, with NumPy's broadcasting. Computed fixed-point numbers that are within their
/// margin count as equal.
KERNTAB_OP(Less, less);
KERNTAB_OP(Greater, greater);

/// On shared rings the result is a bit or in the ring, so there it is called with `.as<>`.
KERNTAB_OP(Equal, equal);

/// 1 where all bits of a shared bit array are 0. Always called with `.as<>`.
KERNTAB_OP(EqualZero, equal_zero);

/// For operands `(s, x, y)`: `x` where `s` is 1 and `y` where it is 0, with NumPy's broadcasting.
KERNTAB_OP(Mux, mux);

/// -1 where a ring element is negative, and otherwise 1.
KERNTAB_OP(Sign, sign);

/// The absolute value, and the larger of x and 0.
KERNTAB_OP(Abs, abs);
KERNTAB_OP(Relu, relu);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <class Op, host_tensor T>
HostBitTensor host_compare(auto& /*session*/, const HostPlacement& host, const T& x, const T& y) {
  const auto holds = [](auto a, auto b) {
    return std::is_same_v<Op, Equal>  ? a == b
           : std::is_same_v<Op, Less> ? as_signed(a) < as_signed(b)
                                      : as_signed(a) > as_signed(b);
  };
  return {host, zip_elements<bool>(holds, x, y)};
}

/// Equal within a margin: neither is less than the other.
auto neither_less(auto& session, const auto& placement, const auto& x, const auto& y) {
  const auto below = less(session, placement, x, y);
  return neg(session, placement,
             bit_xor(session, placement, below, less(session, placement, y, x)));
}

template <class Op, class Session, class Ring>
value_t<Session, HostBitTensor> compare_rings(Session& session, const HostPlacement& host,
                                              const Fixed<Ring>& x, const Fixed<Ring>& y) {
  const double margin = margin_between(x, y);
  if constexpr (std::is_same_v<Op, Equal>) {
    if (margin != 0) return ops::neither_less(session, host, x, y);
  }
  const double step = std::is_same_v<Op, Less> ? margin : -margin;
  return op<Op>{}(session, host, ops::plus_margin(session, x, step).child(), y.child());
}

/// The bits that hold a difference with its sign, which may be more than the ring has. Fixed-point
/// numbers are compared on the bits of their bounds alone, which is most of the saving over a ring.
template <class T>
unsigned compared_bits(const Replicated<T>& /*x*/, const Replicated<T>& /*y*/) {
  return ring_width<T> + 1;
}
template <class Ring>
unsigned compared_bits(const Fixed<Ring>& x, const Fixed<Ring>& y) {
  common_precision(x.precision(), y.precision());
  return std::max(3U, bits_for(sum_of_bounds(raw_bound(x), raw_bound(y))) + 1);
}

template <class Output, class T>
auto secret_msb(auto& session, const ReplicatedPlacement& placement, const Replicated<T>& x) {
  return bits_as<Output>(session,
                         math::is_negative(session, shares_in(placement, x), ring_width<T>));
}

template <class Output, class Bits, std::size_t Length>
auto secret_msb(auto& session, const ReplicatedPlacement& placement,
                const BitArray<Bits, Length>& x) {
  return bits_as<Output>(session,
                         compute(session, IndexAxis{0, Length - 1}, shares_in(placement, x)));
}

template <class Output, class Bits, std::size_t Length>
auto secret_equal_zero(auto& session, const ReplicatedPlacement& placement,
                       const BitArray<Bits, Length>& x) {
  return bits_as<Output>(session, math::none_set(session, shares_in(placement, x), Length));
}

template <class Output, class T>
auto secret_equal(auto& session, const ReplicatedPlacement& placement, const T& x, const T& y) {
  if constexpr (requires { x.error(); }) {
    if (margin_between(x, y) != 0) return structure_of(ops::neither_less(session, placement, x, y));
  }
  const auto difference = math::minus(session, shares_in(placement, x), shares_in(placement, y));
  return bits_as<Output>(session, math::is_zero(session, difference, compared_bits(x, y) - 1));
}

template <class T>
auto secret_less(auto& session, const ReplicatedPlacement& placement, const T& left, const T& y) {
  T x = left;  // NOLINT(performance-unnecessary-copy-initialization): see below.
  if constexpr (requires { x.error(); }) x = ops::plus_margin(session, x, margin_between(x, y));
  return math::is_less(session, shares_in(placement, x), shares_in(placement, y),
                       compared_bits(x, y));
}

auto secret_greater(auto& session, const ReplicatedPlacement& placement, const auto& x,
                    const auto& y) {
  return less(session, placement, y, x);
}

template <host_tensor T>
T host_mux(auto& /*session*/, const HostPlacement& host, const HostBitTensor& s, const T& x,
           const T& y) {
  return {host, zip_elements<typename T::value_type>(
                    [](bool set, auto a, auto b) { return set ? a : b; }, s, x, y)};
}

template <class Choice, class T>
Replicated<T> secret_mux(auto& session, const ReplicatedPlacement& placement,
                         const Replicated<Choice>& s, const Replicated<T>& x,
                         const Replicated<T>& y) {
  require_placement(placement, s, x, y);
  if constexpr (std::is_same_v<Choice, T>) {
    if (is_checked(session)) {
      const auto both = compute(session, Mul{}, s, compute(session, Affine{1, -1}, s));
      math::require_clear(session,
                          compute(session, Neg{}, math::is_zero(session, both, ring_width<T>)),
                          "a selector is neither 0 nor 1");
    }
    return math::plus(session, compute(session, Mul{}, s, math::minus(session, x, y)), y);
  } else {
    return math::either(session, s, x, y);
  }
}

template <class Ring>
Fixed<Ring> mux_by_parts(auto& session, const auto& placement, const auto& s, const Fixed<Ring>& x,
                         const Fixed<Ring>& y) {
  const precision bits = common_precision(x.precision(), y.precision());
  return {mux(session, placement, s, x.child(), y.child()), bits, std::max(x.bound(), y.bound()),
          std::max(x.error(), y.error())};
}

template <class Session, class Placement, logical_value T>
T mux_by_parts(Session& session, const Placement& placement, const T& s, const T& x, const T& y) {
  const auto& chosen = s.template get<value_t<Session, BooleanTensor>>();
  return x.visit([&]<class Inside>(const Inside& first) -> T {
    if constexpr (has_kernel<Session, Mux, Placement, BooleanTensor, Inside, Inside>) {
      return mux(session, placement, chosen, first, y.template get<Inside>());
    } else {
      no_row_for_dtype(type_name<Mux>, type_name<row_value_t<Inside>>, false);
    }
  });
}

template <host_tensor T, class Element = typename T::value_type>
T host_sign(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, map_elements<Element>(x, [](Element one) -> Element {
            return as_signed(one) < 0 ? negated(Element{1}) : 1;
          })};
}

template <host_tensor T, class Element = typename T::value_type>
T host_abs(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, map_elements<Element>(x, [](Element one) -> Element {
            return as_signed(one) < 0 ? negated(one) : one == 0 ? Element{0} : one;
          })};
}

template <host_tensor T, class Element = typename T::value_type>
T host_relu(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, map_elements<Element>(x, [](Element one) -> Element {
            return as_signed(one) < 0 ? Element{0} : one;
          })};
}

template <class Ring>
Fixed<Ring> fixed_relu(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  return ops::with_elements(x, relu(session, host, x.child()));
}

template <class T>
auto sign_bits(auto& session, const ReplicatedPlacement& placement, const T& x) {
  return math::is_negative(session, shares_in(placement, x), compared_bits(x, x) - 1);
}

template <class T>
Replicated<T> secret_abs(auto& session, const ReplicatedPlacement& placement,
                         const Replicated<T>& x) {
  return math::negated_where(session, ops::sign_bits(session, placement, x), x);
}

template <class Ring>
Fixed<Ring> secret_abs(auto& session, const ReplicatedPlacement& placement, const Fixed<Ring>& x) {
  const Fixed<Ring> held = ops::fitted(session, x, width_under<Ring>() - 2);
  const auto negative = ops::sign_bits(session, placement, held);
  return {Ring(math::negated_where(session, negative, shares_in(placement, held))), x.precision(),
          raised(held.bound() + unit_of(x.precision())), x.error()};
}

template <class Session, class T>
T secret_relu(Session& session, const ReplicatedPlacement& placement, const T& x) {
  const auto positive = compute(session, Neg{}, ops::sign_bits(session, placement, x));
  auto ring = math::where_set(session, positive, shares_in(placement, x));
  if constexpr (requires { x.bound(); }) {
    return ops::with_elements(x, value_t<Session, decltype(ring)>(ring));
  } else {
    return ring;
  }
}

// clang-format off
KERNTAB_FAMILY(TopBits, Msb, ((R, Rings)),
  (ReplicatedPlacement, (Replicated<R>) -> ReplicatedBitTensor, concrete, secret_msb<HostBitTensor>),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_msb<R>),
  (ReplicatedPlacement, (SharedBitsOf<R>) -> Replicated<R>, concrete, secret_msb<R>));
KERNTAB_FAMILY(ZeroTests, EqualZero, ((R, Rings)),
  (ReplicatedPlacement, (SharedBitsOf<R>) -> ReplicatedBitTensor, concrete, secret_equal_zero<HostBitTensor>),
  (ReplicatedPlacement, (SharedBitsOf<R>) -> Replicated<R>, concrete, secret_equal_zero<R>));

KERNTAB_FAMILY(HostEqual, Equal, ((T, Numbers)), (HostPlacement, (T, T) -> HostBitTensor, runtime, host_compare<Equal>));
KERNTAB_FAMILY(Equalities, Equal, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> HostBitTensor, concrete, compare_rings<Equal>),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> ReplicatedBitTensor, concrete, secret_equal<HostBitTensor>),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_equal<R>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> ReplicatedBitTensor, concrete, secret_equal<HostBitTensor>));
KERNTAB_FAMILY(LogicalEqual, Equal, ((P, Places), (T, LogicalNumbers)) requires (can_live_on<T, P>),
  (P, (T, T) -> BooleanTensor, concrete, on_placed<Equal, BooleanTensor>));
KERNTAB_FAMILY(TensorEqual, Equal, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, on_dtype<Equal>));

KERNTAB_FAMILY(HostLess, Less, ((T, Numbers)), (HostPlacement, (T, T) -> HostBitTensor, runtime, host_compare<Less>));
KERNTAB_FAMILY(OtherLess, Less, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> HostBitTensor, concrete, compare_rings<Less>),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> ReplicatedBitTensor, concrete, secret_less),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> ReplicatedBitTensor, concrete, all_shared<Less>),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> ReplicatedBitTensor, concrete, all_shared<Less>),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> ReplicatedBitTensor, concrete, secret_less),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> ReplicatedBitTensor, concrete, all_shared<Less>),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> ReplicatedBitTensor, concrete, all_shared<Less>));
KERNTAB_FAMILY(LogicalLess, Less, ((P, Places), (T, LogicalNumbers)) requires (can_live_on<T, P>),
  (P, (T, T) -> BooleanTensor, concrete, on_placed<Less, BooleanTensor>));
KERNTAB_FAMILY(TensorLess, Less, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, on_dtype<Less>));

KERNTAB_FAMILY(HostGreater, Greater, ((T, Numbers)), (HostPlacement, (T, T) -> HostBitTensor, runtime, host_compare<Greater>));
KERNTAB_FAMILY(OtherGreater, Greater, ((R, Rings)),
  (HostPlacement, (Fixed<R>, Fixed<R>) -> HostBitTensor, concrete, compare_rings<Greater>),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>) -> ReplicatedBitTensor, concrete, secret_greater),
  (ReplicatedPlacement, (Replicated<R>, Mirrored<R>) -> ReplicatedBitTensor, concrete, secret_greater),
  (ReplicatedPlacement, (Mirrored<R>, Replicated<R>) -> ReplicatedBitTensor, concrete, secret_greater),
  (ReplicatedPlacement, (SharedFixed<R>, SharedFixed<R>) -> ReplicatedBitTensor, concrete, secret_greater),
  (ReplicatedPlacement, (SharedFixed<R>, MirroredFixed<R>) -> ReplicatedBitTensor, concrete, secret_greater),
  (ReplicatedPlacement, (MirroredFixed<R>, SharedFixed<R>) -> ReplicatedBitTensor, concrete, secret_greater));
KERNTAB_FAMILY(LogicalGreater, Greater, ((P, Places), (T, LogicalNumbers)) requires (can_live_on<T, P>),
  (P, (T, T) -> BooleanTensor, concrete, on_placed<Greater, BooleanTensor>));
KERNTAB_FAMILY(TensorGreater, Greater, ((P, Places)), (P, (Tensor, Tensor) -> Tensor, concrete, on_dtype<Greater>));

KERNTAB_FAMILY(HostMux, Mux, ((T, SignedNumbers)), (HostPlacement, (HostBitTensor, T, T) -> T, runtime, host_mux));
KERNTAB_FAMILY(Choices, Mux, ((R, Rings)),
  (HostPlacement, (HostBitTensor, Fixed<R>, Fixed<R>) -> Fixed<R>, hybrid, mux_by_parts),
  (ReplicatedPlacement, (ReplicatedBitTensor, Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_mux),
  (ReplicatedPlacement, (Replicated<R>, Replicated<R>, Replicated<R>) -> Replicated<R>, concrete, secret_mux),
  (ReplicatedPlacement, (ReplicatedBitTensor, SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, mux_by_parts),
  (ReplicatedPlacement, (Replicated<R>, SharedFixed<R>, SharedFixed<R>) -> SharedFixed<R>, concrete, mux_by_parts));
KERNTAB_FAMILY(LogicalChoices, Mux, ((P, Places), (T, LogicalNumbers)) requires (can_live_on<T, P>),
  (P, (BooleanTensor, T, T) -> T, concrete, on_placed<Mux, T>),
  (P, (Tensor, Tensor, Tensor) -> Tensor, concrete, mux_by_parts));

KERNTAB_FAMILY(HostSign, Sign, ((R, Rings)), (HostPlacement, (R) -> R, runtime, host_sign));
KERNTAB_FAMILY(HostAbs, Abs, ((T, SignedNumbers)), (HostPlacement, (T) -> T, runtime, host_abs));
KERNTAB_FAMILY(OtherAbs, Abs, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, keeping_size<Abs>),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_abs),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_abs));
KERNTAB_FAMILY(HostRelu, Relu, ((T, SignedNumbers)), (HostPlacement, (T) -> T, runtime, host_relu));
KERNTAB_FAMILY(OtherRelu, Relu, ((R, Rings)),
  (HostPlacement, (Fixed<R>) -> Fixed<R>, concrete, fixed_relu),
  (ReplicatedPlacement, (Replicated<R>) -> Replicated<R>, concrete, secret_relu),
  (ReplicatedPlacement, (SharedFixed<R>) -> SharedFixed<R>, concrete, secret_relu));
// clang-format on

using math_comparison =
    lazy_registry<TopBits, ZeroTests, HostEqual, Equalities, LogicalEqual, TensorEqual, HostLess,
                  OtherLess, LogicalLess, TensorLess, HostGreater, OtherGreater, LogicalGreater,
                  TensorGreater, HostMux, Choices, LogicalChoices, HostSign, HostAbs, OtherAbs,
                  logical_rows<Abs>, HostRelu, OtherRelu, logical_rows<Relu>>;

}  // namespace kerntab::detail::ops

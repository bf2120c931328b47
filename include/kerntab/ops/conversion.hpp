#pragma once

/// Conversions between element types.

#include <cstdint>
#include <kerntab/math/protocol/room.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/public_numbers.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/fixed_point.hpp>
#include <optional>
#include <type_traits>

namespace kerntab {

// The four that encode and decode are always called with `.as<>`: either float type goes with
// either ring.

/// Multiplies by base^exp and rounds toward zero. NaN, infinity, and values outside
/// [-2^integral_precision, 2^integral_precision) or outside the ring are errors.
KERNTAB_OP(RingFixedpointEncode, ring_fixedpoint_encode, (std::uint64_t, scaling_base),
           (std::uint32_t, scaling_exp), (std::optional<std::uint32_t>, integral_precision));
KERNTAB_OP(RingFixedpointDecode, ring_fixedpoint_decode, (std::uint64_t, scaling_base),
           (std::uint32_t, scaling_exp));

/// For tensors that remember their precision. A float is read as the decimal that it prints as, and
/// rounded to the nearest.
KERNTAB_OP(FixedpointEncode, fixedpoint_encode, (std::uint32_t, integral_precision),
           (std::uint32_t, fractional_precision));
KERNTAB_OP(FixedpointDecode, fixedpoint_decode);

/// A `Tensor` as another element type. In rows and programs it is called Cast.
KERNTAB_OP(CastTo, cast_to, (dtype, to));
template <class = void>
name_tag<name_text<"Cast">> kerntab_name(std::type_identity<CastTo>);

}  // namespace kerntab

namespace kerntab::detail::ops {

/// To bits, anything but zero is 1. Floats are cut toward zero, rings wrap, and a float that the
/// result cannot hold is an error.
template <host_tensor To, host_tensor From>
To host_cast(auto& /*session*/, const HostPlacement& host, const From& x) {
  return {host, cast_elements<typename To::value_type>(x, join({"a ", type_name<To>}))};
}

template <host_tensor Ring>
Ring host_encode(auto& /*session*/, const HostPlacement& host, std::uint64_t base,
                 std::uint32_t exponent, std::optional<std::uint32_t> integral,
                 const host_tensor auto& x) {
  return {host, encode_fixed<typename Ring::value_type>(x, base, exponent, integral)};
}

template <host_tensor Float>
Float host_decode(auto& /*session*/, const HostPlacement& host, std::uint64_t base,
                  std::uint32_t exponent, const host_tensor auto& x) {
  return {host, decode_fixed<typename Float::value_type>(x, base, exponent)};
}

template <host_tensor Ring>
Ring host_encode_nearest(auto& /*session*/, const HostPlacement& host, std::uint32_t exponent,
                         std::uint32_t integral, std::uint32_t use, const host_tensor auto& x) {
  if (use > 3) fail({"use is a number from 0 to 3"});
  return {host, encode_nearest<typename Ring::value_type>(x, exponent, integral,
                                                          static_cast<decimal_use>(use))};
}

/// Floats or integers as fixed-point numbers whose ring elements are host tensors `Ring`.
template <class Ring, class Session, class Placement, class T>
auto encode_into(Session& session, const Placement& placement, std::uint32_t integral,
                 std::uint32_t fractional, const T& given) {
  const precision bits{integral, fractional};
  const auto x = structure_of(given);
  number_facts facts{two_to(integral), encoding_error};
  if constexpr (requires { session.known_size({}); }) {
    if (const auto size = session.known_size(ops::some_part(x).as_handle()))
      facts.bound = std::min(facts.bound, raised(*size + unit_of(bits)));
  }
  if constexpr (std::is_same_v<Placement, Mirrored3Placement>) {
    if (const auto known = ops::numbers_in(session, x)) {
      // The bound of a constant is known, so it may be as large as any operand.
      if (ring_width<Ring> == 128 && needs_limbs(bits))
        integral = std::max(integral, 120 - fractional);
      const bool is_exact = known->is_whole || (known->is_short && fractional >= 10);
      facts = {std::min(two_to(integral), raised(known->most + unit_of(bits))),
               is_exact ? 0 : encoding_error, known->least};
    }
    const auto ring =
        per_copy<RingEncodeNearest, Ring>(session, placement, fractional, integral,
                                          static_cast<std::uint32_t>(decimal_use::literal), x);
    return Fixed(value_t<Session, Mirrored<Ring>>(ring), bits, facts);
  } else if constexpr (std::floating_point<typename row_value_t<T>::value_type>) {
    return Fixed(ring_encode_nearest.as<Ring>(session, placement, fractional, integral,
                                              static_cast<std::uint32_t>(decimal_use::number), x),
                 bits, facts);
  } else {
    return Fixed(ring_fixedpoint_encode.as<Ring>(session, placement, 2, fractional, integral, x),
                 bits, facts.bound);
  }
}

template <class Float, class Ring>
auto decode_into(auto& session, const auto& placement, const Fixed<Ring>& x) {
  return ring_fixedpoint_decode.as<Float>(session, placement, 2, x.precision().fractional,
                                          x.child());
}

/// Brings a `Tensor` to a host, and calls `f` with the host tensor.
template <class Session, class... Alternatives, class F>
auto with_host_tensor(Session& session, const HostPlacement& host,
                      const OneOf<Alternatives...>& tensor, F f) {
  return tensor.visit([&]<class Logical>(const Logical& logical) {
    if constexpr (logical_value<Logical>) {
      return f(hand_to(session, host, logical));
    } else {
      return f(hand_to(session, host, logical.as_structure()));
    }
  });
}

template <class T>
concept host_fixed = std::is_same_v<row_value_t<T>, HostFixed64Tensor> ||
                     std::is_same_v<row_value_t<T>, HostFixed128Tensor>;

/// A host tensor as the plain host tensor `To`.
template <class To, class Session, class From>
value_t<Session, To> convert_on(Session& session, const HostPlacement& host, const From& x) {
  if constexpr (host_fixed<From> && std::is_same_v<To, HostBitTensor>) {
    const auto number = structure_of(x);
    auto ring = number.child();
    if (const double margin = margin_of(number); margin != 0) {
      const unsigned bits = bits_for(margin);
      ring = shr(session, host, bits + 1, ops::plus_margin(session, number, two_to(bits)).child());
    }
    return convert_on<To>(session, host,
                          ring_fixedpoint_decode.as<HostFloat64Tensor>(session, host, 2, 0, ring));
  } else if constexpr (host_fixed<From> && !mp::mp_contains<Floats, To>::value) {
    const auto number = structure_of(x);
    return decode_into<To>(session, host, ops::plus_margin(session, number, margin_of(number)));
  } else if constexpr (host_fixed<From>) {
    return convert_on<To>(session, host, fixedpoint_decode.as<HostFloat64Tensor>(session, host, x));
  } else if constexpr (std::is_same_v<row_value_t<From>, To>) {
    return x.placement() == host ? x : identity(session, host, x);
  } else {
    return cast.as<To>(session, host, x);
  }
}

/// The `Tensor` of the fixed-point type `to`, from a host's floats or integers. These may have an
/// error already, in units of that type.
template <class Session>
value_t<Session, Tensor> encoded_tensor(Session& session, const HostPlacement& host,
                                        const dtype& to, const auto& x, double error = 0) {
  const auto encoded = [&]<class Ring>(std::type_identity<Ring>) {
    const auto made = encode_into<Ring>(session, host, to.bits.integral, to.bits.fractional, x);
    return inside<Session, Tensor>(
        Fixed(made.child(), made.precision(), made.bound(), made.error() + error));
  };
  return to.kind == dtype_kind::fixed64 ? encoded(std::type_identity<HostRing64Tensor>{})
                                        : encoded(std::type_identity<HostRing128Tensor>{});
}

/// The `Tensor` of type `to`, from `make(std::type_identity<T>{})`, which gives the plain host
/// tensor `T`. Fixed-point numbers are made as float64 and encoded.
template <class Session, class Make>
value_t<Session, Tensor> make_tensor(Session& session, const HostPlacement& host, const dtype& to,
                                     Make make) {
  switch (to.kind) {
    case dtype_kind::fixed64:
    case dtype_kind::fixed128:
      return ops::encoded_tensor(session, host, to, make(std::type_identity<HostFloat64Tensor>{}));
    case dtype_kind::float32:
      return inside<Session, Tensor>(make(std::type_identity<HostFloat32Tensor>{}));
    case dtype_kind::float64:
      return inside<Session, Tensor>(make(std::type_identity<HostFloat64Tensor>{}));
    case dtype_kind::boolean:
      return inside<Session, Tensor>(make(std::type_identity<HostBitTensor>{}));
    default: return inside<Session, Tensor>(make(std::type_identity<HostUint64Tensor>{}));
  }
}

template <class Session, class... Alternatives>
value_t<Session, Tensor> tensor_cast(Session& session, const HostPlacement& host, const dtype& to,
                                     const OneOf<Alternatives...>& tensor) {
  return with_host_tensor(session, host, tensor, [&]<class From>(const From& x) {
    // Fixed-point numbers and integers would lose digits on the way through float64.
    if (dtype_of(x) == to) return inside<Session, Tensor>(identity(session, host, x));
    if constexpr (host_fixed<From>) {
      const auto number = structure_of(x);
      if (to.is_fixed() && holds_integers(number.precision()))
        return ops::encoded_tensor(session, host, to,
                                   convert_on<HostInt64Tensor>(session, host, x));
      if (to.is_fixed()) {
        return ops::encoded_tensor(session, host, to,
                                   convert_on<HostFloat64Tensor>(session, host, x),
                                   number.error() * unit_of(number.precision()) / unit_of(to.bits));
      }
    } else if constexpr (!mp::mp_contains<Floats, row_value_t<From>>::value) {
      if (to.is_fixed())
        return ops::encoded_tensor(session, host, to,
                                   convert_on<HostUint64Tensor>(session, host, x));
    }
    return make_tensor(session, host, to, [&]<class To>(std::type_identity<To>) {
      return convert_on<To>(session, host, x);
    });
  });
}

/// The mirrored `Tensor` whose copies are the host tensors `make(host)`, so that nothing is sent.
template <class Session, class Make>
value_t<Session, Tensor> mirrored_tensor(const Mirrored3Placement& placement, Make make) {
  const Copies made(placement,
                    [&](std::size_t party) { return structure_of(make(placement.host(party))); });
  return made.copy(0).visit([&]<class Inside>(const Inside&) -> value_t<Session, Tensor> {
    using logical = row_value_t<Inside>;
    const auto own = [&](std::size_t party) {
      return held_as<Session, mp::mp_front<logical>>(held_as<Session, logical>(made.copy(party)));
    };
    if constexpr (mp::mp_contains<FloatTensors, logical>::value) {
      return inside<Session, Tensor>(Copies(placement, own));
    } else if constexpr (mp::mp_contains<FixedTensors, logical>::value) {
      const Copies rings(placement, [&](std::size_t party) { return own(party).child(); });
      return inside<Session, Tensor>(
          ops::with_elements(own(0), value_t<Session, decltype(rings)>(rings)));
    } else {
      fail({"a ", type_name<logical>, " cannot be mirrored"});
    }
  });
}

template <class Session>
value_t<Session, Tensor> mirrored_cast(Session& session, const Mirrored3Placement& placement,
                                       const dtype& to, const auto& x) {
  if (to.is_fixed() && !dtype_of(x).is_fixed() && dtype_of(x).kind != dtype_kind::uint64) {
    // Encoded as a whole, a constant tells the ops that follow about its numbers.
    const Copies floats(placement, [&](std::size_t party) {
      const auto wide =
          structure_of(cast_to(session, placement.host(party), dtype{dtype_kind::float64}, x));
      return held_as<Session, HostFloat64Tensor>(held_as<Session, Float64Tensor>(wide));
    });
    const auto [integral, fractional] = to.bits;
    return to.kind == dtype_kind::fixed64 ? inside<Session, Tensor>(encode_into<HostRing64Tensor>(
                                                session, placement, integral, fractional, floats))
                                          : inside<Session, Tensor>(encode_into<HostRing128Tensor>(
                                                session, placement, integral, fractional, floats));
  }
  return mirrored_tensor<Session>(
      placement, [&](const HostPlacement& host) { return cast_to(session, host, to, x); });
}

// clang-format off
using Plain = types<HostBitTensor, HostFloat32Tensor, HostFloat64Tensor, HostUint64Tensor>;
KERNTAB_FAMILY(PlainCast, Cast, ((From, Plain), (To, Plain)) requires (!std::is_same_v<From, To>),
  (HostPlacement, (From) -> To, runtime, host_cast<To>),
  (HostPlacement, (logical_type_of<From>) -> logical_type_of<To>, concrete, on_placed<Cast, logical_type_of<To>>));
KERNTAB_FAMILY(RingCast, Cast, ((From, Rings), (To, Rings)) requires (ring_width<To> <= ring_width<From>),
  (HostPlacement, (From) -> To, runtime, host_cast<To>),
  (ReplicatedPlacement, (Replicated<From>) -> Replicated<To>, concrete, per_share<Cast, To>));
KERNTAB_KERNELS(WiderCast, Cast, (HostPlacement, (HostRing64Tensor) -> HostRing128Tensor, runtime, host_cast<HostRing128Tensor>));
KERNTAB_KERNELS(UnsignedCast, Cast,
  (HostPlacement, (HostUint64Tensor) -> HostRing64Tensor, runtime, host_cast<HostRing64Tensor>),
  (HostPlacement, (HostRing64Tensor) -> HostUint64Tensor, runtime, host_cast<HostUint64Tensor>));
KERNTAB_KERNELS(TensorCast, CastTo, (HostPlacement, (Tensor) -> Tensor, concrete, tensor_cast));
KERNTAB_KERNELS(MirroredCast, CastTo, (Mirrored3Placement, (Tensor) -> Tensor, concrete, mirrored_cast));

KERNTAB_FAMILY(RingEncodings, RingFixedpointEncode, ((F, Floats), (R, Rings)),
  (HostPlacement, (F) -> R, runtime, host_encode<R>),
  (Mirrored3Placement, (Mirrored<F>) -> Mirrored<R>, concrete, per_copy<RingFixedpointEncode, R>));
KERNTAB_FAMILY(RingDecodings, RingFixedpointDecode, ((F, Floats), (R, Rings)),
  (HostPlacement, (R) -> F, runtime, host_decode<F>),
  (Mirrored3Placement, (Mirrored<R>) -> Mirrored<F>, concrete, per_copy<RingFixedpointDecode, F>));
using WholeNumbers = types<HostInt64Tensor, HostUint64Tensor>;
KERNTAB_FAMILY(WholeEncodings, RingFixedpointEncode, ((T, WholeNumbers), (R, Rings)), (HostPlacement, (T) -> R, runtime, host_encode<R>));
KERNTAB_FAMILY(WholeDecodings, RingFixedpointDecode, ((T, WholeNumbers), (R, Rings)), (HostPlacement, (R) -> T, runtime, host_decode<T>));
KERNTAB_FAMILY(NearestEncodings, RingEncodeNearest, ((F, Floats), (R, Rings)), (HostPlacement, (F) -> R, runtime, host_encode_nearest<R>));

KERNTAB_FAMILY(Encodings, FixedpointEncode, ((F, Floats), (R, Rings)),
  (HostPlacement, (F) -> Fixed<R>, hybrid, encode_into<R>),
  (HostPlacement, (logical_type_of<F>) -> logical_type_of<Fixed<R>>, concrete, on_placed<FixedpointEncode, logical_type_of<Fixed<R>>>),
  (Mirrored3Placement, (Mirrored<F>) -> Fixed<Mirrored<R>>, hybrid, encode_into<R>));
KERNTAB_KERNELS(MirroredEncode, FixedpointEncode,
  (Mirrored3Placement, (Float32Tensor) -> Fixed64Tensor, concrete, on_placed<FixedpointEncode, Fixed64Tensor>),
  (Mirrored3Placement, (Float64Tensor) -> Fixed128Tensor, concrete, on_placed<FixedpointEncode, Fixed128Tensor>));
KERNTAB_FAMILY(Decodings, FixedpointDecode, ((F, Floats), (R, Rings)),
  (HostPlacement, (Fixed<R>) -> F, hybrid, decode_into<F>),
  (HostPlacement, (logical_type_of<Fixed<R>>) -> logical_type_of<F>, concrete, on_placed<FixedpointDecode, logical_type_of<F>>),
  (Mirrored3Placement, (Fixed<Mirrored<R>>) -> Mirrored<F>, hybrid, decode_into<Mirrored<F>>));
KERNTAB_KERNELS(MirroredDecode, FixedpointDecode,
  (Mirrored3Placement, (Fixed64Tensor) -> Float32Tensor, concrete, on_placed<FixedpointDecode, Float32Tensor>),
  (Mirrored3Placement, (Fixed128Tensor) -> Float64Tensor, concrete, on_placed<FixedpointDecode, Float64Tensor>));
// clang-format on

using builtin_conversion = deferred<WholeEncodings, WholeDecodings, NearestEncodings>;
using math_conversion = lazy_registry<WiderCast, MirroredCast, MirroredEncode, MirroredDecode>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct CastRows : lazy_table_of<Cast, detail::ops::PlainCast, detail::ops::RingCast,
                                detail::ops::UnsignedCast> {};
struct CastToRows : lazy_table_of<CastTo, detail::ops::TensorCast> {};
struct RingFixedpointEncodeRows : lazy_table_of<RingFixedpointEncode, detail::ops::RingEncodings> {
};
struct RingFixedpointDecodeRows : lazy_table_of<RingFixedpointDecode, detail::ops::RingDecodings> {
};
struct FixedpointEncodeRows : lazy_table_of<FixedpointEncode, detail::ops::Encodings> {};
struct FixedpointDecodeRows : lazy_table_of<FixedpointDecode, detail::ops::Decodings> {};

}  // namespace kerntab

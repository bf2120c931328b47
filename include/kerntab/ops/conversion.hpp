#pragma once

/// Conversions between element types.

#include <cstdint>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/common.hpp>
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

/// The same in base 2, for tensors that remember their precision.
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

template <class Ring>
auto encode_into(auto& session, const auto& placement, std::uint32_t integral,
                 std::uint32_t fractional, const auto& x) {
  const precision bits{integral, fractional};
  double bound = two_to(integral);
  if constexpr (requires { session.known_size({}); }) {
    if (const auto size = session.known_size(ops::some_part(structure_of(x)).as_handle()))
      bound = std::min(bound, raised(*size + unit_of(bits)));
  }
  return Fixed(ring_fixedpoint_encode.as<Ring>(session, placement, 2, fractional, integral, x),
               bits, bound);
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
  if constexpr (host_fixed<From>) {
    return convert_on<To>(session, host, fixedpoint_decode.as<HostFloat64Tensor>(session, host, x));
  } else if constexpr (std::is_same_v<row_value_t<From>, To>) {
    return x.placement() == host ? x : identity(session, host, x);
  } else {
    return cast.as<To>(session, host, x);
  }
}

/// The `Tensor` of type `to`, from `make(std::type_identity<T>{})`, which gives the plain host
/// tensor `T`. Fixed-point numbers are made as float64 and encoded.
template <class Session, class Make>
value_t<Session, Tensor> make_tensor(Session& session, const HostPlacement& host, const dtype& to,
                                     Make make) {
  const auto encoded = [&]<class T>(std::type_identity<T>) {
    return inside<Session, Tensor>(
        fixedpoint_encode.as<T>(session, host, to.bits.integral, to.bits.fractional,
                                make(std::type_identity<HostFloat64Tensor>{})));
  };
  switch (to.kind) {
    case dtype_kind::fixed64: return encoded(std::type_identity<HostFixed64Tensor>{});
    case dtype_kind::fixed128: return encoded(std::type_identity<HostFixed128Tensor>{});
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
  return with_host_tensor(session, host, tensor, [&](const auto& x) {
    // Fixed-point numbers would lose digits on the way through float64.
    if (dtype_of(x) == to) return inside<Session, Tensor>(identity(session, host, x));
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
auto mirrored_cast(Session& session, const Mirrored3Placement& placement, const dtype& to,
                   const auto& x) {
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
KERNTAB_FAMILY(Encodings, FixedpointEncode, ((F, Floats), (R, Rings)),
  (HostPlacement, (F) -> Fixed<R>, hybrid, encode_into<R>),
  (HostPlacement, (logical_type_of<F>) -> logical_type_of<Fixed<R>>, concrete, on_placed<FixedpointEncode, logical_type_of<Fixed<R>>>),
  (Mirrored3Placement, (Mirrored<F>) -> Fixed<Mirrored<R>>, hybrid, encode_into<Mirrored<R>>));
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

using math_conversion = listed<WiderCast, MirroredCast, MirroredEncode, MirroredDecode>;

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

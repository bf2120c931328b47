#pragma once

/// Values that are part of a program: literals, and tensors of one number.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/conversion.hpp>

namespace kerntab::math {

/// A tensor of the given shape, whose one value is stored once. Always called with `.as<>`.
KERNTAB_OP(Ones, ones);
KERNTAB_OP(Zeros, zeros);

// In rows and programs, the ops below have the names of the ops that they extend.

/// Ones and Zeros for a `Tensor`, whose element type a program gives in the signature.
KERNTAB_OP(OnesTensor, ones_tensor, (dtype, type));
KERNTAB_OP(ZerosTensor, zeros_tensor, (dtype, type));
template <class = void>
name_tag<name_text<"Ones">> kerntab_name(std::type_identity<OnesTensor>);
template <class = void>
name_tag<name_text<"Zeros">> kerntab_name(std::type_identity<ZerosTensor>);

/// Constant for the signed and the narrow integers. Always called with `.as<>`.
KERNTAB_OP(IntegerConstant, integer_constant, (IntegerLiteral, value));
template <class = void>
name_tag<name_text<"Constant">> kerntab_name(std::type_identity<IntegerConstant>);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <class T>
T host_constant(auto& session, const HostPlacement& host, const auto& literal) {
  return identity(session, host, literal.template get<T>());
}

template <class Session>
value_t<Session, Tensor> tensor_constant(Session& session, const HostPlacement& host,
                                         const Literal& literal) {
  return literal.visit([&]<class T>(const T&) -> value_t<Session, Tensor> {
    if constexpr (std::is_constructible_v<Tensor, T>) {
      return inside<Session, Tensor>(constant.as<T>(session, host, literal));
    } else {
      fail({"a Tensor cannot hold a ", type_name<T>});
    }
  });
}

template <class Logical, class Session>
auto constant_by_parts(Session& session, const HostPlacement& host, const Literal& value) {
  return inside<Session, Logical>(constant.as<mp::mp_front<Logical>>(session, host, value));
}

template <class Logical, class Session>
auto constant_by_parts(Session& session, const Mirrored3Placement& placement,
                       const Literal& value) {
  if constexpr (std::is_same_v<Logical, Tensor>) {
    return mirrored_tensor<Session>(placement, [&](const HostPlacement& host) {
      return constant.as<Tensor>(session, host, value);
    });
  } else {
    return inside<Session, Logical>(Copies(placement, [&](std::size_t party) {
      return constant.as<mp::mp_front<Logical>>(session, placement.host(party), value);
    }));
  }
}

template <host_tensor T>
T host_fill(auto& /*session*/, const HostPlacement& host, const ring_scalar& scalar,
            const HostShape& shape) {
  using element_type = typename T::value_type;
  if (std::same_as<element_type, bool> && scalar.value > 1)
    fail({"a bit tensor is filled with 0 or 1"});
  return {host,
          ndarray<element_type>::full(shape.value(), static_cast<element_type>(scalar.value))};
}

/// The value is public, so it serves as x0 and the other shares are zero.
template <class T, class Copy>
auto replicated_fill(auto& session, const ReplicatedPlacement& placement, const ring_scalar& scalar,
                     const Copies<ReplicatedPlacement, Copy>& shape) {
  return Replicated(placement, [&](std::size_t party, std::size_t slot) {
    const HostPlacement host = placement.host(party);
    return (party + slot) % 3 == 0 ? fill.as<T>(session, host, scalar, shape.copy(party))
                                   : zero_share<T>(session, host, shape.copy(party));
  });
}

template <class Ring>
auto fill_by_parts(auto& session, const Mirrored3Placement& placement, const ring_scalar& value,
                   const auto& shape) {
  constexpr precision bits = usual_precision<Ring>;
  const int128 number =
      value.bits == 64 ? static_cast<std::int64_t>(value.value) : static_cast<int128>(value.value);
  if (number >> bits.integral != 0 && number >> bits.integral != -1)
    fail({"the value does not fit the precision ", to_string(bits)});
  return Fixed(fill.as<Mirrored<Ring>>(session, placement,
                                       static_cast<uint128>(number) << bits.fractional, shape),
               bits, std::abs(static_cast<double>(number)) + 1);
}

template <host_tensor T, int Number>
T host_full(auto& /*session*/, const HostPlacement& host, const HostShape& shape) {
  return {host, ndarray<typename T::value_type>::full(shape.value(), Number)};
}

template <class Op, class Logical, class Session>
auto logical_full(Session& session, const HostPlacement& host, const auto& shape) {
  return inside<Session, Logical>(op<Op>::template as<mp::mp_front<Logical>>(session, host, shape));
}

template <class Op, class Session>
auto tensor_full(Session& session, const HostPlacement& host, const dtype& type,
                 const auto& shape) {
  const auto here = bring_to(session, host, shape);
  const auto floats = [&]<class T>(std::type_identity<T>) {
    return inside<Session, Tensor>(op<Op>::template as<T>(session, host, here));
  };
  if (type.kind == dtype_kind::float32) return floats(std::type_identity<HostFloat32Tensor>{});
  const auto wide = floats(std::type_identity<HostFloat64Tensor>{});
  return type.kind == dtype_kind::float64 ? wide : cast_to(session, host, type, wide);
}

// clang-format off
KERNTAB_FAMILY(HostConstant, Constant, ((T, Literal)), (HostPlacement, () -> T, runtime, host_constant<T>));
KERNTAB_KERNELS(TensorConstant, Constant, (HostPlacement, () -> Tensor, concrete, tensor_constant));
KERNTAB_FAMILY(LogicalConstants, Constant, ((T, types<BooleanTensor, Float32Tensor, Float64Tensor, Uint64Tensor, Shape>)), (HostPlacement, () -> T, concrete, constant_by_parts<T>));
KERNTAB_FAMILY(MirroredConstants, Constant, ((T, mp::mp_push_back<FloatTensors, Tensor>)), (Mirrored3Placement, () -> T, concrete, constant_by_parts<T>));
KERNTAB_FAMILY(IntegerConstants, IntegerConstant, ((T, Integers)), (HostPlacement, () -> T, runtime, host_constant<T>));

KERNTAB_FAMILY(Fills, Fill, ((T, ShareTypes)),
  (HostPlacement, (HostShape) -> T, runtime, host_fill<T>),
  (ReplicatedPlacement, (ReplicatedShape) -> Replicated<T>, concrete, replicated_fill<T>),
  (Mirrored3Placement, (ReplicatedShape) -> Mirrored<T>, concrete, per_copy<Fill, T>));
KERNTAB_FAMILY(MirroredFill, Fill, ((R, Rings)), (Mirrored3Placement, (ReplicatedShape) -> MirroredFixed<R>, concrete, fill_by_parts<R>));

using Filled = mp::mp_append<Floats, Signed>;
KERNTAB_FAMILY(HostOnes, Ones, ((T, Filled)), (HostPlacement, (HostShape) -> T, runtime, host_full<T, 1>));
KERNTAB_FAMILY(LogicalOnes, Ones, ((T, FloatTensors)), (HostPlacement, (HostShape) -> T, hybrid, logical_full<Ones, T>));
KERNTAB_KERNELS(TensorOnes, OnesTensor,
  (HostPlacement, (Shape) -> Tensor, concrete, tensor_full<Ones>),
  (HostPlacement, (HostShape) -> Tensor, hybrid, tensor_full<Ones>));
KERNTAB_FAMILY(HostZeros, Zeros, ((T, Filled)), (HostPlacement, (HostShape) -> T, runtime, host_full<T, 0>));
KERNTAB_FAMILY(LogicalZeros, Zeros, ((T, FloatTensors)), (HostPlacement, (HostShape) -> T, hybrid, logical_full<Zeros, T>));
KERNTAB_KERNELS(TensorZeros, ZerosTensor,
  (HostPlacement, (Shape) -> Tensor, concrete, tensor_full<Zeros>),
  (HostPlacement, (HostShape) -> Tensor, hybrid, tensor_full<Zeros>));
// clang-format on

using math_constants =
    lazy_registry<LogicalConstants, MirroredConstants, IntegerConstants, MirroredFill, HostOnes,
                  LogicalOnes, TensorOnes, HostZeros, LogicalZeros, TensorZeros>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct ConstantRows
    : lazy_table_of<Constant, detail::ops::HostConstant, detail::ops::TensorConstant> {};
struct FillRows : lazy_table_of<Fill, detail::ops::Fills> {};

}  // namespace kerntab

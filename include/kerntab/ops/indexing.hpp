#pragma once

/// Ops that pick and join the parts of tensors, and that read their shapes.

#include <cstddef>
#include <kerntab/ops/common.hpp>
#include <kerntab/tensor/concatenate.hpp>
#include <kerntab/tensor/slice_info.hpp>

namespace kerntab {

/// One bit of each number in a bit array. It is not called `index`, which POSIX has taken.
KERNTAB_OP(Index, index_bit, (std::size_t, index));

template <>
inline constexpr bool takes_a_part<IndexAxis> = true;
template <>
inline constexpr bool takes_a_part<Slice> = true;

}  // namespace kerntab

namespace kerntab::math {

/// Shape for a `Tensor`, as a `HostShape` and not a logical one.
KERNTAB_OP(HostShapeOp, host_shape_of);
template <class = void>
name_tag<name_text<"Shape">> kerntab_name(std::type_identity<HostShapeOp>);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <host_tensor T>
T host_index_axis(auto& /*session*/, const HostPlacement& host, std::size_t axis, std::size_t index,
                  const T& x) {
  return x.index_axis_on(host, axis, index);
}

template <class Bits, std::size_t Length>
Bits bit_array_index(auto& session, const auto& placement, std::size_t index,
                     const BitArray<Bits, Length>& x) {
  // IndexAxis would see this too, but in a lowered program not before it runs.
  if (index >= Length)
    fail({"index ", static_cast<std::int64_t>(index), " is out of range for an array of ", Length,
          " bits"});
  return index_axis(session, placement, 0, index, x.child());
}

template <host_tensor T>
T host_slice(auto& /*session*/, const HostPlacement& host, const SliceInfo& ranges, const T& x) {
  return x.slice_on(host, ranges);
}

HostShape host_slice_shape(auto& /*session*/, const HostPlacement& host, const SliceInfo& ranges,
                           const HostShape& x) {
  const auto all = ndarray<std::uint64_t>::generate(
      {x.value().size()}, [&](std::size_t axis) { return x.value()[axis]; });
  extents lengths;
  for (const std::uint64_t length : all.slice(ranges).to_vector()) lengths.push_back(length);
  return {host, lengths};
}

template <host_tensor T>
T host_concat(auto& /*session*/, const HostPlacement& host, std::size_t axis, vec<T> parts) {
  return {host, concatenate(parts, axis)};
}

HostShape host_shape(auto& /*session*/, const HostPlacement& host, const host_tensor auto& x) {
  return {host, x.shape()};
}

template <class Share>
auto replicated_shape(auto& session, const ReplicatedPlacement& placement,
                      const Replicated<Share>& x) {
  require_placement(placement, x);
  return Copies(placement, [&](std::size_t party) {
    return shape_of(session, placement.host(party), x.share(party, 0));
  });
}

/// A shape is public, so it is read where the tensor is and then moved: nothing is revealed or
/// shared.
template <class Session, class Placement, class... Alternatives>
auto logical_shape(Session& session, const Placement& placement, const OneOf<Alternatives...>& x) {
  return x.visit([&]<class Inside>(const Inside& inside) {
    if constexpr (placed_on<Inside, Placement>) {
      return shape_of(session, placement, inside);
    } else if constexpr (placed_on<Inside, Mirrored3Placement>) {
      const HostPlacement holder = inside.placement().host(0);
      const auto shape = shape_of(session, holder, demirror(session, holder, inside));
      return identity(session, placement, bring_to(session, placement, shape));
    } else {
      return bring_to(session, placement, shape_of(session, inside.placement(), inside));
    }
  });
}

template <class Session, class... Alternatives>
logical_t<Session, Shape> tensor_shape(Session& session, const auto& placement,
                                       const OneOf<Alternatives...>& x) {
  return x.visit([&](const auto& inside) { return shape_of(session, placement, inside); });
}

auto tensor_host_shape(auto& session, const HostPlacement& host, const auto& x) {
  return x.visit([&](const auto& held) { return shape_of(session, host, held); });
}

// clang-format off
KERNTAB_FAMILY(HostIndexAxis, IndexAxis, ((T, host_tensor_types)),
  (HostPlacement, (T) -> T, runtime, host_index_axis));
KERNTAB_FAMILY(HostIndex, Index, ((T, types<HostBitArray64, HostBitArray128, HostBitArray224, HostBitArray256>)),
  (HostPlacement, (T) -> HostBitTensor, hybrid, bit_array_index));
KERNTAB_FAMILY(SharedIndex, Index, ((T, types<ReplicatedBitArray64, ReplicatedBitArray128, ReplicatedBitArray224>)),
  (ReplicatedPlacement, (T) -> ReplicatedBitTensor, hybrid, bit_array_index));

KERNTAB_FAMILY(HostSlice, Slice, ((T, host_tensor_types)),
  (HostPlacement, (T) -> T, runtime, host_slice));
KERNTAB_KERNELS(HostShapeSlice, Slice,
  (HostPlacement, (HostShape) -> HostShape, runtime, host_slice_shape));
using ShapeSlices = linear_rows<Slice, operand_count::one, types<ReplicatedShape, Shape>>;

KERNTAB_FAMILY(HostConcat, Concat, ((T, host_tensor_types)),
  (HostPlacement, (vec<T>) -> T, runtime, host_concat));
KERNTAB_FAMILY(SignedConcat, Concat, ((T, Signed)), (HostPlacement, (vec<T>) -> T, runtime, host_concat));
using OtherConcat = linear_rows<Concat, operand_count::many, Unmirrored>;

KERNTAB_FAMILY(HostShapes, ShapeOp, ((T, host_tensor_types)),
  (HostPlacement, (T) -> HostShape, runtime, host_shape));
KERNTAB_FAMILY(IntegerShapes, ShapeOp, ((T, Integers)), (HostPlacement, (T) -> HostShape, runtime, host_shape));
KERNTAB_FAMILY(SharedShapes, ShapeOp, ((T, ShareTypes)),
  (ReplicatedPlacement, (Replicated<T>) -> ReplicatedShape, concrete, replicated_shape));
KERNTAB_FAMILY(FixedShapes, ShapeOp, ((T, Rings)),
  (HostPlacement, (Fixed<T>) -> HostShape, hybrid, of_child<ShapeOp>),
  (ReplicatedPlacement, (Fixed<Replicated<T>>) -> ReplicatedShape, hybrid, of_child<ShapeOp>));
KERNTAB_FAMILY(LogicalShapes, ShapeOp, ((T, LogicalTensors)),
  (HostPlacement, (T) -> HostShape, hybrid, logical_shape),
  (ReplicatedPlacement, (T) -> ReplicatedShape, hybrid, logical_shape));
KERNTAB_KERNELS(OtherShapes, ShapeOp,
  (ReplicatedPlacement, (ReplicatedUint64Tensor) -> ReplicatedShape, hybrid, of_child<ShapeOp>),
  (HostPlacement, (Tensor) -> Shape, concrete, tensor_shape),
  (ReplicatedPlacement, (Tensor) -> Shape, concrete, tensor_shape));
KERNTAB_KERNELS(TensorShape, HostShapeOp, (HostPlacement, (Tensor) -> HostShape, concrete, tensor_host_shape));
// clang-format on

using math_indexing = lazy_registry<SignedConcat, IntegerShapes, TensorShape>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct IndexAxisRows
    : lazy_table_of<IndexAxis, detail::ops::HostIndexAxis, linear_rows<IndexAxis>> {};
struct IndexRows : lazy_table_of<Index, detail::ops::HostIndex, detail::ops::SharedIndex> {};
struct SliceRows : lazy_table_of<Slice, detail::ops::HostSlice, detail::ops::HostShapeSlice,
                                 linear_rows<Slice>, detail::ops::ShapeSlices> {};
struct ConcatRows : lazy_table_of<Concat, detail::ops::HostConcat, detail::ops::OtherConcat> {};
struct ShapeRows : lazy_table_of<ShapeOp, detail::ops::HostShapes, detail::ops::SharedShapes,
                                 detail::ops::FixedShapes, detail::ops::LogicalShapes,
                                 detail::ops::OtherShapes> {};

}  // namespace kerntab

#pragma once

/// Ops that give a tensor another shape. All make views, but for a Reshape that cannot.

#include <cstddef>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/tensor/view_plan.hpp>
#include <optional>
#include <vector>

namespace kerntab::math {

/// For operands `(x, shape)`: the same elements, in row-major order.
KERNTAB_OP(Reshape, reshape);

/// For operands `(shape, x)`: the elements repeated, by NumPy's rule.
KERNTAB_OP(Broadcast, broadcast);

/// All axes in reverse order.
KERNTAB_OP(Transpose, transpose);

/// The axes in this order, as NumPy's `transpose` gives them.
KERNTAB_OP(Permute, permute, (std::vector<std::size_t>, axes));
/// New axes of length 1, at these positions of the result.
KERNTAB_OP(ExpandDims, expand_dims, (std::vector<std::size_t>, axis));

/// Without that axis, whose length must be 1, or else without all such.
KERNTAB_OP(Squeeze, squeeze, (std::optional<std::size_t>, axis));

/// A scalar or a vector as a matrix.
KERNTAB_OP(AtLeast2D, at_least_2d, (bool, to_column_vector));

/// The elements x[j, j, ...].
KERNTAB_OP(Diag, diag);

}  // namespace kerntab::math

template <>
inline constexpr bool kerntab::takes_a_part<kerntab::math::Diag> = true;

namespace kerntab {
template <class Op>
  requires boost::mp11::mp_contains<
               types<math::Reshape, math::Broadcast, math::Transpose, math::Permute,
                     math::ExpandDims, math::Squeeze, math::AtLeast2D>,
               Op>::value
inline constexpr bool moves_elements<Op> = true;
}  // namespace kerntab

namespace kerntab::detail::ops {

inline view_plan planned(const Transpose& /*op*/, const view_plan& x) {
  view_plan out;
  for (std::size_t axis = x.rank(); axis-- != 0;) out.keep_axis(x, axis);
  return out;
}

inline view_plan planned(const Permute& op, const view_plan& x) {
  for (std::size_t axis = 0; axis != std::max(x.rank(), op.axes.size()); ++axis) {
    if (op.axes.size() != x.rank() || std::count(op.axes.begin(), op.axes.end(), axis) != 1)
      fail({"the axes must name each of shape ", to_string(x.shape), " once"});
  }
  view_plan out;
  for (const std::size_t axis : op.axes) out.keep_axis(x, axis);
  return out;
}

inline view_plan planned(const ExpandDims& op, const view_plan& x) {
  view_plan out;
  const std::size_t rank = x.rank() + op.axis.size();
  std::size_t next = 0;
  for (std::size_t axis = 0; axis != rank; ++axis) {
    if (std::find(op.axis.begin(), op.axis.end(), axis) != op.axis.end()) {
      out.add_axis(1, 0);
    } else if (next != x.rank()) {
      out.keep_axis(x, next++);
    } else {
      fail({"the new axes of shape ", to_string(x.shape), " must be distinct, and below ", rank});
    }
  }
  return out;
}

inline view_plan planned(const Squeeze& op, const view_plan& x) {
  if (op.axis && along_axis(x.shape, *op.axis).length != 1)
    fail({"axis ", *op.axis, " of shape ", to_string(x.shape), " does not have the length 1"});
  view_plan out;
  for (std::size_t axis = 0; axis != x.rank(); ++axis) {
    if (op.axis ? axis != *op.axis : x.shape[axis] != 1) out.keep_axis(x, axis);
  }
  return out;
}

inline view_plan planned(const AtLeast2D& op, const view_plan& x) {
  if (x.rank() > 2) fail({"shape ", to_string(x.shape), " has more than two axes"});
  if (x.rank() == 2) return x;
  return planned(x.rank() == 0 ? ExpandDims{{0, 1}} : ExpandDims{{op.to_column_vector ? 1U : 0U}},
                 x);
}

inline view_plan planned(const Diag& /*op*/, const view_plan& x) {
  if (x.rank() == 0) fail({"a scalar has no diagonal"});
  std::int64_t stride = 0;
  for (const std::int64_t one : x.strides) stride += one;
  return {{*std::min_element(x.shape.begin(), x.shape.end())}, {stride}};
}

/// For an op that has a `planned`, and at most one attribute.
template <class Op, host_tensor T>
T host_view(auto& /*session*/, const HostPlacement& host, const T& x) {
  return {host, planned(Op{}, view_plan::of(x)).applied_to(x)};
}
template <class Op, host_tensor T>
T host_view(auto& /*session*/, const HostPlacement& host, const auto& attribute, const T& x) {
  return {host, planned(Op{attribute}, view_plan::of(x)).applied_to(x)};
}

template <host_tensor T>
T host_reshape(auto& session, const HostPlacement& host, const T& x, const HostShape& shape) {
  if (const auto plan = reshaped(view_plan::of(x), shape.value()))
    return {host, plan->applied_to(x)};
  return host_reshape(session, host, x.copy(), shape);
}

template <host_tensor T>
T host_broadcast(auto& /*session*/, const HostPlacement& host, const HostShape& shape, const T& x) {
  return {host, x.broadcast_to(shape.value())};
}

template <class T>
concept has_child = requires(const T& x) { x.with_child(x.child()); };

template <class T>
concept is_tensor = logical_value<T> && std::same_as<row_value_t<T>, Tensor>;

/// `act(share, shape)` at each party, with the party's own copy of the shape.
template <class T, class Copy, class Act>
Replicated<T> per_share_and_shape(const ReplicatedPlacement& placement, const Replicated<T>& x,
                                  const Copies<ReplicatedPlacement, Copy>& shape, Act act) {
  require_placement(placement, x);
  return {placement, [&](std::size_t party, std::size_t slot) {
            const HostPlacement host = placement.host(party);
            return act(host, x.share(party, slot), nearest_copy(shape, host));
          }};
}

template <class T>
Replicated<T> reshape_by_parts(auto& session, const ReplicatedPlacement& placement,
                               const Replicated<T>& x, const auto& shape) {
  return per_share_and_shape(placement, x, shape,
                             [&](const HostPlacement& host, const T& part, const auto& own) {
                               return reshape(session, host, part, own);
                             });
}

template <has_child T>
T reshape_by_parts(auto& session, const auto& placement, const T& x, const auto& shape) {
  return ops::with_elements(x, reshape(session, placement, x.child(), shape));
}

template <class Session, logical_value T>
value_t<Session, T> reshape_by_parts(Session& session, const auto& placement, const T& x,
                                     const auto& shape) {
  const auto here = bring_to(session, placement, shape);
  const auto reshaped_here = [&](const auto& held) {
    return reshape(session, placement, held, here);
  };
  if constexpr (is_tensor<T>) {
    return from_what_is_held(session, placement, x, reshaped_here);
  } else {
    return inside<Session, row_value_t<T>>(reshaped_here(bring_to(session, placement, x)));
  }
}

template <class T>
Replicated<T> broadcast_by_parts(auto& session, const ReplicatedPlacement& placement,
                                 const auto& shape, const Replicated<T>& x) {
  return per_share_and_shape(placement, x, shape,
                             [&](const HostPlacement& host, const T& part, const auto& own) {
                               return broadcast(session, host, own, part);
                             });
}

auto broadcast_by_parts(auto& session, const auto& placement, const auto& shape,
                        const is_tensor auto& x) {
  const auto here = bring_to(session, placement, shape);
  return from_what_is_held(session, placement, x, [&](const auto& held) {
    const auto opened = structure_of(held);
    if constexpr (has_child<decltype(opened)>) {
      return ops::with_elements(opened, broadcast(session, placement, here, opened.child()));
    } else {
      return broadcast(session, placement, here, held);
    }
  });
}

// clang-format off
KERNTAB_FAMILY(HostTranspose, Transpose, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_view<Transpose>));
KERNTAB_FAMILY(HostPermute, Permute, ((T, host_tensor_types)), (HostPlacement, (T) -> T, runtime, host_view<Permute>));
KERNTAB_FAMILY(HostExpandDims, ExpandDims, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_view<ExpandDims>));
KERNTAB_FAMILY(HostSqueeze, Squeeze, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_view<Squeeze>));
KERNTAB_FAMILY(HostAtLeast2D, AtLeast2D, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_view<AtLeast2D>));
KERNTAB_FAMILY(HostDiag, Diag, ((T, HostTensors)), (HostPlacement, (T) -> T, runtime, host_view<Diag>));

using SharedTensors = types<BooleanTensor, Fixed64Tensor, Fixed128Tensor, Uint64Tensor>;
KERNTAB_FAMILY(HostReshape, Reshape, ((T, HostTensors)), (HostPlacement, (T, HostShape) -> T, runtime, host_reshape));
KERNTAB_FAMILY(PlainReshape, Reshape, ((T, mp::mp_push_back<LogicalTensors, HostFixed64Tensor, HostFixed128Tensor>)),
  (HostPlacement, (T, HostShape) -> T, hybrid, reshape_by_parts));
KERNTAB_FAMILY(SharedReshape, Reshape, ((T, mp::mp_push_back<SharedTensors, ReplicatedBitTensor, ReplicatedRing64Tensor, ReplicatedRing128Tensor, ReplicatedFixed64Tensor, ReplicatedFixed128Tensor, ReplicatedUint64Tensor>)),
  (ReplicatedPlacement, (T, ReplicatedShape) -> T, concrete, reshape_by_parts));
KERNTAB_FAMILY(TensorReshape, Reshape, ((P, Places)), (P, (Tensor, Shape) -> Tensor, concrete, reshape_by_parts));

KERNTAB_FAMILY(HostBroadcast, Broadcast, ((T, host_tensor_types)), (HostPlacement, (HostShape, T) -> T, runtime, host_broadcast));
KERNTAB_FAMILY(SharedBroadcast, Broadcast, ((T, ShareTypes)),
  (ReplicatedPlacement, (ReplicatedShape, Replicated<T>) -> Replicated<T>, concrete, broadcast_by_parts));
KERNTAB_FAMILY(TensorBroadcast, Broadcast, ((P, Places)), (P, (Shape, Tensor) -> Tensor, concrete, broadcast_by_parts));
// clang-format on

template <class Op>
using other_views = linear_rows<Op, operand_count::one, Unmirrored>;

using math_shapes =
    lazy_registry<HostTranspose, other_views<Transpose>, HostPermute, other_views<Permute>,
                  HostExpandDims, other_views<ExpandDims>, HostSqueeze, other_views<Squeeze>,
                  HostAtLeast2D, other_views<AtLeast2D>, HostDiag, other_views<Diag>, HostReshape,
                  PlainReshape, SharedReshape, TensorReshape, HostBroadcast, SharedBroadcast,
                  TensorBroadcast>;

}  // namespace kerntab::detail::ops

#pragma once

/// What the shape of a host op's result is, given those of its inputs. A HostShape counts as having
/// the shape that it holds.

#include <kerntab/math.hpp>
#include <optional>
#include <span>

#include "program/faults.hpp"

namespace kerntab::detail {

/// Whether its shape is that of all its inputs, broadcast together.
inline bool is_elementwise(const op_view& step) {
  using namespace math;
  return is_one_of<Add, Sub, Mul, Xor, And, Neg, Shl, Shr, Affine, RingInject, Cast, Identity,
                   ShapeOp, RingFixedpointEncode, RingFixedpointDecode, RingEncodeNearest, TruncPr,
                   Trunc, AddN, Or, Less, Greater, Equal, Mux, Abs, Relu, Sign, Div, Exp, Log, Log2,
                   Pow2, Sqrt, Sigmoid, Softmax, Maximum, BitExtract, ShlDim, AtMost, Expect,
                   Output, Send>(step);
}

/// The one input whose shape it has, if there is such.
inline std::optional<std::size_t> input_with_its_shape(const op_view& step) {
  using namespace math;
  if (is_one_of<Sample, SampleSeeded, Fill, Ones, Zeros, Broadcast, MovePairs>(step) &&
      !step.inputs.empty())
    return 0;
  if (is_one_of<Reshape, Within>(step) && step.inputs.size() > 1) return 1;
  return std::nullopt;
}

/// The shape that the op itself spells out.
inline std::optional<extents> stated_shape(const op_view& step) {
  if (const auto* const stated = step.op.get_if<Expect>(); stated != nullptr && stated->shape)
    return extents(*stated->shape);
  const auto* const literal = step.op.get_if<Constant>();
  if (literal == nullptr) return std::nullopt;
  return literal->value.visit([]<class T>(const T& x) -> std::optional<extents> {
    if constexpr (host_tensor<T>) return x.shape();
    if constexpr (std::is_same_v<T, HostShape>) return x.value();
    return std::nullopt;
  });
}

/// Empty for an op that has no rule here. Shapes that do not go together are an error.
std::optional<extents> shape_after(const op_view& step, std::span<const extents> inputs);

}  // namespace kerntab::detail

#include "program/shapes.hpp"

namespace kerntab::detail {
namespace {

template <class... Ops>
std::optional<extents> shape_of_view(const op_view& step, const extents& shape) {
  const view_plan whole{shape, std::vector<std::int64_t>(shape.size())};
  std::optional<extents> found;
  (...,
   (is_one_of<Ops>(step) ? void(found = ops::planned(step.op.get<Ops>(), whole).shape) : void()));
  return found;
}

template <class... Ops>
std::optional<extents> shape_of_sum(const op_view& step, const extents& shape) {
  std::optional<extents> found;
  const auto look = [&](const auto* sum) {
    if (sum != nullptr)
      found = sum->axis ? along_axis(shape, *sum->axis).shape_with({}) : extents{};
  };
  (..., look(step.op.get_if<Ops>()));
  return found;
}

extents chained(const extents& first, const extents& second) {
  extents out = first;
  for (const std::size_t length : second) out.push_back(length);
  return out;
}

}  // namespace

std::optional<extents> shape_after(const op_view& step, std::span<const extents> inputs) {
  using namespace math;
  if (inputs.empty()) return std::nullopt;
  const extents& first = inputs[0];
  if (is_elementwise(step)) {
    extents all;
    for (const extents& one : inputs) all = broadcast_shape(all, one);
    return all;
  }
  if (step.kind.output == type_of<HostShape>) return std::nullopt;
  if (const auto* const range = step.op.get_if<Slice>())
    return ndarray<bool>::full(first, false).slice(range->slice).shape();
  if (const auto* const index = step.op.get_if<IndexAxis>())
    return along_axis(first, index->axis).shape_with({});
  if (const auto* const part = step.op.get_if<Prefix>())
    return along_axis(first, part->axis).shape_with({part->length});
  if (const auto* const taken = step.op.get_if<Take>())
    return along_axis(first, taken->axis).shape_with(taken->indexes.shape());
  if (const auto* const joined = step.op.get_if<Concat>()) {
    std::size_t length = 0;
    for (const extents& one : inputs) length += along_axis(one, joined->axis).length;
    return along_axis(first, joined->axis).shape_with({length});
  }
  if (const auto* const bits = step.op.get_if<LowBits>()) return chained({bits->count}, first);
  if (is_one_of<MeanCount>(step)) return extents{};
  if (is_one_of<WeightedSum>(step)) return along_axis(first, 0).shape_with({});
  if (is_one_of<Dot>(step) && inputs.size() == 2)
    return ops::product_shapes(first, inputs[1]).result;
  if (auto summed = shape_of_sum<Sum, Mean, RingFixedpointMean>(step, first)) return summed;
  return shape_of_view<Transpose, Permute, ExpandDims, Squeeze, AtLeast2D, Diag, Subscript>(step,
                                                                                            first);
}

}  // namespace kerntab::detail

/// The shapes and numbers that a trace makes public.

#include "program/shapes.hpp"
#include "program/trace_walk.hpp"

namespace kerntab::detail {

std::size_t trace_facts::add(operation&& step) {
  step.name = numbered_name("op", traced_.ops.size());
  if (const auto* const stated = step.op.get_if<Expect>())
    has_stated_shape_ |= stated->shape.has_value();
  step.in_reveal = now_.in_reveal;
  traced_.ops.push_back(std::move(step));
  notes_.push_back(now_);
  return traced_.ops.size() - 1;
}

std::optional<extents> trace_facts::known_shape(handle value) {
  if (!has_stated_shape_ || value.part != 0) return std::nullopt;
  std::vector<extents> inputs;
  while (shapes_.size() <= value.id) {
    const operation& step = traced_.ops.at(shapes_.size());
    std::optional<extents> shape = stated_shape(step);
    inputs.clear();
    for (const std::size_t input : step.inputs) {
      if (const std::optional<extents>& given = shapes_[input]) inputs.push_back(*given);
    }
    if (const auto like = input_with_its_shape(step)) {
      shape = shapes_[step.inputs.at(*like)];
    } else if (!shape && inputs.size() == step.inputs.size()) {
      try {
        shape = shape_after(step, inputs);
      } catch (const error&) {
        shape.reset();  // The run reports it, at the op that is at fault.
      }
    }
    shapes_.push_back(std::move(shape));
  }
  return shapes_[value.id];
}

std::optional<ndarray<double>> trace_facts::known_numbers(handle floats) const {
  for (std::size_t at = floats.id; floats.part == 0; at = traced_.ops[at].inputs[0]) {
    const operation& step = traced_.ops.at(at);
    if (const auto* const literal = step.op.get_if<Constant>()) {
      if (const auto* const wide = literal->value.get_if<HostFloat64Tensor>()) return *wide;
      if (const auto* const narrow = literal->value.get_if<HostFloat32Tensor>())
        return cast_elements<double>(*narrow, "");
      break;
    }
    const bool widens = is_one_of<Cast>(step) && step.output == type_of<HostFloat64Tensor>;
    if (!widens && !is_view(step)) break;
  }
  return std::nullopt;
}

std::optional<double> trace_facts::known_size(handle floats) const {
  if (const auto numbers = known_numbers(floats)) return ops::public_numbers(*numbers).most;
  for (std::size_t at = floats.id; floats.part == 0;) {
    const operation& step = traced_.ops.at(at);
    const auto* const stated = step.op.get_if<Expect>();
    if (stated != nullptr && stated->bound) return stated->bound;
    if (is_one_of<math::Ones, math::Zeros>(step) || step.output == type_of<HostBitTensor>) return 1;
    const bool widens = is_one_of<Cast>(step) && step.output == type_of<HostFloat64Tensor>;
    if (stated == nullptr && !widens && !is_view(step)) break;
    at = step.inputs[0];
  }
  return std::nullopt;
}

bool trace_facts::is_public(handle value) const {
  bool found = true;
  for_each_behind({&value, 1}, [&](std::size_t at) {
    const operation& step = traced_.ops[at];
    const bool is_literal = is_one_of<Constant, math::IntegerConstant>(step);
    found =
        found && !is_one_of<Load, Sample, DeriveSeed>(step) && (is_literal || !step.inputs.empty());
    return found;
  });
  return found;
}

}  // namespace kerntab::detail

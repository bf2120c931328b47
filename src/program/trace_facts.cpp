/// The shapes and numbers that a trace makes public.

#include "program/shapes.hpp"
#include "program/trace_walk.hpp"

namespace kerntab::detail {

trace_facts::trace_facts() : learnt_(std::make_unique<learnt>()) {}

trace_facts::trace_facts(const trace_facts& other) : trace_facts() { *this = other; }

trace_facts& trace_facts::operator=(const trace_facts& other) {
  if (this == &other) return *this;
  traced_ = other.traced_;
  now_ = other.now_;
  learnt_ = std::make_unique<learnt>(*other.learnt_);
  return *this;
}

trace_facts::~trace_facts() = default;

op_view trace_facts::op_at(std::size_t id) const {
  if (id >= traced_.size()) fail({"this handle is of no op that the session has traced"});
  return traced_[id];
}

op_number trace_facts::keep_kind(op_kind kind) {
  kind.in_reveal = now_.in_reveal;
  return traced_.keep_kind(kind);
}

op_number trace_facts::add(op_parts parts, std::span<const op_number> inputs) {
  if (const auto* const stated = traced_.view(parts).op.get_if<Expect>())
    learnt_->has_stated_shape |= stated->shape.has_value();
  parts.origin = traced_.size();
  learnt_->notes.emplace_back(now_);
  return traced_.add(parts, inputs);
}

std::optional<extents> trace_facts::known_shape(handle value) {
  if (!learnt_->has_stated_shape || value.part != 0) return std::nullopt;
  std::vector<extents> inputs;
  std::vector<std::size_t> lengths;
  const auto shape_of = [&](const op_view& step) {
    if (const auto like = input_with_its_shape(step)) return learnt_->shapes[step.inputs[*like]];
    std::optional<extents> shape = stated_shape(step);
    inputs.clear();
    for (const op_number input : step.inputs) {
      if (learnt_->shapes[input] != no_op)
        inputs.push_back(learnt_->distinct_shapes[learnt_->shapes[input]]);
    }
    try {
      if (!shape && inputs.size() == step.inputs.size()) shape = shape_after(step, inputs);
    } catch (const error&) {
      return no_op;  // The run reports it, at the op that is at fault.
    }
    if (!shape) return no_op;
    lengths.assign(shape->begin(), shape->end());
    const auto [found, is_new] =
        learnt_->shape_numbers.try_emplace(lengths, learnt_->distinct_shapes.size());
    if (is_new) learnt_->distinct_shapes.push_back(*shape);
    return found->second;
  };
  while (learnt_->shapes.size() <= value.id)
    learnt_->shapes.emplace_back(shape_of(op_at(learnt_->shapes.size())));
  if (learnt_->shapes[value.id] == no_op) return std::nullopt;
  return learnt_->distinct_shapes[learnt_->shapes[value.id]];
}

std::optional<ndarray<double>> trace_facts::known_numbers(handle floats) const {
  for (std::size_t at = floats.id; floats.part == 0; at = traced_[at].inputs[0]) {
    const op_view step = op_at(at);
    if (const auto* const literal = step.op.get_if<Constant>()) {
      if (const auto* const wide = literal->value.get_if<HostFloat64Tensor>()) return *wide;
      if (const auto* const narrow = literal->value.get_if<HostFloat32Tensor>())
        return cast_elements<double>(*narrow, "");
      break;
    }
    const bool widens = is_one_of<Cast>(step) && step.kind.output == type_of<HostFloat64Tensor>;
    if (!widens && !is_view(step)) break;
  }
  return std::nullopt;
}

std::optional<double> trace_facts::known_size(handle floats) const {
  if (const auto numbers = known_numbers(floats)) return ops::public_numbers(*numbers).most;
  for (std::size_t at = floats.id; floats.part == 0;) {
    const op_view step = op_at(at);
    const auto* const stated = step.op.get_if<Expect>();
    if (stated != nullptr && stated->bound) return stated->bound;
    if (is_one_of<math::Ones, math::Zeros>(step) || step.kind.output == type_of<HostBitTensor>)
      return 1;
    const bool widens = is_one_of<Cast>(step) && step.kind.output == type_of<HostFloat64Tensor>;
    if (stated == nullptr && !widens && !is_view(step)) break;
    at = step.inputs[0];
  }
  return std::nullopt;
}

bool trace_facts::is_public(handle value) const {
  bool found = true;
  for_each_behind({&value, 1}, [&](std::size_t at) {
    const op_view step = op_at(at);
    const bool is_literal = is_one_of<Constant, math::IntegerConstant>(step);
    found =
        found && !is_one_of<Load, Sample, DeriveSeed>(step) && (is_literal || !step.inputs.empty());
    return found;
  });
  return found;
}

}  // namespace kerntab::detail

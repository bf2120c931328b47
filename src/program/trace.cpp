#include <exception>
#include <kerntab/program/trace.hpp>

namespace kerntab::detail {
namespace {

box copy_of(const box_ref& value) {
  if (value.type().record().copy == nullptr) fail({needs_temporary(value.type().name(), false)});
  return {value.type(), [&](void* to) { value.type().record().copy(to, value.data()); }};
}

}  // namespace

program program_recorder::traced() && {
  kerntab_keys.clear();
  return std::move(traced_);
}

void program_recorder::note_reveal(const HostPlacement& receiver) { reveals_.push_back(receiver); }

program_recorder::running_row::running_row(program_recorder& recorder, const std::string_view* op,
                                           const row_text& row, const HostPlacement* receiver,
                                           std::optional<bool> is_linear)
    : recorder_(&recorder),
      receiver_(receiver),
      outer_(recorder.now_),
      noted_(recorder.reveals_.size()),
      errors_(receiver != nullptr ? std::uncaught_exceptions() : 0) {
  if (recorder.kerntab_log != nullptr) recorder.kerntab_log->push_back({op, &row, recorder.depth_});
  recorder.now_ = {recorder.depth_ == 0 ? ++recorder.calls_ : outer_.call,
                   is_linear.value_or(outer_.is_linear), outer_.in_reveal || receiver != nullptr};
  ++recorder.depth_;
}

program_recorder::running_row::~running_row() {
  --recorder_->depth_;
  recorder_->now_ = outer_;
  if (receiver_ != nullptr && recorder_->reveals_.size() == noted_ &&
      std::uncaught_exceptions() == errors_)
    recorder_->note_reveal(*receiver_);
}

handle program_recorder::record_boxed(const recorded_row& row, const box_ref& op,
                                      const box_ref& placement, const std::vector<handle>& inputs) {
  if (!row.parts.empty()) tuples_.learn(row.output, row.parts);
  return append({{},
                 copy_of(op),
                 copy_of(placement),
                 {},
                 row.output,
                 {},
                 row.variadic,
                 {},
                 row.op,
                 row.placement},
                inputs);
}

/// Adds an op on the placement of `neighbour`.
template <class Op>
std::size_t program_recorder::add_beside(const operation& neighbour, Op op,
                                         const std::vector<handle>& inputs, type_id gives) {
  operation step{{}, op, neighbour.placement, {}, gives};
  step.op_text = &op_codec_of<Op>;
  step.placement_text = neighbour.placement_text;
  return append(std::move(step), inputs).id;
}

handle program_recorder::append(operation&& step, const std::vector<handle>& inputs) {
  step.inputs.clear();
  for (const handle from : inputs) {
    step.inputs.push_back(from == handle::absent() ? add_beside(step, NoOperand{}, {}, type_id())
                                                   : position_of(from));
  }
  return {add(std::move(step))};
}

/// A part of a tuple gets its op when it is first used.
std::size_t program_recorder::position_of(handle value) {
  if (value.part == 0) return value.id;
  if (const auto found = parts_.find({value.id, value.part}); found != parts_.end())
    return found->second;
  const std::size_t whole = position_of({value.id, value.part / part_base});
  const std::size_t index = value.part % part_base - 1;
  const operation& source = traced_.ops.at(whole);
  return parts_[{value.id, value.part}] = add_beside(source, TuplePart{index}, {{whole}},
                                                     tuples_.part(source.output, index).type);
}

}  // namespace kerntab::detail

#include <exception>
#include <kerntab/program/trace.hpp>

#include "program/trace_walk.hpp"

namespace kerntab::detail {

const program& program_recorder::traced() const& {
  unpacked_.file = traced_.file();
  for (auto at = static_cast<op_number>(unpacked_.ops.size()); at != traced_.size(); ++at)
    unpacked_.ops.push_back(traced_.unpacked(at));
  return unpacked_;
}

program program_recorder::traced() && { return std::move(*this).packed().unpacked(); }

packed_program program_recorder::packed() && {
  packed_program ops = std::move(traced_);
  static_cast<trace_facts&>(*this) = {};
  kerntab_keys.clear();
  unpacked_ = {};
  parts_.clear();
  return ops;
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
                   is_linear ? *is_linear : outer_.is_linear,
                   outer_.in_reveal || receiver != nullptr};
  ++recorder.depth_;
}

program_recorder::running_row::~running_row() {
  --recorder_->depth_;
  recorder_->now_ = outer_;
  if (receiver_ != nullptr && recorder_->reveals_.size() == noted_ &&
      std::uncaught_exceptions() == errors_)
    recorder_->note_reveal(*receiver_);
}

handle program_recorder::record_kept(const recorded_row& row, op_number op, op_number placement,
                                     const std::vector<handle>& inputs) {
  if (!row.parts.empty()) tuples_.learn(row.kind.output, row.parts);
  std::vector<op_number> positions;
  positions.reserve(inputs.size());
  for (const handle from : inputs) {
    positions.push_back(from == handle::absent() ? add_new(NoOperand{}, placement,
                                                           row.kind.placement_text, {}, type_id())
                                                 : position_of(from));
  }
  return {add({keep_kind(row.kind), op, placement}, positions)};
}

handle program_recorder::append_transfer(const op_view& step, handle input) {
  return {add({keep_kind(step.kind), traced_.keep_copy(step.op),
               traced_.keep(step.placement.get<HostPlacement>())},
              std::array{position_of(input)})};
}

/// A part of a tuple gets its op when it is first used.
op_number program_recorder::position_of(handle value) {
  if (value.part == 0) return op_at(value.id).at;
  if (const auto found = parts_.find({value.id, value.part}); found != parts_.end())
    return found->second;
  const op_number whole = position_of({value.id, value.part / part_base});
  const std::size_t index = value.part % part_base - 1;
  const type_id part = tuples_.part(traced_[whole].kind.output, index).type;
  return parts_[{value.id, value.part}] = add_beside(whole, TuplePart{index}, {whole}, part);
}

}  // namespace kerntab::detail

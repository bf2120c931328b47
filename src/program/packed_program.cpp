#include <kerntab/program/detail/packed_program.hpp>
#include <unordered_map>

#include "program/graph.hpp"

namespace kerntab::detail {

packed_program::packed_program(const program& source)
    : packed_program(std::shared_ptr<const program>(&source, [](const program*) {})) {}

packed_program::packed_program(program&& source)
    : packed_program(std::make_shared<const program>(std::move(source))) {}

packed_program::packed_program(std::shared_ptr<const program> source) : source_(std::move(source)) {
  const graph needs(*source_);
  std::vector<op_number> moved_to(source_->ops.size());
  std::vector<op_number> inputs;
  for (const std::size_t at : needs.order()) {
    const operation& step = source_->ops[at];
    inputs.clear();
    for (const std::size_t input : step.inputs) inputs.push_back(moved_to[input]);
    if (needs.sender_of(at) != no_op) inputs.push_back(moved_to[needs.sender_of(at)]);
    const op_number kind = keep_kind({step.output, step.op_text, step.placement_text, step.variadic,
                                      step.in_reveal, step.output_dtype, step.input_fraction});
    const op_number own = in_source + static_cast<op_number>(at);
    moved_to[at] = add({kind, own, own, own}, inputs);
  }
}

const operation* packed_program::origin_of(op_number at) const {
  const op_number origin = parts(at).origin;
  return origin >= in_source ? &source_->ops[origin - in_source] : nullptr;
}

std::string packed_program::file() const { return source_ ? source_->file : "<traced>"; }

text_position packed_program::position_of(op_number at) const {
  const operation* const origin = origin_of(at);
  return origin != nullptr ? origin->position : text_position{};
}

op_number packed_program::add(const op_parts& parts, std::span<const op_number> inputs) {
  // An op adds two boxes at most, so they stay below `in_source` too.
  constexpr std::size_t most = in_source / 2 - 1;
  if (size() == most || inputs_.size() + inputs.size() > most)
    fail({"the program is past the limit of ", most, " ops or inputs"});
  for (const op_number input : inputs) inputs_.push_back(input);
  nodes_.emplace_back(node{parts, static_cast<op_number>(inputs_.size())});
  return size() - 1;
}

struct packed_program::kept_lately {
  std::unordered_map<std::uint64_t, op_number> kinds;  ///< By a hash of some members.
  std::unordered_map<std::string, op_number> boxes;    ///< By identity.
};

/// Copies of a program grow apart, so each starts afresh.
packed_program::kept_lately& packed_program::lately() {
  if (lately_.use_count() != 1) lately_ = std::make_shared<kept_lately>();
  return *lately_;
}

op_number packed_program::keep_kind(const op_kind& kind) {
  const auto next = static_cast<op_number>(kinds_.size());
  const std::hash<const void*> hash_of;
  const auto [last, is_first] =
      lately().kinds.try_emplace(kind.output.key() + hash_of(kind.op_text) +
                                     hash_of(kind.placement_text) + (kind.in_reveal ? 1 : 0),
                                 next);
  if (!is_first && kinds_[last->second] == kind) return last->second;
  kinds_.emplace_back(kind);
  return last->second = next;
}

op_number packed_program::keep_copy(const box_ref& value) {
  const type_record& type = value.type().record();
  if (type.copy == nullptr) fail({needs_temporary(type.name, false)});
  boxes_.emplace_back(value.type(), [&](void* to) { type.copy(to, value.data()); });
  return static_cast<op_number>(boxes_.size() - 1);
}

op_number packed_program::keep_by_identity(const box_ref& value) {
  append_identity(identity_, value.type().key());
  auto& known = lately().boxes;
  if (const auto found = known.find(identity_); found != known.end()) return found->second;
  // Some, such as the nonces of seeds, never come again, and must not pile up here.
  if (known.size() == 4096) known.clear();
  return known.emplace(identity_, keep_copy(value)).first->second;
}

void packed_program::select(std::span<const op_number> order) {
  std::vector<op_number> moved_to(size(), no_op);
  packed_program chosen;
  std::vector<op_number> inputs;
  for (const op_number at : order) {
    inputs.clear();
    for (const op_number input : (*this)[at].inputs) {
      if (moved_to[input] != no_op) inputs.push_back(moved_to[input]);
    }
    moved_to[at] = chosen.add(parts(at), inputs);
  }
  nodes_ = std::move(chosen.nodes_);
  inputs_ = std::move(chosen.inputs_);
}

}  // namespace kerntab::detail

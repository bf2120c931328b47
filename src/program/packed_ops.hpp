#pragma once

/// The members of `packed_program` that the passes inline.

#include <kerntab/program/detail/packed_program.hpp>
#include <utility>

namespace kerntab::detail {

[[gnu::always_inline]] inline op_view packed_program::view(const op_parts& own) const {
  const auto kept = [&](op_number index, box operation::* member) -> const box& {
    return index >= in_source ? source_->ops[index - in_source].*member : boxes_[index];
  };
  return {no_op,
          kept(own.op, &operation::op),
          kept(own.placement, &operation::placement),
          kinds_[own.kind],
          {}};
}

[[gnu::always_inline]] inline op_view packed_program::operator[](std::size_t at) const {
  const std::size_t first = at == 0 ? 0 : nodes_[at - 1].inputs_end;
  op_view step = view(nodes_[at].parts);
  step.at = static_cast<op_number>(at);
  step.inputs = std::span(inputs_).subspan(first, nodes_[at].inputs_end - first);
  return step;
}

template <class AddAgain>
void packed_program::rebuild(AddAgain add_again) {
  paged_vector<node> old = std::exchange(nodes_, {});
  std::vector<op_number> old_inputs = std::exchange(inputs_, {});
  std::vector<op_number> moved_to(old.size());
  for (op_number at = 0, first = 0; at != old.size(); old.free_through(at++)) {
    const auto inputs = std::span(old_inputs).subspan(first, old[at].inputs_end - first);
    for (op_number& input : inputs) input = moved_to[input];
    moved_to[at] = add_again(at, old[at].parts, inputs);
    first = old[at].inputs_end;
  }
}

}  // namespace kerntab::detail

#pragma once

/// Adding to a trace, and following it back from some of its values.

#include <kerntab/program/detail/trace_facts.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <unordered_set>

#include "program/faults.hpp"

namespace kerntab::detail {

inline bool is_view(const op_view& step) {
  using namespace math;
  return is_one_of<Identity, IndexAxis, Slice, Subscript, Take, Transpose, Permute, ExpandDims,
                   Squeeze, AtLeast2D, Diag, Reshape, AtMost>(step);
}

/// Keys and shapes do not, so a walk stops at them.
inline bool carries_data(const op_view& step) {
  return step.kind.output != type_of<HostPrfKey> && step.kind.output != type_of<HostShape>;
}

template <class Op>
op_number trace_facts::add_new(const Op& op, op_number placement,
                               const placement_codec* placement_text,
                               std::initializer_list<op_number> inputs, type_id output) {
  return add({keep_kind({output, &op_codec_of<Op>, placement_text}), traced_.keep(op), placement},
             std::span(inputs));
}

template <class Op>
op_number trace_facts::add_beside(op_number neighbour, const Op& op,
                                  std::initializer_list<op_number> inputs, type_id output) {
  return add_new(op, traced_.parts(neighbour).placement, traced_[neighbour].kind.placement_text,
                 inputs, output);
}

/// It goes on behind an op when `visit` is true of that op.
template <class Visit>
void trace_facts::for_each_behind(std::span<const handle> values, Visit visit) const {
  std::unordered_set<std::size_t> seen;
  std::vector<std::size_t> waiting;
  for (const handle one : values) waiting.push_back(one.id);
  while (!waiting.empty()) {
    const std::size_t at = waiting.back();
    waiting.pop_back();
    const op_view step = op_at(at);
    if (carries_data(step) && seen.insert(at).second && visit(at))
      waiting.insert(waiting.end(), step.inputs.begin(), step.inputs.end());
  }
}

}  // namespace kerntab::detail

#pragma once

/// Following a trace back from some of its values.

#include <kerntab/program/detail/trace_facts.hpp>
#include <unordered_set>

#include "program/graph.hpp"

namespace kerntab::detail {

inline bool is_view(const operation& step) {
  using namespace math;
  return is_one_of<Identity, IndexAxis, Slice, Subscript, Take, Transpose, Permute, ExpandDims,
                   Squeeze, AtLeast2D, Diag, Reshape, AtMost>(step);
}

/// Keys and shapes do not, so a walk stops at them.
inline bool carries_data(const operation& step) {
  return step.output != type_of<HostPrfKey> && step.output != type_of<HostShape>;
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
    const operation& step = traced_.ops.at(at);
    if (carries_data(step) && seen.insert(at).second && visit(at))
      waiting.insert(waiting.end(), step.inputs.begin(), step.inputs.end());
  }
}

}  // namespace kerntab::detail

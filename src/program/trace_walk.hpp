#pragma once

/// What is known of a trace, adding to it, and following it back from some of its values.

#include <kerntab/program/detail/trace_facts.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <map>
#include <unordered_set>

#include "program/faults.hpp"

namespace kerntab::detail {

struct trace_facts::learnt {
  struct rounding {
    three_ids terms;
    unsigned dropped;
  };

  // A `paged_vector` here has an item for each op, as far as it has been asked for.
  paged_vector<op_note> notes;
  std::vector<secret_test> tests;
  std::multimap<std::size_t, std::size_t> tests_of_call;
  /// A bit for each test. Set 0 is empty.
  std::vector<std::vector<std::uint64_t>> test_sets = {{}};
  std::map<std::pair<test_set, test_set>, test_set> unions;
  paged_vector<test_set> tests_behind;
  std::vector<test_group> joined;
  std::map<three_ids, rounding> roundings;
  std::map<three_ids, box> mended;
  std::vector<extents> distinct_shapes;
  std::map<std::vector<std::size_t>, op_number> shape_numbers;
  paged_vector<op_number> shapes;  ///< A position in `distinct_shapes`, or `no_op` if unknown.
  bool has_stated_shape = false;
};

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

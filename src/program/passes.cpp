#include <cstddef>
#include <kerntab/program/detail/tuples.hpp>
#include <kerntab/program/passes.hpp>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>
#include "program/graph.hpp"
#include "program/schedule.hpp"

namespace kerntab {

void detail::check_with(const vocabulary& words, const program& source) {
  std::unordered_set<std::string_view> names;
  std::unordered_set<std::uint64_t> checked;
  std::vector<type_id> types;
  detail::tuple_index tuples;
  for (const detail::known_row& one : words.rows())
    tuples.learn(one.types->output, one.types->parts);
  for (const std::size_t op : detail::graph(source).order()) {
    const operation& step = source.ops[op];
    if (!names.insert(step.name).second)
      detail::fail_at(source, step, {detail::quote(step.name), " is already defined"});
    types.clear();
    for (const std::size_t edge : step.inputs) types.push_back(source.ops[edge].output);
    const std::uint64_t key =
        detail::key_of<type_id>(detail::op_with_output(step.op.type().key(), step.output),
                                step.placement.type().key(), types);
    if (const auto* const part = step.op.get_if<detail::TuplePart>())
      detail::at_op(source, step, [&] { tuples.checked_part(*part, types, step.output); });
    if (!detail::has_row(step) || !checked.insert(key).second) continue;
    detail::at_op(source, step, [&] {
      words.find(step.op.type().name(), step.placement.type(), types, step.output);
    });
  }
}

detail::packed_program detail::pruned(packed_program ops) {
  std::vector<bool> is_needed(ops.size());
  for (op_number at = ops.size(); at-- != 0;) {
    const op_view step = ops[at];
    if (!is_needed[at] && !is_one_of<Output, Save>(step)) continue;
    is_needed[at] = true;
    for (const op_number input : step.inputs) is_needed[input] = true;
  }
  ops.rebuild([&](op_number at, const op_parts& parts, std::span<op_number> inputs) {
    // A Send that is needed for its own result must still have its Receive.
    const bool is_awaited = is_one_of<Receive>(ops.view(parts)) && inputs[0] != no_op;
    return is_needed[at] || is_awaited ? ops.add(parts, inputs) : no_op;
  });
  return ops;
}

program sort_topologically(program source) {
  detail::packed_program(source).unpack_over(source);
  return source;
}

program prune(program source) {
  detail::pruned(detail::packed_program(source)).unpack_over(source);
  return source;
}

std::size_t count_rounds(const program& lowered) {
  return detail::count_rounds(detail::packed_program(lowered));
}

std::size_t detail::count_rounds(packed_program lowered) {
  const packed_program ops = networked(std::move(lowered));
  return schedule(ops).rounds();
}

}  // namespace kerntab

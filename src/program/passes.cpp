#include <algorithm>
#include <cstddef>
#include <kerntab/program/detail/tuples.hpp>
#include <kerntab/program/passes.hpp>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>
#include "program/graph.hpp"
#include "program/schedule.hpp"

namespace kerntab {
namespace detail {
namespace {

/// The listed ops, which include all their inputs. It works in place, since a program may be large.
program rearranged(program source, std::vector<std::size_t> order) {
  const std::ptrdiff_t kept = std::ssize(order);
  std::vector<std::size_t> moved_to(source.ops.size(), no_op);
  for (std::size_t i = 0; i != order.size(); ++i) moved_to[order[i]] = i;
  for (std::size_t op = 0; op != moved_to.size(); ++op) {
    if (moved_to[op] == no_op) order.push_back(op);
    for (std::size_t& edge : source.ops[op].inputs) edge = moved_to[edge];
  }
  for (std::size_t start = 0; start != order.size(); ++start) {
    if (order[start] == start) continue;
    operation first = std::move(source.ops[start]);
    std::size_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at))
      source.ops[at] = std::move(source.ops[order[at]]);
    source.ops[order[at] = at] = std::move(first);
  }
  source.ops.erase(source.ops.begin() + kept, source.ops.end());
  return source;
}

template <class Op>
operation transfer(std::string name, Op op, const HostPlacement& host,
                   std::vector<std::size_t> inputs, type_id output, text_position position) {
  return {std::move(name),
          std::move(op),
          host,
          std::move(inputs),
          output,
          {},
          false,
          position,
          &op_codec_of<Op>,
          &placement_codec_of<HostPlacement>};
}

/// Moves each op that needs only a part of another host's value to that host, so that only the part
/// travels. It stays where the whole value goes there anyway. The program is sorted.
void select_where_held(program& source) {
  const auto takes_part = [](const operation& step) {
    const type_id op = step.op.type();
    return step.inputs.size() == 1 &&
           (op == type_of<ShapeOp> || op == type_of<IndexAxis> || op == type_of<Slice> ||
            (step.op_text != nullptr && step.op_text->takes_a_part));
  };
  std::vector<bool> is_selected_from(source.ops.size());  // Few are, which keeps the set small.
  for (const operation& step : source.ops) {
    if (takes_part(step)) is_selected_from[step.inputs[0]] = true;
  }
  std::set<std::pair<std::size_t, std::string_view>> needed_whole;
  for (const operation& step : source.ops) {
    const auto* const host = step.placement.get_if<HostPlacement>();
    if (host == nullptr || takes_part(step)) continue;
    for (const std::size_t input : step.inputs) {
      if (is_selected_from[input]) needed_whole.emplace(input, host->owner().name());
    }
  }
  for (operation& step : source.ops) {
    const auto* const host = step.placement.get_if<HostPlacement>();
    if (host == nullptr || !takes_part(step)) continue;
    const operation& holder = source.ops[step.inputs[0]];
    const bool is_small = holder.output == type_of<HostShape>;
    if (holder.placement.type() == type_of<HostPlacement> && !is_small &&
        !needed_whole.contains({step.inputs[0], host->owner().name()}))
      step.placement = holder.placement;
  }
}

}  // namespace
}  // namespace detail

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
    if (step.op.type() == type_of<detail::TuplePart>)
      detail::at_op(source, step, [&] { tuples.checked_part(step, types, step.output); });
    if (!detail::has_row(step) || !checked.insert(key).second) continue;
    detail::at_op(source, step, [&] {
      words.find(step.op.type().name(), step.placement.type(), types, step.output);
    });
  }
}

program sort_topologically(program source) {
  std::vector<std::size_t> order = detail::graph(source).order();
  return detail::rearranged(std::move(source), std::move(order));
}

program prune(program source) {
  const detail::graph needs(source);
  std::vector<bool> needed(source.ops.size());
  const auto is_result = [](const operation& step) {
    return step.op.type() == type_of<Output> || step.op.type() == type_of<Save>;
  };
  for (const std::size_t op : needs.order(is_result)) needed[op] = true;
  // Taken from the order of the whole, so that what remains keeps its places.
  std::vector<std::size_t> order = needs.order();
  std::erase_if(order, [&](std::size_t op) { return !needed[op]; });
  return detail::rearranged(std::move(source), std::move(order));
}

program add_networking(program source) {
  std::set<block> used_keys;
  for (const operation& step : source.ops) {
    if (const auto* const send = step.op.get_if<Send>()) used_keys.insert(send->rendezvous_key);
    if (step.placement.type() == type_of<ReplicatedPlacement> ||
        step.placement.type() == type_of<Mirrored3Placement>) {
      detail::fail_at(source, step, {"this op is not on a host; lower the program first"});
    }
  }
  source = sort_topologically(std::move(source));
  detail::select_where_held(source);

  detail::name_source names(source, {"send", "receive"});
  std::vector<operation>& ops = source.ops;
  std::vector<std::size_t> order;  // Transfers are appended, and then moved before their readers.
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> received;
  std::uint64_t next_key = 0;
  const auto arrival = [&](std::size_t value, std::size_t reader) {
    const auto* const held = ops[value].placement.get_if<HostPlacement>();
    const auto* const wanted = ops[reader].placement.get_if<HostPlacement>();
    if (held == nullptr || wanted == nullptr || *held == *wanted ||
        ops[value].op.type() == type_of<detail::NoOperand>)
      return value;
    const HostPlacement from = *held;
    const HostPlacement to = *wanted;
    const auto [copy, is_new] = received.try_emplace({value, to.owner().name()}, ops.size() + 1);
    if (!is_new) return copy->second;
    while (used_keys.contains(block_of(next_key))) ++next_key;
    const block key = block_of(next_key++);
    order.insert(order.end(), {ops.size(), ops.size() + 1});
    ops.push_back(detail::transfer(names.after("send"), Send{key, std::string(to.owner().name())},
                                   from, {value}, type_of<HostUnit>, ops[reader].position));
    ops.back().in_reveal = ops[reader].in_reveal;
    ops.push_back(detail::transfer(names.after("receive"),
                                   Receive{key, std::string(from.owner().name())}, to, {},
                                   ops[value].output, ops[reader].position));
    return copy->second;
  };
  for (std::size_t op = 0, count = ops.size(); op != count; ++op) {
    for (std::size_t i = 0; i != ops[op].inputs.size(); ++i) {
      const std::size_t value = arrival(ops[op].inputs[i], op);
      ops[op].inputs[i] = value;
    }
    order.push_back(op);
  }
  return detail::rearranged(std::move(source), std::move(order));
}

std::size_t count_rounds(program lowered) {
  const program networked = add_networking(std::move(lowered));
  return detail::schedule(networked).rounds();
}

}  // namespace kerntab

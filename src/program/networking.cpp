/// Turning the edges between hosts into transfers.

#include <kerntab/program/passes.hpp>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "program/faults.hpp"

namespace kerntab {
namespace detail {
namespace {

bool takes_part(const op_view& step) {
  return step.inputs.size() == 1 && (is_one_of<ShapeOp, IndexAxis, Slice>(step) ||
                                     (step.kind.op_text && step.kind.op_text->takes_a_part));
}

/// Moves each op that needs only a part of another host's value to that host, so that only the part
/// travels. It stays where the whole value goes there anyway.
void select_where_held(packed_program& ops) {
  std::vector<bool> is_selected_from(ops.size());
  for (op_number at = 0; at != ops.size(); ++at) {
    if (takes_part(ops[at])) is_selected_from[ops[at].inputs[0]] = true;
  }
  std::map<std::string_view, std::vector<bool>> needed_whole;  // By role, and then by op.
  const auto needed_at = [&](const HostPlacement& host) -> std::vector<bool>& {
    return needed_whole.try_emplace(host.owner().name(), ops.size()).first->second;
  };
  for (op_number at = 0; at != ops.size(); ++at) {
    const op_view step = ops[at];
    const auto* const host = step.placement.get_if<HostPlacement>();
    if (host == nullptr || takes_part(step)) continue;
    for (const op_number input : step.inputs) {
      if (is_selected_from[input]) needed_at(*host)[input] = true;
    }
  }
  for (op_number at = 0; at != ops.size(); ++at) {
    const op_view step = ops[at];
    const auto* const host = step.placement.get_if<HostPlacement>();
    if (host == nullptr || !takes_part(step)) continue;
    const op_view holder = ops[step.inputs[0]];
    const bool is_small = holder.kind.output == type_of<HostShape>;
    if (holder.placement.type() == type_of<HostPlacement> && !is_small &&
        !needed_at(*host)[holder.at])
      ops.parts(at).placement = ops.parts(holder.at).placement;
  }
}

/// Adds each op again, after the transfers that bring it its inputs.
class transfer_adder {
 public:
  explicit transfer_adder(packed_program& ops) : ops_(&ops) {}

  op_number operator()(op_number /*at*/, const op_parts& reader, std::span<op_number> inputs) {
    for (op_number& input : inputs) input = arrival(input, reader);
    return ops_->add(reader, inputs);
  }

 private:
  op_number arrival(op_number value, const op_parts& readers_parts) {
    const op_view reader = ops_->view(readers_parts);
    const op_view held = (*ops_)[value];
    const auto* const from = held.placement.get_if<HostPlacement>();
    const auto* const to = reader.placement.get_if<HostPlacement>();
    if (from == nullptr || to == nullptr || *from == *to || is_one_of<NoOperand>(held) ||
        is_one_of<Receive>(reader))
      return value;
    const auto [copy, is_new] = received_[to->owner().name()].try_emplace(value);
    if (!is_new) return copy->second;
    const op_number send =
        ops_->add({kind_of<Send>(type_of<HostUnit>, reader.kind.in_reveal), naming<Send>(*to),
                   ops_->parts(value).placement, readers_parts.origin},
                  {&value, 1});
    return copy->second =
               ops_->add({kind_of<Receive>(held.kind.output, false), naming<Receive>(*from),
                          readers_parts.placement, readers_parts.origin},
                         {&send, 1});
  }

  template <class Transfer>
  op_number kind_of(type_id output, bool in_reveal) {
    return ops_->keep_kind({.output = output,
                            .op_text = &op_codec_of<Transfer>,
                            .placement_text = &placement_codec_of<HostPlacement>,
                            .in_reveal = in_reveal,
                            .needs_key = true});
  }

  /// The attributes of a transfer whose other end is at `host`.
  template <class Transfer>
  op_number naming(const HostPlacement& host) {
    const std::string_view name = host.owner().name();
    const auto [found, is_new] = attributes_.try_emplace({type_of<Transfer>.key(), name});
    if (is_new) found->second = ops_->keep_copy(Transfer{{}, std::string(name)});
    return found->second;
  }

  packed_program* ops_;
  std::map<std::string_view, std::unordered_map<op_number, op_number>> received_;
  std::map<std::pair<std::uint64_t, std::string_view>, op_number> attributes_;
};

}  // namespace

packed_program networked(packed_program ops) {
  for (op_number at = 0; at != ops.size(); ++at) {
    const type_id placement = ops[at].placement.type();
    if (placement == type_of<ReplicatedPlacement> || placement == type_of<Mirrored3Placement>)
      fail_at(ops, ops[at], {"this op is not on a host; lower the program first"});
  }
  select_where_held(ops);
  ops.rebuild(transfer_adder(ops));
  return ops;
}

}  // namespace detail

program add_networking(program source) {
  detail::networked(detail::packed_program(source)).unpack_over(source);
  return source;
}

}  // namespace kerntab

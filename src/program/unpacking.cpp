/// Making a `program` of a packed one.

#include <kerntab/program/detail/packed_program.hpp>
#include <set>
#include <unordered_set>

#include "program/faults.hpp"
#include "program/names.hpp"

namespace kerntab::detail {
namespace {

/// In a `program`, a Receive finds its Send by their key.
std::vector<std::size_t> written_inputs(const op_view& step) {
  if (is_one_of<Receive>(step)) return {};
  return {step.inputs.begin(), step.inputs.end()};
}

void keep_in_order(std::vector<operation>& ops, std::vector<std::size_t> order) {
  const std::ptrdiff_t kept = std::ssize(order);
  std::vector<bool> is_kept(ops.size());
  for (const std::size_t op : order) is_kept[op] = true;
  for (std::size_t op = 0; op != ops.size(); ++op) {
    if (!is_kept[op]) order.push_back(op);
  }
  for (std::size_t start = 0; start != order.size(); ++start) {
    if (order[start] == start) continue;
    operation first = std::move(ops[start]);
    std::size_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at))
      ops[at] = std::move(ops[order[at]]);
    ops[order[at] = at] = std::move(first);
  }
  ops.erase(ops.begin() + kept, ops.end());
}

}  // namespace

/// Unpacks ops in their order, with names and keys that the source does not have.
class packed_program::namer {
 public:
  explicit namer(const packed_program& ops) : ops_(&ops) {
    const std::span<const operation> source =
        ops.source_ ? std::span(ops.source_->ops) : std::span<const operation>();
    made_from_.resize(source.size());
    std::unordered_set<std::string_view> stems = {"send", "receive"};
    for (op_number at = 0; at != ops.size(); ++at) {
      const op_number origin = ops.parts(at).origin;
      if (origin >= in_source && !ops[at].kind.needs_key && ++made_from_[origin - in_source] == 2)
        stems.insert(source[origin - in_source].name);
    }
    for (const operation& step : source) {
      if (stems.contains(std::string_view(step.name).substr(0, step.name.rfind('_'))))
        names_.avoid(step.name);
      if (const auto* const send = step.op.get_if<Send>()) taken_keys_.insert(send->rendezvous_key);
    }
  }

  operation operator()(op_number at) {
    operation step = ops_->unpacked(at);
    const op_number origin = ops_->parts(at).origin;
    if (!(*ops_)[at].kind.needs_key) {
      if (origin >= in_source && made_from_[origin - in_source] > 1)
        step.name = names_.after(step.name);
    } else if (const auto* const send = step.op.get_if<Send>()) {
      do {
        key_ = block_of(keys_++);
      } while (taken_keys_.contains(key_));
      step.op = Send{key_, send->receiver};
      step.name = names_.after("send");
    } else {  // It follows its Send.
      step.op = Receive{key_, step.op.get<Receive>().sender};
      step.name = names_.after("receive");
    }
    return step;
  }

 private:
  const packed_program* ops_;
  std::vector<op_number> made_from_;  ///< How many ops each of the source has become.
  name_source names_;
  std::set<block> taken_keys_;
  std::uint64_t keys_ = 0;
  block key_{};
};

std::string packed_program::name_of(op_number at) const {
  const operation* const origin = origin_of(at);
  return origin != nullptr ? origin->name : numbered_name("op", parts(at).origin);
}

operation packed_program::unpacked(op_number at) const {
  const op_view step = (*this)[at];
  const op_kind& kind = step.kind;
  return {name_of(at),         step.op,
          step.placement,      written_inputs(step),
          kind.output,         kind.output_dtype,
          kind.variadic,       position_of(at),
          kind.op_text,        kind.placement_text,
          kind.input_fraction, kind.in_reveal};
}

program packed_program::unpacked() const {
  program out{file()};
  out.ops.reserve(size());
  namer named(*this);
  for (op_number at = 0; at != size(); ++at) out.ops.push_back(named(at));
  return out;
}

void packed_program::unpack_over(program& source) const {
  std::vector<std::size_t> order;
  namer named(*this);
  for (op_number at = 0; at != size(); ++at) {
    const op_parts& own = parts(at);
    order.push_back(own.op >= in_source ? own.op - in_source : source.ops.size());
    if (own.op < in_source) {
      source.ops.push_back(named(at));
      continue;
    }
    const op_view step = (*this)[at];
    source.ops[order.back()].inputs = written_inputs(step);
    if (own.placement != own.op) source.ops[order.back()].placement = step.placement;
  }
  keep_in_order(source.ops, std::move(order));
}

}  // namespace kerntab::detail

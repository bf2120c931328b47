/// What the last roundings took off a result. See "the last rounding".

#include <algorithm>
#include <kerntab/program/detail/vocabulary.hpp>
#include <set>

#include "program/trace_walk.hpp"

namespace kerntab::detail {
namespace {

std::string attribute_text(const op_view& step) {
  std::string text;
  step.kind.op_text->write(text, step.op);
  return text;
}

}  // namespace

/// A part of a tuple is like no op's whole result.
trace_facts::three_ids trace_facts::ids_of(const three_handles& values) {
  three_ids ids{};
  for (std::size_t party = 0; party != 3; ++party)
    ids[party] = values[party].part == 0 ? values[party].id : SIZE_MAX - values[party].id;
  return ids;
}

void trace_facts::note_rounding(const three_handles& result, const three_handles& terms,
                                unsigned dropped) {
  learnt_->roundings[ids_of(result)] = {ids_of(terms), dropped};
}

box& trace_facts::rounded_exactly(const three_handles& shares) {
  return learnt_->mended[ids_of(shares)];
}

/// Follows the three parties' shares back together, through ops that are the same at all three.
class trace_facts::rounding_replay {
 public:
  rounding_replay(trace_facts& facts, const three_ids& shares) : facts_(&facts) {
    for (std::vector<three_ids> waiting = {shares}; !waiting.empty();) {
      const three_ids at = waiting.back();
      waiting.pop_back();
      const auto [found, is_new] = nodes_.try_emplace(at);
      if (!is_new || facts.learnt_->roundings.contains(at) || !is_linear(at)) continue;
      for (std::size_t i = 0; i != op(at[0]).inputs.size(); ++i)
        waiting.push_back(found->second.inputs.emplace_back(input_of(at, i)));
    }
    const std::set<std::size_t> kept = behind_leaves();
    // An op's inputs come before it, so they do in the map too.
    for (auto& [at, one] : nodes_) {
      const auto found = facts.learnt_->roundings.find(at);
      if (found != facts.learnt_->roundings.end() && !kept.contains(at[0])) {
        one.roundings = 1;
        dropped = std::max(dropped, found->second.dropped);
      }
      for (const three_ids& input : one.inputs) one.roundings += nodes_[input].roundings;
      if (is_one_of<math::Sum>(op(at[0]))) one.roundings *= terms_summed(at[0]);
    }
  }

  /// How many roundings are summed in one element.
  [[nodiscard]] double roundings(const three_ids& at) const { return nodes_.at(at).roundings; }

  /// Records the value with no rounding, less the value as it is, both times 2^dropped.
  three_handles record_rest(const three_ids& shares) {
    three_handles rest;
    for (std::size_t party = 0; party != 3; ++party) {
      for (auto& [at, one] : nodes_) {
        if (one.roundings != 0) one.fine = record_fine(at, one, party);
      }
      const op_number fine = nodes_[shares].fine;
      rest[party].id = facts_->add_beside(fine, Sub{}, {fine, shifted(shares[party], dropped)},
                                          op(fine).kind.output);
    }
    return rest;
  }

  unsigned dropped = 0;

 private:
  struct node {
    std::vector<three_ids> inputs;
    double roundings = 0;
    op_number fine = 0;
  };

  [[nodiscard]] op_view op(std::size_t at) const { return facts_->traced_[at]; }
  [[nodiscard]] three_ids input_of(const three_ids& at, std::size_t i) const {
    return {op(at[0]).inputs[i], op(at[1]).inputs[i], op(at[2]).inputs[i]};
  }

  /// A rounding that has also gone into what is not done again stays, so that x - Relu(x) is 0.
  [[nodiscard]] std::set<std::size_t> behind_leaves() const {
    std::vector<handle> starts;
    for (const auto& [at, one] : nodes_) {
      if (!one.inputs.empty()) continue;
      const auto rounding = facts_->learnt_->roundings.find(at);
      for (const std::size_t id :
           rounding == facts_->learnt_->roundings.end() ? at : rounding->second.terms)
        starts.emplace_back().id = id;
    }
    std::set<std::size_t> behind;
    // Nothing before the first of these roundings matters.
    const auto first = std::ranges::find_if(
        nodes_, [&](const auto& one) { return facts_->learnt_->roundings.contains(one.first); });
    if (first == nodes_.end()) return behind;
    facts_->for_each_behind(
        starts, [&](std::size_t at) { return at >= first->first[0] && behind.insert(at).second; });
    return behind;
  }

  [[nodiscard]] double terms_summed(std::size_t sum) const {
    const auto* const looked = op(op(sum).inputs[0]).op.get_if<math::AtMost>();
    return looked != nullptr ? static_cast<double>(looked->length) : 0x1p40;
  }

  /// An op that takes a value from another host is not, since that would send it unmasked.
  [[nodiscard]] bool is_linear(const three_ids& at) const {
    const op_view first = op(at[0]);
    const bool sums = is_one_of<Add, Sub, Neg, AddN, Concat, math::Sum, math::Broadcast>(first);
    const bool narrows =
        is_one_of<Cast>(first) && op(first.inputs[0]).kind.output == type_of<HostRing128Tensor>;
    if (!narrows && !(facts_->learnt_->notes[at[0]].is_linear && (sums || is_view(first))))
      return false;
    return std::all_of(at.begin(), at.end(), [&](std::size_t id) {
      const op_view step = op(id);
      const auto is_local = [&](std::size_t input) {
        const auto* const from = op(input).placement.get_if<HostPlacement>();
        return from != nullptr && *from == step.placement.get<HostPlacement>();
      };
      return step.op.type() == first.op.type() && step.inputs.size() == first.inputs.size() &&
             attribute_text(step) == attribute_text(first) &&
             std::all_of(step.inputs.begin(), step.inputs.end(), is_local);
    });
  }

  op_number shifted(std::size_t position, unsigned amount) {
    const op_view value = op(position);
    if (amount == 0 || value.kind.output == type_of<HostShape>) return value.at;
    return facts_->add_beside(value.at, Shl{amount}, {value.at}, value.kind.output);
  }

  op_number record_fine(const three_ids& at, const node& one, std::size_t party) {
    if (const auto found = facts_->learnt_->roundings.find(at);
        found != facts_->learnt_->roundings.end())
      return shifted(found->second.terms[party], dropped - found->second.dropped);
    std::vector<op_number> inputs;
    for (const three_ids& shares : one.inputs) {
      const node& input = nodes_[shares];
      inputs.push_back(input.roundings != 0 ? input.fine : shifted(shares[party], dropped));
    }
    const op_view step = op(at[party]);
    op_parts again = facts_->traced_.parts(step.at);
    again.kind = facts_->keep_kind(step.kind);
    return facts_->add(again, inputs);
  }

  trace_facts* facts_;
  std::map<three_ids, node> nodes_;
};

std::optional<trace_facts::rounding_rest> trace_facts::left_by_rounding(
    const three_handles& shares) {
  const three_ids ids = ids_of(shares);
  if (learnt_->roundings.empty() || *std::max_element(ids.begin(), ids.end()) >= traced_.size())
    return std::nullopt;
  rounding_replay replay(*this, ids);
  const unsigned bits = replay.dropped + bits_for(2 * replay.roundings(ids) + 1);
  const unsigned width = traced_[ids[0]].kind.output == type_of<HostRing64Tensor> ? 64 : 128;
  if (replay.roundings(ids) == 0 || bits > width - 2) return std::nullopt;
  return rounding_rest{replay.record_rest(ids), replay.dropped, bits};
}

}  // namespace kerntab::detail

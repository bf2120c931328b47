#include <algorithm>
#include <kerntab/program/detail/trace_facts.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <set>
#include <unordered_set>

#include "program/graph.hpp"
#include "program/shapes.hpp"

namespace kerntab::detail {
namespace {

bool is_view(const operation& step) {
  using namespace math;
  return is_one_of<Identity, IndexAxis, Slice, Subscript, Take, Transpose, Permute, ExpandDims,
                   Squeeze, AtLeast2D, Diag, Reshape, AtMost>(step);
}

/// Keys and shapes do not, so a walk stops at them.
bool carries_data(const operation& step) {
  return step.output != type_of<HostPrfKey> && step.output != type_of<HostShape>;
}

void set_bit(std::vector<std::uint64_t>& bits, std::size_t position) {
  bits.resize(std::max(bits.size(), position / 64 + 1));
  bits[position / 64] |= std::uint64_t{1} << position % 64;
}

void add_bits(std::vector<std::uint64_t>& bits, const std::vector<std::uint64_t>& more) {
  bits.resize(std::max(bits.size(), more.size()));
  for (std::size_t i = 0; i != more.size(); ++i) bits[i] |= more[i];
}

std::string attribute_text(const operation& step) {
  std::string text;
  step.op_text->write(text, step.op);
  return text;
}

}  // namespace

std::size_t trace_facts::add(operation&& step) {
  step.name = numbered_name("op", traced_.ops.size());
  if (const auto* const stated = step.op.get_if<Expect>())
    has_stated_shape_ |= stated->shape.has_value();
  step.in_reveal = now_.in_reveal;
  traced_.ops.push_back(std::move(step));
  notes_.push_back(now_);
  return traced_.ops.size() - 1;
}

/// A part of a tuple is like no op's whole result.
trace_facts::three_ids trace_facts::ids_of(const three_handles& values) {
  three_ids ids{};
  for (std::size_t party = 0; party != 3; ++party)
    ids[party] = values[party].part == 0 ? values[party].id : SIZE_MAX - values[party].id;
  return ids;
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

/// Each op is looked at once, however many results it leads to. Its call must be over, so that the
/// tests of that call are all known.
void trace_facts::extend_tests_behind(std::size_t count) {
  const auto include = [](test_set& all, const test_set& more) {
    if (more == nullptr || more == all) return;
    if (all == nullptr) return void(all = more);
    std::vector<std::uint64_t> both = *all;
    add_bits(both, *more);
    if (both != *all)
      all = both == *more ? more : std::make_shared<const std::vector<std::uint64_t>>(both);
  };
  test_set own;
  for (std::size_t at = tests_behind_.size(), call = 0; at < count; ++at) {
    if (std::exchange(call, notes_[at].call) != notes_[at].call) {
      std::vector<std::uint64_t> bits;
      const auto [first, last] = tests_of_call_.equal_range(call);
      for (auto test = first; test != last; ++test) set_bit(bits, test->second);
      own = bits.empty() ? nullptr : std::make_shared<std::vector<std::uint64_t>>(std::move(bits));
    }
    test_set all;
    if (carries_data(traced_.ops[at])) {
      for (const std::size_t input : traced_.ops[at].inputs) include(all, tests_behind_[input]);
      include(all, own);
    }
    tests_behind_.push_back(std::move(all));
  }
}

void trace_facts::note_test(const ReplicatedPlacement& placement, unsigned width,
                            const three_handles& terms) {
  tests_of_call_.emplace(now_.call, tests_.size());
  tests_.push_back({placement, width, terms, now_.call});
}

std::vector<trace_facts::test_group> trace_facts::tests_behind(std::span<const handle> values) {
  if (tests_.empty()) return {};
  std::size_t settled = notes_.size();
  while (now_.call != 0 && settled != tests_behind_.size() && notes_[settled - 1].call == now_.call)
    --settled;
  extend_tests_behind(settled);
  std::vector<std::uint64_t> behind;
  for_each_behind(values, [&](std::size_t at) {
    if (at < tests_behind_.size() && tests_behind_[at] != nullptr)
      add_bits(behind, *tests_behind_[at]);
    return at >= tests_behind_.size();
  });
  behind.resize(tests_.size() / 64 + 1);
  std::vector<test_group> groups;
  for (std::size_t at = 0; at != tests_.size(); ++at) {
    // A test outside any op has the call 0, and counts for every result.
    if ((behind[at / 64] >> at % 64 & 1U) == 0 && tests_[at].call != 0 &&
        tests_[at].call != now_.call)
      continue;
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const test_group& one) {
      return one.placement == tests_[at].placement;
    });
    (group != groups.end() ? *group : groups.emplace_back(test_group{tests_[at].placement}))
        .all.push_back(at);
  }
  for (test_group& group : groups) {
    const auto earlier = std::find_if(joined_.rbegin(), joined_.rend(), [&](const test_group& one) {
      return std::includes(group.all.begin(), group.all.end(), one.all.begin(), one.all.end());
    });
    if (earlier != joined_.rend()) group.joined = earlier->joined;
    for (const std::size_t at : group.all) {
      if (earlier == joined_.rend() ||
          !std::binary_search(earlier->all.begin(), earlier->all.end(), at))
        group.tests.push_back(tests_[at]);
    }
  }
  return groups;
}

void trace_facts::note_joined(const test_group& group, box passed) {
  joined_.push_back({group.placement, group.all, std::move(passed)});
}

void trace_facts::note_rounding(const three_handles& result, const three_handles& terms,
                                unsigned dropped) {
  roundings_[ids_of(result)] = {ids_of(terms), dropped};
}

/// Follows the three parties' shares back together, through ops that are the same at all three.
class trace_facts::rounding_replay {
 public:
  rounding_replay(trace_facts& facts, const three_ids& shares) : facts_(&facts) {
    for (std::vector<three_ids> waiting = {shares}; !waiting.empty();) {
      const three_ids at = waiting.back();
      waiting.pop_back();
      const auto [found, is_new] = nodes_.try_emplace(at);
      if (!is_new || facts.roundings_.contains(at) || !is_linear(at)) continue;
      for (std::size_t i = 0; i != op(at[0]).inputs.size(); ++i)
        waiting.push_back(found->second.inputs.emplace_back(input_of(at, i)));
    }
    const std::set<std::size_t> kept = behind_leaves();
    // An op's inputs come before it, so they do in the map too.
    for (auto& [at, one] : nodes_) {
      const auto found = facts.roundings_.find(at);
      if (found != facts.roundings_.end() && !kept.contains(at[0])) {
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
      const std::size_t fine = nodes_[shares].fine;
      rest[party].id = beside(fine, Sub{}, {fine, shifted(shares[party], dropped)});
    }
    return rest;
  }

  unsigned dropped = 0;

 private:
  struct node {
    std::vector<three_ids> inputs;
    double roundings = 0;
    std::size_t fine = 0;
  };

  [[nodiscard]] const operation& op(std::size_t at) const { return facts_->traced_.ops[at]; }
  [[nodiscard]] three_ids input_of(const three_ids& at, std::size_t i) const {
    return {op(at[0]).inputs[i], op(at[1]).inputs[i], op(at[2]).inputs[i]};
  }

  /// A rounding that has also gone into what is not done again stays, so that x - Relu(x) is 0.
  [[nodiscard]] std::set<std::size_t> behind_leaves() const {
    std::vector<handle> starts;
    for (const auto& [at, one] : nodes_) {
      if (!one.inputs.empty()) continue;
      const auto rounding = facts_->roundings_.find(at);
      for (const std::size_t id :
           rounding == facts_->roundings_.end() ? at : rounding->second.terms)
        starts.emplace_back().id = id;
    }
    std::set<std::size_t> behind;
    // Nothing before the first of these roundings matters.
    const auto first = std::ranges::find_if(
        nodes_, [&](const auto& one) { return facts_->roundings_.contains(one.first); });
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
    const operation& first = op(at[0]);
    const bool sums = is_one_of<Add, Sub, Neg, AddN, Concat, math::Sum, math::Broadcast>(first);
    const bool narrows =
        is_one_of<Cast>(first) && op(first.inputs[0]).output == type_of<HostRing128Tensor>;
    if (!narrows && !(facts_->notes_[at[0]].is_linear && (sums || is_view(first)))) return false;
    return std::all_of(at.begin(), at.end(), [&](std::size_t id) {
      const operation& step = op(id);
      const auto is_local = [&](std::size_t input) {
        const auto* const from = op(input).placement.get_if<HostPlacement>();
        return from != nullptr && *from == step.placement.get<HostPlacement>();
      };
      return step.op.type() == first.op.type() && step.inputs.size() == first.inputs.size() &&
             attribute_text(step) == attribute_text(first) &&
             std::all_of(step.inputs.begin(), step.inputs.end(), is_local);
    });
  }

  template <class Op>
  std::size_t beside(std::size_t value, const Op& attributes, std::vector<std::size_t> inputs) {
    operation step{{}, attributes, op(value).placement, std::move(inputs), op(value).output};
    step.op_text = &op_codec_of<Op>;
    step.placement_text = op(value).placement_text;
    return facts_->add(std::move(step));
  }
  std::size_t shifted(std::size_t value, unsigned amount) {
    const bool stays = amount == 0 || op(value).output == type_of<HostShape>;
    return stays ? value : beside(value, Shl{amount}, {value});
  }

  std::size_t record_fine(const three_ids& at, const node& one, std::size_t party) {
    if (const auto found = facts_->roundings_.find(at); found != facts_->roundings_.end())
      return shifted(found->second.terms[party], dropped - found->second.dropped);
    operation again = op(at[party]);
    for (std::size_t i = 0; i != one.inputs.size(); ++i) {
      const node& input = nodes_[one.inputs[i]];
      again.inputs[i] = input.roundings != 0 ? input.fine : shifted(again.inputs[i], dropped);
    }
    return facts_->add(std::move(again));
  }

  trace_facts* facts_;
  std::map<three_ids, node> nodes_;
};

std::optional<trace_facts::rounding_rest> trace_facts::left_by_rounding(
    const three_handles& shares) {
  const three_ids ids = ids_of(shares);
  if (roundings_.empty() || *std::max_element(ids.begin(), ids.end()) >= traced_.ops.size())
    return std::nullopt;
  rounding_replay replay(*this, ids);
  const unsigned bits = replay.dropped + bits_for(2 * replay.roundings(ids) + 1);
  const unsigned width = traced_.ops[ids[0]].output == type_of<HostRing64Tensor> ? 64 : 128;
  if (replay.roundings(ids) == 0 || bits > width - 2) return std::nullopt;
  return rounding_rest{replay.record_rest(ids), replay.dropped, bits};
}

std::optional<extents> trace_facts::known_shape(handle value) {
  if (!has_stated_shape_ || value.part != 0) return std::nullopt;
  std::vector<extents> inputs;
  while (shapes_.size() <= value.id) {
    const operation& step = traced_.ops.at(shapes_.size());
    std::optional<extents> shape = stated_shape(step);
    inputs.clear();
    for (const std::size_t input : step.inputs) {
      if (const std::optional<extents>& given = shapes_[input]) inputs.push_back(*given);
    }
    if (const auto like = input_with_its_shape(step)) {
      shape = shapes_[step.inputs.at(*like)];
    } else if (!shape && inputs.size() == step.inputs.size()) {
      try {
        shape = shape_after(step, inputs);
      } catch (const error&) {
        shape.reset();  // The run reports it, at the op that is at fault.
      }
    }
    shapes_.push_back(std::move(shape));
  }
  return shapes_[value.id];
}

std::optional<ndarray<double>> trace_facts::known_numbers(handle floats) const {
  for (std::size_t at = floats.id; floats.part == 0; at = traced_.ops[at].inputs[0]) {
    const operation& step = traced_.ops.at(at);
    if (const auto* const literal = step.op.get_if<Constant>()) {
      if (const auto* const wide = literal->value.get_if<HostFloat64Tensor>()) return *wide;
      if (const auto* const narrow = literal->value.get_if<HostFloat32Tensor>())
        return cast_elements<double>(*narrow, "");
      break;
    }
    const bool widens = is_one_of<Cast>(step) && step.output == type_of<HostFloat64Tensor>;
    if (!widens && !is_view(step)) break;
  }
  return std::nullopt;
}

std::optional<double> trace_facts::known_size(handle floats) const {
  if (const auto numbers = known_numbers(floats)) return ops::public_numbers(*numbers).most;
  for (std::size_t at = floats.id; floats.part == 0;) {
    const operation& step = traced_.ops.at(at);
    const auto* const stated = step.op.get_if<Expect>();
    if (stated != nullptr && stated->bound) return stated->bound;
    if (is_one_of<math::Ones, math::Zeros>(step) || step.output == type_of<HostBitTensor>) return 1;
    const bool widens = is_one_of<Cast>(step) && step.output == type_of<HostFloat64Tensor>;
    if (stated == nullptr && !widens && !is_view(step)) break;
    at = step.inputs[0];
  }
  return std::nullopt;
}

bool trace_facts::is_public(handle value) const {
  bool found = true;
  for_each_behind({&value, 1}, [&](std::size_t at) {
    const operation& step = traced_.ops[at];
    const bool is_literal = is_one_of<Constant, math::IntegerConstant>(step);
    found =
        found && !is_one_of<Load, Sample, DeriveSeed>(step) && (is_literal || !step.inputs.empty());
    return found;
  });
  return found;
}

}  // namespace kerntab::detail

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <kerntab/ops/builtin.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>
#include "program/faults.hpp"

namespace kerntab::detail {

/// The text of an op that is a Constant string.
inline std::optional<std::string> text_of_constant(const box& op) {
  const auto* const given = op.get_if<Constant>();
  const auto* const text = given != nullptr ? given->value.get_if<HostString>() : nullptr;
  return text != nullptr ? std::optional(text->value()) : std::nullopt;
}

/// The text that an op gives, when a Constant decides it.
inline std::optional<std::string> constant_text(const packed_program& ops, op_number at) {
  while (is_one_of<Identity, Send, Receive>(ops[at]) && !ops[at].inputs.empty())
    at = ops[at].inputs[0];
  return text_of_constant(ops[at].op);
}

/// What each op of a program waits for: its inputs, and a Receive its Send, and a Load its Save.
class graph {
 public:
  /// Checks that inputs exist, and that each Send and Receive has its one counterpart.
  explicit graph(const program& source) : source_(&source), senders_(source.ops.size(), no_op) {
    std::map<block, std::size_t> waiting;
    for (std::size_t i = 0; i != source.ops.size(); ++i) {
      const operation& step = source.ops[i];
      for (const std::size_t input : step.inputs) {
        if (input >= source.ops.size())
          fail_at(source, step, {"input ", input, " is past the end of the program"});
      }
      if (step.op.type() == type_of<NoOperand> &&
          (!step.inputs.empty() || step.output != type_id()))
        fail_at(source, step, {"NoOperand takes no input and gives void"});
      if (const auto* const send = step.op.get_if<Send>()) {
        if (step.inputs.size() != 1 || step.output != type_of<HostUnit>)
          fail_at(source, step, {"Send takes one input and gives HostUnit"});
        if (!waiting.emplace(send->rendezvous_key, i).second)
          fail_at(source, step, {"another Send has this rendezvous_key"});
      }
    }
    for (std::size_t i = 0; i != source.ops.size(); ++i) {
      const auto* const receive = source.ops[i].op.get_if<Receive>();
      if (receive == nullptr) continue;
      const auto found = waiting.extract(receive->rendezvous_key);
      if (!found)
        fail_at(source, source.ops[i],
                {"this Receive has no Send of its own with that rendezvous_key"});
      senders_[i] = found.mapped();
      check_pair(source.ops[found.mapped()], source.ops[i]);
    }
    if (!waiting.empty())
      fail_at(source, source.ops[waiting.begin()->second],
              {"this Send has no Receive with that rendezvous_key"});
    link_loads();
  }

  /// For a Receive, its Send; otherwise `no_op`.
  [[nodiscard]] std::size_t sender_of(std::size_t op) const { return senders_[op]; }

  /// Each traced Load that would wait for a later Save if it were read from a text, and that Save.
  [[nodiscard]] const std::map<std::size_t, std::size_t>& early_loads() const {
    return early_loads_;
  }

  /// The ops, each after what it waits for. An order that is already so is kept. The walk has its
  /// own stack, as a program may be one long chain.
  [[nodiscard]] std::vector<std::size_t> order() const {
    enum state : unsigned { unseen, open, done };  // g++ 12 warns falsely of a vector of bytes.
    std::vector<state> states(senders_.size(), unseen);
    std::vector<std::size_t> sorted;
    std::vector<std::pair<std::size_t, std::size_t>>
        path;  // An op, and how many of its needs are met.
    for (std::size_t root = 0; root != states.size(); ++root) {
      if (states[root] == unseen) path.emplace_back(root, 0);
      while (!path.empty()) {
        const std::size_t op = path.back().first;
        states[op] = open;
        const std::size_t next = need(op, path.back().second++);
        if (next == no_op) {
          states[op] = done;
          sorted.push_back(op);
          path.pop_back();
        } else if (states[next] == open) {
          const operation& step = source_->ops[op];
          fail_at(*source_, step,
                  {"a cycle: ", quote(step.name), " needs ", quote(source_->ops[next].name),
                   ", which cannot be computed before it"});
        } else if (states[next] == unseen) {
          path.emplace_back(next, 0);
        }
      }
    }
    return sorted;
  }

 private:
  /// As `constant_text`, but the ops are not sorted yet, and may even form a cycle.
  [[nodiscard]] std::optional<std::string> key_of(std::size_t at) const {
    for (std::size_t steps = 0; at != no_op && steps != senders_.size(); ++steps) {
      const operation& step = source_->ops[at];
      if (!is_one_of<Identity, Send, Receive>(step)) return text_of_constant(step.op);
      at = step.inputs.empty() ? senders_[at] : step.inputs[0];
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t need(std::size_t op, std::size_t which) const {
    const std::vector<std::size_t>& inputs = source_->ops[op].inputs;
    if (which != inputs.size()) return which < inputs.size() ? inputs[which] : no_op;
    const auto saved = savers_.find(op);
    return saved != savers_.end() ? saved->second : senders_[op];
  }

  [[nodiscard]] bool waits_for(std::size_t later, std::size_t earlier) const {
    std::unordered_set<std::size_t> seen = {later};
    for (std::vector<std::size_t> waiting = {later}; !waiting.empty();) {
      const std::size_t op = waiting.back();
      waiting.pop_back();
      for (std::size_t which = 0; need(op, which) != no_op; ++which) {
        if (seen.insert(need(op, which)).second) waiting.push_back(need(op, which));
      }
    }
    return seen.contains(earlier);
  }

  /// A Load waits for a Save of its key by its role: the last on an earlier line, or else the first
  /// on a later one. A Save of what comes from that Load does not count. Traced ops keep the order
  /// in which they were called, so such a Load waits for no later Save.
  void link_loads() {
    std::map<std::pair<std::string_view, std::string>, std::vector<std::size_t>> saves;
    std::vector<std::pair<std::size_t, const std::vector<std::size_t>*>> loads;
    for (std::size_t op = 0; op != senders_.size(); ++op) {
      const operation& step = source_->ops[op];
      if (!is_one_of<Save, Load, LoadTensor>(step) || step.inputs.empty()) continue;
      const auto* const host = step.placement.get_if<HostPlacement>();
      const std::optional<std::string> key = key_of(step.inputs[0]);
      if (host == nullptr || !key) continue;
      std::vector<std::size_t>& same = saves[{host->owner().name(), *key}];
      is_one_of<Save>(step) ? same.push_back(op) : void(loads.emplace_back(op, &same));
    }
    // Those that follow a Save come first, so that a sorted program is linked as it was before.
    std::ranges::stable_partition(loads, [](const auto& load) {
      return !load.second->empty() && load.second->front() < load.first;
    });
    for (const auto& [load, same] : loads) {
      std::vector<std::size_t> candidates = *same;
      std::reverse(candidates.begin(),
                   std::lower_bound(candidates.begin(), candidates.end(), load));
      for (const std::size_t save : candidates) {
        if (waits_for(save, load)) continue;
        const bool was_traced_first = load < save && source_->ops[load].position.line == 0;
        (was_traced_first ? early_loads_ : savers_)[load] = save;
        break;
      }
    }
  }

  void check_pair(const operation& send, const operation& receive) const {
    const auto owner = [&](const operation& step) {
      const auto* const host = step.placement.get_if<HostPlacement>();
      if (host == nullptr) fail_at(*source_, step, {"Send and Receive run on a host"});
      return host->owner().name();
    };
    const type_id sent = source_->ops[send.inputs[0]].output;
    if (!receive.inputs.empty()) fail_at(*source_, receive, {"Receive takes no inputs"});
    if (send.op.get<Send>().receiver != owner(receive) ||
        receive.op.get<Receive>().sender != owner(send) || sent != receive.output) {
      fail_at(*source_, receive,
              {"this Receive does not match ", quote(send.name), ", which sends a ", sent.name(),
               " from ", quote(owner(send)), " to ", quote(send.op.get<Send>().receiver)});
    }
  }

  const program* source_;
  std::vector<std::size_t> senders_;
  std::map<std::size_t, std::size_t> savers_;
  std::map<std::size_t, std::size_t> early_loads_;
};

}  // namespace kerntab::detail

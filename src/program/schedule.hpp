#pragma once

/// Note: rounds.
///
/// A Send can go in the round after the latest value that it waits for, so independent transfers
/// share one. One that could go far sooner than the ops on the lines before it is held back to
/// their round, where that delays no result; otherwise its receiver would have to keep it.
///
/// Each round has four steps: the ops that its Sends need; the Sends; those ops of the next round
/// that wait for nothing, which fill the time that values are on their way; and the Receives. Other
/// ops wait until they are needed, so that their results take no memory before.

#include <algorithm>
#include <cstddef>
#include <kerntab/ops/builtin.hpp>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>
#include "program/graph.hpp"

namespace kerntab::detail {

/// An order for the ops of a sorted, networked program. It depends on the program alone.
class schedule {
 public:
  explicit schedule(const program& networked)
      : source_(&networked), graph_(networked), ready_(networked.ops.size()) {
    chain_effects();
    for (std::size_t op = 0; op != ready_.size(); ++op) {
      for_each_need(op, [&](std::size_t earlier) {
        ready_[op] = std::max(ready_[op], ready_[earlier] + (is_send(earlier) ? 1 : 0));
      });
      if (is_send(op)) rounds_ = std::max(rounds_, ready_[op] + 1);
    }
    hold_back();
  }

  [[nodiscard]] std::size_t rounds() const { return rounds_; }
  /// How many rounds must be over before the op can run.
  [[nodiscard]] std::size_t rounds_before(std::size_t op) const { return ready_[op]; }
  [[nodiscard]] std::size_t sender_of(std::size_t op) const { return graph_.sender_of(op); }

  [[nodiscard]] std::vector<std::size_t> order() const {
    enum step : std::size_t { needed_now, sending, needed_next, receiving, steps };
    std::vector<std::size_t> due(ready_.size(), SIZE_MAX);
    std::vector<std::pair<std::size_t, std::size_t>> places(ready_.size());
    for (std::size_t op = ready_.size(); op-- != 0;) {
      if (is_timed(op) || due[op] == SIZE_MAX) due[op] = ready_[op];
      for_each_need(op,
                    [&](std::size_t earlier) { due[earlier] = std::min(due[earlier], due[op]); });
      if (sender_of(op) != no_op) {
        places[op] = {steps * (ready_[op] - 1) + receiving, sender_of(op)};
      } else if (due[op] != ready_[op]) {
        places[op] = {steps * (due[op] - 1) + needed_next, op};
      } else {
        places[op] = {steps * due[op] + (is_send(op) ? sending : needed_now), op};
      }
    }
    std::vector<std::size_t> sorted(ready_.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::sort(sorted.begin(), sorted.end(),
              [&](std::size_t a, std::size_t b) { return places[a] < places[b]; });
    return sorted;
  }

 private:
  [[nodiscard]] bool is_send(std::size_t op) const {
    return source_->ops[op].op.type() == type_of<Send>;
  }

  /// A Send, or an op that leaves little of a large operand, which must not wait for the last
  /// round.
  [[nodiscard]] bool is_timed(std::size_t op) const {
    return is_one_of<Send, math::RandomSums, math::Tally>(source_->ops[op]);
  }

  [[nodiscard]] bool gathers_tests(std::size_t op) const {
    const operation& step = source_->ops[op];
    return !step.inputs.empty() && is_one_of<math::RandomSums>(source_->ops[step.inputs.back()]);
  }

  void hold_back() {
    std::vector<std::size_t> latest(ready_.size(), rounds_);
    for (std::size_t op = latest.size(); op-- != 0;) {
      for_each_need(op, [&](std::size_t earlier) {
        latest[earlier] = std::min(latest[earlier], latest[op] - (is_send(earlier) ? 1 : 0));
      });
    }
    std::size_t reached = 0;
    for (std::size_t op = 0; op != ready_.size(); ++op) {
      const std::size_t soonest = ready_[op];
      // With a few rounds to run ahead, a party seldom stands idle.
      if (is_timed(op) && reached > lead)
        ready_[op] = std::max(soonest, std::min(reached - lead, latest[op]));
      for_each_need(op, [&](std::size_t earlier) {
        ready_[op] = std::max(ready_[op], ready_[earlier] + (is_send(earlier) ? 1 : 0));
      });
      // Tests are compared on the lines of a Reveal, but must not be kept until its round.
      reached = gathers_tests(op) ? ready_[op] : std::max(reached, soonest);
    }
  }

  /// A role's Loads and Saves keep their order, and so do its results.
  void chain_effects() {
    std::map<std::string_view, std::size_t> last_stored;
    std::map<std::string_view, std::size_t> last_result;
    for (std::size_t op = 0; op != ready_.size(); ++op) {
      const operation& step = source_->ops[op];
      const auto* const host = step.placement.get_if<HostPlacement>();
      const auto chain = [&](std::map<std::string_view, std::size_t>& last) {
        const auto [found, is_first] =
            last.try_emplace(host != nullptr ? host->owner().name() : "", op);
        if (!is_first) follows_.emplace(op, std::exchange(found->second, op));
      };
      if (step.op.type() == type_of<Load> || step.op.type() == type_of<Save>) chain(last_stored);
      if (step.op.type() == type_of<Output> || step.op.type() == type_of<Save>) chain(last_result);
    }
  }

  template <class Visit>
  void for_each_need(std::size_t op, Visit visit) const {
    for (const std::size_t input : source_->ops[op].inputs) visit(input);
    if (sender_of(op) != no_op) visit(sender_of(op));
    for (auto [at, end] = follows_.equal_range(op); at != end; ++at) visit(at->second);
  }

  static constexpr std::size_t lead = 4;

  const program* source_;
  graph graph_;
  std::multimap<std::size_t, std::size_t> follows_;
  std::vector<std::size_t> ready_;
  std::size_t rounds_ = 0;
};

}  // namespace kerntab::detail

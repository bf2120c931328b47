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
#include <string_view>
#include <utility>
#include <vector>
#include "program/faults.hpp"

namespace kerntab::detail {

/// An order for the ops of a networked program. It depends on the program alone.
class schedule {
 public:
  using round = std::uint32_t;

  explicit schedule(const packed_program& networked) : ops_(&networked), ready_(networked.size()) {
    chain_effects();
    for (op_number op = 0; op != networked.size(); ++op) {
      follow_needs(op);
      if (is_send(op)) rounds_ = std::max(rounds_, ready_[op] + 1);
    }
    hold_back();
  }

  [[nodiscard]] round rounds() const { return rounds_; }
  /// How many rounds must be over before the op can run.
  [[nodiscard]] round rounds_before(op_number op) const { return ready_[op]; }

  /// The ops for which `wanted` holds.
  template <std::predicate<op_view> Wanted>
  [[nodiscard]] std::vector<op_number> order(Wanted wanted) const {
    enum step : round { needed_now, sending, needed_next, receiving, steps };
    std::vector<op_number> sorted;
    // For each op, the round that it is due in. Once that is settled, its step among all.
    std::vector<round> due(ready_.size(), UINT32_MAX);
    for (op_number op = ops_->size(); op-- != 0;) {
      if (wanted((*ops_)[op])) sorted.push_back(op);
      if (is_timed(op) || due[op] == UINT32_MAX) due[op] = ready_[op];
      for_each_need(op, [&](op_number earlier) { due[earlier] = std::min(due[earlier], due[op]); });
      if (is_one_of<Receive>((*ops_)[op])) {
        due[op] = steps * (ready_[op] - 1) + receiving;
      } else if (due[op] != ready_[op]) {
        due[op] = steps * (due[op] - 1) + needed_next;
      } else {
        due[op] = steps * due[op] + (is_send(op) ? sending : needed_now);
      }
    }
    // Values are received in the order in which they were sent.
    const auto place = [&](op_number op) {
      return std::pair(due[op], due[op] % steps == receiving ? (*ops_)[op].inputs[0] : op);
    };
    std::ranges::sort(sorted, {}, place);
    return sorted;
  }

 private:
  [[nodiscard]] bool is_send(op_number op) const { return is_one_of<Send>((*ops_)[op]); }

  /// A Send, or an op that leaves little of a large operand, which must not wait for the last
  /// round.
  [[nodiscard]] bool is_timed(op_number op) const {
    return is_one_of<Send, math::RandomSums, math::Tally>((*ops_)[op]);
  }

  [[nodiscard]] bool gathers_tests(op_number op) const {
    const std::span<const op_number> inputs = (*ops_)[op].inputs;
    return !inputs.empty() && is_one_of<math::RandomSums>((*ops_)[inputs.back()]);
  }

  [[nodiscard]] round delay_of(op_number op) const { return is_send(op) ? 1 : 0; }

  void follow_needs(op_number op) {
    for_each_need(op, [&](op_number earlier) {
      ready_[op] = std::max(ready_[op], ready_[earlier] + delay_of(earlier));
    });
  }

  void hold_back() {
    std::vector<round> latest(ready_.size(), rounds_);
    for (op_number op = ops_->size(); op-- != 0;) {
      for_each_need(op, [&](op_number earlier) {
        latest[earlier] = std::min(latest[earlier], latest[op] - delay_of(earlier));
      });
    }
    round reached = 0;
    for (op_number op = 0; op != ops_->size(); ++op) {
      const round soonest = ready_[op];
      // With a few rounds to run ahead, a party seldom stands idle.
      if (is_timed(op) && reached > lead)
        ready_[op] = std::max(soonest, std::min(reached - lead, latest[op]));
      follow_needs(op);
      // Tests are compared on the lines of a Reveal, but must not be kept until its round.
      reached = gathers_tests(op) ? ready_[op] : std::max(reached, soonest);
    }
  }

  /// A role's Loads and Saves keep their order, and so do its results.
  void chain_effects() {
    std::map<std::string_view, op_number> last_stored;
    std::map<std::string_view, op_number> last_result;
    for (op_number op = 0; op != ops_->size(); ++op) {
      const op_view step = (*ops_)[op];
      const auto chain = [&](std::map<std::string_view, op_number>& last) {
        const auto [found, is_first] = last.try_emplace(host_name_of(step), op);
        if (!is_first) follows_.emplace(op, std::exchange(found->second, op));
      };
      if (is_one_of<Load, Save>(step)) chain(last_stored);
      if (is_one_of<Output, Save>(step)) chain(last_result);
    }
  }

  template <std::invocable<op_number> Visit>
  void for_each_need(op_number op, Visit visit) const {
    for (const op_number input : (*ops_)[op].inputs) visit(input);
    for (auto [at, end] = follows_.equal_range(op); at != end; ++at) visit(at->second);
  }

  static constexpr round lead = 4;

  const packed_program* ops_;
  std::multimap<op_number, op_number> follows_;
  std::vector<round> ready_;
  round rounds_ = 0;
};

}  // namespace kerntab::detail
